package stages

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

// Admit returns the matches of an event's only stage with a late entry among
// them. No match that was drawn is moved. In a round robin the entry joins the
// named group, or else the smallest; in a knockout it takes a bye.
func Admit(e *event.Event, late event.EntryID, group string) ([]event.Match, error) {
	switch {
	case len(e.Stages) == 1 && e.Stages[0].System == event.RoundRobin:
		return admitToGroup(e, late, group)
	case len(e.Stages) == 1 && e.Stages[0].System == event.Knockout:
		return admitToBracket(e, late)
	}
	return nil, fault.New("late.too_late")
}

// admitToGroup gives the entry the free rounds of an odd field. Any other match
// needs a round of its own at the end, since it is the same entry in each.
func admitToGroup(e *event.Event, late event.EntryID, name string) ([]event.Match, error) {
	groups := slices.DeleteFunc(e.Groups(1), func(g event.Group) bool { return name != "" && g.Name != name })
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
		if met[opponent]++; (turn[opponent]+met[opponent])%2 == 0 {
			return [2]event.EntryID{opponent, late}
		}
		return [2]event.EntryID{late, opponent}
	}
	matches := e.MatchesOf(1)
	for i := range matches {
		m := &matches[i]
		if resting := m.Sides[event.Home]; m.IsBye() && slices.Contains(opponents, resting) && met[resting] < cycles {
			m.Sides, m.Result = sides(resting), event.Result{}
		}
	}
	round := lastRound(group.Matches)
	for cycle := range cycles {
		for _, opponent := range opponents {
			if met[opponent] <= cycle {
				round++
				matches = append(matches, event.Match{Stage: 1, Round: round, Group: group.Name, Sides: sides(opponent)})
			}
		}
	}
	return matches, nil
}

// admitToBracket takes the bye of the lowest seed that has not played yet.
func admitToBracket(e *event.Event, late event.EntryID) ([]event.Match, error) {
	matches := e.MatchesOf(1)
	hasPlayed := func(id event.EntryID) bool {
		return slices.ContainsFunc(matches, func(m event.Match) bool {
			return !m.IsBye() && m.Result.IsFinal() && slices.Contains(m.Sides[:], id)
		})
	}
	var bye *event.Match
	seed := func(m *event.Match) int { return cmp.Or(e.Entry(m.Sides[event.Home]).Seed, unseeded) }
	for i := range matches {
		m := &matches[i]
		if m.IsBye() && m.Round == matches[0].Round && m.Sides[event.Home] != event.Nobody && !knockout.InConsolation(*m) &&
			!hasPlayed(m.Sides[event.Home]) && (bye == nil || seed(m) > seed(bye)) {
			bye = m
		}
	}
	consolationBegun := slices.ContainsFunc(matches, func(m event.Match) bool { return knockout.InConsolation(m) && m.Result.IsFinal() })
	if bye == nil || consolationBegun {
		return nil, fault.New("late.no_bye")
	}
	bye.Sides[event.Away], bye.Result = late, event.Result{}
	return matches, nil
}
