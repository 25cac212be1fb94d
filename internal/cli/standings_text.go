package cli

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/ranking"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/terminal"
)

func (v *standingsView) text(page *terminal.Page) {
	for _, s := range v.ranked {
		v.preamble(page, s.Report)
		if s.Bracket != nil {
			v.finalPlaces(page, s)
			continue
		}
		for t := range s.Tables {
			table := &s.Tables[t]
			page.Gap()
			if table.Group != "" {
				page.Heading(v.groupTitle(table.Group))
			}
			var cross standings.Crosstable
			if v.crosstable {
				cross = s.Crosstable(table, v.book.Notation)
			}
			page.Grid(v.grid(s, table.Rows, cross))
			page.Gap()
			if cross.AtHome {
				page.Paragraph(0, v.say("standings.home_in_rows"))
			}
			for _, note := range table.Notes {
				page.Paragraph(0, v.lang.Word(note))
			}
			v.explain(page, s.Report, table.Ties)
		}
	}
}

func eventHeading(page *terminal.Page, e *event.Event) {
	page.Gap()
	if title := cmp.Or(e.Name, e.Details.Title); title != "" {
		page.Heading(title)
	}
}

// preamble says what is ranked, and how.
func (v *standingsView) preamble(page *terminal.Page, report *standings.Report) {
	eventHeading(page, report.Event)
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
	if report.Stage > 1 && v.options.Stage == 0 && report.Traits().Bracket {
		page.Paragraph(0, v.say("standings.earlier_stage", "stage", report.Stage-1))
	}
	if report.Inferred {
		page.Paragraph(0, v.say("standings.inferred."+string(report.System)))
	}
}

func (a *app) groupTitle(group string) string { return ranking.GroupTitle(group, a.lang.Word) }

// finalPlaces writes a knockout's bracket, and how far each entry has come.
func (v *standingsView) finalPlaces(page *terminal.Page, s ranking.Standings) {
	fixtures{v.app, s.Event, v.book.Notation}.bracket(page, s.Bracket)
	grid := terminal.Grid{Columns: []terminal.Column{
		{Title: v.say("standings.column.rank"), Right: true}, {Title: v.say("standings.column.name")}, {},
	}}
	for _, row := range s.Tables[0].Rows {
		grid.Add(ranking.Rank(row), s.Event.Entry(row.Entry).Name, v.lang.Word(s.Reached[row.Entry]))
	}
	page.Gap()
	page.Grid(grid)
}

func (v *standingsView) grid(s ranking.Standings, rows []standings.Row, cross standings.Crosstable) terminal.Grid {
	g := &tableGrid{rows: rows}
	g.Rows = make([][]terminal.Cell, len(rows))
	rank := ranking.Column{Title: v.say("standings.column.rank"), Cell: ranking.Rank}
	if v.crosstable {
		g.add(terminal.Column{Right: true, Decimal: true}, func(i int) terminal.Cell { return terminal.Cell{Text: strconv.Itoa(i + 1)} })
	} else {
		g.figures(rank)
	}
	g.words(v.say("standings.column.name"), v.rowNames(s.Event))
	if v.options.Across > 0 {
		g.words(v.say("standings.column.group"), func(row standings.Row) string { return row.Group })
	}
	if v.crosstable {
		g.figures(s.BeforeCrosstable(v.lang.Word)...)
		for at, title := range cross.Columns {
			g.add(terminal.Column{Title: title, Right: true}, func(i int) terminal.Cell { return terminal.Cell{Text: cross.Cells[i][at]} })
		}
		g.figures(slices.Insert(s.AfterCrosstable(v.lang.Word), 0, rank)...)
	} else {
		g.figures(s.Columns(v.lang.Word)...)
	}
	g.words(v.say("standings.column.decided_by"), func(row standings.Row) string { return s.DecidedBy(row, v.lang.Word) })
	return g.Grid
}

// rowNames returns what names the rows of an event's tables, and marks those who have withdrawn.
func (a *app) rowNames(e *event.Event) func(standings.Row) string {
	left := e.Withdrawals()
	return func(row standings.Row) string {
		name := e.Entry(row.Entry).Name
		if left[row.Entry] {
			return a.say("standings.withdrawn", "name", name)
		}
		return name
	}
}

// A tableGrid is built column by column. A column of words or figures is left
// out if no row has anything in it.
type tableGrid struct {
	terminal.Grid
	rows []standings.Row
}

func (g *tableGrid) add(column terminal.Column, cell func(i int) terminal.Cell) {
	g.Columns = append(g.Columns, column)
	for i, row := range g.rows {
		c := cell(i)
		if row.Rank == 0 {
			c.Style = terminal.Dim
		}
		g.Rows[i] = append(g.Rows[i], c)
	}
}

func (g *tableGrid) words(title string, text func(standings.Row) string) {
	if slices.ContainsFunc(g.rows, func(row standings.Row) bool { return text(row) != "" }) {
		g.add(terminal.Column{Title: title}, func(i int) terminal.Cell { return terminal.Cell{Text: text(g.rows[i])} })
	}
}

func (g *tableGrid) figures(columns ...ranking.Column) {
	for _, c := range ranking.Filled(columns, g.rows) {
		g.add(terminal.Column{Title: c.Title, Right: true, Decimal: true}, func(i int) terminal.Cell {
			cell := terminal.Cell{Text: c.Cell(g.rows[i])}
			switch {
			case c.Figure == rulebook.Points:
				cell.Style = terminal.Bold
			case c.Decides(g.rows[i]):
				cell.Style = terminal.Green
			}
			return cell
		})
	}
}
