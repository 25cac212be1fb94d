package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// The most that a chart shows: the first so many places, in the last so many rounds.
const (
	chartedPlaces = 24
	chartedRounds = 60
)

// A chart is how the places of one table have changed.
type chart struct {
	group  string
	rounds []int
	lines  []line // in today's order
	field  int    // how many entries the table has
}

// A line is one entry's row after each round of its chart.
type line struct {
	entry  event.EntryID
	places []standings.Row // only their ranks are kept
}

// A moment is a round that has results.
type moment struct{ stage, round int }

// moments returns the rounds to chart. A split goes on from the table before it.
func (s *Stage) moments() (moments []moment) {
	if s.Traits().CarriesTable {
		for _, before := range slices.Backward(s.event.Stages[:s.Number-1]) {
			if before.HasTable() {
				moments = before.moments()
				break
			}
		}
	}
	for _, round := range s.Rounds {
		if round.Number == 0 {
			return nil
		} else if slices.ContainsFunc(round.Matches, isPlayed) {
			moments = append(moments, moment{s.Number, round.Number})
		}
	}
	return moments[max(len(moments)-chartedRounds, 0):]
}

// HasChart reports whether the stage's places have had a round in which to change.
func (s *Stage) HasChart() bool { return s.HasTable() && len(s.moments()) > 1 }

func (s *Stage) charts() ([]chart, error) {
	type key struct{}
	return keep(s, key{}, func() ([]chart, error) {
		moments := s.moments()
		charts, lines := s.emptyCharts(moments)
		for i, at := range moments {
			report := s.Standings.Report // today's table, which knows of play-offs
			if i+1 < len(moments) {
				var err error
				if report, err = standings.Rank(s.event.Event, &s.event.Rules.Book, standings.Options{Stage: at.stage, AfterRound: at.round}); err != nil {
					return nil, err
				}
			}
			for _, table := range report.Tables {
				for _, row := range table.Rows {
					if places := lines[row.Entry]; places != nil {
						places[i] = standings.Row{Rank: row.Rank, Shared: row.Shared}
					}
				}
			}
		}
		return charts, nil
	})
}

// emptyCharts returns a chart for each group, and each line's places to fill in.
func (s *Stage) emptyCharts(moments []moment) (charts []chart, lines map[event.EntryID][]standings.Row) {
	rounds := make([]int, len(moments))
	for i, at := range moments {
		rounds[i] = at.round
		if i > 0 {
			rounds[i] = max(at.round, rounds[i-1]+1) // a split may count from 1 again
		}
	}
	lines = map[event.EntryID][]standings.Row{}
	for _, table := range s.Standings.Tables {
		if s.HasGroups() {
			charts = append(charts, chart{group: table.Group, rounds: rounds})
		} else if len(charts) == 0 {
			charts = append(charts, chart{rounds: rounds})
		}
		c := &charts[len(charts)-1]
		for _, row := range table.Rows {
			c.field += oneIf(row.Rank > 0)
			if row.Rank > 0 && len(c.lines) < chartedPlaces {
				lines[row.Entry] = make([]standings.Row, len(moments))
				c.lines = append(c.lines, line{row.Entry, lines[row.Entry]})
			}
		}
	}
	return charts, lines
}

// The chart's own units: a column is a round, and a row is a place. The drawing
// is stretched to fit the page, and its strokes are not.
const cell = 10

func (c chart) viewBox() string {
	return fmt.Sprintf("0 0 %d %d", cell*len(c.rounds), cell*len(c.lines))
}

// paths returns the curve through a line's places, which ends at its name's
// row, and a dot at each of them.
func (c chart) paths(row int) (curve, dots string) {
	var through, at strings.Builder
	lastX, lastY := 0, 0
	to := func(x, y int) {
		if through.Len() == 0 {
			fmt.Fprintf(&through, "M%d %d", x, y)
		} else {
			middle := (lastX + x) / 2
			fmt.Fprintf(&through, "C%d %d %d %d %d %d", middle, lastY, middle, y, x, y)
		}
		lastX, lastY = x, y
	}
	for i, place := range c.lines[row].places {
		if place.Rank > 0 {
			to(cell*i+cell/2, cell*place.Rank-cell/2)
			fmt.Fprintf(&at, "M%d %dh0", lastX, lastY)
		}
	}
	to(cell*len(c.rounds), cell*row+cell/2)
	return through.String(), at.String()
}

// isLabelled reports whether a round's number fits under a phone's chart.
func (c chart) isLabelled(at int) bool {
	every := (len(c.rounds) + 7) / 8
	return (len(c.rounds)-1-at)%every == 0
}
