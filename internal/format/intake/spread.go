package intake

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// spread deals with a matchday that an entry plays twice, on different days: the later match
// takes the next round in which both its sides are free. A slip in a name looks the same, but
// then some pairs meet more often than others, and it is left to be refused.
func (t timeline) spread(e *event.Event, r *report) {
	first := map[turn]*event.Match{}
	var meetEqually map[int]bool
	warned := false
	for _, m := range byDate(e) {
		for _, id := range entriesOf(m) {
			earlier := first[turn{m.Stage, m.Round, id}]
			if earlier == nil || earlier.Date == m.Date {
				continue
			}
			if meetEqually == nil {
				meetEqually = stagesThatMeetEqually(e)
			}
			isReplay := pairOf(earlier) == pairOf(m) // or a second leg
			if !meetEqually[m.Stage] && !isReplay {
				continue
			}
			stated := m.Round
			m.Round = t.nextFree(m)
			if !warned {
				warned = true
				r.warnings.Add(m.Place, "intake.round_on_two_days", "name", e.Entry(id).Name, "round", stated, "line", earlier.Place.Line, "other", m.Round)
			}
			break
		}
		for _, id := range entriesOf(m) {
			at := turn{m.Stage, m.Round, id}
			t.busy[at], first[at] = true, cmp.Or(first[at], m)
		}
	}
}

// nextFree returns a round after the match's own in which neither side plays.
func (t timeline) nextFree(m *event.Match) int {
	const farthest = 100 // beyond it the search would be slow, and the file is no calendar
	for round := m.Round + 1; round < m.Round+farthest; round++ {
		if !t.busy[turn{m.Stage, round, m.Sides[event.Home]}] && !t.busy[turn{m.Stage, round, m.Sides[event.Away]}] {
			return round
		}
	}
	return m.Round
}

// byDate returns the games that have a round and a date, the earliest first.
func byDate(e *event.Event) (games []*event.Match) {
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Round > 0 && m.Date.Month > 0 && !slices.Contains(m.Sides[:], event.Nobody) {
			games = append(games, m)
		}
	}
	slices.SortStableFunc(games, func(a, b *event.Match) int {
		return cmp.Or(a.Date.Year-b.Date.Year, a.Date.Month-b.Date.Month, a.Date.Day-b.Date.Day)
	})
	return games
}

func stagesThatMeetEqually(e *event.Event) map[int]bool {
	equal := map[int]bool{}
	for stage := 1; stage <= len(e.Stages); stage++ {
		equal[stage] = !slices.ContainsFunc(e.Groups(stage), func(g event.Group) bool { return !g.IsAllPlayAll() })
	}
	return equal
}

func pairOf(m *event.Match) [2]event.EntryID {
	return [2]event.EntryID{slices.Min(m.Sides[:]), slices.Max(m.Sides[:])}
}
