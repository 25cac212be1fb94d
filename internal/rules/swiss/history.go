package swiss

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// readMatches fills in the turns, up to that of the round to be paired.
func (f *field) readMatches(e *event.Event) error {
	var faults fault.List
	for i := range e.Matches {
		m := &e.Matches[i]
		if m.Stage != f.Stage {
			continue
		}
		if m.Round < 1 {
			return fault.New("dutch.no_round").At(m.Place)
		}
		faults.Take(m.Place, f.readMatch(e, m))
	}
	return faults.Err()
}

func (f *field) readMatch(e *event.Event, m *event.Match) error {
	result, paired := f.resultOf(m), isPaired(m)
	played := !m.IsBye() && slices.Contains([]event.Kind{event.Played, event.Awarded, event.Retired}, result.Kind)
	for side, id := range m.Sides {
		x := f.byID[id]
		switch {
		case id == event.Nobody:
			continue
		case x == nil:
			return fault.New("dutch.outsider", "name", e.Entry(id).Name)
		case m.Round >= f.Round && paired:
			x.absent = false // it withdrew later
		}
		if m.Round > f.Round {
			continue
		}
		t := &x.turns[m.Round-1]
		if t.listed {
			return fault.New("dutch.twice", "name", e.Entry(id).Name, "round", m.Round)
		}
		*t = turn{points: f.Points(m, event.Side(side)), colour: event.Side(side), listed: true, paired: paired, bye: result.Kind == event.Bye}
		t.won = t.points >= f.Scale.Win
		if f.Teams != nil {
			t.won = result.Outcomes[side] == event.Win
			t.secondary = secondaryPoints(f.Teams, &result, event.Side(side))
		}
		if played {
			t.opponent = f.byID[m.Sides[1-side]]
		}
	}
	if m.Round >= f.Round || slices.Contains(m.Sides[:], event.Nobody) {
		return nil
	}
	switch home, away := e.Entry(m.Sides[white]).Name, e.Entry(m.Sides[black]).Name; {
	case !result.IsFinal() && f.Teams != nil:
		return fault.New("teamswiss.no_result", "round", m.Round, "white", home, "black", away)
	case !result.IsFinal():
		return fault.New("dutch.no_result", "round", m.Round, "white", home, "black", away)
	case played && m.NoColours:
		return fault.New("dutch.no_colours", "round", m.Round, "name", home, "other", away)
	}
	return nil
}

func (f *field) keepApart() {
	for _, apart := range f.Apart {
		if f.Round < apart.From || apart.To != 0 && f.Round > apart.To {
			continue
		}
		members, bits := f.among(apart.Entries), make([]uint64, (len(f.all)+63)/64)
		for _, x := range members {
			bits[x.number>>6] |= 1 << (x.number & 63)
		}
		for _, x := range members {
			for i, word := range bits {
				x.avoids[i] |= word
			}
		}
	}
}

// readTurns works out who takes part, and what their turns mean for colours,
// opponents and the bye. In a round that is already published, those take part who did.
func (f *field) readTurns(published bool) {
	odd := false
	for i := range f.all {
		x := &f.all[i]
		now := x.turns[f.Round-1]
		x.turns, x.absent = x.turns[:f.Round-1], x.absent || !now.paired && (now.listed || published)
		numbered := !x.absent
		for round, t := range x.turns {
			numbered = numbered || t.paired
			if y := t.opponent; y != nil {
				x.avoids[y.number>>6] |= 1 << (y.number & 63)
				x.colours, x.difference = append(x.colours, t.colour), x.differenceWith(t.colour)
			} else if x.barredIn == 0 && (t.bye || t.won) {
				x.barredIn = round + 1
			}
		}
		odd = odd != numbered
		x.odd = odd
		if f.Teams == nil { // colour never forbids a pair of teams
			x.preference = x.due()
		}
		if !x.absent {
			f.present = append(f.present, x)
		}
	}
}

// readScores marks the floats of the last two rounds, by the scores that those
// were paired on, and ranks the players for this one.
func (f *field) readScores(e *event.Event) {
	for round := max(f.Round-2, 1); round < f.Round; round++ {
		f.scoreBefore(e, round)
		for i := range f.all {
			x := &f.all[i]
			mark := &x.floats[f.Round-1-round]
			switch t := x.turns[round-1]; {
			case t.opponent == nil && (t.bye || t.points > f.Scale.Loss), t.opponent != nil && x.score > t.opponent.score:
				*mark = downfloat
			case t.opponent != nil && x.score < t.opponent.score:
				*mark = upfloat
			}
		}
	}
	f.scoreBefore(e, f.Round)
	for i := range f.all {
		f.all[i].topscorer = f.Round == f.Rounds && 2*f.all[i].points > event.Points(f.Round-1)*f.Scale.Win
	}
	slices.SortFunc(f.present, byRank)
}

func (f *field) scoreBefore(e *event.Event, round int) {
	for i := range f.all {
		x := &f.all[i]
		x.points = 0
		for _, t := range x.turns[:round-1] {
			x.points += t.points
		}
		x.score = x.points
	}
	for _, a := range e.AdjustmentsIn(f.Stage) {
		if x := f.byID[a.Entry]; x != nil && a.Round < round && f.Counts(a) {
			x.points, x.score = x.points+a.Points, x.score+a.Points
		}
	}
	for _, bonus := range f.Bonuses {
		if bonus.From <= round && round <= bonus.To {
			for _, x := range f.among(bonus.Entries) {
				x.score += bonus.Points
			}
		}
	}
}
