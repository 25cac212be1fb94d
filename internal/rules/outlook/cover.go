package outlook

import "slices"

// A cube has a set of endings for each level of a diagram.
type cube []uint16

func (d *diagram) any() uint16 { return 1<<d.branches - 1 }

// cover returns wide cubes that together reach every leaf that they must, and
// no leaf but those that they may. It gives up when they are far too many.
func (d *diagram) cover(must, may func(*leaf) bool) (cubes []cube) {
	for c := d.uncovered(must, cubes); c != nil; c = d.uncovered(must, cubes) {
		cubes = append(cubes, d.widen(c, may))
		if len(cubes) > maxCubes {
			return cubes
		}
	}
	for i := range slices.Backward(cubes) {
		if others := slices.Delete(slices.Clone(cubes), i, i+1); d.uncovered(must, others) == nil {
			cubes = others
		}
	}
	return cubes
}

// uncovered returns a combination that leads to a wanted leaf and is in none of
// the cubes, or nil.
func (d *diagram) uncovered(wanted func(*leaf) bool, cubes []cube) cube {
	type state struct {
		id, level int32
		inside    uint32 // the cubes that hold so far
	}
	point, failed := make(cube, len(d.order)), map[state]bool{}
	var find func(state) bool
	find = func(s state) bool {
		n := &d.nodes[s.id]
		if n.leaf != nil && !wanted(n.leaf) || failed[s] {
			return false
		}
		if int(s.level) == len(point) {
			return s.inside == 0
		}
		for ending := range d.branches {
			below := state{s.id, s.level + 1, s.inside}
			point[s.level] = 1 << ending
			if n.level == s.level {
				below.id = n.next[ending]
			}
			for i, c := range cubes {
				if c[s.level]&point[s.level] == 0 {
					below.inside &^= 1 << i
				}
			}
			if find(below) {
				return true
			}
		}
		failed[s] = true
		return false
	}
	if find(state{d.root, 0, 1<<len(cubes) - 1}) {
		return point
	}
	return nil
}

// widen frees whole games of a cube, the most distant first, and then single
// endings, as long as it reaches only leaves that are allowed.
func (d *diagram) widen(c cube, allowed func(*leaf) bool) cube {
	seen := make([]bool, len(d.nodes))
	var strays func(id int32) bool
	strays = func(id int32) bool {
		n := &d.nodes[id]
		if seen[id] {
			return false
		}
		seen[id] = true
		if n.leaf != nil {
			return !allowed(n.leaf)
		}
		for ending, next := range n.next[:d.branches] {
			if c[n.level]&(1<<ending) != 0 && strays(next) {
				return true
			}
		}
		return false
	}
	try := func(level int, more uint16) {
		old := c[level]
		clear(seen)
		c[level] |= more
		if c[level] != old && strays(d.root) {
			c[level] = old
		}
	}
	for level := range slices.Backward(c) {
		try(level, d.any())
	}
	for level := range slices.Backward(c) {
		for ending := range d.branches {
			try(level, 1<<ending)
		}
	}
	return c
}
