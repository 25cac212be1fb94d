package tournament

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/courts"
)

// A Hall is where a tournament is played, and what has happened on its courts.
// It stands beside the events, so that a call makes no table stale.
type Hall struct {
	HallSettings
	Version int // of the tournament, when the hall last changed

	closed  []string
	calls   map[MatchID]CourtCall
	onCourt map[string]MatchID
}

// HallSettings are what an organiser says of a hall. Spans are in minutes.
type HallSettings struct {
	Courts    []string             `json:"courts"`
	Zone      string               `json:"zone,omitzero"`  // as in "Asia/Bangkok"; without one, the hall goes by the server's clock
	Sessions  []courts.Session     `json:"hours,omitzero"` // without any, it is always open
	Lengths   courts.Lengths       `json:"lengths,omitzero"`
	Reserved  []courts.Reservation `json:"reserved,omitzero"`
	Rest      int                  `json:"rest,omitzero"`
	Cautious  bool                 `json:"cautious,omitzero"`   // see [courts.Rules]
	CallAhead int                  `json:"call_ahead,omitzero"` // how long before its planned time a match may be called
	NoShow    int                  `json:"no_show,omitzero"`    // how long players have to answer a call; 0 for no limit
	Automatic bool                 `json:"automatic,omitzero"`  // a free court is given its next match unasked
	Approval  bool                 `json:"approval,omitzero"`   // a pad's result waits for the desk
}

// A MatchID identifies a match within its tournament.
type MatchID struct {
	Event EventID `json:"event"`
	Match int     `json:"match"` // its number
}

// A CourtCall is a match's way through the hall. Its moments are in UTC, and zero until they come.
type CourtCall struct {
	Court                  string // to which it was called or, before that, for which it is kept
	Called, Started, Ended time.Time
	Held                   bool
	First                  int // the version at which it was put first in the queue, if it was
}

// IsOnCourt reports whether the match is called, or in play.
func (t CourtCall) IsOnCourt() bool { return !t.Called.IsZero() && t.Ended.IsZero() }

// IsSet reports whether the tournament has a hall.
func (h *Hall) IsSet() bool { return len(h.Courts) > 0 }

// IsClosed reports whether a court is to get no further match.
func (h *Hall) IsClosed(court string) bool { return slices.Contains(h.closed, court) }

// Call returns what has happened to a match.
func (h *Hall) Call(id MatchID) CourtCall { return h.calls[id] }

// pastCall is a call without moments that are still to come, which a clock leaves
// behind when it is set back. Such a match is taken to have ended a full rest ago,
// or nobody in it would be called until the clock caught up.
func (h *Hall) pastCall(call CourtCall, now time.Time) CourtCall {
	soon := now.Add(time.Minute) // two servers' clocks may differ a little
	if call.Ended.After(soon) {
		ended := now.Add(-time.Duration(h.Rest+1) * time.Minute)
		if !call.Called.IsZero() {
			call.Called = ended.Add(call.Called.Sub(call.Ended))
		}
		call.Ended = ended
	} else if call.Called.After(soon) {
		call.Called = now
	}
	return call
}

// IsRunning reports whether a match was called on the day of now, or in the
// last few hours of a day that has run past midnight.
func (h *Hall) IsRunning(now time.Time) bool {
	const lateNight = 3 * time.Hour
	midnight := time.Date(now.Year(), now.Month(), now.Day(), 0, 0, 0, 0, now.Location())
	for _, call := range h.calls {
		if !call.Called.Before(midnight) || now.Sub(call.Called) < lateNight {
			return true
		}
	}
	return false
}

// Deadline returns when the players of a called match are a no-show. It is zero
// once they have started, and in a hall with no such limit.
func (h *Hall) Deadline(id MatchID) time.Time {
	if call := h.Call(id); call.IsOnCourt() && call.Started.IsZero() && h.NoShow > 0 {
		return call.Called.Add(time.Duration(h.NoShow) * time.Minute)
	}
	return time.Time{}
}

// Find returns a match and its event, or nil for both.
func (t *Tournament) Find(id MatchID) (*Event, *event.Match) {
	if e := t.Event(id.Event); e != nil {
		if m := e.MatchOrRubber(id.Match); m != nil {
			return e, m
		}
	}
	return nil, nil
}

// OnCourt returns the match that is called to a court, or in play there.
func (t *Tournament) OnCourt(court string) (MatchID, bool) {
	id, ok := t.Hall.onCourt[court]
	_, m := t.Find(id)
	return id, ok && m != nil
}

// LastOn returns the match that ended last on a court.
func (t *Tournament) LastOn(court string) (last MatchID, found bool) {
	var latest CourtCall
	for id, call := range t.Hall.calls {
		if call.Court == court && !call.Ended.IsZero() && (!found || endOrder(call, latest, id, last) > 0) {
			if _, m := t.Find(id); m != nil {
				last, latest, found = id, call, true
			}
		}
	}
	return last, found
}

func endOrder(a, b CourtCall, ofA, ofB MatchID) int {
	return cmp.Or(a.Ended.Compare(b.Ended), a.Called.Compare(b.Called), int(ofA.Event-ofB.Event), ofA.Match-ofB.Match)
}

// hall returns the hall, to be changed.
func (f *fold) hall() *Hall {
	h := &f.Hall
	if !f.ownHall {
		turns, onCourt := map[MatchID]CourtCall{}, map[string]MatchID{}
		maps.Copy(turns, h.calls)
		maps.Copy(onCourt, h.onCourt)
		h.calls, h.onCourt, h.closed, f.ownHall = turns, onCourt, slices.Clone(h.closed), true
	}
	h.Version = f.Version
	return h
}

// editCall applies a change to a match's turn, and keeps the courts in step.
func (f *fold) editCall(id MatchID, change func(*CourtCall)) error {
	h := f.hall()
	call := h.calls[id]
	if call.IsOnCourt() {
		delete(h.onCourt, call.Court)
	}
	change(&call)
	if call.IsOnCourt() {
		if _, taken := h.onCourt[call.Court]; taken || !slices.Contains(h.Courts, call.Court) {
			return errStray
		}
		h.onCourt[call.Court] = id
	}
	h.calls[id] = call
	return nil
}
