package system

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// readBracket gives a bracket the form of tables, so that any stage can be drawn from it as from
// groups. A knockout is one table of its places. A qualifying draw has one for each qualifier,
// named after the match that decides it, with that match's winner and loser.
func (s *Source) readBracket() error {
	b, err := knockout.Read(s.event, s.Stage)
	if err != nil {
		return err
	}
	s.Bracket = b
	s.Open = b.Level().Err()
	if s.Open == nil {
		s.Open = Unfinished(b.Advance(true))
	}
	for _, section := range b.Standings() {
		table := standings.Table{Group: section.Name, Finished: section.Finished}
		for _, p := range section.Places {
			table.Rows = append(table.Rows, standings.Row{Entry: p.Entry, Rank: p.Rank, Group: section.Name})
		}
		s.Tables = append(s.Tables, table)
	}
	return nil
}

// acrossBracket is [Source.Across] for a qualifying draw, in which no section is better than another.
func (s *Source) acrossBracket(place int) (rows []standings.Row) {
	for _, table := range s.Tables {
		if place <= len(table.Rows) {
			rows = append(rows, standings.Row{Entry: table.Rows[place-1].Entry, Rank: 1, Group: table.Group})
		}
	}
	return rows
}

// AdvanceBefore takes on the bracket that the stage was drawn ahead of, if there is one.
// Both are on one sheet, and only the last stage is ever asked to continue.
func (d *Drawer) AdvanceBefore() error {
	if d.Number == 1 || !d.Event.Stages[d.Number-2].Traits().Bracket {
		return nil
	}
	b, err := knockout.Read(d.Event, d.Number-1)
	if err != nil {
		return err
	}
	after := b.Advance(true)
	if !SameSides(d.Event.MatchesOf(d.Number-1), after) {
		d.Before = after
	}
	return b.Level().Err()
}

// SameSides reports whether two lists of matches have the same sides, known or awaited.
func SameSides(a, b []event.Match) bool {
	return slices.EqualFunc(a, b, func(a, b event.Match) bool { return a.Sides == b.Sides && a.Feeds == b.Feeds })
}
