package swiss

import (
	"slices"

	"github.com/drawhall/drawhall/internal/rules/matching"
)

// takeFirst narrows equally good candidates down to the one that art. 4 generates
// first: by the set of moved-down players, their opponents, the exchange in the
// remainder, and its transposition.
func (b *bracket) takeFirst(list *matching.Shortlist) {
	for v := range b.movers {
		list.Favour(v, func(w int) bool { return b.leads(v, w) })
	}
	for v := range b.movers {
		if b.leads(v, list.Mate(v)) {
			list.Settle(v, b.movers)
		}
	}
	var remainder []int
	pairs := 0
	for v := b.movers; v < b.size; v++ {
		if w := list.Mate(v); w >= b.movers || !b.leads(w, v) {
			remainder = append(remainder, v)
		}
		if b.leads(v, list.Mate(v)) {
			pairs++
		}
	}
	if pairs == 0 {
		return
	}
	b.exchange(list, remainder[:pairs], remainder[pairs:])
	inS2 := func(v int) bool { return !b.leads(v, list.Mate(v)) }
	floor := remainder[slices.IndexFunc(remainder, inS2)]
	for _, v := range slices.DeleteFunc(remainder, inS2) {
		list.Settle(v, floor)
	}
}

// leads reports whether an edge is a game of this bracket, with v as the higher player.
func (b *bracket) leads(v, w int) bool {
	return v < w && w < b.size && b.meet(b.players[v], b.players[w])
}

// exchange keeps the candidates of the first exchange that has any (art. 4.3).
//
// An exchange yields a candidate if it puts one player of each pair in S1. The
// first to do so puts the higher one there, as the other would move no fewer players
// and make the sum of the numbers greater. So those leave S1 who do not lead a game,
// and those leave S2 who do.
func (b *bracket) exchange(list *matching.Shortlist, s1, s2 []int) {
	// A move costs more than all distances from the cut, which add up to the
	// difference of the sums.
	move := int64(b.size * b.size)
	leaves, enters := make([]int64, b.below()), make([]int64, b.below())
	for i, v := range s1 {
		leaves[v] = move + int64(len(s1)-i)
	}
	for i, v := range s2 {
		enters[v] = move + int64(i)
	}
	list.Minimise(func(v, w int) int64 {
		if b.leads(v, w) {
			return enters[v] + leaves[w]
		}
		return leaves[v] + leaves[w]
	})
	moved := 0
	for _, v := range s2 {
		if b.leads(v, list.Mate(v)) {
			moved++
		}
	}
	pick := func(order func(func(int, int) bool), leading bool) {
		left := moved
		for _, v := range order {
			if left > 0 && list.Favour(v, func(w int) bool { return b.leads(v, w) == leading }) {
				left--
			}
		}
	}
	pick(slices.Backward(s1), false)
	pick(slices.All(s2), true)
}
