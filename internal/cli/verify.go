package cli

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/terminal"
)

func (a *app) verifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "verify [FILE]",
		Example: `drawhall verify
drawhall verify before-the-final.db --format json`,
		Args: operands(0, 1),
	}
	var data dataFlag
	data.add(cmd)
	out := a.outputFlags(cmd)

	cmd.RunE = interruptible(func(ctx context.Context, args []string) error {
		if len(args) > 0 && data != "" {
			return usage("verify.two_sources")
		}
		source, err := dataFlag(cmp.Or(strings.Join(args, ""), string(data))).path()
		if err != nil {
			return err
		}
		if isSameFile(out.path, source) {
			return fault.New("cli.output_is_input").At(fault.Place{File: out.path})
		}
		audits, faults := backup.Verify(ctx, source)
		if faults != nil && len(audits) == 0 {
			return faults
		}
		return cmp.Or(out.print(auditTable(audits), func(page *terminal.Page) {
			page.Grid(a.auditGrid(audits))
			if faults == nil {
				page.Gap()
				page.Line(terminal.Plain, a.say("verify.sound", "source", store.Name(source), "count", len(audits)))
			}
		}), faults)
	})
	return cmd
}

func auditTable(audits []backup.Audit) records.Table {
	var rows [][]any
	for _, audit := range audits {
		var faults []string
		for _, f := range audit.Faults {
			faults = append(faults, locale.English.Fault(f))
		}
		rows = append(rows, []any{string(audit.ID), audit.Name, audit.Records, audit.Sheets, audit.Taps, len(faults) == 0, strings.Join(faults, "; ")})
	}
	return records.Table{Columns: []string{"tournament", "name", "records", "scoresheets", "taps", "sound", "faults"}, Rows: slices.Values(rows)}
}

func (a *app) auditGrid(audits []backup.Audit) (grid terminal.Grid) {
	if len(audits) == 0 {
		return grid
	}
	grid.Columns = []terminal.Column{{Title: a.say("verify.column.name")}}
	for _, count := range []string{"records", "scoresheets", "taps", "faults"} {
		grid.Columns = append(grid.Columns, terminal.Column{Title: a.say("verify.column." + count), Right: true})
	}
	for _, audit := range audits {
		grid.Add(audit.Name, strconv.Itoa(audit.Records), strconv.Itoa(audit.Sheets), strconv.Itoa(audit.Taps), strconv.Itoa(len(audit.Faults)))
	}
	return grid
}
