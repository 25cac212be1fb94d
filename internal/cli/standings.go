package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/ranking"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/terminal"
)

// rankingKeys are the settings that have a flag wherever entries are ranked.
var rankingKeys = []string{
	"tiebreaks", "points", "scoring", "edition", "unrated", "unfinished",
	"adjust", "fact", "split", "split-after", "carry", "unequal", "entries", "tie", "boards",
}

// A standingsView is the standings of a file's events, ready to be printed.
type standingsView struct {
	*app
	*loaded
	options    standings.Options
	crosstable bool
	other      otherTables
	ranked     []ranking.Standings
}

func (a *app) standingsCommand() *cobra.Command {
	view := &standingsView{app: a}
	cmd := &cobra.Command{
		Use: "standings FILE",
		Example: `drawhall standings results.csv --explain
drawhall standings open.trf --tiebreaks BH/C1,BH,SB --show TPR
drawhall standings teams.trf --teams --tiebreaks EMGSB/C1,GP
drawhall standings groups.xlsx --rules bwf-21 --across 3
drawhall standings league.csv --rules premier-league --adjust 'Eastport=-8:overspending'
drawhall standings league.csv --rules uefa --fact CARDS:North=6 --fact CARDS:South=7`,
		Args: operands(1, 1),
	}
	cmd.Flags().BoolVar(&view.options.Explain, "explain", false, "")
	cmd.Flags().BoolVar(&view.crosstable, "crosstable", false, "")
	countFlag(cmd, &view.options.AfterRound, "after-round")
	countFlag(cmd, &view.options.Stage, "stage")
	countFlag(cmd, &view.options.Across, "across")
	view.other.addFlags(cmd)
	source := a.sourceFlags(cmd, append([]string{"show", "system", "rank-by"}, rankingKeys...)...)
	source.teamsFlag(cmd)
	out := a.outputFlags(cmd, asXLSX)

	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if view.crosstable && view.options.Across > 0 {
			return usage("standings.crosstable_across")
		}
		if err := view.other.check(cmd); err != nil {
			return err
		}
		source.intake.Teams = source.intake.Teams || view.other.ofPlayers()
		if view.loaded, err = source.load(args[0]); err != nil {
			return err
		}
		if err := view.rank(); err != nil {
			return err
		}
		if cmd.Flags().Changed("carry") && !slices.ContainsFunc(view.ranked, isSplit) {
			a.warn(fault.List{fault.New("standings.carry_unused")})
		}
		if view.other.ofPlayers() {
			return view.printPlayers(out)
		}
		if view.other.clubs > 0 {
			return view.printClubs(out)
		}
		return out.print(view.data(out.format()), view.text)
	}
	return cmd
}

func isSplit(s ranking.Standings) bool { return s.Traits().CarriesTable }

func (v *standingsView) rank() error {
	v.options.Show = v.show
	for _, e := range v.events {
		outcome, err := stages.Rank(e, v.book, v.options)
		if err == nil && v.crosstable {
			err = outcome.CheckCrosstables()
		}
		if err != nil {
			return v.within(err)
		}
		v.warn(v.within(outcome.Warnings.Err()))
		v.ranked = append(v.ranked, ranking.Standings{Outcome: outcome, Book: v.book})
	}
	return nil
}

// data returns the standings for programs. What the text says and the format
// has no room for goes to standard error.
func (v *standingsView) data(format string) records.Table {
	if format == asText {
		return records.Table{}
	}
	data := ranking.Records(v.ranked, v.crosstable, locale.English.Word)
	if format == asJSON {
		var reasons []ranking.Reasons
		for _, s := range v.ranked {
			reasons = append(reasons, s.Reasons(locale.English.Word))
		}
		data.Fields = []records.Field{{Name: "rules", Value: v.book.Name}, {Name: "stages", Value: reasons}}
		return data
	}
	page := terminal.NewPage(v.stderr, false)
	for _, report := range v.ranked {
		if report.Inferred {
			page.Line(terminal.Plain, v.say("standings.inferred."+string(report.System)))
		}
		for _, table := range report.Tables {
			v.explain(page, report.Report, table.Ties)
		}
	}
	return data
}
