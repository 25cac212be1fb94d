package outlook

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/outlook/packing"
)

// unpicked is the ending of a game that a trial has left open.
const unpicked = -1

// A trial is one worker's copy of a race, in which it picks endings for the
// games and sees what becomes of one seat.
type trial struct {
	*race
	budget
	seat   int
	rough  bool           // it leaves every tie on points open
	picks  []int8         // by game, an index of endings
	least  []event.Points // by seat: the points that the picks leave possible
	most   []event.Points
	ranker mirror

	packer    packing.Solver
	margins   margins
	foresight foresight
}

func (r *race) newTrial() *trial {
	t := &trial{race: r, rough: r.pointsOnly, picks: slices.Repeat([]int8{unpicked}, len(r.games))}
	t.packer.Spend, t.margins.system.Spend, t.margins.trial = t.spend, t.spend, t
	for _, row := range r.rows {
		t.least, t.most = append(t.least, row.SortKey), append(t.most, row.SortKey)
	}
	for _, g := range r.games {
		for _, seat := range g.seats {
			t.least[seat] += r.scale.Loss
			t.most[seat] += r.scale.Win
		}
	}
	return t
}

// pick gives a game an ending, or takes it away.
func (t *trial) pick(game int, ending int8) {
	from, to := &t.reach[t.picks[game]+1], &t.reach[ending+1]
	for side, seat := range t.games[game].seats {
		t.least[seat] += to[side].least - from[side].least
		t.most[seat] += to[side].most - from[side].most
	}
	t.picks[game] = ending
}

func (t *trial) pickAll(picks []int8) {
	for game, ending := range picks {
		t.pick(game, ending)
	}
}

// bounds returns the places between which the points alone keep the seat.
func (t *trial) bounds() (best, worst int) {
	least, most := t.least[t.seat], t.most[t.seat]
	best, worst = t.first, t.first-1 // it counts itself
	for seat, low := range t.least {
		if low > most {
			best++
		}
		if t.most[seat] >= least {
			worst++
		}
	}
	return best, worst
}

// inReach reports whether a seat can end level with the trial's.
func (t *trial) inReach(seat int) bool {
	return t.least[seat] <= t.most[t.seat] && t.most[seat] >= t.least[t.seat]
}

// bears reports whether a game can still change the seat's place, provided that
// anything can.
func (t *trial) bears(game int) bool {
	seats := t.games[game].seats
	if t.inReach(seats[event.Home]) || t.inReach(seats[event.Away]) {
		return true
	}
	if t.scope == ownGames || t.rough {
		return false
	}
	return t.opponents == nil || slices.ContainsFunc(t.opponents[seats[event.Home]], t.inReach) ||
		slices.ContainsFunc(t.opponents[seats[event.Away]], t.inReach)
}

// places calls visit with the places that the seat shares under the picks: once,
// or once for each way in which the tallies can order its tie. A game that has no
// pick must not bear on it. It stops when visit returns false.
func (t *trial) places(wish int, visit func(best, worst int) bool) {
	t.margins.path = t.margins.path[:0]
	best, worst := t.bounds()
	if best == worst || t.rough {
		visit(best, worst)
		return
	}
	t.ranker.follow(t, nil)
	t.spend(3 * (worst - best))
	if t.scope > ownGames {
		t.spend(len(t.rows) / 4)
	}
	if t.tallied {
		t.margins.explore(wish, visit)
	} else {
		visit(t.ranker.Place(t.seat, nil))
	}
}
