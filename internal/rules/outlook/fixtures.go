package outlook

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// maxFixtures bounds what completing a round robin may add.
const maxFixtures = 20_000

// A calendar is how often each entry of a table is at home to each other one.
type calendar struct {
	group   string
	entries []event.EntryID
	hosted  map[[2]event.EntryID]int
	listed  int
	cycles  int // the most meetings of any pair
}

// calendars returns those of a stage in which all play all.
func calendars(report *standings.Report) (all []calendar) {
	if !report.Traits().AllPlayAll {
		return nil
	}
	for _, table := range report.Tables {
		c := calendar{group: table.Group, hosted: map[[2]event.EntryID]int{}}
		playing := map[event.EntryID]bool{}
		for _, row := range table.Rows {
			if row.Rank > 0 && !report.Event.Entry(row.Entry).Withdrawn {
				c.entries, playing[row.Entry] = append(c.entries, row.Entry), true
			}
		}
		slices.Sort(c.entries)
		for _, m := range table.Matches {
			if a, b := m.Sides[event.Home], m.Sides[event.Away]; m.Stage == report.Stage && playing[a] && playing[b] {
				c.hosted[m.Sides]++
				c.group, c.listed, c.cycles = m.Group, c.listed+1, max(c.cycles, c.meetings(a, b))
			}
		}
		all = append(all, c)
	}
	return all
}

func (c *calendar) meetings(a, b event.EntryID) int {
	return c.hosted[[2]event.EntryID{a, b}] + c.hosted[[2]event.EntryID{b, a}]
}

// missing counts the fixtures that are wanting for so many cycles, or for those begun.
func (c *calendar) missing(cycles int) int {
	return max(cycles, c.cycles, 1)*len(c.entries)*(len(c.entries)-1)/2 - c.listed
}

// complete returns the report's event with the fixtures that it lacks. Whoever
// has been at home less often in a pairing is at home, and each takes the first
// new round in which both sides are free.
func complete(report *standings.Report, cycles int) (*event.Event, error) {
	e, last := report.Event.Clone(), lastRound(report)
	busy := map[[2]int]bool{}
	for _, c := range calendars(report) {
		if len(e.Matches)-len(report.Event.Matches)+c.missing(cycles) > maxFixtures {
			return nil, fault.New("outlook.too_many_fixtures", "most", maxFixtures)
		}
		for i, a := range c.entries {
			for j, b := range c.entries[:i] {
				for c.meetings(a, b) < max(cycles, c.cycles) {
					m := event.Match{Stage: report.Stage, Group: c.group, Sides: [2]event.EntryID{a, b}}
					if ahead := 2*c.hosted[m.Sides] - c.meetings(a, b); ahead > 0 || ahead == 0 && (i+j)%2 == 0 {
						m.Sides = [2]event.EntryID{b, a}
					}
					if last > 0 {
						m.Round = book(busy, last+1, a, b)
					}
					c.hosted[m.Sides]++
					e.Matches = append(e.Matches, m)
				}
			}
		}
	}
	slices.SortStableFunc(e.Matches[len(report.Event.Matches):], func(a, b event.Match) int { return a.Round - b.Round })
	return e, nil
}

// book returns the first round, from the given one, that two entries have free.
func book(busy map[[2]int]bool, round int, a, b event.EntryID) int {
	for busy[[2]int{round, int(a)}] || busy[[2]int{round, int(b)}] {
		round++
	}
	busy[[2]int{round, int(a)}], busy[[2]int{round, int(b)}] = true, true
	return round
}

// lastRound returns the last round of the report's stage that has been paired.
func lastRound(report *standings.Report) (last int) {
	for i := range report.Event.Matches {
		if m := &report.Event.Matches[i]; m.Stage == report.Stage && !m.IsBye() {
			last = max(last, m.Round)
		}
	}
	return last
}
