// Package swiss pairs a round by the FIDE Dutch system (C.04.3, edition of
// 1 February 2026), and says why.
//
// The rules list a bracket's candidates in a fixed order and take the first of
// the best. Here the candidates are the perfect matchings of a graph, narrowed
// down by each criterion (criteria.go) and then by the order (generation.go).
// docs/dev/engines.md has the outline.
//
// Teams have the same history, checks and order of boards, and are paired by
// package teamswiss (teams.go).
package swiss

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/teamswiss"
)

// A Board holds White and Black, or the player with the bye and Nobody.
type Board = [2]event.EntryID

// A Round is a pairing.
type Round struct {
	Number int
	Boards []Board // in board order, with the bye last

	field *field
	steps []step           // from the top bracket down
	teams *teamswiss.Round // in their place, if the entries are teams
}

// Matches returns the round's games, not yet played, and its bye.
func (r *Round) Matches() []event.Match {
	matches := make([]event.Match, len(r.Boards))
	for i, board := range r.Boards {
		matches[i] = event.Match{Stage: r.field.Stage, Round: r.Number, Sides: board}
		if board[black] == event.Nobody {
			matches[i].Result = event.Result{Kind: event.Bye, Outcomes: [2]event.Outcome{event.Win}}
		}
	}
	return matches
}

// Order returns boards in the order of C.04.2: by the points of the higher
// player, by those of both, and by that player's number.
func Order(e *event.Event, o Options, boards []Board) ([]Board, error) {
	f, err := fieldOf(e, o, boards)
	if err != nil {
		return nil, err
	}
	return f.order(slices.Clone(boards)), nil
}

func (f *field) order(boards []Board) []Board {
	key := func(b Board) (key [4]event.Points) {
		x, y := f.byID[b[white]], f.byID[b[black]]
		if y == nil {
			return [4]event.Points{1}
		}
		if y.points > x.points || y.points == x.points && y.number < x.number {
			x, y = y, x
		}
		return [4]event.Points{0, -x.points, -y.points, event.Points(x.number)}
	}
	slices.SortFunc(boards, func(a, b Board) int {
		first, second := key(a), key(b)
		return slices.Compare(first[:], second[:])
	})
	return boards
}

// Published returns the boards that an event has for a round, in the order written.
func Published(e *event.Event, stage, round int) []Board {
	var boards []Board
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == max(stage, 1) && m.Round == round && isPaired(m) {
			boards = append(boards, m.Sides)
		}
	}
	return boards
}

// isPaired tells what a pairing made from what was asked for before it.
func isPaired(m *event.Match) bool {
	return m.Sides[event.Away] != event.Nobody || m.Result.Kind == event.Bye
}
