package packing

import (
	"math"

	"github.com/drawhall/drawhall/internal/rules/linear"
)

// maxCells bounds the relaxation's tableau, at 16 MB. A larger part is left unproved.
const maxCells = 2 << 20

// A proof searches a part through. It branches on who is kept and, for a set
// that looks possible and that the local search cannot fit, on the games.
//
// Its relaxation has, for each side of each game, the share in which that side
// bears it alone. A kept member's heavy games, less its light ones, are bounded
// by the best whole numbers that fit its room: that much is a network flow.
// Where sharing a load shrinks it, the load itself is bounded too.
type proof struct {
	*part
	system  linear.System
	alone   [][2]linear.Var // by game
	keep    []linear.Var    // by member
	net     []linear.Var    // by member: its heavy games less its light ones
	count   linear.Var
	given   []bool // by game: it has been branched on
	refuted map[string]bool
	terms   []linear.Term
}

func (f *proof) run(p *part) {
	f.part, f.refuted = p, nil
	if 2*len(p.members)*(2*len(p.sides)+len(p.members)) > maxCells {
		return
	}
	f.state()
	for f.most > f.best {
		f.system.Bound(f.count, f.most, len(f.members))
		if !f.choose() && !f.Spend(0) {
			return
		}
		f.most = max(f.most-1, f.best)
	}
}

// state writes the relaxation down.
func (f *proof) state() {
	s := &f.system
	s.Reset()
	s.Spend = f.Spend
	f.alone, f.keep, f.net, f.given = f.alone[:0], f.keep[:0], f.net[:0], append(f.given[:0], make([]bool, len(f.sides))...)
	for range f.sides {
		f.alone = append(f.alone, [2]linear.Var{s.Variable(0, 1, 0), s.Variable(0, 1, 0)})
	}
	f.terms = f.terms[:0]
	for i := range f.members {
		least := 0
		if f.members[i].entry == f.Must {
			least = 1
		}
		f.keep = append(f.keep, s.Variable(least, 1, -10))
		f.terms = append(f.terms, linear.Term{Var: f.keep[i], Times: 1})
	}
	f.count = s.Sum(f.terms, 0, len(f.members))
	for i := range f.members {
		m := &f.members[i]
		games := len(m.games)
		f.net = append(f.net, f.limit(i, 1, 1, f.maxNet(m.room, games)))
		if f.Shared && 2*f.Middle < f.Heavy && f.Middle > 0 {
			f.limit(i, f.Heavy-f.Middle, f.Middle, m.room-f.Middle*games)
		}
	}
}

// limit bounds, if a member is kept, so much for each of its heavy games less
// so much for each light one.
func (f *proof) limit(i, heavy, light, most int) linear.Var {
	all := heavy * len(f.members[i].games)
	f.terms = append(f.terms[:0], linear.Term{Var: f.keep[i], Times: all - most})
	for _, game := range f.members[i].games {
		side := sideOf(f.sides[game], i)
		f.terms = append(f.terms, linear.Term{Var: f.alone[game][side], Times: heavy}, linear.Term{Var: f.alone[game][1-side], Times: -light})
	}
	return f.system.Sum(f.terms, math.MinInt32, all)
}

// maxNet returns the most by which heavy games can outnumber light ones in a
// room. If the room is below zero, that is less than any number of games gives.
func (p *Problem) maxNet(room, games int) int {
	most := -games - 1
	for heavy := 0; heavy <= games && heavy*p.Heavy <= room; heavy++ {
		shared := 0
		if p.Shared {
			shared = games - heavy
			if p.Middle > 0 {
				shared = min(shared, (room-heavy*p.Heavy)/p.Middle)
			}
		}
		most = max(most, 2*heavy+shared-games)
	}
	return most
}

// relaxed reports whether the relaxation leaves hope.
func (f *proof) relaxed() bool {
	return f.Spend(1) && f.system.Solve() && f.Spend(0)
}

// choose reports whether it has found a packing that keeps as many as are asked for.
func (f *proof) choose() bool {
	if !f.relaxed() {
		return false
	}
	const whole = 1e-6
	doubtful, doubt, optional, kept := -1, whole, -1, 0
	for i, v := range f.keep {
		value := f.system.Value(v)
		f.members[i].kept = value > 0.5
		if f.members[i].kept {
			kept++
		}
		if d := min(value, 1-value); d > doubt {
			doubtful, doubt = i, d
		}
		if least, most := f.system.Bounds(v); least < most && (optional < 0 || f.members[i].kept) {
			optional = i
		}
	}
	if doubtful < 0 {
		if kept >= f.most && f.fits() {
			return true
		}
		doubtful = optional
		if optional < 0 || kept >= f.most && !f.members[optional].kept {
			return false // every set from here on contains the one that does not fit
		}
	}
	defer f.system.Bound(f.keep[doubtful], 0, 1)
	for _, value := range [...]int{0, 1} {
		f.system.Bound(f.keep[doubtful], value, value)
		if f.choose() {
			return true
		}
	}
	return false
}
