// Package parity divides things between two sides, by wishes that two of them
// be together or apart. A draw uses it for the halves of a bracket, and for
// colours.
package parity

// A Division of the things 0 to n-1 grants each wish that the earlier ones
// leave possible. It is a disjoint-set forest in which each thing knows whether
// it is on its parent's side.
type Division struct {
	parent   []int
	opposite []bool
}

// New returns a division of n things with no wishes yet.
func New(n int) Division {
	d := Division{make([]int, n), make([]bool, n)}
	for i := range d.parent {
		d.parent[i] = i
	}
	return d
}

// Part wishes a and b on different sides.
func (d Division) Part(a, b int) { d.link(a, b, true) }

// Join wishes a and b on the same side.
func (d Division) Join(a, b int) { d.link(a, b, false) }

// Sides returns each thing's side, 0 or 1. Whatever the wishes leave open is
// decided by draw(2), which returns one of those.
func (d Division) Sides(draw func(n int) int) []int {
	sides := make([]int, len(d.parent))
	for i, parent := range d.parent {
		if parent == i {
			sides[i] = draw(2)
		}
	}
	for i := range sides {
		sides[i] = sides[d.root(i)]
		if d.opposite[i] {
			sides[i] = 1 - sides[i]
		}
	}
	return sides
}

func (d Division) link(a, b int, apart bool) {
	if rootA, rootB := d.root(a), d.root(b); rootA != rootB {
		d.parent[rootB], d.opposite[rootB] = rootA, d.opposite[a] != d.opposite[b] != apart
	}
}

// root makes the root of i its parent, and returns it.
func (d Division) root(i int) int {
	if parent := d.parent[i]; parent != i {
		d.parent[i] = d.root(parent)
		d.opposite[i] = d.opposite[i] != d.opposite[parent]
	}
	return d.parent[i]
}
