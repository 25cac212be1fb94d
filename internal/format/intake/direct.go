package intake

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// isDirect reports whether a row is no match, and only names an entry that skips its stage.
func isDirect(e *event.Event, row *event.Match) bool {
	_, hasID := sheet.ParseDirect(row.ID)
	return hasID && row.IsBye() && row.Sides[event.Home] != event.Nobody && e.Stages[row.Stage-1].IsStated()
}

// addDirect gives each stage the entries of such rows.
func addDirect(e *event.Event, rows []event.Match, r *report) {
	for _, row := range rows {
		id, stage := row.Sides[event.Home], &e.Stages[row.Stage-1]
		plays := slices.ContainsFunc(e.Matches, func(m event.Match) bool { return m.Stage <= row.Stage && slices.Contains(m.Sides[:], id) })
		if plays || slices.Contains(stage.Direct, id) {
			r.faults.Add(row.Place, "intake.direct_twice", "name", e.Entry(id).Name)
			continue
		}
		stage.Direct = append(stage.Direct, id)
		e.Entry(id).Seed, _ = sheet.ParseDirect(row.ID)
	}
}
