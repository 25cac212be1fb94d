package api

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
)

type adjustment struct {
	Entry  event.EntryID `json:"entry"`
	Points event.Points  `json:"points" doc:"Negative for a deduction; up to two decimals."`
	Round  int           `json:"round,omitzero" doc:"From which it counts; by default the whole event."`
	Reason string        `json:"reason"`
}

type adjustmentInput struct {
	InEvent
	Confirmable
	Body adjustment
}

func adjust(undo bool) func(*call, *adjustmentInput) (done, error) {
	return func(c *call, in *adjustmentInput) (done, error) {
		a := event.Adjustment{Entry: in.Body.Entry, Points: in.Body.Points, Round: in.Body.Round, Reason: in.Body.Reason}
		return c.do(tournament.Adjust{Event: in.Event, Adjustment: a, Undo: undo})
	}
}

type newFacts struct {
	Code   string    `json:"code" doc:"Of the tie-break, such as LOTS or CARDS."`
	Stage  int       `json:"stage,omitzero" doc:"Whose tie a lot or a play-off settles; by default the last that has a table."`
	Values []newFact `json:"values"`
}

type newFact struct {
	Entry event.EntryID `json:"entry"`
	Value *event.Points `json:"value,omitzero" doc:"Without it, the entry's fact is taken away."`
}

func setFacts(c *call, in *struct {
	InEvent
	Confirmable
	Body newFacts
}) (done, error) {
	values := each(in.Body.Values, func(f newFact) tournament.Supplied { return tournament.Supplied{Entry: f.Entry, Value: f.Value} })
	return c.do(tournament.SupplyFacts{Event: in.Event, Code: in.Body.Code, Stage: in.Body.Stage, Values: values})
}

type newLots struct {
	Stage   int             `json:"stage,omitzero" doc:"By default the last that has a table."`
	Entries []event.EntryID `json:"entries"`
	Seed    *uint64         `json:"seed,omitzero" doc:"By default a new one."`
}

func drawLots(c *call, in *struct {
	InEvent
	Confirmable
	Body newLots
}) (done, error) {
	return c.do(tournament.DrawLots{Event: in.Event, Stage: in.Body.Stage, Entries: in.Body.Entries, Seed: *seedOr(in.Body.Seed)})
}
