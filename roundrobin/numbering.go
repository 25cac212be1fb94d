package roundrobin

import (
	"cmp"
	"slices"
)

// A numbering gives each start number to a federation. Both slices are indexed
// by number.
type numbering struct {
	owner  []int
	rivals [][]int // whom the number meets in the last three rounds
}

// renumbered is the draw among all numberings. It lays out a best one, and then
// stirs it by lot with exchanges that make it no worse.
func renumbered(entries int, federations []int, intN func(int) int) []Pick {
	n := layOut(entries, federations)
	for n.improve() {
	}
	const stirs = 100 // for each number
	for range stirs * entries {
		n.exchange(1+intN(entries), 1+intN(entries), 0)
	}

	picks := make([]Pick, len(federations))
	for number := 1; number <= entries; number++ {
		pick := &picks[n.owner[number]]
		pick.Numbers = append(pick.Numbers, number)
		pick.Late += n.late(number)
	}
	for i := range picks {
		picks[i].Numbers = take(&picks[i].Numbers, federations[i], intN)
		picks[i].Late /= 2 // each game was counted from both sides
	}
	return picks
}

// layOut deals the numbers to the federations, largest first: the lower half
// upwards, then the upper half downwards, then the last two. In that order, and
// leaving those two aside, late rivals stand nearly half the field apart.
//
// A federation too large for the lower half takes the last two next. That leaves
// the others numbers whose late games are all against it, so it has fewest of
// its own.
func layOut(entries int, federations []int) numbering {
	t := Table{entries: entries, cycles: 1}
	n := numbering{make([]int, entries+1), make([][]int, entries+1)}
	for round := t.Rounds() - 2; round <= t.Rounds(); round++ {
		for p := range t.Round(round) {
			if p.Away != 0 {
				n.rivals[p.Home] = append(n.rivals[p.Home], p.Away)
				n.rivals[p.Away] = append(n.rivals[p.Away], p.Home)
			}
		}
	}

	half := t.last() / 2
	lower, upper, lastTwo := span(1, half-1), span(half, t.last()-2), span(t.last()-1, entries)
	numbers := slices.Concat(lower, lastTwo, upper)
	if slices.Max(federations) < half {
		slices.Reverse(upper)
		numbers = slices.Concat(lower, upper, lastTwo)
	}
	largestFirst := span(0, len(federations)-1)
	slices.SortStableFunc(largestFirst, func(a, b int) int { return cmp.Compare(federations[b], federations[a]) })
	for _, federation := range largestFirst {
		for _, number := range numbers[:federations[federation]] {
			n.owner[number] = federation
		}
		numbers = numbers[federations[federation]:]
	}
	return n
}

// improve makes the exchanges that save a late game, and reports whether it
// found any.
func (n numbering) improve() (found bool) {
	for a := 1; a < len(n.owner); a++ {
		for b := 1; b < len(n.owner) && n.late(a) > 0; b++ {
			found = n.exchange(a, b, 1) || found
		}
	}
	return found
}

// exchange lets two numbers change hands if that saves enough late games.
func (n numbering) exchange(a, b, enough int) bool {
	before := n.late(a) + n.late(b)
	n.owner[a], n.owner[b] = n.owner[b], n.owner[a]
	if before-n.late(a)-n.late(b) >= enough {
		return true
	}
	n.owner[a], n.owner[b] = n.owner[b], n.owner[a]
	return false
}

// late counts a number's late games within its own federation.
func (n numbering) late(number int) (games int) {
	for _, rival := range n.rivals[number] {
		if n.owner[rival] == n.owner[number] {
			games++
		}
	}
	return games
}
