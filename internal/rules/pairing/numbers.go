package pairing

import (
	"cmp"
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/swiss"
)

// Field returns the entries that have a start number, in the order of pairing.
func Field(e *event.Event) []event.EntryID {
	if len(e.Directions.Ranked) > 0 {
		return e.Directions.Ranked
	}
	var field []event.EntryID
	for i := range e.Entries {
		if e.Entries[i].Number > 0 {
			field = append(field, e.Entries[i].ID)
		}
	}
	slices.SortStableFunc(field, func(a, b event.EntryID) int { return e.Entry(a).Number - e.Entry(b).Number })
	return field
}

// Admit returns a copy of a Swiss under way in which the late entries have their
// start numbers.
func Admit(e *event.Event) (*Prepared, error) {
	p := &Prepared{Event: e.Clone()}
	return p, p.number(false, true)
}

// number gives start numbers to those who lack one. The others keep their order,
// and so Baku's group A keeps its last member (C.04.7).
func (p *Prepared) number(inOrder, begun bool) error {
	field, newcomers := Field(p.Event), p.unnumbered()
	for i := 1; i < len(field); i++ {
		if a, b := p.Entry(field[i-1]), p.Entry(field[i]); a.Number == b.Number {
			return fault.New("pairing.number_twice", "number", a.Number, "name", a.Name, "other", b.Name).At(b.Place)
		}
	}
	if len(newcomers) == 0 {
		return nil
	}
	known := func(id event.EntryID) bool { return p.strength(id) != [3]int{} }
	if begun && len(field) == 0 && !slices.ContainsFunc(newcomers, known) {
		p.Warnings.Add(fault.Place{}, "pairing.no_numbers")
	} else if !inOrder {
		newcomers = swiss.Seeded(p.Event, newcomers)
		slices.SortStableFunc(newcomers, func(a, b event.EntryID) int { return p.compare(b, a) })
	}
	late, lastOfA := len(field) > 0 && begun, slices.IndexFunc(field, func(id event.EntryID) bool { return p.Entry(id).Number == p.Stages[0].Accelerated })
	p.StartList = slices.Concat(field, newcomers)
	if !inOrder && slices.ContainsFunc(field, known) {
		p.StartList = p.merge(field, newcomers)
	} else if late && !inOrder && slices.ContainsFunc(newcomers, known) {
		p.Warnings.Add(fault.Place{}, "pairing.late_goes_last")
	}
	for i, id := range p.StartList {
		p.Entry(id).Number = i + 1
	}
	if lastOfA >= 0 {
		p.Stages[0].Accelerated = p.Entry(field[lastOfA]).Number
	}
	if p.Directions.Ranked != nil {
		p.Directions.Ranked = p.StartList
	}
	for _, id := range newcomers {
		if late {
			p.Notes = append(p.Notes, phrase.New("pairing.late", "name", p.Entry(id).Name, "number", p.Entry(id).Number))
		}
	}
	return nil
}

// unnumbered leaves out whoever withdrew without ever having a row.
func (p *Prepared) unnumbered() (ids []event.EntryID) {
	hasRow := make([]bool, len(p.Entries)+1)
	for i := range p.Matches {
		hasRow[p.Matches[i].Sides[event.Home]], hasRow[p.Matches[i].Sides[event.Away]] = true, true
	}
	for i := range p.Entries {
		if entry := &p.Entries[i]; entry.Number == 0 && (!entry.Withdrawn || hasRow[entry.ID]) {
			ids = append(ids, entry.ID)
		}
	}
	return ids
}

// merge puts each newcomer before the first of the field who is weaker.
func (p *Prepared) merge(field, newcomers []event.EntryID) (all []event.EntryID) {
	for _, id := range field {
		for len(newcomers) > 0 && p.compare(newcomers[0], id) > 0 {
			all, newcomers = append(all, newcomers[0]), newcomers[1:]
		}
		all = append(all, id)
	}
	return append(all, newcomers...)
}

// strength is the seed, the grade in a McMahon, and the rating. More is stronger.
func (p *Prepared) strength(id event.EntryID) (s [3]int) {
	entry := p.Entry(id)
	if entry.Seed > 0 {
		s[0] = math.MaxInt - entry.Seed
	}
	if entry.Grade != 0 && p.Stages[0].Traits().Graded {
		s[1] = int(entry.Grade-event.LowestGrade) + 1
	}
	s[2] = entry.Rating
	return s
}

func (p *Prepared) compare(a, b event.EntryID) int {
	x, y := p.strength(a), p.strength(b)
	return cmp.Or(x[0]-y[0], x[1]-y[1], x[2]-y[2])
}
