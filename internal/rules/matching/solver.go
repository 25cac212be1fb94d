package matching

import (
	"math"
	"slices"
)

// never is the cost of an edge that does not exist.
const never = math.MaxInt64

// A solver finds a cheapest perfect matching by the primal-dual method.
//
// Each vertex and each blossom has a dual, and a vertex's dual includes those of
// the blossoms around it. The slack of an edge between two outermost blossoms is
// its cost less the duals of its ends. No slack is negative, and matched edges
// have none: they are tight. Trees of tight edges grow from the unpaired
// vertices until two touch, and whenever they are stuck the duals move. Costs
// count double, which keeps the duals whole.
type solver struct {
	rows []set // the neighbours of each vertex
	open set   // the vertices that take part
	cost func(a, b int) int64

	mate  []int
	dual  []int64
	alone []blossom  // each vertex as a blossom of its own
	top   []*blossom // the outermost blossom around each vertex
	next  []int      // chains the vertices of a blossom

	free    []int     // the unpaired vertices
	queue   []int     // outer vertices whose edges are still to be looked at
	nearest []nearest // by vertex
	scanned []bool    // by vertex, in this search
	stamp   int
}

// nearest is the edge of least slack that was seen from a vertex to an outer one.
type nearest struct {
	slack int64
	outer int
}

func newSolver(rows []set, open set) *solver {
	n := len(rows)
	return &solver{
		rows: rows, open: open, mate: slices.Repeat([]int{Unpaired}, n), dual: make([]int64, n),
		alone: make([]blossom, n), top: make([]*blossom, n), next: make([]int, n),
		nearest: make([]nearest, n), scanned: make([]bool, n),
	}
}

// solve reports whether there is a perfect matching. No cost may be negative.
// Of the matching that it had, it starts from the edges that cost nothing.
func (s *solver) solve(cost func(a, b int) int64) bool {
	s.cost, s.free = cost, s.free[:0]
	for v := range s.open.all {
		s.alone[v] = blossom{base: v, first: v, last: v}
		s.top[v], s.dual[v] = &s.alone[v], 0
		if w := s.mate[v]; w > v && cost(v, w) != 0 {
			s.mate[v], s.mate[w] = Unpaired, Unpaired
		}
		if s.mate[v] == Unpaired {
			s.free = append(s.free, v)
		}
	}
	s.pairGreedily()
	for s.dropPaired(); len(s.free) > 0; s.dropPaired() {
		if !s.search() {
			return false
		}
	}
	return true
}

func (s *solver) dropPaired() {
	s.free = slices.DeleteFunc(s.free, func(v int) bool { return s.mate[v] != Unpaired })
}

func (s *solver) slack(v, w int) int64 {
	cost := s.cost(min(v, w), max(v, w))
	if cost == never {
		return never
	}
	return 2*cost - s.dual[v] - s.dual[w]
}

// pairGreedily saves most searches. Each unpaired vertex raises its dual until an
// edge is tight, and takes a tight edge to another if it has one.
func (s *solver) pairGreedily() {
	end := len(s.free)
	for i, v := range s.free {
		if s.mate[v] != Unpaired {
			continue
		}
		for end > i+1 && s.mate[s.free[end-1]] != Unpaired {
			end--
		}
		w := s.tightTo(v, s.free[i+1:end])
		if w == Unpaired && s.raise(v) {
			w = s.tightTo(v, s.free)
		}
		if w != Unpaired {
			s.mate[v], s.mate[w] = w, v
		}
	}
}

// tightTo returns the last unpaired vertex of some that has a tight edge to v,
// and is not the root of v's own tree.
func (s *solver) tightTo(v int, some []int) int {
	row, own := s.rows[v], s.top[v]
	for _, w := range slices.Backward(some) {
		if s.mate[w] == Unpaired && w != v && row.has(w) && (own.label != outer || own.root != w) && s.slack(v, w) == 0 {
			return w
		}
	}
	return Unpaired
}

func (s *solver) raise(v int) bool {
	least := int64(never)
	for w := range s.rows[v].and(s.open, 0) {
		if w != v {
			least = min(least, s.slack(v, w))
			if least == 0 {
				return false
			}
		}
	}
	if least == never {
		return false
	}
	s.dual[v] += least
	return true
}
