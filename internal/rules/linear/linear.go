// Package linear tells when a small system of linear inequalities over bounded
// variables has no solution.
//
// It searches in floating point, by the dual simplex method, but a "no" is
// always checked in whole numbers, so rounding can never make a false proof.
package linear

import "slices"

// A Var is a variable of a [System], or the value of one of its sums.
type Var int

// A Term is a variable times a whole number.
type Term struct {
	Var   Var
	Times int
}

// A System is variables and sums of them, each between two bounds. Add all
// variables, then all sums; after that, bounds may change between the calls of
// [System.Solve], each of which goes on from the last. The zero value is empty.
type System struct {
	// Spend, unless it is nil, is told of the work done, in steps of some hundred
	// numbers touched. It stops a solution by returning false.
	Spend func(steps int) bool
	work  int

	least, most []int // of the variables, then of the sums
	costs       []float64
	terms       []Term // of all sums
	ends        []int  // of each sum's terms
	tableau
}

// Reset empties s, and keeps its memory.
func (s *System) Reset() {
	s.least, s.most, s.costs, s.terms, s.ends = s.least[:0], s.most[:0], s.costs[:0], s.terms[:0], s.ends[:0]
	s.ready = false
}

// Variable adds a variable. Of several solutions, the cheapest is found.
func (s *System) Variable(least, most int, cost float64) Var {
	// Costs that differ a little keep the method from going round in circles.
	const golden = 0x9e3779b9
	s.costs = append(s.costs, cost+float64(uint32(len(s.costs)+1)*golden)/(1<<38))
	return s.add(least, most)
}

// Sum adds a sum of variables. A bound that it cannot reach may be of any size.
func (s *System) Sum(terms []Term, least, most int) Var {
	low, high := 0, 0
	for _, t := range terms {
		a, b := t.Times*s.least[t.Var], t.Times*s.most[t.Var]
		low, high = low+min(a, b), high+max(a, b)
	}
	s.terms = append(s.terms, terms...)
	s.ends = append(s.ends, len(s.terms))
	return s.add(max(least, min(low, most)), min(most, max(high, least)))
}

func (s *System) add(least, most int) Var {
	s.least, s.most = append(s.least, least), append(s.most, most)
	return Var(len(s.least) - 1)
}

// Bounds returns the bounds of v.
func (s *System) Bounds(v Var) (least, most int) { return s.least[v], s.most[v] }

// Bound changes the bounds of v.
func (s *System) Bound(v Var, least, most int) { s.least[v], s.most[v] = least, most }

// Value returns v in the last solution, which need not be a whole number.
func (s *System) Value(v Var) float64 {
	return min(max(s.values[v], float64(s.least[v])), float64(s.most[v]))
}

func (s *System) sum(i int) []Term {
	if i == 0 {
		return s.terms[:s.ends[0]]
	}
	return s.terms[s.ends[i-1]:s.ends[i]]
}

// Solve reports false if it has proved that there is no solution. Otherwise the
// values are one, unless it was stopped or rounding has defeated it: callers
// check what they use.
func (s *System) Solve() bool {
	for v := range s.least {
		if s.least[v] > s.most[v] {
			return false
		}
	}
	if !s.ready || s.pivots > maxPivots {
		s.start()
	}
	s.rest()
	for range 10 * len(s.least) {
		row, gap := s.worst()
		if !s.mayGoOn() || row < 0 {
			return true
		}
		if !s.mend(row, gap) {
			s.ready = s.refutes(row)
			return !s.ready
		}
	}
	s.ready = false
	return true
}

func (s *System) mayGoOn() bool {
	steps := 1 + s.work/100
	s.work = 0
	return s.Spend == nil || s.Spend(steps)
}

// refutes checks the contradiction that a row of the tableau stands for. Any
// multiples of the sums' definitions add up to zero; if by the bounds these
// cannot, nothing is within the bounds.
func (s *System) refutes(row int) bool {
	const scale = 1 << 24
	variables, cells, largest := len(s.costs), s.row(row), 1.0
	for _, cell := range cells {
		largest = max(largest, cell, -cell)
	}
	s.factors = zeroed(s.factors, len(s.least))
	multiply := func(v Var, by float64) {
		if factor := int64(by * scale / largest); int(v) >= variables && factor != 0 {
			s.factors[v] = factor
			for _, t := range s.sum(int(v) - variables) {
				s.factors[t.Var] -= factor * int64(t.Times)
			}
		}
	}
	multiply(s.basic[row], 1)
	for column, v := range s.resting {
		multiply(v, -cells[column])
	}
	var low, high int64
	for v, factor := range s.factors {
		a, b := factor*int64(s.least[v]), factor*int64(s.most[v])
		low, high = low+min(a, b), high+max(a, b)
	}
	s.work += len(s.terms) + len(s.least)
	return low > 0 || high < 0
}

func zeroed[T any](old []T, n int) []T {
	fresh := slices.Grow(old[:0], n)[:n]
	clear(fresh)
	return fresh
}
