package ranking

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// Records returns all tables as one, for programs, which expect English. A
// column stands if any row has it, since events may differ in their systems and
// so in their tie-breaks.
func Records(all []Standings, withCrosstable bool, english Words) records.Table {
	var g records.Gatherer
	g.Order("event", "group", "rank", "number", "name")
	for _, s := range all {
		for t := range s.Tables {
			table := &s.Tables[t]
			var cross standings.Crosstable
			if withCrosstable {
				cross = s.Crosstable(table, s.Book.Notation)
			}
			for i, row := range table.Rows {
				g.Next()
				s.identify(&g, row)
				for at, column := range cross.Columns {
					g.Set(column, records.Verbatim(strings.ReplaceAll(cross.Cells[i][at], "½", "0.5")))
				}
				s.measure(&g, row)
				s.measureOutcome(&g, row, english)
			}
		}
	}
	return withWithdrawn(g.Table(), all)
}

// withWithdrawn adds a last column, if anybody has withdrawn.
func withWithdrawn(table records.Table, all []Standings) records.Table {
	var cells []bool
	for _, s := range all {
		left := s.Event.Withdrawals()
		for _, t := range s.Tables {
			for _, row := range t.Rows {
				cells = append(cells, left[row.Entry])
			}
		}
	}
	if !slices.Contains(cells, true) {
		return table
	}
	rows := slices.Collect(table.Rows)
	for i := range rows {
		rows[i] = append(rows[i], cells[i])
	}
	return records.Table{Columns: append(table.Columns, "withdrawn"), Rows: slices.Values(rows)}
}

func (s Standings) identify(g *records.Gatherer, row standings.Row) {
	entry := s.Event.Entry(row.Entry)
	if s.Event.Name != "" {
		g.Set("event", s.Event.Name)
	}
	if row.Group != "" {
		g.Set("group", row.Group)
	}
	g.Set("rank", nil)
	if row.Rank > 0 {
		g.Set("rank", row.Rank)
	}
	if entry.Number > 0 {
		g.Set("number", entry.Number)
	}
	g.Set("name", entry.Name)
}

func (s Standings) measure(g *records.Gatherer, row standings.Row) {
	record := row.Record
	g.Set("points", row.Points)
	for i, c := range s.Report.Columns {
		g.Set(c.Code, nil)
		if row.Figures[i] != standings.None {
			g.Set(c.Code, row.Figures[i])
		}
	}
	g.Set("played", record.Played)
	g.Set("won", record.Won)
	g.Set("drawn", record.Drawn)
	g.Set("lost", record.Lost)
	if s.Tie != nil {
		g.Set("secondary_points", row.Secondary)
		g.Set("rubbers_for", record.GamePoints[0])
		g.Set("rubbers_against", record.GamePoints[1])
	}
	switch traits := s.Book.Notation.Traits(); {
	case traits.Goals:
		g.Set(traits.Point+"s_for", record.Score[0])
		g.Set(traits.Point+"s_against", record.Score[1])
	case traits.Sets:
		rallies := "rallies"
		if traits.Point != "point" {
			rallies = traits.Point + "s"
		}
		g.Set(traits.Set+"s_for", record.Score[0])
		g.Set(traits.Set+"s_against", record.Score[1])
		g.Set(rallies+"_for", record.Rallies[0])
		g.Set(rallies+"_against", record.Rallies[1])
	}
	g.Set("decided_by", row.DecidedBy.Code)
	g.Set("awaits", string(row.Awaits))
}

// measureOutcome adds to a row for programs what the stage's system says of it.
func (s Standings) measureOutcome(g *records.Gatherer, row standings.Row, english Words) {
	if reached, ok := s.Reached[row.Entry]; ok {
		g.Set("reached", english(reached))
	}
	if s.Contest == nil {
		return
	}
	for _, team := range s.Contest.Sides {
		if len(s.Tables[0].Rows) > len(s.Contest.Sides) && slices.Contains(team.Entries, row.Entry) {
			g.Set("team", team.Name)
			g.Set("team_points", team.Points)
		}
	}
}
