package swiss

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/pairing"
)

// Release takes out an entry that is paired in the last round at most, since each
// round rests on those before it. Its opponent plays whoever has the bye, or gets the bye.
func (Swiss) Release(e *event.Event, stage int, entry event.EntryID) ([]event.Match, error) {
	last := e.RoundsPaired(stage)
	opponent := event.Nobody
	var matches []event.Match
	for _, m := range e.MatchesOf(stage) {
		side := slices.Index(m.Sides[:], entry)
		switch {
		case side < 0:
			matches = append(matches, m)
		case m.IsPairing() && m.Round < last:
			return nil, fault.New("late.has_results", "name", e.Entry(entry).Name)
		case !m.IsBye():
			opponent = m.Sides[event.Side(side).Other()]
		}
	}
	if opponent != event.Nobody && !e.Entry(opponent).Withdrawn {
		matches = pairing.Seat(matches, stage, last, opponent)
	}
	if !slices.ContainsFunc(matches, func(m event.Match) bool { return m.Round == last && !m.IsBye() }) {
		return nil, fault.New("late.too_few_left")
	}
	return matches, nil
}
