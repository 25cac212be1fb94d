package mcmahon

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// AboveBar returns how many players should start on the top score: enough for
// them to play each other throughout, and few enough for one to win.
// From three rounds to eight these are the figures of British Go events.
func AboveBar(rounds int) (least, most int) {
	if rounds < 3 {
		return rounds + 1, 1 << rounds
	}
	table := []int{8, 10, 12, 15, 18, 22}
	return rounds + 1, table[min(rounds, 8)-3] + 4*max(rounds-8, 0)
}

// SuggestBar returns the grade that brings the number of players at or above it
// closest to the middle of [AboveBar], and never below it if that can be helped.
func SuggestBar(grades []event.Grade, rounds int) event.Grade {
	least, most := AboveBar(rounds)
	miss := func(bar event.Grade) int {
		above := CountFrom(grades, bar)
		if above < least {
			return 2 * (len(grades) + most - above)
		}
		return max(2*above-least-most, least+most-2*above)
	}
	candidates := slices.Compact(slices.Sorted(slices.Values(grades)))
	if len(candidates) == 0 {
		return 0
	}
	return slices.MinFunc(candidates, func(a, b event.Grade) int { return cmp.Or(miss(a)-miss(b), cmp.Compare(b, a)) })
}

// CountFrom returns how many of the grades are at or above the bar.
func CountFrom(grades []event.Grade, bar event.Grade) (count int) {
	for _, grade := range grades {
		if grade >= bar {
			count++
		}
	}
	return count
}
