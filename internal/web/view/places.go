package view

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/ranking"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// Leaders returns who is first in the event, and whether that is final. Nobody
// leads groups, an unfinished knockout, or a table without a result.
func (e *Event) Leaders() (first []event.EntryID, decided bool) {
	for _, s := range slices.Backward(e.Stages) {
		switch {
		case s.Traits().SettlesTie:
			continue
		case s.HasBracket():
			if winner := s.Standings.Bracket.Main.Final().Winner().Entry; winner != event.Nobody {
				return []event.EntryID{winner}, true
			}
		case s.HasTable() && !s.HasGroups() && !s.Traits().TwoTeams && hasBegun(s.Standings.Tables[0].Rows):
			for _, row := range s.Standings.Tables[0].Rows {
				if row.Rank == 1 {
					first = append(first, row.Entry)
				}
			}
			return first, len(first) == 1 && s.isLast()
		}
		break
	}
	return nil, false
}

// isLast reports whether nothing is left to play in the event, as far as its
// rules tell: no match, no split, and no round of a Swiss.
func (s *Stage) isLast() bool {
	played, all := s.event.Progress()
	book := &s.event.Rules.Book
	switch {
	case played < all, book.Split.Upper > 0 && !s.Traits().CarriesTable:
		return false
	case s.Standings.Contest != nil:
		return s.Standings.Contest.IsDecided()
	}
	rounds := pairing.Announced(s.event.Event, book, s.Number)
	return !s.Traits().PairsRounds || rounds > 0 && s.LatestRound() >= rounds
}

// hasBegun reports whether a table has a result. Until then all share first
// place, which is not worth saying.
func hasBegun(rows []standings.Row) bool {
	return slices.ContainsFunc(rows, func(row standings.Row) bool { return row.Record.Played > 0 || row.Points != 0 })
}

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
			if at >= 0 && (inBracket || hasBegun(table.Rows)) {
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
