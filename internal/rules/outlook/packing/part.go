package packing

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/lot"
)

// A part is entries in doubt that are linked by their games. Its packing is
// nothing to any other part's.
type part struct {
	*Solver
	members []member
	sides   [][2]int // of each game, as indexes of members
	numbers []int    // of each game in the whole problem
	bearers []Bearer
	index   []int // of each entry among the members
	random  lot.Stream
	over    []int // scratch: the members who are overloaded

	best, most  int
	bestBearers []Bearer
	proof       proof
}

type member struct {
	entry      int
	games      []int
	room, load int
	kept       bool
}

// gather makes p the part of an entry, and marks its members done.
func (p *part) gather(s *Solver, entry int, done []bool) {
	p.Solver, p.random = s, 0
	p.members, p.sides, p.numbers = p.members[:0], p.sides[:0], p.numbers[:0]
	p.index = slices.Grow(p.index[:0], len(s.Room))[:len(s.Room)]
	join := func(entry int) {
		at := len(p.members)
		p.members, p.index[entry] = slices.Grow(p.members, 1)[:at+1], at
		p.members[at] = member{entry: entry, games: p.members[at].games[:0], room: s.Room[entry]}
	}
	join(entry)
	for at := 0; at != len(p.members); at++ { // they grow meanwhile
		entry := p.members[at].entry
		done[entry] = true
		for _, game := range s.games[entry] {
			sides := s.Games[game]
			other := sides[1-sideOf(sides, entry)]
			if done[other] {
				continue
			}
			if i := p.index[other]; i >= len(p.members) || p.members[i].entry != other {
				join(other)
			}
			for _, side := range sides {
				p.members[p.index[side]].games = append(p.members[p.index[side]].games, len(p.sides))
			}
			p.sides, p.numbers = append(p.sides, [2]int{p.index[sides[First]], p.index[sides[Second]]}), append(p.numbers, game)
		}
	}
	p.bearers = append(p.bearers[:0], make([]Bearer, len(p.sides))...)
	for _, sides := range p.sides {
		p.members[sides[First]].load += s.Heavy
	}
}

// solve takes the members in, those with most room to spare first, until one
// does not fit. Then it is for the proof to find more, or to rule that out.
func (p *part) solve() {
	order := make([]int, len(p.members))
	for i := range order {
		order[i] = i
	}
	spare := func(i int) int {
		if m := &p.members[i]; m.entry != p.Must {
			return 3*m.room - p.Heavy*len(m.games)
		}
		return 1 << 30
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(spare(b), spare(a)) })
	p.best, p.most = 0, len(p.members)
	for _, i := range order {
		p.members[i].kept = true
		for _, game := range p.members[i].games {
			if other := 1 - sideOf(p.sides[game], i); !p.members[p.sides[game][other]].kept {
				p.give(game, other)
			}
		}
		if !p.repair(2 * len(p.members)) {
			p.proof.run(p)
			return
		}
		p.record()
	}
}

// record keeps the packing at hand as the best.
func (p *part) record() {
	p.best, p.bestBearers = 0, append(p.bestBearers[:0], p.bearers...)
	for i := range p.members {
		if m := &p.members[i]; m.load <= m.room {
			p.best++
		}
	}
}

func (p *part) give(game int, bearer Bearer) {
	for side, i := range p.sides[game] {
		p.members[i].load += p.load(bearer, Bearer(side)) - p.load(p.bearers[game], Bearer(side))
	}
	p.bearers[game] = bearer
}

// repair moves loads off the kept members who have too much, until all fit or
// the moves are used up.
func (p *part) repair(moves int) bool {
	for last := -1; ; moves-- {
		p.over = p.over[:0]
		for i := range p.members {
			if m := &p.members[i]; m.kept && m.load > m.room {
				p.over = append(p.over, i)
			}
		}
		if len(p.over) == 0 {
			return true
		}
		if moves == 0 || !p.Spend(1+(len(p.members)+len(p.sides))/32) {
			return false
		}
		last = p.relieve(p.over[p.random.Draw(len(p.over))], last)
	}
}

// relieve makes the move that lightens a member and leaves the least excess on
// both sides, with some noise. It does not move the last game back, and returns
// the one that it moved, or -1.
func (p *part) relieve(i, last int) int {
	m := &p.members[i]
	chosen, to, least := -1, First, 0
	for _, game := range m.games {
		side, now := sideOf(p.sides[game], i), p.bearers[game]
		if game == last || now == 1-side {
			continue
		}
		other := &p.members[p.sides[game][1-side]]
		for bearer := range p.choices() {
			relief := p.load(now, side) - p.load(bearer, side)
			if relief <= 0 {
				continue
			}
			burden := p.load(bearer, 1-side) - p.load(now, 1-side)
			change := max(other.load+burden-other.room, 0) - max(other.load-other.room, 0) - min(relief, m.load-m.room)
			if cost := 16*change + p.random.Draw(6*p.Heavy); chosen < 0 || cost < least {
				chosen, to, least = game, bearer, cost
			}
		}
	}
	if chosen >= 0 {
		p.give(chosen, to)
	}
	return chosen
}
