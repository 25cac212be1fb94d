package roundrobin

import (
	"cmp"
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/system"
	berger "github.com/drawhall/drawhall/roundrobin"
)

// varma draws the start numbers by FIDE C.05 Annex 2: federations take turns by
// size and then by code, and their players by name.
func varma(d *system.Drawer, ids []event.EntryID) ([]event.EntryID, error) {
	slices.SortStableFunc(ids, func(a, b event.EntryID) int { return cmp.Compare(d.Event.Entry(a).Name, d.Event.Entry(b).Name) })
	federations := system.ByAffiliation(d.Event, ids)
	unattached := federations[""]
	delete(federations, "")
	switch {
	case d.Plan.Text(system.Variant) == system.League:
		return nil, fault.New("draw.varma_league")
	case len(federations) == 0:
		return nil, fault.New("draw.varma_needs_clubs")
	}

	for _, name := range slices.Sorted(maps.Keys(federations)) {
		d.Turns = append(d.Turns, system.VarmaTurn{Federation: name, Entries: federations[name]})
	}
	for _, id := range unattached {
		d.Turns = append(d.Turns, system.VarmaTurn{Entries: []event.EntryID{id}})
	}
	slices.SortStableFunc(d.Turns, func(a, b system.VarmaTurn) int { return len(b.Entries) - len(a.Entries) })
	sizes := make([]int, len(d.Turns))
	for i, turn := range d.Turns {
		sizes[i] = len(turn.Entries)
	}

	for i, pick := range berger.Varma(sizes, d.Urn.Draw) {
		turn := &d.Turns[i]
		turn.Pick = pick
		for at, number := range pick.Numbers {
			ids[number-1] = turn.Entries[at]
		}
		if pick.Late > 0 {
			d.Warnings.Add(fault.Place{}, "draw.varma_too_large", "club", turn.Federation, "size", sizes[i],
				"most", max((len(ids)-1)/2, 1), "count", pick.Late)
		}
	}
	if d.Turns[0].Envelope == "" {
		d.Note(phrase.New("draw.varma_no_envelopes"))
	}
	return ids, nil
}

// lateRounds is how many rounds at the end a Varma draw protects.
const lateRounds = 3

// Clashes reports the clubmates who meet late in spite of a Varma draw.
func (RoundRobin) Clashes(d *system.Draw, e *event.Event) (faults fault.List) {
	if !d.Plan.Has(Varma) {
		return nil
	}
	last := event.LastRound(d.Matches)
	for _, m := range d.Matches {
		if club := system.SharedClub(e, &m); club != "" && m.Round > last-lateRounds {
			faults.Add(fault.Place{}, "draw.clubmates_late", "club", club, "names", e.Names(m.Sides[:]), "round", m.Round)
		}
	}
	return faults
}
