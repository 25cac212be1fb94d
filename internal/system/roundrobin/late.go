package roundrobin

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// Admit puts the entry into the named group, or else the smallest. It gives the entry the free rounds of an odd field. Any other match
// needs a round of its own at the end, since it is the same entry in each.
func (RoundRobin) Admit(e *event.Event, stage int, late event.EntryID, name string) ([]event.Match, error) {
	groups := slices.DeleteFunc(e.Groups(stage), func(g event.Group) bool { return name != "" && g.Name != name })
	if len(groups) == 0 {
		return nil, fault.New("late.no_such_group", "group", name).At(fault.Place{Field: "group"})
	}
	group := slices.MinFunc(groups, func(a, b event.Group) int { return len(a.Entries) - len(b.Entries) })
	games := map[event.EntryID]int{}
	for _, m := range group.Matches {
		if !m.IsBye() {
			games[m.Sides[event.Home]]++
			games[m.Sides[event.Away]]++
		}
	}
	opponents := slices.DeleteFunc(group.Entries, func(id event.EntryID) bool { return games[id] == 0 || e.Entry(id).Withdrawn })
	if len(opponents) == 0 {
		return nil, fault.New("late.too_late")
	}
	cycles := max(games[opponents[0]]/(len(games)-1), 1)

	// Colours alternate from one opponent to the next, and from cycle to cycle.
	met, turn := map[event.EntryID]int{}, map[event.EntryID]int{}
	sides := func(opponent event.EntryID) [2]event.EntryID {
		turn[opponent] = cmp.Or(turn[opponent], len(turn)+1)
		met[opponent]++
		if (turn[opponent]+met[opponent])%2 == 0 {
			return [2]event.EntryID{opponent, late}
		}
		return [2]event.EntryID{late, opponent}
	}
	matches := e.MatchesOf(stage)
	for i := range matches {
		m := &matches[i]
		if resting := m.Sides[event.Home]; m.IsBye() && slices.Contains(opponents, resting) && met[resting] < cycles {
			m.Sides, m.Result = sides(resting), event.Result{}
		}
	}
	round := event.LastRound(group.Matches)
	for cycle := range cycles {
		for _, opponent := range opponents {
			if met[opponent] <= cycle {
				round++
				matches = append(matches, event.Match{Stage: stage, Round: round, Group: group.Name, Sides: sides(opponent)})
			}
		}
	}
	return matches, nil
}
