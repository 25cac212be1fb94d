package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/report"
	"github.com/drawhall/drawhall/internal/terminal"
)

func (a *app) progressCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "progress SHEET",
		Example: "drawhall progress groups.csv --rules bwf-21",
		Args:    operands(1, 1),
	}
	source := a.sourceFlags(cmd)
	out := a.outputFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		file, err := source.load(args[0])
		if err != nil {
			return err
		}
		var events []report.Event
		for _, e := range file.events {
			events = append(events, report.Of(e, file.book))
		}
		return out.print(progressTable(events), func(page *terminal.Page) {
			for _, e := range events {
				a.printProgress(page, e, args[0])
			}
		})
	}
	return cmd
}

func progressTable(events []report.Event) records.Table {
	var rows [][]any
	for _, e := range events {
		p := e.Progress()
		rows = append(rows, []any{e.Name, p.Played, p.All, string(p.Next)})
	}
	return records.Table{Columns: []string{"event", "played", "matches", "next"}, Rows: slices.Values(rows)}
}

func (a *app) printProgress(page *terminal.Page, e report.Event, sheet string) {
	p := e.Progress()
	page.Gap()
	if e.Name != "" {
		page.Heading(e.Name)
	}
	if p.Next != report.EnterResults {
		page.Line(terminal.Plain, a.say("progress.played", "played", p.Played, "all", p.All))
	}
	page.Line(terminal.Plain, a.lang.Word(p.Summary))
	switch p.Next {
	case report.NextRound:
		page.Line(terminal.Plain, a.say("progress.draw_round", "sheet", sheet))
	case report.NextStage, report.Nothing:
		a.printChoices(page, e.Choices(), sheet)
	}
}

func (a *app) printChoices(page *terminal.Page, choices []report.Choice, sheet string) {
	if len(choices) == 0 {
		return
	}
	grid := terminal.Grid{Columns: []terminal.Column{{Title: a.say("progress.could_follow")}, {Title: "drawhall draw --from " + sheet}}}
	for _, choice := range choices {
		grid.Add(a.lang.Word(choice.Name), drawFlags(choice.Plan))
	}
	page.Gap()
	page.Grid(grid)
}
