package view

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/ranking"
	"github.com/drawhall/drawhall/internal/report"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A Place is where an entry stands in one stage.
type Place struct {
	Query string // opens its explanation on a page that shows the stage's standings

	stage *Stage
	table *standings.Table
	row   standings.Row
}

// PlacesOf returns an entry's places in the stages that have begun. A knockout
// gives one only to those who are in it.
func (e *Event) PlacesOf(id event.EntryID) (places []Place) {
	for _, s := range e.Stages {
		inBracket := s.HasBracket() && slices.ContainsFunc(e.Matches, func(m event.Match) bool {
			return m.Stage == s.Number && slices.Contains(m.Sides[:], id)
		})
		if !s.HasTable() && !inBracket {
			continue
		}
		for i := range s.Standings.Tables {
			table := &s.Standings.Tables[i]
			at := slices.IndexFunc(table.Rows, func(row standings.Row) bool { return row.Entry == id })
			if at >= 0 && (inBracket || report.HasBegun(table.Rows)) {
				query := fmt.Sprintf("?stage=%d&%s=%d#%s", s.Number, whyParameter, id, anchor(s.Number, id))
				places = append(places, Place{query, s, table, table.Rows[at]})
			}
		}
	}
	return places
}

// Text gives "Group A: place 2 of 4" or "Lost in the final".
func (p Place) Text(ctx context.Context) string {
	if p.stage.HasBracket() {
		return ui.Sentence(ctx, p.stage.Standings.Reached[p.row.Entry])
	}
	where, count := ranking.GroupTitle(p.table.Group, words(ctx)), len(p.table.Rows)
	if where == "" && len(p.stage.event.Stages) > 1 {
		where = p.stage.Title(ctx)
	}
	if p.stage.Traits().CarriesTable {
		count = len(p.stage.event.Entries)
	}
	if p.row.Rank == 0 {
		return Join(where, ui.Say(ctx, "view.unplaced"))
	}
	return Join(where, ui.Say(ctx, "view.place_of", "rank", ranking.Rank(p.row), "count", count))
}

// Marking is the query that marks an entry in a bracket or a chart.
func Marking(id event.EntryID) string { return "?" + entryParameter + "=" + strconv.Itoa(int(id)) }
