package event

import (
	"slices"

	"github.com/drawhall/drawhall/internal/fault"
)

// PairingConstraints are what an arbiter has laid down for the pairing of rounds.
type PairingConstraints struct {
	Absences []Absence    `json:"absences,omitzero"` // each becomes a row when its round is paired
	Apart    []Separation `json:"apart,omitzero"`
	Bonuses  []Bonus      `json:"bonuses,omitzero"`
	Ranked   []EntryID    `json:"ranked,omitzero"` // the order of pairing, where it is not that of the start numbers

	// Refused are the directions of a file that cannot be followed. They stop a
	// pairing, and nothing else.
	Refused fault.List `json:"-"`
}

// An Absence is a round that an entry has asked to sit out.
type Absence struct {
	Entry EntryID `json:"entry"`
	Stage int     `json:"stage,omitzero"` // in journals of format 1, 0 is the first
	Round int     `json:"round"`
	Worth Outcome `json:"worth,omitzero"`
}

// Row returns the absence as a row of its stage.
func (a Absence) Row() Match {
	return Match{Stage: a.Stage, Round: a.Round, Sides: [2]EntryID{a.Entry}, Result: Result{Kind: GrantedBye, Outcomes: [2]Outcome{a.Worth}}}
}

// A Separation keeps any two of its entries from meeting, in some rounds or, with
// none given, in all.
type Separation struct {
	From    int       `json:"from,omitzero"`
	To      int       `json:"to,omitzero"`
	Entries []EntryID `json:"entries"`
}

// A Bonus is added to scores for the pairing of some rounds, and never to a table.
type Bonus struct {
	From    int       `json:"from"`
	To      int       `json:"to"`
	Entries []EntryID `json:"entries"`
	Points  Points    `json:"points"`
}

// In returns the directions that hold in a stage. Bonuses and an order of pairing come
// from a TRF, which describes a first stage.
func (d PairingConstraints) In(stage int) PairingConstraints {
	d.Absences = slices.DeleteFunc(slices.Clone(d.Absences), func(a Absence) bool { return a.Stage != stage })
	if stage > 1 {
		return PairingConstraints{Absences: d.Absences, Apart: d.Apart}
	}
	return d
}

// Renumbered returns a copy of d in which each entry has the id ids[old], and
// that leaves out those who get [Nobody].
func (d PairingConstraints) Renumbered(ids []EntryID) PairingConstraints {
	renumber := func(old []EntryID) (now []EntryID) {
		for _, id := range old {
			if ids[id] != Nobody {
				now = append(now, ids[id])
			}
		}
		return now
	}
	c := PairingConstraints{Ranked: renumber(d.Ranked), Refused: d.Refused}
	for _, a := range d.Absences {
		a.Entry = ids[a.Entry]
		if a.Entry != Nobody {
			c.Absences = append(c.Absences, a)
		}
	}
	for _, s := range d.Apart {
		s.Entries = renumber(s.Entries)
		if len(s.Entries) > 1 {
			c.Apart = append(c.Apart, s)
		}
	}
	for _, b := range d.Bonuses {
		b.Entries = renumber(b.Entries)
		c.Bonuses = append(c.Bonuses, b)
	}
	return c
}

// IsPairing reports whether m is the work of a pairing: a game, or the bye that
// it allocates. A granted bye may be written long before its round.
func (m *Match) IsPairing() bool { return !m.IsBye() || m.Result.Kind == Bye }

// RoundsPaired returns the last round of a stage that has a game.
func (e *Event) RoundsPaired(stage int) (last int) {
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == stage && !m.IsBye() {
			last = max(last, m.Round)
		}
	}
	return last
}

func (d PairingConstraints) clone() PairingConstraints {
	d.Absences, d.Apart = slices.Clone(d.Absences), slices.Clone(d.Apart)
	return d
}
