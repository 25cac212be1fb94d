package infer

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// isSwiss tells a Swiss from the first rounds of a round robin. The rounds
// announced are 0 if not known.
func isSwiss(group event.Group, announced int) bool {
	rounds, n := event.LastRound(group.Matches), len(group.Entries)
	switch {
	case slices.ContainsFunc(group.Matches, func(m event.Match) bool {
		return m.Result.Kind == event.Bye || m.Result.Kind == event.GrantedBye && m.Result.Outcomes[event.Home] != event.Loss
	}):
		return true // byes that are worth points
	case rounds == 0 || rounds >= n-1:
		return false
	case n > largestRoundRobin || announced > 0 && announced < n-1:
		return true
	}
	most, _ := group.Meetings()
	return most == 1 && !followsATable(group, rounds)
}

// largestRoundRobin is the field beyond which unfinished pairings are taken for
// a Swiss whatever they look like.
const largestRoundRobin = 32

// followsATable reports whether the rounds could be from a Berger table, in
// which any two successive rounds link all entries in one chain. Two rounds of
// a Swiss seldom do, because winners meet winners.
func followsATable(group event.Group, rounds int) bool {
	for round := 1; round < rounds; round++ {
		two := slices.DeleteFunc(slices.Clone(group.Matches), func(m event.Match) bool { return m.Round != round && m.Round != round+1 })
		if whole := len(two) >= len(group.Entries)-1; whole && len(event.Linked(group.Entries, two)) > 1 || !whole && round < rounds-1 {
			return false
		}
	}
	return true
}
