// Package packing answers the outlook's question on points alone: how many
// entries can stay on one side of a mark?
//
// Every game puts a load on its sides: a heavy one on either, or a middling one
// on both. To stay under a mark, the load is the points won; to reach one, the
// points dropped. An entry is kept if its load fits its room. With three points
// for a win, keeping the most is NP-hard. A local search finds packings, and
// branching on a linear relaxation proves that none is better.
package packing

import "slices"

// A Bearer says who takes a game's load.
type Bearer int8

// The first two are the sides of the game.
const (
	First Bearer = iota
	Second
	Both
)

// A Problem is entries, numbered from 0, and the games between them.
type Problem struct {
	Heavy, Middle int
	Shared        bool // whether a load can fall on both sides
	Room          []int
	Games         [][2]int
	Must          int // an entry with room that has to be kept, or -1
}

// A Packing keeps some entries, and none keeps more than Most. The two differ
// only if the search was stopped.
type Packing struct {
	Bearers    []Bearer
	Kept, Most int
}

// A Solver holds memory from one problem to the next.
type Solver struct {
	// Spend is told of the steps taken, and stops the search by returning false
	// from then on.
	Spend func(steps int) bool

	Problem
	games [][]int // of each entry
	open  []int   // how many of an entry's games are not yet given out
	part  part
}

// Solve returns the best packing that it finds.
func (s *Solver) Solve(p Problem) Packing {
	s.Problem = p
	s.games, s.open = s.games[:0], s.open[:0]
	for entry := range p.Room {
		s.games, s.open = slices.Grow(s.games, 1)[:entry+1], append(s.open, 0)
		s.games[entry] = s.games[entry][:0]
	}
	for game, sides := range p.Games {
		for _, entry := range sides {
			s.games[entry] = append(s.games[entry], game)
			s.open[entry]++
		}
	}
	s.Spend(1 + (len(p.Room)+len(p.Games))/4)

	packing := Packing{Bearers: make([]Bearer, len(p.Games))}
	done := make([]bool, len(p.Room))
	for entry := range p.Room {
		s.settle(entry, done, &packing)
	}
	packing.Most = packing.Kept
	for entry := range p.Room {
		if !done[entry] {
			s.part.gather(s, entry, done)
			s.part.solve()
			packing.Kept, packing.Most = packing.Kept+s.part.best, packing.Most+s.part.most
			for i, game := range s.part.numbers {
				packing.Bearers[game] = s.part.bestBearers[i]
			}
		}
	}
	return packing
}

// settle lets an entry that is lost anyway, or has room for everything, bear
// all its games. That relieves its opponents, who may then be safe too.
func (s *Solver) settle(entry int, done []bool, packing *Packing) {
	safe := s.Room[entry] >= s.Heavy*s.open[entry]
	if done[entry] || !safe && s.Room[entry] >= 0 {
		return
	}
	done[entry] = true
	if safe {
		packing.Kept++
	}
	for _, game := range s.games[entry] {
		if side := sideOf(s.Games[game], entry); !done[s.Games[game][1-side]] {
			packing.Bearers[game] = side
			s.open[s.Games[game][1-side]]--
		}
	}
	for _, game := range s.games[entry] {
		s.settle(s.Games[game][1-sideOf(s.Games[game], entry)], done, packing)
	}
}

func sideOf(sides [2]int, entry int) Bearer {
	if sides[First] == entry {
		return First
	}
	return Second
}

// load returns what a game puts on one of its sides.
func (p *Problem) load(bearer, side Bearer) int {
	switch bearer {
	case side:
		return p.Heavy
	case Both:
		return p.Middle
	}
	return 0
}

// choices returns how many bearers a game can have.
func (p *Problem) choices() Bearer {
	if p.Shared {
		return Both + 1
	}
	return Both
}
