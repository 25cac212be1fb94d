package mcmahon

import (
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

// SuggestBar returns the highest grade that has enough players at or above it. A
// lower one would only let weaker players into even games with the strongest.
func SuggestBar(grades []event.Grade, rounds int) event.Grade {
	if len(grades) == 0 {
		return 0
	}
	least, _ := AboveBar(rounds)
	return slices.Sorted(slices.Values(grades))[max(len(grades)-least, 0)]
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
