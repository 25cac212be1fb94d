// Package tournament is the desk's state, and the only way to change it.
//
// A tournament is its journal. A [Command] is checked against the state and
// yields facts; the state is the fold of the facts. A [Fact] records an outcome,
// such as the pairings made, so a better algorithm never rewrites an old event.
// A correction is a new fact.
//
// A Tournament is never changed once it is handed out, so readers need no lock.
package tournament

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/split"
)

// The limits of a tournament.
const (
	MaxEvents  = 200
	MaxEntries = 5000   // in an event
	MaxMatches = 20_000 // in an event
	MaxText    = 200    // characters of a name, a place or a reason
)

// A Tournament is several events under one roof. The zero value has no facts yet.
//
// Every public page and file is made from it, so it holds no private details of
// people and none of the [OwnColumns] of a sheet.
type Tournament struct {
	Name      string
	Details   event.Details
	Published bool
	People    []event.Person // People[i] has the id i+1; none has private details
	Events    []*Event
	Hall      Hall
	Version   int // how many commands have changed it

	lastEvent EventID
}

// An EventID identifies an event within its tournament, from 1.
type EventID int

// An Event is a class or category, with the rules that it is played by.
type Event struct {
	ID EventID
	*event.Event
	Rules   Rules
	Draws   []Drawing // Draws[i] is how stage i+1 came about
	Kept    *Outline  // the last that was kept; see [Event.KeptOutline]
	Version int       // of the tournament, when this event last changed

	PublicDraw *PublicDraw // of the next stage, while one is under way; copies share it

	// What a league's calendar is made from.
	Season Season
	Wishes []Wish

	revisions   []Revision               // of match number i+1
	pairings    map[int][]*pairingRecord // by stage, and then by round
	corrections []correction
	sealed      map[int]sealedLineUp // by the tie's number; copies share it
	lastWish    int
}

// Rules are an event's rulebook by value, so that no later edition of a built-in
// one changes an old table.
type Rules struct {
	Settings string               `json:"settings"` // as the organiser gave them, a setting a line
	Book     rulebook.Rulebook    `json:"book"`
	Show     []rulebook.Criterion `json:"show,omitzero"`
}

// A Drawing is the record of a stage's draw.
type Drawing struct {
	Imported  bool               `json:"imported,omitzero"` // the stage came from a file, and the rest is empty
	Wished    bool               `json:"wished,omitzero"`   // a search made it from the wishes, and no seed repeats it
	Plan      system.Plan        `json:"plan,omitzero"`
	Upper     int                `json:"upper,omitzero"` // a split's upper half, if the rules did not give it
	Seed      uint64             `json:"seed,omitzero"`
	Exchanges [][2]event.EntryID `json:"exchanges,omitzero"` // made by hand, in this order
	Positions []event.Position   `json:"positions,omitzero"` // that were given, and not drawn by the seed
	Public    bool               `json:"public,omitzero"`    // they came from a [PublicDraw]
}

// WholePlan returns the plan with a split's upper half, which the journal keeps beside it.
func (d Drawing) WholePlan() system.Plan { return d.Plan.With(split.Upper, d.Upper) }

// A Revision holds the versions at which a match last changed. An editor hands
// back what it saw, and so learns of anybody who came between.
type Revision struct {
	Result int // or its sides
	Slot   int // date, time or court

	Replaced int // when a side last gave way to another; 0 if none ever did
}

// Event returns the event with an id, or nil.
func (t *Tournament) Event(id EventID) *Event {
	if at := t.indexOf(id); at >= 0 {
		return t.Events[at]
	}
	return nil
}

func (t *Tournament) indexOf(id EventID) int {
	return slices.IndexFunc(t.Events, func(e *Event) bool { return e.ID == id })
}

// Person returns the person with an id, or nil.
func (t *Tournament) Person(id event.PersonID) *event.Person {
	if id < 1 || int(id) > len(t.People) {
		return nil
	}
	return &t.People[id-1]
}

// An Appearance is an entry of which somebody is part, or in whose squad they are.
type Appearance struct {
	Event *Event
	Entry *event.Entry
}

