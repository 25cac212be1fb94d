package matching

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
	solver *solver // its rows are the edges that are left, and its matching is on the list
	nests  nests
}

// NewShortlist lists all perfect matchings of the vertices 0 to n-1, and reports
// whether there is any. If joined is nil, every two vertices are.
func NewShortlist(n int, joined func(a, b int) bool) (*Shortlist, bool) {
	everyone, rows := fullSet(n), make([]set, n)
	words := make(set, 0, n*len(everyone))
	for v := range rows {
		words = append(words, everyone...)
		rows[v] = words[v*len(everyone):]
		rows[v] = rows[v][:len(everyone)]
		rows[v].remove(v)
	}
	l := &Shortlist{solver: newSolver(rows, everyone)}
	if joined != nil {
		l.keep(joined)
	}
	return l, l.solver.solve(func(int, int) int64 { return 0 })
}

// Mate returns the mate of v in one of the listed matchings, the same for every v.
func (l *Shortlist) Mate(v int) int { return l.solver.mate[v] }

// edges yields the edges that are left between the vertices not yet settled.
func (l *Shortlist) edges(yield func(a, b int) bool) {
	for a := range l.solver.open.all {
		for b := range l.solver.rows[a].and(l.solver.open, a+1) {
			if !yield(a, b) {
				return
			}
		}
	}
}

func (l *Shortlist) keep(wanted func(a, b int) bool) {
	s := l.solver
	for a := range s.open.all {
		for b := range s.rows[a].and(s.open, a+1) {
			if !wanted(a, b) {
				l.drop(a, b)
			}
		}
	}
}

func (l *Shortlist) drop(a, b int) {
	l.solver.rows[a].remove(b)
	l.solver.rows[b].remove(a)
}

// Minimise keeps the cheapest matchings. No cost may be negative, and the more
// edges cost nothing, the less there is to do.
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
	s.solve(cost)
	l.nests = nestsOf(s)
	l.keep(func(a, b int) bool { return 2*(cost(a, b)+l.nests.around(a, b).duals) == s.dual[a]+s.dual[b] })
}

// Favour keeps the matchings in which v has a mate that it likes, if there are
// any, and reports whether there are.
func (l *Shortlist) Favour(v int, likes func(mate int) bool) bool {
	s := l.solver
	granted, possible := likes(s.mate[v]), false
	for w := range s.rows[v].and(s.open, 0) {
		if !granted && likes(w) {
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

// Settle gives v for good the lowest mate that it has in any listed matching, and
// returns it. Later wishes pass both over.
func (l *Shortlist) Settle(v int) int {
	s := l.solver
	for lowest := range s.rows[v].and(s.open, 0) {
		if lowest != s.mate[v] && !l.reroute(v, lowest) {
			l.minimiseAt(v, func(w int) int64 { return int64(w - lowest) })
		}
		break
	}
	s.open.remove(v)
	s.open.remove(s.mate[v])
	return s.mate[v]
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
	if s.rows[x].has(y) && borders(x, y) == spare {
		pair(v, w)
		pair(x, y)
		return true
	}
	for p := range s.rows[x].and(s.open, 0) {
		q := s.mate[p]
		if p != v && p != w && p != y && s.rows[y].has(q) && borders(x, p)+borders(q, y) == spare+borders(p, q) {
			pair(v, w)
			pair(x, p)
			pair(q, y)
			return true
		}
	}
	return false
}
