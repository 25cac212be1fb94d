package linear_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/rules/linear"
	_ "github.com/drawhall/drawhall/internal/seeded"
)

const variables, most = 4, 3

// fits reports whether some values, and their sums, are within the system's bounds.
func fits(s *linear.System, sums [][]linear.Term, value func(linear.Var) float64) bool {
	var totals []float64
	for v := range linear.Var(variables) {
		totals = append(totals, value(v))
	}
	for _, sum := range sums {
		total := 0.0
		for _, term := range sum {
			total += float64(term.Times) * value(term.Var)
		}
		totals = append(totals, total)
	}
	for v, total := range totals {
		if least, most := s.Bounds(linear.Var(v)); total < float64(least)-1e-5 || total > float64(most)+1e-5 {
			return false
		}
	}
	return true
}

// Solve may say no only where no whole numbers fit, and must otherwise give
// values that do fit, however the bounds have changed before.
func TestSolveRefutesOrSolves(t *testing.T) {
	var s linear.System
	answers := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		s.Reset()
		for range variables {
			s.Variable(0, most, rapid.Float64Range(-1, 1).Draw(t, "cost"))
		}
		sums := make([][]linear.Term, rapid.IntRange(1, 4).Draw(t, "sums"))
		for i := range sums {
			for v := range linear.Var(variables) {
				sums[i] = append(sums[i], linear.Term{Var: v, Times: rapid.IntRange(-3, 3).Draw(t, "times")})
			}
			least := rapid.IntRange(-6, 6).Draw(t, "least")
			s.Sum(sums[i], least, least+rapid.SampledFrom([]int{0, 2, math.MaxInt32}).Draw(t, "width"))
		}
		for range 5 {
			hope := s.Solve()
			answers[hope]++
			if hope && !fits(&s, sums, s.Value) {
				t.Fatal("the solution is none")
			}
			for point := 0; !hope && point < 1<<(2*variables); point++ {
				if fits(&s, sums, func(v linear.Var) float64 { return float64(point >> (2 * v) & most) }) {
					t.Fatalf("refuted, but point %d fits", point)
				}
			}
			least := rapid.IntRange(0, most).Draw(t, "least")
			s.Bound(linear.Var(rapid.IntRange(0, variables-1).Draw(t, "variable")), least, rapid.IntRange(least, most).Draw(t, "most"))
		}
	})
	if answers[true] == 0 || answers[false] == 0 {
		t.Errorf("the answers were %v", answers)
	}
}
