package scoresheet

import (
	"time"

	"github.com/drawhall/drawhall/badminton"
)

// Rest returns when the interval or the rest between games is due to end, or
// the zero time if play has gone on since the last one. A card or the choice of
// a server does not end it.
func (s Sheet) Rest() time.Time {
	for e := range s.actions {
		switch cues := e.match.Cues(); {
		case e.match.Over(), e.Kind == badminton.Play, e.Kind == badminton.Let:
		case cues.GameOver:
			return e.At.Add(e.match.Format().GameRest)
		case cues.Interval:
			return e.At.Add(e.match.Format().IntervalRest)
		case !cues.Point, e.Kind == badminton.Red:
			continue
		}
		break
	}
	return time.Time{}
}

// Suspended reports whether play is suspended (Law 16.3).
func (s Sheet) Suspended() bool {
	for e := range s.actions {
		if e.Kind == badminton.Suspend || e.Kind == badminton.Play || e.match.Over() {
			return e.Kind == badminton.Suspend
		}
	}
	return false
}
