package standings

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// FirstRises reports whether no figure of the first tie-break can fall when
// anybody's result gets better. Giving both sides of the open matches a loss, and
// then both a win, shows between which values [Ranker.First] must end.
func (r *Ranker) FirstRises() bool {
	switch c := &r.criteria[0]; c.Name {
	case rulebook.Buchholz, rulebook.OpponentsScores, rulebook.Koya, rulebook.Wins:
		return true
	case rulebook.SonnebornBerger:
		return c.CutLow == 0
	}
	return false
}

// First returns the figure of the entry in a seat on the first tie-break, which
// must not be a meeting.
func (r *Ranker) First(seat int) event.Points {
	if r.stale {
		r.tally()
	}
	return r.figure(r.field[seat], &r.criteria[0])
}

// FirstWeighs reports whether the first tie-break is a sum of the opponents'
// points, each times a weight that only the entry's own games decide, as
// Sonneborn-Berger is in a round robin.
func (r *Ranker) FirstWeighs() bool {
	c := &r.criteria[0]
	return !r.swiss && c.CutLow == 0 && (c.Name == rulebook.SonnebornBerger || c.Name == rulebook.SimplifiedBerger)
}

// Weigh is like [Ranker.First] for such a sum, and stores each seat's weight in it.
func (r *Ranker) Weigh(seat int, weights []event.Points) event.Points {
	figure := r.First(seat)
	clear(weights)
	for i := range r.terms {
		if t := &r.terms[i]; t.game.opponent.seat > 0 {
			weights[t.game.opponent.seat-1] += t.factor
		}
	}
	return figure
}
