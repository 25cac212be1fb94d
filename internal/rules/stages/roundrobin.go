package stages

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/roundrobin"
)

// A Turn is a federation's, or a club's, in a Varma draw.
type Turn struct {
	Federation string          // empty for an entry that has none
	Entries    []event.EntryID // in the order of the pick's numbers
	roundrobin.Pick
}

// Tell says who has the nth turn, and which envelope it picks.
func (t Turn) Tell(n int) phrase.Phrase {
	var name any = t.Federation
	if t.Federation == "" {
		name = phrase.New("drawn.no_federation")
	}
	if t.Envelope == "" {
		return phrase.New("drawn.turn", "turn", n, "name", name)
	}
	if len(t.Open) == 1 {
		t.Open = nil
	}
	return phrase.New("drawn.picks", "turn", n, "name", name, "open", strings.Join(t.Open, "/"), "envelope", t.Envelope)
}

func (d *drawer) roundRobin() error {
	d.Stage.System = event.RoundRobin
	if !d.Plan.Varma {
		return d.allPlayAll(List{Entries: d.numbered(d.listed())}, 0)
	}
	if _, err := d.table(len(d.field)); err != nil {
		return err
	}
	numbers, err := d.varma()
	if err != nil {
		return err
	}
	return d.allPlayAll(List{Entries: numbers}, 0)
}

// allPlayAll adds a list and its round robin, which begins after a round.
func (d *drawer) allPlayAll(list List, after int) error {
	table, err := d.table(len(list.Entries))
	if err != nil {
		return err
	}
	if !slices.Contains(fault.Codes(d.Warnings.Err()), "draw.league_odd") {
		d.Warnings = append(d.Warnings, d.Plan.Warnings(len(list.Entries))...)
	}
	d.Lists = append(d.Lists, list)
	byNumber := append([]event.EntryID{event.Nobody}, list.Entries...)
	for p := range table.All() {
		d.add(after+p.Round, list.Name, byNumber[p.Home], byNumber[p.Away])
	}
	return nil
}

func (d *drawer) table(entries int) (roundrobin.Table, error) {
	table, err := d.Plan.Table(entries)
	if err != nil {
		return table, err
	}
	return table, d.room(table.Rounds(), table.Boards())
}

// room refuses rounds that would make the stage too large.
func (d *drawer) room(rounds, boards int) error {
	if rounds > (mostMatches-len(d.Matches))/boards {
		return fault.New("draw.too_many_matches", "most", mostMatches)
	}
	return nil
}

func (d *drawer) add(round int, group string, home, away event.EntryID) {
	d.Matches = append(d.Matches, event.Match{Stage: d.Number, Round: round, Group: group, Sides: [2]event.EntryID{home, away}})
}

// varma draws the start numbers by FIDE C.05 Annex 2: federations take turns by
// size and then by code, and their players by name.
func (d *drawer) varma() ([]event.EntryID, error) {
	ids := d.listed()
	slices.SortStableFunc(ids, func(a, b event.EntryID) int { return cmp.Compare(d.event.Entry(a).Name, d.event.Entry(b).Name) })
	federations := byAffiliation(d.event, ids)
	unattached := federations[""]
	delete(federations, "")
	switch {
	case d.Plan.Variant == League:
		return nil, fault.New("draw.varma_league")
	case len(federations) == 0:
		return nil, fault.New("draw.varma_needs_clubs")
	}

	for _, name := range slices.Sorted(maps.Keys(federations)) {
		d.Turns = append(d.Turns, Turn{Federation: name, Entries: federations[name]})
	}
	for _, id := range unattached {
		d.Turns = append(d.Turns, Turn{Entries: []event.EntryID{id}})
	}
	slices.SortStableFunc(d.Turns, func(a, b Turn) int { return len(b.Entries) - len(a.Entries) })
	sizes := make([]int, len(d.Turns))
	for i, turn := range d.Turns {
		sizes[i] = len(turn.Entries)
	}

	for i, pick := range roundrobin.Varma(sizes, d.urn.Draw) {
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
		d.note(phrase.New("draw.varma_no_envelopes"))
	}
	return ids, nil
}
