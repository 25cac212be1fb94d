package cli

import (
	"slices"

	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/stages"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/terminal"
)

// finalPlaces writes a knockout's bracket, and how far each entry has come.
func (v *standingsView) finalPlaces(page *terminal.Page, outcome *stages.Outcome) {
	fixtures{v.app, outcome.Event, v.book.Notation}.bracket(page, outcome.Bracket)
	grid := terminal.Grid{Columns: []terminal.Column{
		{Title: v.say("standings.column.rank"), Right: true}, {Title: v.say("standings.column.name")}, {},
	}}
	for _, row := range outcome.Tables[0].Rows {
		grid.Add(rankText(row), outcome.Event.Entry(row.Entry).Name, v.lang.Word(outcome.Reached[row.Entry]))
	}
	page.Gap()
	page.Grid(grid)
}

// measureOutcome adds to a row for programs what the stage's system says of it.
func (v *standingsView) measureOutcome(g *records.Gatherer, outcome *stages.Outcome, row standings.Row) {
	if reached, ok := outcome.Reached[row.Entry]; ok {
		g.Set("reached", locale.English.Word(reached))
	}
	if outcome.Contest == nil {
		return
	}
	for _, team := range outcome.Contest.Sides {
		if len(outcome.Tables[0].Rows) > len(outcome.Contest.Sides) && slices.Contains(team.Entries, row.Entry) {
			g.Set("team", team.Name)
			g.Set("team_points", team.Points)
		}
	}
}
