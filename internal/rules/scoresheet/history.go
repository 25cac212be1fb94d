package scoresheet

import (
	"slices"
	"time"

	"github.com/drawhall/drawhall/badminton"
)

// A Line is an action that stands, with the match on either side of it.
type Line struct {
	Tap
	Before, After badminton.Match
}

// Game returns the index of the game in which the action was taken.
func (l Line) Game() int {
	won := l.Before.GamesWon()
	if l.Before.Over() {
		return max(len(l.Before.Games())-1, 0)
	}
	return won[badminton.Home] + won[badminton.Away]
}

// Score returns the score of that game after the action, even if it ended the game.
func (l Line) Score() badminton.Score {
	if l.After.Cues().GameOver {
		return l.After.Games()[l.Game()]
	}
	return l.After.Score()
}

// Point returns the side that scored, by a rally or by the other's red card.
func (l Line) Point() (side badminton.Side, ok bool) {
	side = l.Side
	if l.Kind == badminton.Red {
		side = side.Other()
	}
	return side, l.After.Cues().Point
}

// Lines returns the actions that stand, oldest first.
func (s Sheet) Lines() []Line {
	var lines []Line
	for e := range s.actions {
		lines = append(lines, Line{e.Tap, e.below.match, e.match})
	}
	slices.Reverse(lines)
	return lines
}

// actions yields the actions that stand, newest first.
func (s Sheet) actions(yield func(*entry) bool) {
	for e := s.top; e.below != nil; e = e.below {
		if e.Kind != Shuttle && !yield(e) {
			return
		}
	}
}

// Shuttles returns how many were used.
func (s Sheet) Shuttles() (n int) {
	for e := s.top; e != nil; e = e.below {
		if e.Kind == Shuttle {
			n++
		}
	}
	return n
}

// Played reports whether any action stands but the choices of the toss.
func (s Sheet) Played() bool {
	for e := range s.actions {
		if e.Kind != badminton.Serve && e.Kind != badminton.Ends {
			return true
		}
	}
	return false
}

// Tossed reports whether it is known who serves: the umpire has said so, or play has begun.
func (s Sheet) Tossed() bool {
	if s.Match().Laws().Service == badminton.NoService {
		return false
	}
	for e := range s.actions {
		if e.Kind == badminton.Serve || e.Kind == badminton.Play || e.Kind == badminton.Rally {
			return true
		}
	}
	return false
}

// Started returns the time of the first tap, when the warm-up began.
func (s Sheet) Started() time.Time { return s.started }

// Began returns when play began, or the zero time if it has not.
func (s Sheet) Began() time.Time {
	return s.first(func(e *entry) bool {
		return e.Kind == badminton.Play || e.Kind == badminton.Let || e.Kind == badminton.Rally
	})
}

// Ended returns when the match ended, or the zero time if it has not.
func (s Sheet) Ended() time.Time { return s.first(func(e *entry) bool { return e.match.Over() }) }

// Changed returns the time of the last action that stands, or else of the start.
// An interval runs from then.
func (s Sheet) Changed() time.Time {
	for e := range s.actions {
		return e.At
	}
	return s.started
}

func (s Sheet) first(fits func(*entry) bool) (at time.Time) {
	for e := range s.actions {
		if fits(e) {
			at = e.At
		}
	}
	return at
}
