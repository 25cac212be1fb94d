package matching

import "slices"

// MaxTotal is the most that a whole matching may cost in [Shortlist.Minimise].
// It leaves room for the duals of a graph with 2¹⁴ vertices.
const MaxTotal = 1 << 46

// A Shortlist holds the perfect matchings of a graph that are still in the
// running, and narrows them down by one wish after another.
//
// By complementary slackness, the cheapest matchings are exactly those that use
// only tight edges and cross the border of each blossom with a positive dual just
// once. So the list is a graph and some nested sets, however many wishes it has
// granted, and no cost has to outweigh those that come after it.
type Shortlist struct {
	solver *solver // its matching is on the list
	nests  nests

	// An edge is left if it is in the solver's rows and passes the tests. Most edges
	// of a dense graph are never asked for, so the rows are only sifted once testing
	// edges singly has cost as much as that would.
	tests  []func(a, b int) bool
	tested int
}

// NewShortlist lists all perfect matchings of the vertices 0 to n-1, and reports
// whether there is any. If joined is nil, every two vertices are.
func NewShortlist(n int, joined func(a, b int) bool) (*Shortlist, bool) {
	everyone, rows := fullSet(n), make([]set, n)
	words := slices.Repeat(everyone, n)
	for v := range rows {
		rows[v] = words[v*len(everyone):][:len(everyone)]
		rows[v].remove(v)
	}
	l := &Shortlist{solver: newSolver(rows, everyone)}
	if joined != nil {
		l.tests = append(l.tests, joined)
	}
	return l, l.solve(func(int, int) int64 { return 0 })
}

// Mate returns the mate of v in one of the listed matchings, the same for every v.
func (l *Shortlist) Mate(v int) int { return l.solver.mate[v] }

// has reports whether an edge is left.
func (l *Shortlist) has(v, w int) bool {
	if !l.solver.rows[v].has(w) {
		return false
	}
	for _, passes := range l.tests {
		l.tested++
		if !passes(min(v, w), max(v, w)) {
			l.drop(v, w)
			return false
		}
	}
	return true
}

func (l *Shortlist) drop(v, w int) {
	l.solver.rows[v].remove(w)
	l.solver.rows[w].remove(v)
}

// edges yields the edges that are left between the vertices not yet settled.
func (l *Shortlist) edges(yield func(a, b int) bool) {
	for a := range l.solver.open.all {
		for b := range l.solver.rows[a].and(l.solver.open, a+1) {
			if l.has(a, b) && !yield(a, b) {
				return
			}
		}
	}
}

func (l *Shortlist) solve(cost func(a, b int) int64) bool {
	if n := len(l.solver.rows); l.tested > n*n/2 {
		l.edges(func(int, int) bool { return true })
		l.tests, l.tested = nil, 0
	}
	if l.tests == nil {
		return l.solver.solve(cost)
	}
	return l.solver.solve(func(a, b int) int64 {
		if !l.has(a, b) {
			return never
		}
		return cost(a, b)
	})
}

// Minimise keeps the cheapest matchings. No cost may be negative, and the more
// edges cost nothing, the less there is to do. The list keeps the function, whose
// answers must not change.
func (l *Shortlist) Minimise(cost func(a, b int) int64) {
	s := l.solver
	if old := l.nests; old != nil {
		// A matching that crosses a border too often pays more in tolls than the
		// present one costs in all.
		toll, plain := int64(1), cost
		for v := range s.open.all {
			if v < s.mate[v] {
				toll += plain(v, s.mate[v])
			}
		}
		cost = func(a, b int) int64 { return plain(a, b) + toll*old.borders(a, b) }
	}
	l.solve(cost)
	dual, nests := slices.Clone(s.dual), nestsOf(s)
	l.nests = nests
	l.tests = append(l.tests, func(a, b int) bool { return 2*(cost(a, b)+nests.around(a, b).duals) == dual[a]+dual[b] })
}

// Favour keeps the matchings in which v has a mate that it likes, if there are
// any, and reports whether there are.
func (l *Shortlist) Favour(v int, likes func(mate int) bool) bool {
	s := l.solver
	granted, possible := likes(s.mate[v]), false
	for w := range s.rows[v].and(s.open, 0) {
		if !granted && likes(w) && l.has(v, w) {
			granted, possible = l.reroute(v, w), true
		}
	}
	switch {
	case granted:
		for w := range s.rows[v].and(s.open, 0) {
			if !likes(w) {
				l.drop(v, w)
			}
		}
	case possible:
		l.minimiseAt(v, func(w int) int64 {
			if likes(w) {
				return 0
			}
			return 1
		})
	}
	return likes(s.mate[v])
}

// Settle gives v for good the lowest mate that it has in any listed matching,
// which the caller knows not to be below floor. Later wishes pass both over.
func (l *Shortlist) Settle(v, floor int) {
	s := l.solver
	for w := range s.rows[v].and(s.open, floor) {
		if !l.has(v, w) {
			continue
		}
		if w != s.mate[v] && !l.reroute(v, w) {
			l.minimiseAt(v, func(mate int) int64 { return int64(max(mate-w, 0)) })
		}
		break
	}
	s.open.remove(v)
	s.open.remove(s.mate[v])
}

func (l *Shortlist) minimiseAt(v int, cost func(mate int) int64) {
	l.Minimise(func(a, b int) int64 {
		if a != v && b != v {
			return 0
		}
		return cost(a + b - v)
	})
}

// reroute tries to pair v with its neighbour w by changing two or three pairs.
// The new matching is on the list if it uses only edges that are left and crosses
// no more borders, since the old one crosses each as seldom as any can. Failure
// proves nothing.
func (l *Shortlist) reroute(v, w int) bool {
	s, borders := l.solver, l.nests.borders
	pair := func(a, b int) { s.mate[a], s.mate[b] = b, a }
	x, y := s.mate[v], s.mate[w]
	spare := borders(v, x) + borders(w, y) - borders(v, w)
	if borders(x, y) == spare && l.has(x, y) {
		pair(v, w)
		pair(x, y)
		return true
	}
	for p := range s.rows[x].and(s.open, 0) {
		q := s.mate[p]
		if p != v && p != w && p != y && borders(x, p)+borders(q, y) == spare+borders(p, q) && l.has(q, y) && l.has(x, p) {
			pair(v, w)
			pair(x, p)
			pair(q, y)
			return true
		}
	}
	return false
}
