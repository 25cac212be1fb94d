package tournament

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// Adjust adds points to an entry or deducts them, with a reason. With Undo it
// removes that same adjustment.
type Adjust struct {
	Event      EventID
	Adjustment event.Adjustment
	Undo       bool
}

func (c Adjust) decide(d *decision) error {
	return d.withEntry(c.Event, c.Adjustment.Entry, func(e *Event, _ event.Entry) error {
		a := c.Adjustment
		a.Reason, a.Round = d.text(field("reason"), a.Reason), d.number(field("round"), a.Round, maxRounds)
		switch exists := slices.Contains(e.Adjustments, a); {
		case c.Undo && !exists:
			return fault.Conflict.New("conflict.no_such_adjustment")
		case c.Undo:
		case a.Points == 0:
			d.faults.Add(field("points"), "tournament.needs_points")
		case a.Reason == "":
			d.faults.Add(field("reason"), "tournament.needs_reason")
		}
		d.emit(pointsAdjusted{e.ID, a, c.Undo})
		stage := 1
		if a.Round > 0 && len(e.Stages) > 1 && !slices.ContainsFunc(e.MatchesOf(1), func(m event.Match) bool { return m.Round >= a.Round }) {
			stage = len(e.Stages)
		}
		d.noteConsequences(e.ID, stage)
		return nil
	})
}

type pointsAdjusted struct {
	Event      EventID          `json:"event"`
	Adjustment event.Adjustment `json:"adjustment"`
	Undone     bool             `json:"undone,omitzero"`
}

func (f pointsAdjusted) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		switch at := slices.Index(e.Adjustments, f.Adjustment); {
		case !e.HasEntry(f.Adjustment.Entry) || f.Undone && at < 0:
			return errStray
		case f.Undone:
			e.Adjustments = slices.Delete(e.Adjustments, at, at+1)
		default:
			e.Adjustments = append(e.Adjustments, f.Adjustment)
		}
		return nil
	})
}

func (f pointsAdjusted) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		note := standings.AdjustmentNote(f.Adjustment, e.Entry(f.Adjustment.Entry).Name)
		if f.Undone {
			return phrase.New("history.adjustment_undone", "what", note)
		}
		return note
	})
}

// SupplyFacts gives one kind of outside fact, such as cards or lots, for some
// entries. A nil value takes an entry's fact away.
type SupplyFacts struct {
	Event  EventID
	Code   string
	Stage  int // of a lot or a play-off; by default the last that has a table
	Values []Supplied
}

// Supplied is an entry's figure.
type Supplied struct {
	Entry event.EntryID `json:"entry"`
	Value *event.Points `json:"value"`
}

func (c SupplyFacts) decide(d *decision) error {
	criteria, err := rulebook.Parse(d.text(field("code"), c.Code))
	if err != nil || len(criteria) != 1 || !criteria[0].Is(rulebook.Outside) {
		return fault.New("tournament.not_a_fact", "code", c.Code).At(field("code"))
	}
	return d.within(c.Event, func(e *Event) error {
		code := criteria[0].Name
		stage, err := e.stageOfFact(code, c.Stage)
		if err != nil {
			return err
		}
		for _, given := range c.Values {
			d.faults.Take(fault.Place{}, d.withEntry(e.ID, given.Entry, func(e *Event, _ event.Entry) error {
				at := e.factOf(code, stage, given.Entry)
				if (at >= 0) != (given.Value != nil) || at >= 0 && e.TieBreakValues[at].Value != *given.Value {
					d.emit(factSupplied{e.ID, code, stage, given})
				}
				return nil
			}))
		}
		d.noteConsequences(e.ID, max(stage, 1))
		return nil
	})
}

// stageOfFact returns the stage in which an outside fact is to hold, or 0 for
// one that holds in all.
func (e *Event) stageOfFact(code rulebook.Name, stated int) (int, error) {
	stage := max(len(e.Stages), 1)
	switch {
	case !code.IsStaged():
		return 0, nil
	case stated < 0 || stated > stage:
		return 0, fault.New("standings.no_such_stage", "stage", stated, "count", len(e.Stages)).At(field("stage"))
	}
	for stage > 1 && !e.Stages[stage-1].Traits().HasTable() {
		stage--
	}
	return cmp.Or(stated, stage), nil
}

func (e *Event) factOf(code rulebook.Name, stage int, entry event.EntryID) int {
	return slices.IndexFunc(e.TieBreakValues, func(f event.TieBreakValue) bool {
		return f.Code == string(code) && f.Stage == stage && f.Entry == entry
	})
}

type factSupplied struct {
	Event EventID       `json:"event"`
	Code  rulebook.Name `json:"code"`
	Stage int           `json:"stage,omitzero"`
	Supplied
}

func (f factSupplied) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		if c := rulebook.Plain(f.Code); !e.HasEntry(f.Entry) || !c.Is(rulebook.Outside) || !inRange(maxStages, f.Stage) {
			return errStray
		}
		if at := e.factOf(f.Code, f.Stage, f.Entry); at >= 0 {
			e.TieBreakValues = slices.Delete(e.TieBreakValues, at, at+1)
		}
		if f.Value != nil {
			e.TieBreakValues = append(e.TieBreakValues, event.TieBreakValue{Code: string(f.Code), Entry: f.Entry, Value: *f.Value, Stage: f.Stage})
		}
		return nil
	})
}

func (f factSupplied) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		c := rulebook.Plain(f.Code)
		title, name := standings.Title(&c, &e.Rules.Book), e.Entry(f.Entry).Name
		if f.Value == nil {
			return phrase.New("history.fact_removed", "criterion", title, "name", name)
		}
		return phrase.New("history.fact", "criterion", title, "name", name, "value", *f.Value)
	})
}
