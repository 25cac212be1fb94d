package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/notation"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// SystemOf returns the system of a stage. If none is stated, the stage is a
// round robin when every pair of each group is scheduled equally often;
// otherwise the system is inferred from the shape of the pairings.
func SystemOf(e *event.Event, book *rulebook.Rulebook, stage int) (system event.System, inferred bool) {
	if stated := e.Stages[stage-1].System; stated != event.Unstated {
		return stated, false
	}
	if followsAsSplit(e, stage) {
		return event.Split, true
	}
	for _, group := range e.Groups(stage) {
		switch n := len(group.Entries); {
		case len(group.Matches) >= n*(n-1)/2 && isAllPlayAll(group):
			continue
		case knockout.Is(e, stage):
			return event.Knockout, true
		case book.Notation.Sport == notation.Chess && isSwiss(group, book.Rounds):
			return event.Swiss, true
		}
		inferred = true
	}
	return event.RoundRobin, inferred
}

func isAllPlayAll(group event.Group) bool {
	_, equal := meetings(group)
	return equal
}

// meetings returns how often a pair of the group is scheduled at most, and
// whether that holds for every pair.
func meetings(group event.Group) (most int, equal bool) {
	counts, total := make(map[[2]event.EntryID]int, len(group.Matches)), 0
	for i := range group.Matches {
		if a, b := group.Matches[i].Sides[event.Home], group.Matches[i].Sides[event.Away]; a != event.Nobody && b != event.Nobody {
			pair := [2]event.EntryID{min(a, b), max(a, b)}
			counts[pair]++
			most, total = max(most, counts[pair]), total+1
		}
	}
	n := len(group.Entries)
	return most, total == most*n*(n-1)/2
}

// expectedMeetings returns how often each pair must meet before head-to-head is
// complete, if the sheet does not say so itself by listing every fixture. A
// league that publishes only its played matches goes home and away at least.
func expectedMeetings(group event.Group) int {
	if most, equal := meetings(group); !equal {
		return max(most, 2)
	}
	return 0
}

// isSwiss tells a Swiss from the first rounds of a round robin. The rounds
// announced are 0 if not known.
func isSwiss(group event.Group, announced int) bool {
	rounds, n := lastRound(group.Matches), len(group.Entries)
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
	most, _ := meetings(group)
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
		if whole := len(two) >= len(group.Entries)-1; whole && len(linked(group.Entries, two)) > 1 || !whole && round < rounds-1 {
			return false
		}
	}
	return true
}

// linked divides entries into the sets that matches connect.
func linked(entries []event.EntryID, matches []event.Match) [][]event.EntryID {
	opponents := map[event.EntryID][]event.EntryID{}
	for i := range matches {
		if a, b := matches[i].Sides[event.Home], matches[i].Sides[event.Away]; a != event.Nobody && b != event.Nobody {
			opponents[a], opponents[b] = append(opponents[a], b), append(opponents[b], a)
		}
	}
	var sets [][]event.EntryID
	seen := map[event.EntryID]bool{}
	for _, start := range entries {
		var set []event.EntryID
		for queue := []event.EntryID{start}; len(queue) > 0; queue = queue[1:] {
			if id := queue[0]; !seen[id] {
				seen[id], set = true, append(set, id)
				queue = append(queue, opponents[id]...)
			}
		}
		if set != nil {
			sets = append(sets, set)
		}
	}
	return sets
}
