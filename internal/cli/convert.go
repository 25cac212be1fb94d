package cli

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/terminal"
)

func (a *app) convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "convert FILE",
		Example: `drawhall convert crosstable.txt
drawhall convert games.pgn --output event.trf
drawhall convert season.json --rules scotland --output season.xlsx
drawhall convert season.xlsx --for Polar --zone Asia/Bangkok --output polar.ics
drawhall convert open.trf --list-entries --output entries.csv
drawhall convert form.csv --list-entries --column "Who is playing?=name"`,
		Args: operands(1, 1),
	}
	listEntries := cmd.Flags().Bool("list-entries", false, "")
	source := a.sourceFlags(cmd, "tiebreaks", "points", "scoring", "system", "entries", "tie", "boards")
	source.teamsFlag(cmd)
	source.anyRules = true
	diary := diaryFlags(cmd)
	out := a.outputFlags(cmd, asXLSX, asTRF, asICS)

	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if *listEntries && out.format() == asTRF {
			return usage("convert.entries_as_trf")
		}
		if (out.format() != asICS || *listEntries) && (diary.who != "" || diary.zone != nil) || out.format() == asICS && *listEntries {
			return usage("ical.flags")
		}
		source.orEntries = *listEntries
		source.intake.Fixtures = out.format() == asICS
		t, err := source.load(args[0])
		if err != nil {
			return err
		}
		stated := settings.WithClaims(t.settingsFor(out), t.events...)
		if slices.ContainsFunc(t.events, hasBonuses) && !*listEntries && out.format() != asTRF && out.format() != asText {
			a.note("pair.bonuses_left")
		}
		switch n, format := t.book.Notation, out.format(); {
		case *listEntries:
			entries := sheet.Entries(t.events)
			return out.print(entries, asGrid(entries))
		case format == asICS:
			return diary.write(t, out)
		case format == asTRF:
			return out.writeTRF(t.events, t.book, stated, t.kept...)
		case format == asCSV || format == asJSON:
			a.noteSettingsLeft(stated)
			if slices.ContainsFunc(t.events, sheet.HasDetails) {
				a.note("convert.particulars_left")
			}
			fallthrough
		default:
			return out.printSheet(t.events, n, stated, func(page *terminal.Page) { asGrid(sheet.Table(t.events, n))(page) })
		}
	}
	return cmd
}

// hasBonuses reports whether an event has directions that only a TRF can hold.
func hasBonuses(e *event.Event) bool {
	d := &e.Constraints
	return len(d.Bonuses)+len(d.Ranked) > 0 || slices.ContainsFunc(d.Apart, func(s event.Separation) bool { return s.To > 0 })
}

// noteSettingsLeft says what files stated and a plain table has no room for.
func (a *app) noteSettingsLeft(stated []settings.Line) {
	var lines []string
	for _, line := range stated {
		if !isFlag(line.Place) && (line.Key != "rules" || line.Value != settings.Default) {
			lines = append(lines, fmt.Sprintf(`"%s = %s"`, line.Key, line.Value))
		}
	}
	if len(lines) > 0 {
		a.note("convert.settings_left", "lines", lines)
	}
}

// asGrid shows data to people as it is, headers included.
func asGrid(data records.Table) func(*terminal.Page) {
	return func(page *terminal.Page) {
		var grid terminal.Grid
		for _, column := range data.Columns {
			grid.Columns = append(grid.Columns, terminal.Column{Title: column})
		}
		for row := range data.Rows {
			texts := make([]string, len(row))
			for i, cell := range row {
				if cell != nil {
					texts[i] = fmt.Sprint(cell)
				}
			}
			grid.Add(texts...)
		}
		page.Grid(grid)
	}
}
