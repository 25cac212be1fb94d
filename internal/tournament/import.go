package tournament

import (
	"cmp"
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// Import adds events that were read from a file, with their entries, matches
// and results. Each needs a name. Details that the tournament lacks are taken
// from the first.
type Import struct {
	Events []*event.Event
	Rules  Rules
}

func (c Import) decide(d *decision) error {
	for _, given := range c.Events {
		e, err := c.settle(given)
		if err != nil {
			return err
		}
		if err := (AddEvent{e.Name, c.Rules}).decide(d); err != nil || len(d.faults) > 0 {
			return err
		}
		if err := d.fill(d.Added, e); err != nil {
			return err
		}
		own, from := d.Details, e.Details
		own.City, own.Federation = cmp.Or(own.City, from.City), cmp.Or(own.Federation, from.Federation)
		own.Arbiter, own.TimeControl = cmp.Or(own.Arbiter, from.Arbiter), cmp.Or(own.TimeControl, from.TimeControl)
		if own.Start == (event.Date{}) && own.End == (event.Date{}) && from.Start.String() <= from.End.String() {
			own.Start, own.End = from.Start, from.End
		}
		if own.Deputies == nil {
			own.Deputies = from.Deputies
		}
		d.faults.Take(fault.Place{}, Describe{d.Name, own}.decide(d))
	}
	d.Entries = nil
	return nil
}

// settle states what a file has left to be guessed, since later results must not
// change it: each stage's system, and a split that only the settings know of.
func (c Import) settle(given *event.Event) (*event.Event, error) {
	if len(given.Matches) == 0 {
		return given, nil
	}
	if len(given.Matches) > MaxMatches {
		return nil, fault.New("draw.too_many_matches", "most", MaxMatches)
	}
	if slices.ContainsFunc(given.Stages, func(s event.Stage) bool { return !s.System.IsKnown() }) {
		return nil, fault.New("tournament.needs_system")
	}
	report, err := standings.Rank(given, &c.Rules.Book, standings.Options{Show: c.Rules.Show})
	if err != nil {
		return nil, err
	}
	e := report.Event.Clone()
	for i := range e.Stages {
		e.Stages[i].Basis, e.Stages[i].KnockoutRounds = event.Stated, false
		if !e.Stages[i].Traits().Bracket {
			continue
		}
		if _, err := knockout.Read(e, i+1); err != nil {
			return nil, err
		}
	}
	markLeftPairs(e)
	if e.Stages[len(e.Stages)-1].Traits().PairsRounds {
		settleSwiss(e, &c.Rules.Book)
	}
	return e, nil
}

// markLeftPairs finds the pairs that have withdrawn, one of whom plays on in another. A
// sheet does not always say so: it is the pair that stopped first.
func markLeftPairs(e *event.Event) {
	const stillDue = math.MaxInt
	last := make([]int, len(e.Entries)+1)
	for i := range e.Matches {
		m := &e.Matches[i]
		for side, id := range m.Sides {
			gaveUp := m.Result.Kind == event.Withdrawal && m.Result.Outcomes[side] == event.Loss
			switch {
			case m.IsOpen():
				last[id] = stillDue
			case !gaveUp && !m.IsBye():
				last[id] = max(last[id], m.Stage*(maxRounds+1)+m.Round)
			}
		}
	}
	playsIn := map[event.PersonID]event.EntryID{}
	for i := range e.Entries {
		entry := &e.Entries[i]
		for _, p := range entry.People {
			if p.ID == 0 || entry.Withdrawn {
				continue
			}
			other := playsIn[p.ID]
			switch {
			case other == event.Nobody || e.Entry(other).Withdrawn:
			case last[entry.ID] < last[other]:
				entry.Withdrawn = true
				continue
			case last[other] != stillDue:
				e.Entry(other).Withdrawn = true
			}
			playsIn[p.ID] = entry.ID
		}
	}
}

func (d *decision) fill(id EventID, e *event.Event) error {
	d.enter(id, e.Entries)
	if len(d.faults) > 0 {
		return nil
	}
	for i, stage := range e.Stages {
		if len(e.Matches) > 0 {
			fact := stageDrawn{Event: id, Number: i + 1, Stage: stage, Drawing: Drawing{Imported: true}}
			if i > 0 { // the numbers of the first stage come with the entries
				fact.StartList = pairing.Field(e, i+1)
			}
			d.emit(fact)
			matches := e.MatchesOf(i + 1)
			for at := range matches {
				matches[at].Number = 0
				d.adoptRubbers(id, e, &matches[at])
			}
			d.setMatches(id, i+1, matches)
		}
	}
	for _, m := range e.Extras {
		m.Number = 0
		d.adoptRubbers(id, e, &m)
		d.putExtra(id, m)
	}
	for _, a := range e.Adjustments {
		d.emit(pointsAdjusted{Event: id, Adjustment: a})
	}
	for _, f := range e.TieBreakValues {
		for _, stage := range stagesOf(e, f) {
			d.emit(factSupplied{id, rulebook.Name(f.Code), stage, Supplied{f.Entry, &f.Value}})
		}
	}
	d.importSwiss(id, e)
	return d.advance(id)
}

// stagesOf states where a file's outside fact holds, if the file does not.
func stagesOf(e *event.Event, f event.TieBreakValue) []int {
	if f.Stage > 0 || !rulebook.Name(f.Code).IsStaged() {
		return []int{f.Stage}
	}
	if at := slices.IndexFunc(e.Stages, func(s event.Stage) bool { return s.Traits().CarriesTable }); at > 0 {
		return []int{1, at + 1}
	}
	return []int{1}
}
