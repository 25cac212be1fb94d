package api

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/tournament"
)

func entryRoutes() []route {
	const entries, entry = eventPath + "/entries", eventPath + "/entries/{entry}"
	return []route{
		{"GET " + entries, "listEntries", readers, "List an event's entries", answers(listEntries)},
		{"POST " + entries, "addEntries", owner, "Enter singles, pairs or teams. People are recognised by name and tag, so one person " +
			"can be in several events. After the draw the entries are late, and get their matches at once or, in a Swiss, with the next round.", answers(addEntries)},
		{"GET " + entry, "getEntry", readers, "Read an entry", answers(getEntry)},
		{"PUT " + entry, "setEntry", owner, "Replace an entry's seed, rating, grade, club, federation and category", answers(setEntry)},
		{"DELETE " + entry, "removeEntry", owner, "Delete an entry that has no results, with its matches", answers(removeEntry)},
		{"POST " + entry + "/move", "moveEntry", owner,
			"Move an entry that has no results to another group or event. In another event it gets a new id, and has no seed.", answers(moveEntry)},
		{"POST " + entry + "/substitutions", "substitute", owner,
			"Put somebody in the place of one of an entry's people. The entry keeps its results.", answers(substitute)},
		{"PUT " + entry + "/withdrawal", "withdraw", owner,
			"Withdraw an entry. It loses the matches that it has left. If the rules strike out results that it has, that must be confirmed.", answers(withdraw(false))},
		{"DELETE " + entry + "/withdrawal", "reinstate", owner, "Undo a withdrawal", answers(withdraw(true))},
	}
}

// InEntry is the path of an entry.
type InEntry struct {
	InEvent
	Entry event.EntryID `path:"entry"`
}

// EntryFields are what an entry says of itself, apart from who it is.
type EntryFields struct {
	Seed       int    `json:"seed,omitzero" doc:"1 is the strongest."`
	Rating     int    `json:"rating,omitzero"`
	Grade      string `json:"grade,omitzero" doc:"In Go, such as 3d or 4k."`
	Club       string `json:"club,omitzero"`
	Federation string `json:"federation,omitzero"`
	Category   string `json:"category,omitzero"`
	Group      string `json:"group,omitzero" doc:"The group that it is to be drawn into."`
	Line       int    `json:"line,omitzero" doc:"The line of a bracket, or the start number, that it is to be drawn onto."`
}

func entryFieldsOf(e event.Entry) EntryFields {
	return EntryFields{e.Seed, e.Rating, e.Grade.String(), e.Club, e.Federation, e.Category, e.Group, e.Line}
}

func (f EntryFields) entry(c *call, row int) event.Entry {
	grade := c.grade(fault.Place{Line: row, Field: "grade"}, f.Grade)
	return event.Entry{
		Seed: f.Seed, Rating: f.Rating, Grade: grade, Club: f.Club, Federation: f.Federation, Category: f.Category,
		Group: f.Group, Line: f.Line,
	}
}

type entryView struct {
	ID     event.EntryID    `json:"id" doc:"Within its event."`
	Name   string           `json:"name"`
	People []event.PersonID `json:"people"`
	Number int              `json:"number,omitzero" doc:"Its start number."`
	EntryFields
	Withdrawn bool `json:"withdrawn"`

	Squad []squadMember `json:"squad,omitzero" doc:"A team's players, in order."`
}

func entryOf(e event.Entry) entryView {
	people := each(e.People, func(p event.Person) event.PersonID { return p.ID })
	view := entryView{ID: e.ID, Name: e.Name, People: people, Number: e.Number, EntryFields: entryFieldsOf(e), Withdrawn: e.Withdrawn}
	if len(e.Squad) > 0 {
		view.Squad = each(e.Squad, squadMemberOf)
	}
	return view
}

func listEntries(c *call, in *struct {
	InEvent
	Paging
}) (page[entryView], error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil {
		return page[entryView]{}, err
	}
	return pageOf(e.Listed(), in.Paging, func(e event.Entry) string { return numbered(e.ID) }, entryOf)
}

func getEntry(c *call, in *InEntry) (entryView, error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil || !e.Lists(in.Entry) {
		return entryView{}, errNotFound
	}
	return entryOf(*e.Entry(in.Entry)), nil
}

type newEntry struct {
	People []PersonFields `json:"people" doc:"One, or the two of a pair. A team counts as one."`
	Number int            `json:"number,omitzero" doc:"Its start number, if that is settled already."`
	EntryFields
	Squad []newSquadMember `json:"squad,omitzero" doc:"A team's players, in order."`
}

type newEntries struct {
	Entries []newEntry `json:"entries"`
	Group   string     `json:"group,omitzero" doc:"For late entries; by default the smallest."`
}

func addEntries(c *call, in *struct {
	InEvent
	Body newEntries
}) (done, error) {
	command := tournament.Enter{Event: in.Event, Group: in.Body.Group}
	for i, given := range in.Body.Entries {
		entry := given.entry(c, i+1)
		entry.Number, entry.People = given.Number, each(given.People, func(p PersonFields) event.Person { return p.person(c, i+1) })
		entry.Squad = each(given.Squad, func(p newSquadMember) event.Member { return p.member(c, i+1) })
		command.Entries = append(command.Entries, entry)
	}
	return c.do(command)
}

func setEntry(c *call, in *struct {
	InEntry
	Body EntryFields
}) (done, error) {
	entry := in.Body.entry(c, 0)
	entry.ID = in.Entry
	return c.do(tournament.ChangeEntry{Event: in.Event, Entry: entry})
}

func removeEntry(c *call, in *struct {
	InEntry
	Confirmable
}) (done, error) {
	return c.do(tournament.RemoveEntry{Event: in.Event, Entry: in.Entry})
}

type entryMove struct {
	Event tournament.EventID `json:"event,omitzero" doc:"By default the entry's own."`
	Group string             `json:"group,omitzero" doc:"In another event, by default the smallest."`
}

func moveEntry(c *call, in *struct {
	InEntry
	Confirmable
	Body entryMove
}) (done, error) {
	return c.do(tournament.MoveEntry{Event: in.Event, Entry: in.Entry, To: in.Body.Event, Group: in.Body.Group})
}

type substitution struct {
	Out event.PersonID `json:"out"`
	In  PersonFields   `json:"in"`
}

func substitute(c *call, in *struct {
	InEntry
	Body substitution
}) (done, error) {
	return c.do(tournament.Substitute{Event: in.Event, Entry: in.Entry, Out: in.Body.Out, In: in.Body.In.person(c, 0)})
}

type withdrawal struct {
	InEntry
	Confirmable
}

func withdraw(undo bool) func(*call, *withdrawal) (done, error) {
	return func(c *call, in *withdrawal) (done, error) {
		return c.do(tournament.Withdraw{Event: in.Event, Entry: in.Entry, Undo: undo})
	}
}
