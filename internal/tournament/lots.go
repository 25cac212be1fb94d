package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// DrawLots orders tied entries by lot. The seed goes on record, as a draw's does.
// An entry has one lot in a stage, so a second must be confirmed.
type DrawLots struct {
	Event   EventID
	Stage   int // see [SupplyFacts]
	Entries []event.EntryID
	Seed    uint64
}

func (c DrawLots) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		order := slices.Compact(slices.Sorted(slices.Values(c.Entries)))
		stage, err := e.stageOfFact(rulebook.Lots, c.Stage)
		switch {
		case err != nil:
			return err
		case len(order) < 2 || !e.hasEntries(order):
			return ErrNoSuchEntry.At(field("entries"))
		case c.Seed > MaxSeed:
			return fault.New("tournament.out_of_range", "most", MaxSeed).At(field("seed"))
		}
		d.noteEarlierLots(e, stage, order)
		lot.Shuffle(lot.New(c.Seed), order)
		d.emit(lotsDrawn{e.ID, order, c.Seed})
		lots := SupplyFacts{Event: e.ID, Code: string(rulebook.Lots), Stage: stage}
		for i, id := range order {
			lots.Values = append(lots.Values, Supplied{id, new(event.Whole(i + 1))})
		}
		return lots.decide(d)
	})
}

func (d *decision) noteEarlierLots(e *Event, stage int, entries []event.EntryID) {
	var again []event.EntryID
	var lots []event.TieBreakValue
	for _, id := range entries {
		if at := e.factOf(rulebook.Lots, stage, id); at >= 0 {
			again = append(again, id)
			lots = append(lots, e.TieBreakValues[at])
		}
	}
	if len(again) > 0 {
		d.Effect.Destroys(phrase.New("confirm.lots"), phrase.New("confirm.lots_yes"))
		d.Effect.Add(fault.New("tournament.replaces_lots", "names", e.Names(again)), lots)
	}
}

func (e *Event) hasEntries(ids []event.EntryID) bool {
	return !slices.ContainsFunc(ids, func(id event.EntryID) bool { return !e.HasEntry(id) })
}

// lotsDrawn says where the lots that follow it came from.
type lotsDrawn struct {
	Event EventID         `json:"event"`
	Order []event.EntryID `json:"order"`
	Seed  uint64          `json:"seed"`
}

func (f lotsDrawn) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		if !e.hasEntries(f.Order) {
			return errStray
		}
		return nil
	})
}

func (f lotsDrawn) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		return phrase.New("history.lots_drawn", "names", e.Names(f.Order), "seed", f.Seed)
	})
}
