package outlook

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/outlook/packing"
)

// A direction is what a search is after. It is the sign of a change of place
// that the search welcomes.
type direction int

const (
	up   direction = -1 // the best place
	down direction = 1  // the worst
)

// beyond reports whether place a is further in the direction than b.
func (d direction) beyond(a, b int) bool { return int(d)*(a-b) > 0 }

// of chooses between the ends of an open tie.
func (d direction) of(best, worst int) int {
	if d == up {
		return best
	}
	return worst
}

// An extreme is how far the points alone can take a seat.
type extreme struct {
	picks []int8 // that take it as far as was found
	bound int    // no picks take it further
}

// onPoints completes the picks so that the seat goes as far in a direction as it
// can, if every tie goes that way too that is not sure to go the other. Given
// rivals with whom ties are to be avoided, the bound means nothing.
//
// Here, and only here, it is safe to let it win, or lose, all its games.
func (t *trial) onPoints(d direction, avoid func(rival int) bool) extreme {
	var own []int
	for game := range t.games {
		if side, plays := t.games[game].side(t.seat); plays && t.picks[game] == unpicked {
			own = append(own, game)
			t.pick(game, t.winFor(side, d == up))
		}
	}
	// With any fewer points it would be behind those whom it must avoid here.
	if scale := &t.scale; avoid == nil && t.rises && !t.weighs && !t.rough && (!t.draws() || scale.Win > scale.Draw && scale.Draw > scale.Loss) {
		foresee := t.byExtremes()
		avoid = func(rival int) bool { return t.inReach(rival) && foresee(rival) == -d }
	}
	picks, kept := t.pack(d, t.least[t.seat], -1, avoid)
	for _, game := range own {
		t.pick(game, unpicked)
	}
	if d == up {
		return extreme{picks, t.last() + 1 - kept}
	}
	return extreme{picks, t.first - 1 + kept}
}

func everyone(int) bool { return true }

// winFor returns the ending in which a side wins most clearly, or else loses so.
func (t *trial) winFor(side event.Side, wins bool) int8 {
	if (side == event.Home) == wins {
		return 0
	}
	return int8(len(t.endings) - 1)
}

// pack completes the picks so that as many seats as can, the one that must among
// them, end at a mark or below it (up), or at it or above (down). Those to be
// avoided must not end at it. It returns a number of seats that no picks exceed.
func (t *trial) pack(d direction, mark event.Points, must int, avoid func(seat int) bool) (picks []int8, most int) {
	scale := &t.scale
	heavy, middle := scale.Win-scale.Loss, scale.Draw-scale.Loss
	if d == down {
		middle = heavy - middle
	}
	unit := max(gcd(heavy, middle), 1)
	p := packing.Problem{Heavy: int(heavy / unit), Middle: int(middle / unit), Shared: t.draws(), Must: must, Room: make([]int, len(t.rows))}
	for seat := range p.Room {
		room := mark - t.least[seat]
		if d == down {
			room = t.most[seat] - mark
		}
		if avoid != nil && seat != t.seat && avoid(seat) {
			room--
		}
		p.Room[seat] = int(room / unit)
		if room < 0 {
			p.Room[seat] = -1
		}
	}
	p.Games = make([][2]int, 0, len(t.games))
	for game, ending := range t.picks {
		if ending == unpicked {
			p.Games = append(p.Games, t.games[game].seats)
		}
	}
	found := t.packer.Solve(p)
	picks, bearers := slices.Clone(t.picks), found.Bearers
	for game, ending := range picks {
		if ending != unpicked {
			continue
		}
		picks[game] = int8(len(t.endings) / 2)
		if bearers[0] != packing.Both {
			picks[game] = t.winFor(event.Side(bearers[0]), d == up)
		}
		bearers = bearers[1:]
	}
	if t.byScore {
		// The packer knows no way to share a match's points but a draw, so its picks are only a guess.
		return picks, len(slices.DeleteFunc(p.Room, func(room int) bool { return room < 0 }))
	}
	return picks, found.Most
}

// draws reports whether a match can end level. That ending is then the middle one.
func (o *Outlook) draws() bool { return len(o.endings)%2 == 1 }

func gcd[N ~int | ~int64](a, b N) N {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
