package api

import (
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/tournament"
)

const eventPath = "/tournaments/{tournament}/events/{event}"

func eventRoutes() []route {
	return []route{
		{"GET /rulebooks", "listRulebooks", anyone, "List the built-in rulebooks", answers(listRulebooks)},
		{"GET /tournaments/{tournament}/events", "listEvents", readers, "List a tournament's events", answers(listEvents)},
		{"POST /tournaments/{tournament}/events", "addEvent", owner, "Add an event: a class or a category", answers(addEvent)},
		{"GET " + eventPath, "getEvent", readers, "Read an event, with the record of its draws", answers(getEvent)},
		{"PUT " + eventPath, "setEvent", owner, "Replace an event's name and rules. Its results must be possible under the new ones.", answers(setEvent)},
		{"DELETE " + eventPath, "deleteEvent", owner, "Remove an event", answers(deleteEvent)},
	}
}

type rulebookView struct {
	Name  string `json:"name"`
	Sport string `json:"sport" doc:"How results are written: chess, badminton or goals."`
	Text  string `json:"text" doc:"Its settings, a line each."`
}

func listRulebooks(_ *call, in *Paging) (page[rulebookView], error) {
	return pageOf(settings.Names(), *in, func(name string) string { return name }, func(name string) rulebookView {
		text, _ := settings.Builtin(name)
		return rulebookView{name, settings.Book(name).Notation.Traits().Name, text}
	})
}

// EventFields are what an owner says of an event.
type EventFields struct {
	Name  string `json:"name"`
	Rules string `json:"rules" doc:"Settings, a line each: rules = bwf-21, and then whatever differs from that rulebook."`
}

type eventView struct {
	ID tournament.EventID `json:"id"`
	EventFields
	Sport       string       `json:"sport" doc:"How results are written: chess, badminton or goals."`
	Version     int          `json:"version" doc:"The tournament's, when this event last changed."`
	Stages      []stage      `json:"stages"`
	Adjustments []adjustment `json:"adjustments"`
	Facts       []fact       `json:"facts"`
}

type stage struct {
	Number int         `json:"number"`
	Name   string      `json:"name,omitzero"`
	System string      `json:"system"`
	Draw   *DrawFields `json:"draw,omitzero" doc:"How it was drawn, unless it was imported."`

	Brackets   int             `json:"brackets,omitzero" doc:"Of a knockout with an upper bracket and lower ones: how many in all."`
	Qualifiers int             `json:"qualifiers,omitzero" doc:"Of a qualifying draw: how many come through it."`
	Direct     []event.EntryID `json:"direct,omitzero" doc:"The entries that skip this stage, and enter the next."`
}

type fact struct {
	Code  string        `json:"code"`
	Entry event.EntryID `json:"entry"`
	Value event.Points  `json:"value"`
	Stage int           `json:"stage,omitzero" doc:"Whose tie a lot or a play-off settles."`
}

func eventOf(e *tournament.Event) eventView {
	view := eventView{
		ID: e.ID, EventFields: EventFields{e.Name, e.Rules.Settings}, Sport: e.Rules.Book.Notation.Traits().Name, Version: e.Version,
		Stages:      []stage{},
		Adjustments: each(e.Adjustments, func(a event.Adjustment) adjustment { return adjustment{a.Entry, a.Points, a.Round, a.Reason} }),
		Facts:       each(e.TieBreakValues, func(f event.TieBreakValue) fact { return fact{f.Code, f.Entry, f.Value, f.Stage} }),
	}
	for i, s := range e.Stages {
		view.Stages = append(view.Stages, stage{i + 1, s.Name, string(s.System), drawOf(e.Draws[i]), s.Brackets, s.Qualifiers, s.Direct})
	}
	return view
}

func listEvents(c *call, in *Paging) (page[eventView], error) {
	return pageOf(c.view.Events, *in, func(e *tournament.Event) string { return numbered(e.ID) }, eventOf)
}

func getEvent(c *call, in *InEvent) (eventView, error) {
	e, err := c.view.FindEvent(in.Event)
	if err != nil {
		return eventView{}, err
	}
	return eventOf(e), nil
}

func addEvent(c *call, in *struct{ Body EventFields }) (done, error) {
	rules, err := desk.ReadRules(in.Body.Rules)
	if err != nil {
		return done{}, err
	}
	return c.do(tournament.AddEvent{Name: in.Body.Name, Rules: rules})
}

func setEvent(c *call, in *struct {
	InEvent
	Confirmable
	Body EventFields
}) (done, error) {
	rules, err := desk.ReadRules(in.Body.Rules)
	if err != nil {
		return done{}, err
	}
	return c.do(tournament.ChangeEvent{Event: in.Event, Name: in.Body.Name, Rules: rules})
}

func deleteEvent(c *call, in *struct {
	InEvent
	Confirmable
}) (done, error) {
	return c.do(tournament.RemoveEvent{Event: in.Event})
}
