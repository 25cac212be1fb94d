package roundrobin

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// Admit puts the entry into the named group, or else the smallest. It takes the free
// rounds of an odd field, and its other matches are spread among those to come.
//
// It also meets those who have withdrawn: it is owed the same walkovers as the
// others, and the match is there if they come back.
func (RoundRobin) Admit(e *event.Event, stage int, late event.EntryID, name string) ([]event.Match, error) {
	groups := slices.DeleteFunc(e.Groups(stage), func(g event.Group) bool { return name != "" && g.Name != name })
	if len(groups) == 0 {
		return nil, fault.New("late.no_such_group", "group", name).At(fault.Place{Field: "group"})
	}
	group := slices.MinFunc(groups, func(a, b event.Group) int { return active(e, a) - active(e, b) })
	opponents := drawn(group)
	if !slices.ContainsFunc(opponents, func(id event.EntryID) bool { return !e.Entry(id).Withdrawn }) {
		return nil, fault.New("late.too_late")
	}
	cycles, _ := group.Meetings()
	n := newcomer{entry: late, met: map[event.EntryID]int{}, turn: map[event.EntryID]int{}}

	matches := e.MatchesOf(stage)
	var own []*event.Match
	busy := map[int]bool{}
	for i := range matches {
		m := &matches[i]
		if m.Group != group.Name {
			continue
		}
		own = append(own, m)
		resting := m.Sides[event.Home]
		if m.IsBye() && !busy[m.Round] && n.met[resting] < cycles {
			m.Sides, m.Result = n.meet(resting), event.Result{}
			busy[m.Round] = true
		}
	}

	var owed []event.EntryID
	for cycle := range cycles {
		for _, opponent := range opponents {
			if n.met[opponent] <= cycle {
				owed = append(owed, opponent)
			}
		}
	}
	for _, s := range spread(own, late, owed) {
		matches = append(matches, event.Match{Stage: stage, Round: s.round, Group: group.Name, Sides: n.meet(s.opponent)})
	}
	return matches, nil
}

// drawn returns those of a group who have a row in it.
func drawn(group event.Group) []event.EntryID {
	hasRow := map[event.EntryID]bool{}
	for _, m := range group.Matches {
		hasRow[m.Sides[event.Home]], hasRow[m.Sides[event.Away]] = true, true
	}
	return slices.DeleteFunc(slices.Clone(group.Entries), func(id event.EntryID) bool { return !hasRow[id] })
}

func active(e *event.Event, group event.Group) (count int) {
	for _, id := range group.Entries {
		if !e.Entry(id).Withdrawn {
			count++
		}
	}
	return count
}

// A newcomer is a late entry while it is given its matches.
type newcomer struct {
	entry     event.EntryID
	met, turn map[event.EntryID]int // how often it meets each opponent, and as which in order
}

// meet alternates the sides from one opponent to the next, and from cycle to cycle.
func (n newcomer) meet(opponent event.EntryID) [2]event.EntryID {
	if n.turn[opponent] == 0 {
		n.turn[opponent] = len(n.turn) + 1
	}
	n.met[opponent]++
	if (n.turn[opponent]+n.met[opponent])%2 == 0 {
		return [2]event.EntryID{opponent, n.entry}
	}
	return [2]event.EntryID{n.entry, opponent}
}

// Release makes the entry's matches free rounds for its opponents, which a late entry can take.
func (RoundRobin) Release(e *event.Event, stage int, entry event.EntryID) ([]event.Match, error) {
	groups := e.Groups(stage)
	group := groups[slices.IndexFunc(groups, func(g event.Group) bool { return slices.Contains(g.Entries, entry) })]
	if len(drawn(group)) <= 2 {
		return nil, fault.New("late.too_few_left")
	}
	hasFree := map[int]bool{}
	for _, m := range group.Matches {
		hasFree[m.Round] = hasFree[m.Round] || m.IsBye()
	}
	var matches []event.Match
	for _, m := range e.MatchesOf(stage) {
		side := slices.Index(m.Sides[:], entry)
		switch {
		case side < 0:
			matches = append(matches, m)
		case !hasFree[m.Round]:
			resting := [2]event.EntryID{m.Sides[event.Side(side).Other()]}
			matches = append(matches, event.Match{ID: m.ID, Number: m.Number, Stage: stage, Round: m.Round, Group: m.Group, Sides: resting})
		}
	}
	return closeUp(matches, group.Name), nil
}
