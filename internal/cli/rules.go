package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/terminal"
)

func (a *app) rulesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "rules [NAME]",
		Example: `drawhall rules
drawhall rules --codes
drawhall rules uefa --output our-league.rules`,
		Args:      operands(0, 1),
		ValidArgs: settings.Names(),
	}
	codes := cmd.Flags().Bool("codes", false, "")
	out := a.outputFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		switch {
		case *codes && len(args) > 0:
			return usage("cli.extra_argument", "argument", args[0], "usage", "drawhall rules --codes")
		case *codes:
			return a.listCodes(out)
		case len(args) > 0:
			return printRulebook(out, args[0])
		}
		return a.listRulebooks(out)
	}
	return cmd
}

func (a *app) listRulebooks(out *output) error {
	var rows [][]any
	grid := terminal.Grid{Columns: []terminal.Column{
		{Title: a.say("standings.column.name")}, {Title: a.say("rulebook.for")}, {Title: a.say("rulebook.after_points")},
	}}
	for _, name := range settings.Names() {
		book, title := settings.Book(name), "rulebook.family."+settings.Family(name)
		tieBreaks := strings.Join(rulebook.Codes(book.TieBreaks), ", ")
		rows = append(rows, []any{name, book.Notation.Traits().Name, locale.English.Say(title), tieBreaks})
		grid.Add(name, a.say(title), tieBreaks)
	}
	data := records.Table{Columns: []string{"name", "results", "title", "tiebreaks"}, Rows: slices.Values(rows)}
	return out.print(data, func(page *terminal.Page) { page.Grid(grid) })
}

func (a *app) listCodes(out *output) error {
	var rows [][]any
	grid, book := terminal.Grid{Columns: make([]terminal.Column, 2)}, new(rulebook.Rulebook)
	for _, code := range rulebook.Known() {
		c := rulebook.Plain(rulebook.Name(code))
		title, rule := standings.Title(&c, book), standings.Rule(&c, book)
		rows = append(rows, []any{code, locale.English.Word(title), locale.English.Word(rule)})
		grid.Add(code, a.lang.Word(title)+": "+a.lang.Word(rule))
	}
	data := records.Table{Columns: []string{"code", "title", "rule"}, Rows: slices.Values(rows)}
	return out.print(data, func(page *terminal.Page) { page.Grid(grid) })
}

func printRulebook(out *output, name string) error {
	text, ok := settings.Builtin(name)
	if !ok {
		return usage("common.not_a_choice", "value", name, "choices", strings.Join(settings.Names(), ", "))
	}
	lines, err := settings.Parse(name, text)
	if err != nil {
		return err
	}
	var rows [][]any
	for _, line := range lines {
		rows = append(rows, []any{line.Key, line.Value})
	}
	return out.print(records.Table{Columns: []string{"key", "value"}, Rows: slices.Values(rows)}, func(page *terminal.Page) {
		for line := range strings.Lines(text) {
			page.Line(terminal.Plain, strings.TrimSuffix(line, "\n"))
		}
	})
}
