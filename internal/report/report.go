// Package report works out what every door says of an event: how far it has come,
// who leads, and what could be drawn next.
package report

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/system"
)

// An Event is an event with its rules.
type Event struct {
	*event.Event
	Book *rulebook.Rulebook
	Kept system.Plan // of the next stage, if the organiser has kept one
	// Rank gives a stage's standings. A caller who keeps them may put its own here.
	Rank func(stage int) (*system.Outcome, error)
}

// Of returns an event that is ranked whenever that is needed.
func Of(e *event.Event, book *rulebook.Rulebook) Event {
	rank := func(stage int) (*system.Outcome, error) { return Standings(e, book, standings.Options{Stage: stage}) }
	return Event{Event: e, Book: book, Rank: rank}
}

// Count returns how many matches have their result, and how many there are. Byes are not counted,
// nor the matches that a withdrawal has called off.
func Count(matches []event.Match) (played, all int) {
	for i := range matches {
		m := &matches[i]
		if m.IsBye() || m.Result.Kind == event.Withdrawal {
			continue
		}
		all++
		if m.Result.IsFinal() {
			played++
		}
	}
	return played, all
}

// Leaders returns who is first in the event, and whether that is final. Nobody
// leads groups, an unfinished knockout, or a table without a result.
func (e Event) Leaders() (first []event.EntryID, decided bool) {
	if len(e.Matches) == 0 {
		return nil, false
	}
	o, err := e.Rank(e.LastTable())
	if err != nil {
		return nil, false
	}
	if o.Bracket != nil {
		winner := o.Bracket.Champion()
		if winner == event.Nobody {
			return nil, false
		}
		return []event.EntryID{winner}, true
	}
	traits := o.Traits()
	isOneTable := len(o.Tables) == 1 || len(o.Tables) > 1 && traits.CarriesTable
	if !traits.HasTable() || traits.TwoTeams || !isOneTable || !slices.ContainsFunc(o.Tables[0].Rows, hasPlayed) {
		return nil, false
	}
	for _, row := range o.Tables[0].Rows {
		if row.Rank == 1 {
			first = append(first, row.Entry)
		}
	}
	return first, len(first) == 1 && e.endsWith(o)
}

// hasPlayed does not go by points, which a McMahon gives before the first game.
func hasPlayed(row standings.Row) bool { return row.Record.Played > 0 }

// endsWith reports whether nothing is left to play after a table, as far as the
// rules tell: no match, no split, and no round of a Swiss.
func (e Event) endsWith(o *system.Outcome) bool {
	played, all := Count(e.CountingMatches())
	switch {
	case played < all, e.Stages[o.Stage-1].LeadsOn(), e.Kept.System != event.Unstated, e.Book.Split.Upper > 0 && !o.Traits().CarriesTable:
		return false
	case o.Contest != nil:
		return o.Contest.IsDecided()
	case o.Traits().PairsRounds:
		rounds := pairing.Announced(e.Event, e.Book, o.Stage)
		return rounds > 0 && e.RoundsPaired(o.Stage) >= rounds
	}
	return true
}

// HasBegun reports whether a table has a result. Until then all share first
// place, which is not worth saying.
func HasBegun(rows []standings.Row) bool {
	return slices.ContainsFunc(rows, func(row standings.Row) bool { return hasPlayed(row) || row.Points != 0 })
}
