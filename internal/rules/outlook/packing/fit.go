package packing

import "math"

// fits reports whether the members marked as kept can all be, and records how.
func (f *proof) fits() bool {
	set, bounds := make([]byte, len(f.members)), make([][2]int, len(f.members))
	for i, v := range f.keep {
		bounds[i][0], bounds[i][1] = f.system.Bounds(v)
		if f.members[i].kept {
			set[i] = 1
		}
	}
	if f.refuted[string(set)] {
		return false
	}
	if f.round(20 * len(f.members)) {
		return true
	}
	for i, v := range f.keep {
		f.system.Bound(v, int(set[i]), int(set[i]))
	}
	found := f.branch(0)
	for i, v := range f.keep {
		f.system.Bound(v, bounds[i][0], bounds[i][1])
		f.boundNet(i, 0)
	}
	if f.refuted == nil {
		f.refuted = map[string]bool{}
	}
	f.refuted[string(set)] = true
	return found
}

// round starts the local search from the relaxation's solution.
func (f *proof) round(moves int) bool {
	for game, sides := range f.sides {
		switch lean := f.lean(game); {
		case !f.members[sides[First]].kept:
			f.give(game, First)
		case !f.members[sides[Second]].kept:
			f.give(game, Second)
		case f.Shared && math.Abs(lean) < 0.5:
			f.give(game, Both)
		case lean > 0:
			f.give(game, First)
		default:
			f.give(game, Second)
		}
	}
	if !f.repair(moves) {
		return false
	}
	f.record()
	return true
}

// lean is 1 if the relaxation has a game's first side bear it, and -1 for the second.
func (f *proof) lean(game int) float64 {
	return f.system.Value(f.alone[game][First]) - f.system.Value(f.alone[game][Second])
}

// branch gives out the games between kept members, those of the tightest first.
func (f *proof) branch(depth int) bool {
	game, possible := f.tighten()
	if !possible || !f.relaxed() {
		return false
	}
	if f.round(depth % 2 * len(f.members)) {
		return true
	}
	if game < 0 {
		return false
	}
	first, alone := f.bearers[game], f.alone[game]
	f.given[game] = true
	defer func() {
		f.given[game] = false
		f.system.Bound(alone[First], 0, 1)
		f.system.Bound(alone[Second], 0, 1)
	}()
	for turn := range f.choices() {
		for side, v := range alone {
			share := 0
			if (first+turn)%f.choices() == Bearer(side) {
				share = 1
			}
			f.system.Bound(v, share, share)
		}
		if f.branch(depth + 1) {
			return true
		}
	}
	return false
}

// tighten bounds each kept member anew by the games that it has left, and
// returns one of the member with fewest, or -1.
func (f *proof) tighten() (next int, possible bool) {
	next, fewest := -1, math.MaxInt
	for i := range f.members {
		m := &f.members[i]
		if !m.kept {
			continue
		}
		room, net, left, open := m.room, 0, 0, -1
		for _, game := range m.games {
			side := sideOf(f.sides[game], i)
			own, _ := f.system.Bounds(f.alone[game][side])
			other, _ := f.system.Bounds(f.alone[game][1-side])
			switch {
			case !f.members[f.sides[game][1-side]].kept:
				net--
			case f.given[game]:
				room, net = room-own*f.Heavy-(1-own-other)*f.Middle, net+own-other
			default:
				left, open = left+1, game
			}
		}
		if room < 0 {
			return -1, false
		}
		f.boundNet(i, f.maxNet(m.room, len(m.games))-net-f.maxNet(room, left))
		if tightness := left + room; left > 0 && tightness < fewest {
			next, fewest = open, tightness
		}
	}
	f.Spend(len(f.sides) / 8)
	return next, true
}

// boundNet puts the bound on a member's net games so much below its first.
func (f *proof) boundNet(i, below int) {
	least, _ := f.system.Bounds(f.net[i])
	f.system.Bound(f.net[i], least, len(f.members[i].games)-below)
}
