package parity

import (
	"slices"
	"testing"
)

func TestEarlierWishesWin(t *testing.T) {
	d := New(5)
	d.Part(0, 1)
	d.Part(2, 3)
	d.Join(1, 3)
	d.Part(0, 2) // no longer possible
	if got := d.Sides(func(int) int { return 0 }); !slices.Equal(got, []int{0, 1, 0, 1, 0}) {
		t.Errorf("the sides are %v", got)
	}
}
