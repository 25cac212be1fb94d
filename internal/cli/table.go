package cli

import (
	"fmt"
	"io"
	"iter"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/terminal"
	"github.com/drawhall/drawhall/roundrobin"
)

func (a *app) tableCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "table N",
		Example: `drawhall table 8
drawhall table 27 --round 5
drawhall table 16 --cycles 2 --variant league --output calendar.csv`,
		Args: operands(1, 1),
	}
	var calendar system.Calendar
	var round int
	calendarFlags(cmd, &calendar)
	countFlag(cmd, &round, "round")
	out := a.outputFlags(cmd, asXLSX)

	cmd.RunE = func(_ *cobra.Command, args []string) error {
		entries, err := strconv.Atoi(args[0])
		if err != nil {
			return usage("draw.not_a_size", "value", args[0])
		}
		table, err := calendar.Table(entries)
		if err != nil {
			return usageError{err}
		}
		pairings := table.All()
		if round > table.Rounds() {
			return usage("draw.no_round", "count", table.Rounds())
		} else if round > 0 {
			pairings = table.Round(round)
		}
		a.warn(calendar.Warnings(entries))
		if out.format() == asText {
			return out.write(func(w io.Writer) error { return a.writeTable(w, table, pairings) })
		}
		return out.print(pairingRecords(pairings), nil)
	}
	return cmd
}

func calendarFlags(cmd *cobra.Command, calendar *system.Calendar) {
	countFlag(cmd, &calendar.Cycles, "cycles")
	choiceFlag(cmd, &calendar.Variant, "variant", system.FIDE, system.League)
	cmd.Flags().BoolVar(&calendar.NoExchange, "no-exchange", false, "")
}

func pairingRecords(pairings iter.Seq[roundrobin.Pairing]) records.Table {
	return records.Table{Columns: []string{"round", "home", "away"}, Rows: func(yield func([]any) bool) {
		row := make([]any, 3)
		for p := range pairings {
			row[0], row[1], row[2] = p.Round, p.Home, nil
			if p.Away != 0 {
				row[2] = p.Away
			}
			if !yield(row) {
				return
			}
		}
	}}
}

// writeTable prints a round a line, as the handbook does, and folds long ones.
// It knows all widths beforehand, so it holds back nothing.
func (a *app) writeTable(w io.Writer, table roundrobin.Table, pairings iter.Seq[roundrobin.Pairing]) error {
	const lineWidth = 100
	title, free := a.say("drawn.round", "round", ""), a.say("drawn.free")
	roundDigits, digits := len(strconv.Itoa(table.Rounds())), len(strconv.Itoa(2*table.Boards()))
	margin, cell := terminal.Width(title)+roundDigits, 2*digits+4
	perLine := max((lineWidth-margin)/cell, 1)

	var line []byte
	var resting, owed int // who is free in this round, and the spaces that the last cell lacks
	boards := 0
	for p := range pairings {
		line = line[:0]
		if p.Board == 1 {
			line, resting, owed, boards = fmt.Appendf(line, "%s%*d", title, roundDigits, p.Round), 0, 0, 0
		}
		if p.Away == 0 {
			resting = p.Home
		} else {
			if boards > 0 && boards%perLine == 0 {
				line, owed = fmt.Appendf(line, "\n%*s", margin, ""), 0
			}
			line = fmt.Appendf(line, "%*d-%d", owed+3+digits, p.Home, p.Away)
			owed, boards = digits-len(strconv.Itoa(p.Away)), boards+1
		}
		if p.Board == table.Boards() {
			if resting != 0 {
				line = fmt.Appendf(line, "%*d %s", owed+3+digits, resting, free)
			}
			line = append(line, '\n')
		}
		if _, err := w.Write(line); err != nil {
			return err
		}
	}
	return nil
}
