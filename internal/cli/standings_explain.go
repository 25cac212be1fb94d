package cli

import (
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/terminal"
)

// explain writes each tie, step by step.
func (v *standingsView) explain(page *terminal.Page, report *standings.Report, ties []standings.Tie) {
	for _, tie := range ties {
		page.Heading(v.lang.Word(tie.Says))
		if len(tie.Steps) == 0 {
			page.Paragraph(2, v.say("explain.no_tie_breaks"))
		}
		for _, step := range tie.Brief(event.Nobody) {
			page.Gap()
			page.Paragraph(2, v.lang.Word(step.Title))
			for _, rule := range step.Rules {
				page.Paragraph(2, v.lang.Word(rule))
			}
			if step.MiniTable != nil {
				v.miniTable(page, report.Event, step.MiniTable)
			}
			v.workings(page, report.Event, step.Workings)
			page.Paragraph(2, v.lang.Word(step.Verdict))
		}
	}
}

func (v *standingsView) miniTable(page *terminal.Page, e *event.Event, table *standings.MiniTable) {
	matches := terminal.Grid{Indent: 4, Columns: make([]terminal.Column, 4)}
	for _, m := range table.Matches {
		matches.Add(v.roundText(m.Round), e.Entry(m.Sides[event.Home]).Name, v.book.Notation.Write(m.Result), e.Entry(m.Sides[event.Away]).Name)
	}
	page.Gap()
	if len(table.Matches) == 0 {
		page.Paragraph(4, v.say("explain.never_met"))
		page.Gap()
		return
	}
	if !table.Repeated {
		page.Grid(matches)
	}

	figures := terminal.Grid{Indent: 4, Columns: make([]terminal.Column, 1)}
	for _, title := range table.Columns {
		figures.Columns = append(figures.Columns, terminal.Column{Title: v.lang.Word(title), Right: true, Decimal: true})
	}
	for _, row := range table.Rows {
		figures.Add(append([]string{e.Entry(row.Entry).Name}, row.Texts...)...)
	}
	page.Gap()
	page.Grid(figures)
	page.Gap()
}

// workings writes all the sums in one grid, so that they can be compared down
// the page. An entry's figure stands beside its name, with the lines beneath.
func (v *standingsView) workings(page *terminal.Page, e *event.Event, workings []standings.Working) {
	if len(workings) == 0 {
		return
	}
	grid := terminal.Grid{Indent: 4, Columns: []terminal.Column{{}, {Right: true}, {Right: true, Decimal: true}, {}}}
	for i, w := range workings {
		if i > 0 && len(w.Lines)+len(workings[i-1].Lines) > 0 {
			grid.Add()
		}
		name, figure := terminal.Cell{Text: e.Entry(w.Entry).Name, Style: terminal.Bold}, terminal.Cell{Text: "-", Style: terminal.Bold}
		if w.Figure != standings.None {
			figure.Text = w.Text
		}
		grid.Rows = append(grid.Rows, []terminal.Cell{name, {}, figure, {Text: v.lang.Word(w.Total)}})
		for _, line := range w.Lines {
			grid.Rows = append(grid.Rows, v.workingLine(line))
		}
	}
	page.Gap()
	page.Grid(grid)
	page.Gap()
}

func (v *standingsView) workingLine(line standings.Line) []terminal.Cell {
	var notes []string
	for _, note := range line.Notes {
		notes = append(notes, v.lang.Word(note))
	}
	if line.Sum != "" {
		line.Sum += " ="
	}
	style := terminal.Plain
	if line.Cut {
		style = terminal.Dim
	}
	what := "  " + strings.TrimSpace(v.roundText(line.Round)+" "+v.lang.Word(line.What))
	return []terminal.Cell{
		{Text: what, Style: style}, {Text: line.Sum, Style: style}, {Text: line.Value.String(), Style: style},
		{Text: strings.Join(notes, "; "), Style: terminal.Dim},
	}
}

func (v *standingsView) roundText(round int) string {
	if round == 0 {
		return ""
	}
	return v.say("explain.round", "round", strconv.Itoa(round))
}
