package pairing

import (
	"cmp"
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/swiss"
)

// RowsOf returns a round's games in the order of their boards, and then the rows
// of those who have no opponent.
func RowsOf(e *event.Event, stage, round int) []*event.Match {
	var games, idle []*event.Match
	for i := range e.Matches {
		switch m := &e.Matches[i]; {
		case m.Stage != stage || m.Round != round:
		case m.IsBye():
			idle = append(idle, m)
		default:
			games = append(games, m)
		}
	}
	return append(games, idle...)
}

// Scores returns what each entry has before a round, by id. An adjourned game
// counts as a draw, as it does for the pairing.
func Scores(e *event.Event, book *rulebook.Rulebook, stage, round int) []event.Points {
	scores := make([]event.Points, len(e.Entries)+1)
	for i := range e.Entries {
		scores[i+1] = e.Stages[stage-1].Start(&e.Entries[i])
	}
	o := scoring(book)
	for i := range e.Matches {
		m := &e.Matches[i]
		for side, id := range m.Sides {
			if m.Stage == stage && m.Round < round && id != event.Nobody {
				scores[id] += o.Points(m, event.Side(side))
			}
		}
	}
	for _, a := range e.AdjustmentsIn(stage) {
		if a.Round < round && o.Counts(a) {
			scores[a.Entry] += a.Points
		}
	}
	return scores
}

// SortBoards gives the rounds of a Swiss the order of boards (C.04.2), if their
// rows stand as a TRF has them: by start number, and so in no order of their own.
func SortBoards(e *event.Event, book *rulebook.Rulebook) {
	first := func(m event.Match) int {
		if m.IsBye() {
			return math.MaxInt
		}
		return min(e.Entry(m.Sides[event.Home]).Number, e.Entry(m.Sides[event.Away]).Number)
	}
	if len(e.Stages) != 1 || !e.Stages[0].Traits().PairsRounds || e.Stages[0].Traits().Graded || checkRows(e, 1) != nil ||
		!slices.IsSortedFunc(e.Matches, func(a, b event.Match) int { return cmp.Or(a.Round-b.Round, first(a)-first(b)) }) {
		return
	}
	o := scoring(book)
	for round := 2; round <= min(e.RoundsPaired(1), MaxRounds); round++ {
		o.Round = round
		ordered, err := swiss.Order(e, o, swiss.Published(e, 1, round))
		if err != nil {
			return
		}
		rows, byBoard := RowsOf(e, 1, round), map[Board]event.Match{}
		rows = slices.DeleteFunc(rows, func(m *event.Match) bool { return !m.IsPairing() })
		for _, m := range rows {
			byBoard[m.Sides] = *m
		}
		for i, m := range rows {
			*m = byBoard[ordered[i]]
		}
	}
}
