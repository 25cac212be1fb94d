package sheet

import (
	"io"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/workbook"
	"github.com/drawhall/drawhall/internal/rules/notation"
)

// The worksheets of a workbook that Drawhall writes.
const (
	MatchesWorksheet  = "Matches"
	EntriesWorksheet  = "Entries"
	SettingsWorksheet = "Settings"
)

// WriteXLSX writes a workbook for an organiser to fill in and hand back: the
// sheet, the entries' particulars, and the settings.
func WriteXLSX(w io.Writer, events []*event.Event, n notation.Notation, stated []settings.Line) error {
	matches := workbook.Worksheet{
		Name: MatchesWorksheet, Table: Table(events, n), Input: string(Result), Width: 12,
		Bands: []string{string(Event), string(Stage), string(Group), string(Round)},
	}
	switch n.Sport {
	case notation.Chess:
		matches.Choices = []string{"1-0", "1/2-1/2", "0-1", "+/-", "-/+", "-/-"}
	case notation.Badminton:
		matches.Width = max(matches.Width, len("21-19 ")*n.Scoring.Games)
	}
	entries := workbook.Worksheet{Name: EntriesWorksheet, Table: Entries(events), Bands: []string{string(Event)}}
	lines := workbook.Worksheet{Name: SettingsWorksheet, Input: "value", Width: 30, Table: records.Table{
		Columns: []string{"setting", "value"},
		Rows: func(yield func([]any) bool) {
			for _, line := range stated {
				if !yield([]any{line.Key, line.Value}) {
					return
				}
			}
		},
	}}
	if len(entries.Table.Columns) == 1 || len(entries.Table.Columns) == 2 && entries.Table.Columns[0] == string(Event) {
		return workbook.Write(w, matches, lines) // names alone add nothing to the sheet
	}
	return workbook.Write(w, matches, entries, lines)
}
