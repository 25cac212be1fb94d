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

// Field returns the entries that have a start number in a stage, in the order of pairing.
func Field(e *event.Event, stage int) []event.EntryID {
	if ranked := e.Constraints.In(stage).Ranked; len(ranked) > 0 {
		return ranked
	}
	var field []event.EntryID
	for i := range e.Entries {
		if e.Entries[i].NumberIn(stage) > 0 {
			field = append(field, e.Entries[i].ID)
		}
	}
	slices.SortStableFunc(field, func(a, b event.EntryID) int { return e.Entry(a).NumberIn(stage) - e.Entry(b).NumberIn(stage) })
	return field
}

// Admit returns a copy of a Swiss under way in which the late entries have their
// start numbers.
func Admit(e *event.Event) (*Prepared, error) {
	p := &Prepared{Event: e.Clone(), Stage: len(e.Stages)}
	return p, p.number(false, true)
}

// number gives start numbers to those who lack one. The others keep their order,
// and so Baku's group A keeps its last member (C.04.7).
func (p *Prepared) number(inOrder, begun bool) error {
	field, newcomers := Field(p.Event, p.Stage), p.unnumbered()
	for i := 1; i < len(field); i++ {
		a, b := p.Entry(field[i-1]), p.Entry(field[i])
		if p.numberOf(a.ID) == p.numberOf(b.ID) {
			return fault.New("pairing.number_twice", "number", p.numberOf(a.ID), "name", a.Name, "other", b.Name).At(b.Place)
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
	late := len(field) > 0 && begun
	lastOfA := slices.IndexFunc(field, func(id event.EntryID) bool { return p.numberOf(id) == p.options().Accelerated })
	p.StartList = slices.Concat(field, newcomers)
	if !inOrder && slices.ContainsFunc(field, known) {
		p.StartList = p.merge(field, newcomers)
	} else if late && !inOrder && slices.ContainsFunc(newcomers, known) {
		p.Warnings.Add(fault.Place{}, "pairing.late_goes_last")
	}
	p.SetStartList(p.Stage, p.StartList)
	if lastOfA >= 0 {
		p.options().Accelerated = p.numberOf(field[lastOfA])
	}
	if p.Constraints.In(p.Stage).Ranked != nil {
		p.Constraints.Ranked = p.StartList
	}
	for _, id := range newcomers {
		if late {
			p.Notes = append(p.Notes, phrase.New("pairing.late", "name", p.Entry(id).Name, "number", p.numberOf(id)))
		}
	}
	return nil
}

func (p *Prepared) numberOf(id event.EntryID) int { return p.Entry(id).NumberIn(p.Stage) }

// unnumbered returns those of the stage who lack a number: whoever has a row in it, and
// whoever is new to the event and has not withdrawn.
func (p *Prepared) unnumbered() (ids []event.EntryID) {
	inStage, elsewhere := make([]bool, len(p.Entries)+1), make([]bool, len(p.Entries)+1)
	for i := range p.Matches {
		m := &p.Matches[i]
		for _, id := range m.Sides {
			inStage[id] = inStage[id] || m.Stage == p.Stage
			elsewhere[id] = elsewhere[id] || m.Stage < p.Stage
		}
	}
	for i := range p.Entries {
		entry := &p.Entries[i]
		isNew := entry.Number == 0 && !elsewhere[entry.ID] && !entry.Withdrawn
		if p.numberOf(entry.ID) == 0 && (inStage[entry.ID] || isNew) {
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
	if entry.Grade != 0 && p.options().Traits().Graded {
		s[1] = int(entry.Grade-event.LowestGrade) + 1
	}
	s[2] = entry.Rating
	return s
}

func (p *Prepared) compare(a, b event.EntryID) int {
	x, y := p.strength(a), p.strength(b)
	return cmp.Or(x[0]-y[0], x[1]-y[1], x[2]-y[2])
}
