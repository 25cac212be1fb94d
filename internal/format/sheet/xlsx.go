package sheet

import (
	"io"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/workbook"
	"github.com/drawhall/drawhall/internal/sport"
)

// The worksheets of a workbook that Drawhall writes.
const (
	matchesWorksheet  = "Matches"
	EntriesWorksheet  = "Entries"
	SettingsWorksheet = "Settings"
)

// WriteXLSX writes a workbook for an organiser to fill in and hand back: the
// sheet, the entries' particulars, and the settings.
func WriteXLSX(w io.Writer, events []*event.Event, n sport.Notation, stated []settings.Line) error {
	matches := workbook.Worksheet{
		Name: matchesWorksheet, Table: Table(events, n), Input: string(Result), Needs: string(Away), Width: 12,
		Bands: []string{string(Event), string(Stage), string(Group), string(Round)},
	}
	matches.Choices = n.Traits().Choices
	for _, each := range n.Each() {
		matches.Width = max(matches.Width, len("21-19 ")*each.Scoring.Games)
	}
	entries := workbook.Worksheet{Name: EntriesWorksheet, Table: Entries(events), Bands: []string{string(Event)}}
	lines := workbook.Worksheet{Name: SettingsWorksheet, Input: "value", Width: 30, Table: records.Table{
		Columns: []string{"setting", "value"},
		Rows: func(yield func([]any) bool) {
			for _, line := range stated {
				// The particulars from an entries file have a worksheet of their own.
				if line.Key != "entries" && !yield([]any{line.Key, line.Value}) {
					return
				}
			}
		},
	}}
	if !slices.ContainsFunc(events, HasDetails) {
		return workbook.Write(w, matches, lines)
	}
	return workbook.Write(w, matches, entries, lines)
}

// HasDetails reports whether more is known of some entry than the name that
// a sheet has room for.
func HasDetails(e *event.Event) bool {
	return slices.ContainsFunc(Entries([]*event.Event{e}).Columns, func(c string) bool { return Column(c) != Event && Column(c) != Name })
}
