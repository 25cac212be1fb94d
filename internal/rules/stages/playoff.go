package stages

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// playOff lets entries that are level on points play for their order: two of
// them a match, more a round robin.
func (d *drawer) playOff(s *source) error {
	d.Stage.System, d.Stage.Mixed = event.PlayOff, d.Plan.Mixed
	at := slices.IndexFunc(s.tables, func(t standings.Table) bool { return strings.EqualFold(t.Group, d.Plan.Group) })
	switch {
	case at < 0 && d.Plan.Group == "":
		return fault.New("draw.play_off_which_group")
	case at < 0:
		return fault.New("draw.no_such_group", "group", d.Plan.Group)
	}
	table := s.tables[at]
	tied, err := d.tied(table.Rows)
	if err != nil {
		return err
	}
	for _, m := range d.event.Matches {
		if m.IsOpen() && slices.ContainsFunc(m.Sides[:], func(id event.EntryID) bool { return slices.Contains(tied, id) }) {
			return unfinished(d.event.MatchesOf(m.Stage))
		}
	}
	if len(tied) == 2 {
		d.Plan.Calendar = Calendar{Cycles: cmp.Or(d.Plan.Games, d.Plan.Cycles, 2)}
	} else if d.Plan.Games > 0 {
		return fault.New("draw.play_off_games", "count", len(tied))
	}
	return d.allPlayAll(List{table.Group, d.numbered(tied)}, 0)
}

// tied returns the entries in the places that the plan names.
func (d *drawer) tied(rows []standings.Row) ([]event.EntryID, error) {
	first, last := d.Plan.Places[0], d.Plan.Places[1]
	switch {
	case first == 0:
		return nil, fault.New("draw.play_off_which_places")
	case max(first, last) > len(rows) || last != 0 && last < first:
		return nil, fault.New("draw.play_off_no_places", "count", len(rows))
	}
	level := rows[first-1]
	var ids []event.EntryID
	for _, row := range rows {
		// An entry that shares one of the places is in, wherever it is printed.
		named := last > first && row.Rank >= level.Rank && row.Rank <= rows[last-1].Rank
		switch onPoints := row.Points == level.Points && row.Group == level.Group; {
		case named && !onPoints:
			return nil, fault.New("draw.play_off_not_level", "name", d.event.Entry(level.Entry).Name, "points", level.Points,
				"other", d.event.Entry(row.Entry).Name, "others", row.Points)
		case named || onPoints && last <= first:
			ids = append(ids, row.Entry)
		}
	}
	if len(ids) < 2 {
		return nil, fault.New("draw.play_off_alone", "name", d.event.Entry(level.Entry).Name, "points", level.Points)
	}
	return ids, nil
}
