package calendar

// A literal is a yes-or-no variable, or its opposite, which differs in the lowest bit.
type literal int32

func (l literal) not() literal { return l ^ 1 }

// A bound says how many of some literals are true.
type bound struct {
	literals []literal
	min, max int
	yes, no  int // how many are known to be true, and false
}

// A logic draws conclusions from bounds.
type logic struct {
	bounds []bound
	in     [][]int32 // by literal: the bounds that hold it
	known  []bool    // by literal
	trail  []literal // the known literals, in the order in which they became so
	done   int       // how many of those the bounds have counted
	blame  []int     // by variable: how often it was part of a failure
	terms  int       // the literals of all bounds
	effort int       // what is left to spend
}

func (g *logic) variable() literal {
	g.in, g.known, g.blame = append(g.in, nil, nil), append(g.known, false, false), append(g.blame, 0)
	return literal(len(g.in) - 2)
}

// between adds a bound. All that has been assumed must have been followed up.
func (g *logic) between(least, most int, literals ...literal) {
	b := bound{literals: literals, min: least, max: most}
	for _, l := range literals {
		g.in[l] = append(g.in[l], int32(len(g.bounds)))
		if g.known[l] {
			b.yes++
		} else if g.known[l.not()] {
			b.no++
		}
	}
	g.bounds, g.terms = append(g.bounds, b), g.terms+len(literals)
}

func (g *logic) isOpen(l literal) bool { return !g.known[l] && !g.known[l.not()] }

func (g *logic) assume(l literal) {
	if g.isOpen(l) {
		g.known[l], g.trail = true, append(g.trail, l)
	}
}

// holds reports whether a bound can still be kept, and assumes what that takes.
func (g *logic) holds(b *bound) bool {
	possible := len(b.literals) - b.no
	switch {
	case b.yes > b.max || possible < b.min || b.min > b.max:
		for _, l := range b.literals {
			g.blame[l/2]++
		}
		return false
	case b.yes == possible:
	case b.yes == b.max:
		for _, l := range b.literals {
			g.assume(l.not())
		}
	case possible == b.min:
		for _, l := range b.literals {
			g.assume(l)
		}
	}
	return true
}

// conclude follows up what has been assumed, and reports whether it can all be true.
func (g *logic) conclude() bool {
	for ok := true; g.done < len(g.trail); {
		l := g.trail[g.done]
		g.done++
		g.effort--
		g.count(l, +1)
		for _, touched := range [][]int32{g.in[l], g.in[l.not()]} {
			for _, b := range touched {
				ok = ok && g.holds(&g.bounds[b])
			}
		}
		if !ok {
			return false
		}
	}
	return true
}

func (g *logic) count(l literal, by int) {
	for _, b := range g.in[l] {
		g.bounds[b].yes += by
	}
	for _, b := range g.in[l.not()] {
		g.bounds[b].no += by
	}
}

// forget goes back to an earlier length of the trail.
func (g *logic) forget(length int) {
	for i, l := range g.trail[length:] {
		g.known[l] = false
		if length+i < g.done {
			g.count(l, -1)
		}
	}
	g.trail, g.done = g.trail[:length], length
}

// settle draws the conclusions that need no guess.
func (g *logic) settle() bool {
	for i := range g.bounds {
		if !g.holds(&g.bounds[i]) {
			return false
		}
	}
	return g.conclude()
}

// refute tries both values of one variable after another, the most blamed
// first. It reports true only if every way has failed.
func (g *logic) refute() bool {
	guess := literal(-1)
	for v, blame := range g.blame {
		if l := literal(2 * v); (guess < 0 || blame > g.blame[guess/2]) && g.isOpen(l) {
			guess = l
		}
	}
	g.effort -= len(g.blame) / 16
	if guess < 0 || g.effort < 0 {
		return false
	}
	length := len(g.trail)
	for _, l := range []literal{guess, guess.not()} {
		g.assume(l)
		failed := !g.conclude() || g.refute()
		g.forget(length)
		if !failed {
			return false
		}
	}
	return true
}
