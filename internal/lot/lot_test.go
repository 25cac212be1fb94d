package lot

import (
	"slices"
	"testing"
)

// A published seed must give the same draw in every later release.
func TestASeedKeepsItsLots(t *testing.T) {
	got := []int{1, 2, 3, 4, 5, 6, 7, 8, 9, 10}
	Shuffle(New(1), got)
	if want := ([]int{10, 6, 1, 9, 8, 5, 7, 4, 3, 2}); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEveryOrderIsEquallyLikely(t *testing.T) {
	const draws, orders = 24000, 24
	counts := map[[4]int]int{}
	for seed := range uint64(draws) {
		order := [4]int{0, 1, 2, 3}
		Shuffle(New(seed), order[:])
		counts[order]++
	}
	chiSquared := 0.0
	for _, count := range counts {
		off := float64(count - draws/orders)
		chiSquared += off * off / (draws / orders)
	}
	if len(counts) != orders || chiSquared > 49.7 { // p = 0.001 with 23 degrees of freedom
		t.Errorf("%d orders, chi-squared %.1f", len(counts), chiSquared)
	}
}

func TestLazyAsksForItsSeedOnceAndOnlyAtALot(t *testing.T) {
	asked := 0
	urn := Lazy(func() uint64 { asked++; return 7 })
	items := []int{1, 2, 3}
	ShuffleEquals(urn, items, func(a, b int) bool { return a == b })
	if asked != 0 {
		t.Error("a seed is asked for although nothing is equal")
	}
	same := New(7)
	if [2]int{urn.Draw(1000), urn.Draw(999)} != [2]int{same.Draw(1000), same.Draw(999)} || asked != 1 {
		t.Errorf("the lots differ from those of the seed, which was asked for %d times", asked)
	}
}
