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
		alone: make([]blossom, n), top: make([]*blossom, n), next: make([]int, n), nearest: make([]nearest, n),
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
			if least = min(least, s.slack(v, w)); least == 0 {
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

// search pairs two more vertices, or reports that no matching has more pairs.
func (s *solver) search() bool {
	for v := range s.open.all {
		for s.top[v].ring != nil && s.top[v].dual == 0 {
			s.dissolve(s.top[v])
		}
		s.top[v].label, s.nearest[v].slack = unreached, never
	}
	s.queue = s.queue[:0]
	for _, v := range s.free {
		s.mark(s.top[v], outer, edge{Unpaired, v}, v)
	}
	for {
		// Newest first: the way to another root is found without scanning every root.
		for len(s.queue) > 0 {
			v := s.queue[len(s.queue)-1]
			if s.queue = s.queue[:len(s.queue)-1]; s.scan(v) {
				return true
			}
		}
		if s.requeueStale() {
			continue
		}
		v, step := s.nextStep()
		if step == never {
			return false
		}
		s.moveDuals(step)
		if s.top[v].label == inner {
			s.expand(s.top[v])
		} else if s.follow(s.nearest[v].outer, v) {
			return true
		}
	}
}

// scan follows the tight edges of an outer vertex and notes the nearest of the
// others. It reports whether the matching grew.
func (s *solver) scan(v int) bool {
	s.nearest[v].slack = never
	for w := range s.rows[v].and(s.open, 0) {
		far := s.top[w]
		if far == s.top[v] {
			continue
		}
		switch slack := s.slack(v, w); {
		case slack == 0 && far.label != inner:
			if s.follow(v, w) {
				return true
			}
		case far.label == outer:
			if slack < s.nearest[v].slack {
				s.nearest[v] = nearest{slack, w}
			}
		case slack < s.nearest[w].slack:
			s.nearest[w] = nearest{slack, v}
		}
	}
	return false
}

// follow takes a tight edge from an outer vertex v to one that is not inner, and
// reports whether the matching grew.
func (s *solver) follow(v, w int) bool {
	near, far := s.top[v], s.top[w]
	switch {
	case far.label == unreached:
		behind := s.mate[far.base]
		s.mark(far, inner, edge{v, w}, near.root)
		s.mark(s.top[behind], outer, edge{far.base, behind}, near.root)
		// In a dense graph, a look at the other roots usually ends the search.
		if v, w = behind, s.tightTo(behind, s.free); w == Unpaired {
			return false
		}
	case far.root == near.root:
		s.shrink(v, w)
		return false
	}
	s.augment(v, w)
	s.augment(w, v)
	return true
}

// requeueStale has those outer vertices scanned again whose nearest edge now
// lies within a blossom.
func (s *solver) requeueStale() bool {
	for v := range s.open.all {
		if near := s.nearest[v]; s.top[v].label == outer && near.slack != never && s.top[near.outer] == s.top[v] {
			s.queue = append(s.queue, v)
		}
	}
	return len(s.queue) > 0
}

// nextStep returns how far the duals can move, and the vertex that stops them:
// its nearest edge becomes tight, or the dual of its inner blossom runs out.
func (s *solver) nextStep() (stop int, step int64) {
	step = never
	for v := range s.open.all {
		room := s.nearest[v].slack
		switch b := s.top[v]; {
		case b.label == inner && b.ring == nil:
			continue
		case b.label == inner:
			room = b.dual
		case b.label == outer && room != never:
			room /= 2 // both ends move
		}
		if room < step {
			stop, step = v, room
		}
	}
	return stop, step
}

func (s *solver) moveDuals(step int64) {
	if step == 0 {
		return
	}
	for v := range s.open.all {
		b := s.top[v]
		move := step * int64(b.label)
		s.dual[v] += move
		if b.base == v && b.ring != nil {
			b.dual += move
		}
		if s.nearest[v].slack != never {
			s.nearest[v].slack -= step + move
		}
	}
}
