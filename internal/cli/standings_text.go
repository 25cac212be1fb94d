package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/notation"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/terminal"
)

func (v *standingsView) text(page *terminal.Page) {
	for _, report := range v.reports {
		v.preamble(page, report)
		if v.outcomes[report].Bracket != nil {
			v.finalPlaces(page, v.outcomes[report])
			continue
		}
		for t := range report.Tables {
			table := &report.Tables[t]
			if page.Gap(); table.Group != "" {
				page.Heading(v.groupTitle(table.Group))
			}
			var cross standings.Crosstable
			if v.crosstable {
				cross = report.Crosstable(table, v.book.Notation)
			}
			page.Grid(v.grid(table, v.columns(report, cross)))
			if page.Gap(); cross.AtHome {
				page.Paragraph(0, v.say("standings.home_in_rows"))
			}
			for _, note := range table.Notes {
				page.Paragraph(0, v.lang.Word(note))
			}
			v.explain(page, report, table.Ties)
		}
	}
}

// preamble says what is ranked, and how.
func (v *standingsView) preamble(page *terminal.Page, report *standings.Report) {
	page.Gap()
	if title := cmp.Or(report.Event.Name, report.Event.Details.Title); title != "" {
		page.Heading(title)
	}
	what := []string{v.say("standings.system." + string(report.System))}
	if len(report.Event.Stages) > 1 {
		what = append(what, v.say("standings.stage", "stage", report.Stage))
	}
	if v.options.AfterRound > 0 {
		what = append(what, v.say("standings.after_round", "round", v.options.AfterRound))
	}
	if v.options.Across > 0 {
		what = append(what, v.say("standings.across", "place", v.options.Across))
	}
	page.Paragraph(0, v.say("standings.preamble", "what", strings.Join(what, ", "), "rules", v.book.Name,
		"tiebreaks", strings.Join(rulebook.Codes(report.TieBreaks), ", "), "settings", v.settingsFile))
	if report.Inferred {
		page.Paragraph(0, v.say("standings.inferred."+string(report.System)))
	}
}

func (a *app) groupTitle(group string) string {
	switch {
	case group == standings.Upper || group == standings.Lower:
		return a.say("standings.half." + group)
	case len([]rune(group)) <= 2:
		return a.say("standings.group", "name", group)
	}
	return group
}

// A column of a table for people is left out if no row has anything in it.
type column struct {
	terminal.Column
	cell func(i int, row standings.Row) string
	name rulebook.Name // of the figure that it shows, if any
}

func (v *standingsView) grid(table *standings.Table, columns []column) terminal.Grid {
	grid := terminal.Grid{Rows: make([][]terminal.Cell, len(table.Rows))}
	texts := make([]string, len(table.Rows))
	for i := range grid.Rows {
		grid.Rows[i] = make([]terminal.Cell, 0, len(columns))
	}
	for _, c := range columns {
		for i, row := range table.Rows {
			texts[i] = c.cell(i, row)
		}
		if strings.Join(texts, "") == "" && c.name != "" {
			continue
		}
		grid.Columns = append(grid.Columns, c.Column)
		for i, row := range table.Rows {
			cell := terminal.Cell{Text: texts[i]}
			switch {
			case row.Rank == 0:
				cell.Style = terminal.Dim
			case c.name == rulebook.Points:
				cell.Style = terminal.Bold
			case c.name != "" && c.name == row.DecidedBy.Name:
				cell.Style = terminal.Green
			}
			grid.Rows[i] = append(grid.Rows[i], cell)
		}
	}
	return grid
}

func (v *standingsView) columns(report *standings.Report, cross standings.Crosstable) []column {
	columns := v.entryColumns(report)
	if v.crosstable {
		columns = slices.Concat([]column{numeric("", "", func(i int, _ standings.Row) string { return strconv.Itoa(i + 1) })},
			columns[1:], crossColumns(cross), columns[:1])
	} else {
		columns = append(columns, v.recordColumns()...)
	}
	if !v.book.CountsWins() || v.crosstable || len(report.Event.Adjustments) > 0 {
		columns = append(columns, numeric(v.say("standings.column.points"), rulebook.Points, counted(func(row standings.Row) string { return row.Points.String() })))
	}
	usual := columns
	for at, c := range report.Columns {
		shown := slices.ContainsFunc(usual, func(other column) bool { return other.name == c.Name })
		if !shown && c.Name != rulebook.MiniLeague {
			columns = append(columns, numeric(c.Code, c.Name, func(_ int, row standings.Row) string { return figureText(&c, row.Figures[at]) }))
		}
	}
	return append(columns, column{terminal.Column{Title: v.say("standings.column.decided_by")}, func(_ int, row standings.Row) string {
		if row.Shared || row.DecidedBy.Name == "" {
			return ""
		}
		if v.book.Notation.Sport == notation.Chess && !row.DecidedBy.Is(rulebook.Outside) {
			return row.DecidedBy.Code
		}
		return v.lang.Word(standings.Title(&row.DecidedBy, v.book))
	}, optional})
}

