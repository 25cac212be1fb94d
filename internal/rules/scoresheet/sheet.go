// Package scoresheet folds an umpire's taps into a match: the laws of package
// badminton, with undo, shuttles and the times of day.
//
// Taps are only ever added. An undo is a tap too, so two copies of a sheet
// agree as soon as they are of one length.
package scoresheet

import (
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/sport/laws"
)

// A Tap is one thing that the umpire notes.
type Tap struct {
	badminton.Action
	At time.Time `json:"at"`
}

// The kinds of tap, beside those of package badminton.
const (
	Start   badminton.Kind = "start"   // the umpire takes the match; only as the first tap
	Shuttle badminton.Kind = "shuttle" // one more is used
	Undo    badminton.Kind = "undo"    // takes back the last action or shuttle that stands
	Confirm badminton.Kind = "confirm" // the match is over, and this is its result
	Leave   badminton.Kind = "leave"   // the umpire gives back a match in which nothing was played
)

// A Sheet is a match as its taps leave it. Like a [badminton.Match], it is a
// value that never changes.
type Sheet struct {
	top     *entry
	taps    int
	started time.Time
	closed  badminton.Kind // Confirm or Leave
}

// An entry is a tap that stands, upon those before it. The lowest has no tap.
type entry struct {
	Tap
	match badminton.Match
	below *entry
}

// New returns the blank sheet of a match.
func New(opening badminton.Match) Sheet { return Sheet{top: &entry{match: opening}} }

// Apply returns the sheet after more taps. At one that is not possible it
// stops, and returns the sheet as far as it got and a fault with no place.
func (s Sheet) Apply(taps ...Tap) (Sheet, error) {
	for _, tap := range taps {
		if err := s.note(tap); err != nil {
			return s, err
		}
		s.taps++
		if s.taps == 1 {
			s.started = tap.At
		}
	}
	return s, nil
}

func (s *Sheet) note(tap Tap) error {
	switch {
	case s.closed != "":
		return fault.New("scoresheet.closed")
	case tap.Kind == Start && s.taps > 0, tap.Kind == Leave && s.Played():
		return laws.Fault(badminton.ErrBegun)
	case tap.Kind == Undo && s.top.below == nil:
		return fault.New("scoresheet.nothing_to_undo")
	case tap.Kind == Confirm && !s.Match().Over():
		return fault.New("scoresheet.not_over")
	}
	switch tap.Kind {
	case Start:
	case Undo:
		s.top = s.top.below
	case Confirm, Leave:
		s.closed = tap.Kind
	case Shuttle:
		s.top = &entry{tap, s.Match(), s.top}
	default:
		next, err := s.Match().Apply(tap.Action)
		if err != nil {
			return laws.Fault(err)
		}
		s.top = &entry{tap, next, s.top}
	}
	return nil
}

// Match returns the match as it stands.
func (s Sheet) Match() badminton.Match { return s.top.match }

// Taps counts every tap, be it an undo or undone.
func (s Sheet) Taps() int { return s.taps }

// Confirmed reports whether the umpire has confirmed the result.
func (s Sheet) Confirmed() bool { return s.closed == Confirm }

// Left reports whether the umpire has given the match back.
func (s Sheet) Left() bool { return s.closed == Leave }
