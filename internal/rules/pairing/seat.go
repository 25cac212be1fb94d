package pairing

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// Seat changes a stage's matches so that an entry with no row in a published round has
// a place in it: against whoever has the bye, or else with the bye.
func Seat(matches []event.Match, stage, round int, entry event.EntryID) []event.Match {
	at := slices.IndexFunc(matches, func(m event.Match) bool { return m.Round == round && m.Result.Kind == event.Bye })
	if at < 0 {
		return append(matches, Row(stage, round, Board{entry}))
	}
	matches[at].Sides[event.Away] = entry
	matches[at].Result = event.Result{}
	return matches
}

// KeepReasons makes r explain itself as another round does: the same one as it was
// first paired, before somebody joined or left it.
func (r *Round) KeepReasons(first *Round) {
	r.Proper, r.first = first.Proper, first
}
