// Package swiss pairs a round by the FIDE Dutch system (C.04.3, edition of
// 1 February 2026), and says why.
package swiss

import "github.com/drawhall/drawhall/internal/event"

// A Board holds White and Black, or the player with the bye and Nobody.
type Board = [2]event.EntryID

// A Round is a pairing.
type Round struct {
	Number int
	Boards []Board // in board order, with the bye last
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
