package cli

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/advice"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/terminal"
)

// An adviser is one run of the command advise.
type adviser struct {
	*app
	entries, courts, minutes, rest int
	options                        []advice.Option
}

func (a *app) adviseCommand() *cobra.Command {
	v := &adviser{app: a, courts: 4, minutes: hall.UsualMinutes, rest: hall.UsualRest}
	cmd := &cobra.Command{
		Use: "advise N",
		Example: `drawhall advise 27
drawhall advise 27 --courts 6 --minutes 20 --rest 10`,
		Args: operands(1, 1),
	}
	numberFlag(cmd, &v.courts, "courts", 1, courts.MaxCourts)
	numberFlag(cmd, &v.minutes, "minutes", 1, courts.Day)
	numberFlag(cmd, &v.rest, "rest", 0, courts.Day)
	out := a.outputFlags(cmd)
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		v.entries, _ = strconv.Atoi(args[0]) // what is no number is refused below
		if v.options, err = advice.Options(v.entries); err != nil {
			return usageError{err}
		}
		return out.print(v.data(), v.text)
	}
	return cmd
}

func (v *adviser) data() records.Table {
	var rows [][]any
	orNothing := func(n int) any {
		if n == 0 {
			return nil
		}
		return n
	}
	for _, o := range v.options {
		first, last := o.Plan(), o.Plans[len(o.Plans)-1]
		rows = append(rows, []any{
			string(first.System), orNothing(first.Count(system.Cycles)), orNothing(first.Count(system.Games)),
			orNothing(first.Count(roundrobin.GroupCount)), orNothing(last.Count(system.Advance)), first.Has(bracket.Consolation),
			o.Matches(), len(o.Rounds), o.Least, o.Most, o.Minutes(v.courts, v.minutes, v.rest),
			first.Has(bracket.DownTo), orNothing(first.Count(bracket.Legs)), then(o),
			orNothing(last.Count(bracket.Brackets)), orNothing(first.Count(bracket.Qualifiers)), orNothing(first.Count(system.Direct)),
		})
	}
	return records.Table{
		Columns: []string{
			"system", "cycles", "games", "groups", "advance", "consolation", "matches", "rounds", "guaranteed", "most", "minutes",
			"all_places", "legs", "then", "brackets", "qualifiers", "direct",
		},
		Rows:   slices.Values(rows),
		Fields: []records.Field{{Name: "entries", Value: v.entries}, {Name: "courts", Value: v.courts}},
	}
}

func (v *adviser) text(page *terminal.Page) {
	page.Heading(v.say("advice.title", "entries", v.entries, "count", v.courts, "minutes", v.minutes, "rest", v.rest))
	page.Gap()
	grid := terminal.Grid{Columns: []terminal.Column{{Title: v.say("advice.column.system")}}}
	for _, column := range []string{"matches", "rounds", "least", "most", "hours"} {
		grid.Columns = append(grid.Columns, terminal.Column{Title: v.say("advice.column." + column), Right: true})
	}
	grid.Columns = append(grid.Columns, terminal.Column{Title: "drawhall draw"})
	for _, o := range v.options {
		minutes := o.Minutes(v.courts, v.minutes, v.rest)
		grid.Add(v.lang.Word(o.Name), strconv.Itoa(o.Matches()), strconv.Itoa(len(o.Rounds)), strconv.Itoa(o.Least), strconv.Itoa(o.Most),
			fmt.Sprintf("%d:%02d", minutes/60, minutes%60), drawFlags(o.Plan()))
	}
	page.Grid(grid)
	page.Gap()
	page.Line(terminal.Dim, v.say("advice.legend"))
	if slices.ContainsFunc(v.options, func(o advice.Option) bool { return o.Plan().Has(roundrobin.GroupCount) }) {
		page.Line(terminal.Dim, v.say("advice.after_groups"))
	}
	for _, o := range v.options {
		switch {
		case len(o.Plans) == 1:
		case o.Plans[1].Has(bracket.Brackets):
			page.Line(terminal.Dim, v.say("advice.for_brackets"))
		case o.Plan().Has(bracket.Qualifiers):
			page.Line(terminal.Dim, v.say("advice.after_qualifying"))
		case !o.Plan().Has(roundrobin.GroupCount):
			page.Line(terminal.Dim, v.say("advice.after_table", "flags", drawFlags(o.Plans[1])))
		}
	}
}

// then returns the system of an option's second stage, if it has one.
func then(o advice.Option) any {
	if len(o.Plans) == 1 {
		return nil
	}
	return string(o.Plans[1].System)
}

// drawFlags returns the flags that draw an advised plan.
func drawFlags(p system.Plan) string {
	if cycles := p.Count(system.Cycles); cycles > 1 {
		return fmt.Sprint("--cycles ", cycles)
	}
	flags := "--system " + string(p.System)
	for _, option := range stages.Declared(p.System).Options {
		switch {
		case !p.Has(option), option.Name == system.Cycles.Name:
		case p.Count(option) == system.AllPlaces:
			flags += fmt.Sprint(" --", option.FlagName(), " ", allPlaces)
		case option.Kind == system.Places:
			flags += fmt.Sprint(" --", option.Name, " ", p.Places(option)[0])
		default:
			flags += fmt.Sprint(" --", option.Name, " ", p.Options[option.Name])
		}
	}
	return flags
}
