package desk

import (
	"sync"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// HallTime returns the present on the clock of a tournament's hall.
func (d *Desk) HallTime(t *tournament.Tournament) time.Time {
	if zone, err := hall.ReadZone(t.Hall.Zone); err == nil && zone != nil {
		return d.Now().In(zone)
	}
	return d.Now()
}

// A keptQueue is the queue of one state in one minute.
type keptQueue struct {
	of     *tournament.Tournament
	minute courts.Time
	get    func() *tournament.CourtQueue
}

// CourtQueue returns the queue for a tournament's courts, with the estimated times.
// For the latest state it is worked out once a minute, however many ask.
func (d *Desk) CourtQueue(id TournamentID, t *tournament.Tournament) *tournament.CourtQueue {
	now := d.HallTime(t)
	fresh := &keptQueue{t, courts.Of(now), sync.OnceValue(func() *tournament.CourtQueue { return t.CourtQueue(now) })}
	for o, ok := d.open.Peek(id); ok && t.Hall.IsSet(); {
		kept := o.lineup.Load()
		if kept != nil && kept.of == t && kept.minute == fresh.minute {
			return kept.get()
		}
		if o.latest.Load() != t || o.lineup.CompareAndSwap(kept, fresh) {
			break
		}
	}
	return fresh.get()
}

// NoteCalling stores until when a tournament calls by itself, so that any server
// finds it without opening all the others.
func (d *Desk) NoteCalling(tx *store.Tx, id TournamentID, t *tournament.Tournament) error {
	return tx.SetCalling(id, callsUntil(t, d.HallTime(t)))
}

// overrun is how many minutes without a call end a day that is running late.
const overrun = 3 * 60

// callsUntil is when automatic calls end, unless the tournament changes again:
// with the opening hours, or later while the plan or the play goes on. It is zero
// if there is nothing to call.
func callsUntil(t *tournament.Tournament, now time.Time) time.Time {
	until, open := courts.Of(now)+courts.Day, false // no rest is longer
	if hours := t.Hall.Sessions; len(hours) > 0 {
		until = hours[len(hours)-1].Close
	}
	for _, e := range t.Events {
		var matches []event.Match
		for _, m := range e.AllMatches() {
			matches = append(matches, t.OnCourts(e, &m)...)
		}
		for i := range matches {
			m := &matches[i]
			if called := t.Hall.Call(tournament.MatchID{Event: e.ID, Match: m.Number}).Called; !called.IsZero() {
				until = max(until, courts.Of(called.In(now.Location()))+overrun)
			} else if m.IsOpen() {
				until, open = max(until, courts.At(m.Date, m.Time)+overrun), true
			}
		}
	}
	if !open || !t.Hall.Automatic {
		return time.Time{}
	}
	day := until.Date()
	return time.Date(day.Year, time.Month(day.Month), day.Day, 0, until.Clock().Minutes, 0, 0, now.Location())
}
