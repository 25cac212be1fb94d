package cli

import (
	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/charset"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/rules/notation"
	"github.com/drawhall/drawhall/internal/terminal"
)

// The further formats of a command that writes a sheet.
const (
	asXLSX = "xlsx"
	asTRF  = "trf"
)

// intakeFlags adds the flags that settle what a file leaves ambiguous.
func intakeFlags(cmd *cobra.Command) *intake.Options {
	opts := new(intake.Options)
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
func (o *output) printSheet(events []*event.Event, n notation.Notation, stated []settings.Line, text func(*terminal.Page), fields ...records.Field) error {
	table := sheet.Table(events, n)
	table.Fields = fields
	return o.print(table, text)
}