// optional names a column that shows no figure, yet is left out when empty.
const optional rulebook.Name = "-"

func (v *standingsView) entryColumns(report *standings.Report) []column {
	entry := func(field func(*event.Entry) int) func(int, standings.Row) string {
		return func(_ int, row standings.Row) string {
			return strings.TrimPrefix(strconv.Itoa(field(report.Event.Entry(row.Entry))), "0")
		}
	}
	columns := []column{
		numeric(v.say("standings.column.rank"), "", func(_ int, row standings.Row) string { return rankText(row) }),
		{Column: terminal.Column{Title: v.say("standings.column.name")}, cell: func(_ int, row standings.Row) string { return report.Event.Entry(row.Entry).Name }},
	}
	if v.options.Across > 0 {
		columns = append(columns, column{terminal.Column{Title: v.say("standings.column.group")}, func(_ int, row standings.Row) string { return row.Group }, optional})
	}
	if v.book.Notation.Sport == notation.Chess && !v.crosstable {
		columns = append(columns, numeric(v.say("standings.column.number"), optional, entry(func(e *event.Entry) int { return e.Number })))
	}
	if v.book.Notation.Sport == notation.Chess {
		columns = append(columns, numeric(v.say("standings.column.rating"), optional, entry(func(e *event.Entry) int { return e.Rating })))
	}
	return columns
}

// recordColumns are those that the sport's readers expect.
func (v *standingsView) recordColumns() []column {
	of := func(key string, name rulebook.Name, text func(standings.Record) string) column {
		return numeric(v.say("standings.column."+key), name, counted(func(row standings.Row) string { return text(row.Record) }))
	}
	count := func(key string, name rulebook.Name, n func(standings.Record) int) column {
		return of(key, name, func(r standings.Record) string { return strconv.Itoa(n(r)) })
	}
	played := count("played", "", func(r standings.Record) int { return r.Played })
	won := count("won", rulebook.Wins, func(r standings.Record) int { return r.Won })
	drawn := count("drawn", "", func(r standings.Record) int { return r.Drawn })
	lost := count("lost", "", func(r standings.Record) int { return r.Lost })
	switch n := v.book.Notation; n.Sport {
	case notation.Goals:
		return []column{
			played, won, drawn, lost,
			count("goals_for", rulebook.Scored, func(r standings.Record) int { return r.Score[0] }),
			count("goals_against", rulebook.Conceded, func(r standings.Record) int { return r.Score[1] }),
			of("goal_difference", rulebook.Difference, func(r standings.Record) string { return lead(r.Score) }),
		}
	case notation.Badminton:
		columns := []column{played, won, lost}
		if n.Scoring.Games%2 == 0 {
			columns = []column{played, won, drawn, lost}
		}
		return append(columns,
			of("games", "", func(r standings.Record) string { return fmt.Sprintf("%d-%d", r.Score[0], r.Score[1]) }),
			of("difference", rulebook.Difference, func(r standings.Record) string { return lead(r.Score) }),
			of("rallies", rulebook.RalliesWon, func(r standings.Record) string { return fmt.Sprintf("%d-%d", r.Rallies[0], r.Rallies[1]) }),
			of("difference", rulebook.RallyDifference, func(r standings.Record) string { return lead(r.Rallies) }),
		)
	}
	return []column{count("games", "", func(r standings.Record) int { return r.Played })}
}

func crossColumns(cross standings.Crosstable) []column {
	var columns []column
	for at, title := range cross.Columns {
		columns = append(columns, column{Column: terminal.Column{Title: title, Right: true}, cell: func(i int, _ standings.Row) string { return cross.Cells[i][at] }})
	}
	return columns
}

func numeric(title string, name rulebook.Name, cell func(int, standings.Row) string) column {
	return column{terminal.Column{Title: title, Right: true, Decimal: true}, cell, name}
}

// counted leaves the cells of a row that is struck out empty.
func counted(cell func(standings.Row) string) func(int, standings.Row) string {
	return func(_ int, row standings.Row) string {
		if row.Rank == 0 {
			return ""
		}
		return cell(row)
	}
}

func rankText(row standings.Row) string {
	switch {
	case row.Rank == 0:
		return "-"
	case row.Shared:
		return "=" + strconv.Itoa(row.Rank)
	}
	return strconv.Itoa(row.Rank)
}

func figureText(c *rulebook.Criterion, figure event.Points) string {
	if figure == standings.None || figure == 0 && (c.Is(rulebook.Meeting) || c.Name == rulebook.RoundedOff) {
		return ""
	}
	return figure.String()
}

func lead(score [2]int) string {
	return strings.Replace(fmt.Sprintf("%+d", score[0]-score[1]), "+0", "0", 1)
}