// Appearances returns a person's entries, but for those withdrawn before a draw.
func (t *Tournament) Appearances(id event.PersonID) []Appearance {
	var found []Appearance
	for _, e := range t.Events {
		for i := range e.Entries {
			if entry := &e.Entries[i]; (hasPerson(entry, id) || entry.SquadIndex(id) >= 0) && e.IsFielded(entry.ID) {
				found = append(found, Appearance{e, entry})
			}
		}
	}
	return found
}

func hasPerson(entry *event.Entry, id event.PersonID) bool {
	return slices.ContainsFunc(entry.People, func(p event.Person) bool { return p.ID == id })
}

// HasEntry reports whether id is one of the event's entries.
func (e *Event) HasEntry(id event.EntryID) bool { return id >= 1 && int(id) <= len(e.Entries) }

// Lists reports whether id is one of the event's entries, and has not been deleted.
func (e *Event) Lists(id event.EntryID) bool { return e.HasEntry(id) && !e.Entry(id).Removed }

// Listed returns a copy of the entries that have not been deleted.
func (e *Event) Listed() []event.Entry {
	return slices.DeleteFunc(slices.Clone(e.Entries), func(entry event.Entry) bool { return entry.Removed })
}

// IsFielded reports whether an entry takes part: it has not withdrawn, or did so
// only after it was drawn.
func (e *Event) IsFielded(id event.EntryID) bool {
	return !e.Entry(id).Withdrawn || e.isDrawn(id) || e.hasExtra(id)
}

func (e *Event) isDrawn(id event.EntryID) bool {
	for i := range e.Matches {
		if sides := &e.Matches[i].Sides; sides[event.Home] == id || sides[event.Away] == id {
			return true
		}
	}
	return e.IsDirect(id)
}

// IsDirect reports whether an entry was drawn to skip the first stage.
func (e *Event) IsDirect(id event.EntryID) bool {
	return len(e.Stages) > 0 && slices.Contains(e.Stages[0].Direct, id)
}

// Match returns the match with a number, or nil.
func (e *Event) Match(number int) *event.Match {
	if at, ok := e.Index(number); ok {
		return &e.Matches[at]
	}
	if at, ok := indexIn(e.Extras, number); ok {
		return &e.Extras[at]
	}
	return nil
}

// Index returns where a match of a draw stands. Matches are in the order of their numbers.
func (e *Event) Index(number int) (int, bool) { return indexIn(e.Matches, number) }

func indexIn(matches []event.Match, number int) (int, bool) {
	return slices.BinarySearchFunc(matches, number, func(m event.Match, number int) int { return cmp.Compare(m.Number, number) })
}

// Revision returns the revision of one of the event's matches.
func (e *Event) Revision(number int) Revision { return e.revisions[number-1] }

// Fielded returns the event as a file should have it: without the entries that
// withdrew before a draw, and so with other ids. It shares nothing with e.
func (e *Event) Fielded() *event.Event {
	c := e.Clone()
	c.Entries, c.Seats = nil, nil
	ids := make([]event.EntryID, len(e.Entries)+1)
	for _, entry := range e.Entries {
		if e.IsFielded(entry.ID) {
			entry.People, entry.Squad = slices.Clone(entry.People), slices.Clone(entry.Squad)
			if len(e.Stages) > 0 { // the matches say where it is by now
				entry.Group, entry.Line = "", 0
			}
			ids[entry.ID] = c.Enter(entry)
		}
	}
	for _, matches := range [][]event.Match{c.Matches, c.Extras} {
		for i, m := range matches {
			matches[i].Sides = [2]event.EntryID{ids[m.Sides[event.Home]], ids[m.Sides[event.Away]]}
		}
	}
	c.Adjustments, c.TieBreakValues, c.Constraints = nil, nil, e.Constraints.Renumbered(ids)
	for _, a := range e.Adjustments {
		a.Entry = ids[a.Entry]
		if a.Entry != event.Nobody {
			c.Adjustments = append(c.Adjustments, a)
		}
	}
	for _, f := range e.TieBreakValues {
		f.Entry = ids[f.Entry]
		if f.Entry != event.Nobody {
			c.TieBreakValues = append(c.TieBreakValues, f)
		}
	}
	return c
}
