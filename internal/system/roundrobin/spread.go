package roundrobin

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// A slot is the round in which a late entry meets an opponent.
type slot struct {
	round    int
	opponent event.EntryID
}

// spread finds a round for each match that a late entry is owed, and puts off
// matches of the group to make room. Everybody keeps the order of their
// opponents, so an order of play still holds.
func spread(group []*event.Match, late event.EntryID, owed []event.EntryID) (slots []slot) {
	if len(owed) == 0 {
		return nil
	}
	round := lastFixedRound(group)
	waiting := slices.DeleteFunc(slices.Clone(group), func(m *event.Match) bool { return m.Round <= round })
	slices.SortStableFunc(waiting, func(a, b *event.Match) int { return a.Round - b.Round })
	for len(owed) > 0 || len(waiting) > 0 {
		round++
		due, busy := dueIn(waiting, round)
		if len(owed) > 0 && !busy[late] {
			at := slices.IndexFunc(owed, func(id event.EntryID) bool { return !busy[id] })
			if at < 0 && len(owed) > longestQueue(waiting) { // it would be left to play alone at the end
				at = 0
			}
			if at >= 0 {
				opponent := owed[at]
				slots = append(slots, slot{round, opponent})
				owed = slices.Delete(owed, at, at+1)
				due = slices.DeleteFunc(due, func(m *event.Match) bool { return slices.Contains(m.Sides[:], opponent) })
			}
		}
		for _, m := range due {
			m.Round = round
		}
		waiting = slices.DeleteFunc(waiting, func(m *event.Match) bool { return m.Round == round && slices.Contains(due, m) })
	}
	return slots
}

// lastFixedRound returns the last round that must stay as it is: the one that is
// being played or, where the matches to come have several dates, the season's last.
func lastFixedRound(group []*event.Match) int {
	var firstOpen, lastPlayed, last int
	dates := map[event.Date]bool{}
	for _, m := range group {
		last = max(last, m.Round)
		switch {
		case m.IsOpen():
			if firstOpen == 0 || m.Round < firstOpen {
				firstOpen = m.Round
			}
			dates[m.Date] = true
		case m.Result.IsFinal() && m.Result.Kind != event.Withdrawal:
			lastPlayed = max(lastPlayed, m.Round)
		}
	}
	delete(dates, event.Date{})
	if len(dates) > 1 {
		return last
	}
	return max(firstOpen, lastPlayed)
}

// dueIn returns the matches that are next for both their sides, and who plays in them.
func dueIn(waiting []*event.Match, round int) (due []*event.Match, busy map[event.EntryID]bool) {
	busy = map[event.EntryID]bool{}
	queued := map[event.EntryID]bool{}
	for _, m := range waiting {
		if m.Round > round {
			break
		}
		home, away := m.Sides[event.Home], m.Sides[event.Away]
		if !queued[home] && (m.IsBye() || !queued[away]) {
			due = append(due, m)
			busy[home], busy[away] = true, true
		}
		queued[home], queued[away] = true, true
	}
	return due, busy
}

// longestQueue returns the most matches that any entry has among the given ones.
func longestQueue(matches []*event.Match) (most int) {
	counts := map[event.EntryID]int{}
	for _, m := range matches {
		for _, id := range m.Sides {
			if id != event.Nobody {
				counts[id]++
				most = max(most, counts[id])
			}
		}
	}
	return most
}

// closeUp brings forward the matches of a group that were put off for an entry which has
// gone again. A free round goes if its round has changed, or has no match left.
func closeUp(matches []event.Match, group string) []event.Match {
	var own []*event.Match
	for i := range matches {
		if m := &matches[i]; m.Group == group && !m.IsBye() {
			own = append(own, m)
		}
	}
	slices.SortStableFunc(own, func(a, b *event.Match) int { return a.Round - b.Round })
	fixed := lastFixedRound(own)
	latest := map[event.EntryID]int{} // round of each entry
	changed, used := map[int]bool{}, map[int]bool{}
	for _, m := range own {
		home, away := m.Sides[event.Home], m.Sides[event.Away]
		earliest := max(fixed, latest[home], latest[away]) + 1
		if earliest < m.Round {
			changed[m.Round], changed[earliest] = true, true
			m.Round = earliest
		}
		latest[home], latest[away], used[m.Round] = m.Round, m.Round, true
	}
	return slices.DeleteFunc(matches, func(m event.Match) bool {
		return m.Group == group && m.IsBye() && !m.Result.IsFinal() && (changed[m.Round] || !used[m.Round])
	})
}
