package ranking

import (
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// GatherPlayers adds rows for programs, one for each of a team event's players.
func (s Standings) GatherPlayers(g *records.Gatherer, rows []standings.PlayerRow) {
	traits := s.Book.Notation.Traits()
	for _, row := range rows {
		s.begin(g, row.Rank)
		g.Set("name", strings.TrimSpace(row.Tagged()))
		g.Set("team", s.Event.Entry(row.Team).Name)
		if traits.Colours {
			g.Set("board", row.Board)
		}
		g.Set("played", row.Record.Played)
		g.Set("won", row.Record.Won)
		g.Set("drawn", row.Record.Drawn)
		g.Set("lost", row.Record.Lost)
		g.Set("points", row.Points)
		g.Set("percentage", row.Percentage)
		if traits.Rated {
			g.Set("performance", nil)
		}
		if traits.Rated && row.Performance != standings.None {
			g.Set("performance", row.Performance)
		}
	}
}

// GatherClubs adds rows for programs, one for each club.
func (s Standings) GatherClubs(g *records.Gatherer, clubs []standings.ClubRow) {
	for _, club := range clubs {
		s.begin(g, club.Rank)
		g.Set("name", club.Name)
		g.Set("points", club.Points)
		g.Set("rank_sum", club.Ranks)
		g.Set("counted", strings.Join(s.Event.Names(entriesOf(club.Best)), "; "))
	}
}

func (s Standings) begin(g *records.Gatherer, rank int) {
	g.Next()
	if s.Event.Name != "" {
		g.Set("event", s.Event.Name)
	}
	g.Set("rank", nil)
	if rank > 0 {
		g.Set("rank", rank)
	}
}

func entriesOf(rows []standings.Row) []event.EntryID {
	ids := make([]event.EntryID, len(rows))
	for i, row := range rows {
		ids[i] = row.Entry
	}
	return ids
}
