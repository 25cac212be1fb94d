package cli

import (
	"cmp"
	"io"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/charset"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/format/trf"
	"github.com/drawhall/drawhall/internal/format/workbook"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/terminal"
)

// The further formats of a command that writes a sheet.
const (
	asXLSX = "xlsx"
	asTRF  = "trf"
)

// intakeFlags adds the flags that settle what a file leaves ambiguous.
func intakeFlags(cmd *cobra.Command) *intake.Options {
	opts := &intake.Options{Columns: new(intake.ColumnMap)}
	cmd.Flags().Func("column", "", opts.Columns.Choose)
	choiceFlag(cmd, &opts.Encoding, "encoding", charset.Names()...)
	choiceFlag(cmd, &opts.DateOrder, "dates", dates.DayFirst, dates.MonthFirst)
	cmd.Flags().StringVar(&opts.Worksheet, "worksheet", "", "")
	return opts
}

// sheetFlags adds --format and --output to a command that writes a sheet.
func (a *app) sheetFlags(cmd *cobra.Command) *output { return a.outputFlags(cmd, asXLSX, asTRF) }

// printSheet writes events as a sheet, or calls text to write them for people.
// The settings go with it where the format has room for them, and the fields
// into JSON.
func (o *output) printSheet(events []*event.Event, n sport.Notation, stated []settings.Line, text func(*terminal.Page), fields ...records.Field) error {
	switch o.format() {
	case asXLSX:
		return o.writeBinary(func(w io.Writer) error { return sheet.WriteXLSX(w, events, n, stated) })
	case asTRF:
		resolved, err := settings.Resolve(o.app.openRulebook, slices.Concat([]settings.Line{{Key: "rules", Value: "chess"}}, boardsOf(events)), stated)
		if err != nil {
			return err
		}
		resolved.Book.Notation = cmp.Or(n, resolved.Book.Notation) // a first draw needs no rulebook
		return o.writeTRF(events, &resolved.Book, stated)
	}
	table := sheet.Table(events, n)
	table.Fields = fields
	return o.print(table, text)
}

// boardsOf returns the setting for as many boards as the first tie has, if there is one.
func boardsOf(events []*event.Event) []settings.Line {
	for _, m := range events[0].Matches {
		if len(m.Rubbers) > 0 {
			return []settings.Line{{Key: "boards", Value: strconv.Itoa(len(m.Rubbers))}}
		}
	}
	return nil
}

func (o *output) writeTRF(events []*event.Event, book *rulebook.Rulebook, stated []settings.Line, kept ...string) error {
	report, err := trf.NewReport(events, book, stated)
	if err != nil {
		return err
	}
	report.Kept = kept
	return o.write(func(w io.Writer) error { return trf.Write(w, report) })
}

// writeWorkbook writes data as a workbook of one worksheet.
func (o *output) writeWorkbook(data records.Table) error {
	worksheet := workbook.Worksheet{Name: "Drawhall", Table: data, Bands: []string{"event", "group", "round"}}
	return o.writeBinary(func(w io.Writer) error { return workbook.Write(w, worksheet) })
}

func (o *output) writeBinary(fill func(io.Writer) error) error {
	if o.path == "-" && isTerminal(o.app.stdout) {
		return usage("output.binary")
	}
	return o.write(fill)
}
