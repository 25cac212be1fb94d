package desk

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

const (
	// callEvery is how long a court that calls by itself may stand free unnoticed.
	callEvery = 2 * time.Second
	// overrun is how many minutes without a call end a day that is running late.
	overrun = 3 * 60
)

// KeepCalling makes the automatic calls until ctx ends. A timer, since a rest
// runs out with nobody asking for anything; and so no result waits for a queue.
func (d *Desk) KeepCalling(ctx context.Context, log *slog.Logger) {
	for tick, failing := time.Tick(callEvery), false; ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		var err error
		d.Guard(Calling, WholeDesk, func() { err = d.CallReady(ctx) })
		if err != nil && !failing && fault.KindOf(err) != fault.Outage && ctx.Err() == nil { // which [Desk.Watch] logs
			log.Error("calling matches", "error", err)
		}
		failing = err != nil
	}
}

// CallReady fills the free courts of the tournaments that call by themselves.
func (d *Desk) CallReady(ctx context.Context) error {
	ids, err := read(ctx, d, func(tx *store.Tx) ([]TournamentID, error) { return tx.Calling(d.now()) })
	if err != nil {
		return err
	}
	d.open.Resize(mostOpen + len(ids)) // or each round would push out what the next must fold again
	for _, id := range ids {
		d.Guard(Calling, id, func() { err = errors.Join(err, d.callReady(ctx, id)) }) // each by itself, so that one stops no other
	}
	return err
}

// callReady may run on two servers at once: the write decides afresh.
func (d *Desk) callReady(ctx context.Context, id TournamentID) error {
	t, err := read(ctx, d, func(tx *store.Tx) (*tournament.Tournament, error) { return d.state(tx, id) })
	if err != nil || !slices.ContainsFunc(d.Lineup(id, t).Waiting, func(w tournament.Waiting) bool { return w.Ready }) {
		return err
	}
	return change(ctx, d, Actor{}, func(tx *store.Tx) error {
		t, err := d.state(tx, id)
		if err == nil && t.Hall.Automatic {
			_, err = d.carryOut(tx, Actor{}, &View{ID: id, Tournament: t}, []tournament.Command{tournament.CallReady{}})
		}
		return err
	})
}

// noteCalling stores until when a tournament calls by itself, so that any server
// finds it without opening all the others.
func (d *Desk) noteCalling(tx *store.Tx, id TournamentID, t *tournament.Tournament) error {
	return tx.SetCalling(id, callsUntil(t, d.HallTime(t)))
}

// callsUntil is when automatic calls end, unless the tournament changes again:
// with the opening hours, or later while the plan or the play goes on. It is zero
// if there is nothing to call.
func callsUntil(t *tournament.Tournament, now time.Time) time.Time {
	until, open := courts.Of(now)+courts.Day, false // no rest is longer
	if hours := t.Hall.Sessions; len(hours) > 0 {
		until = hours[len(hours)-1].Close
	}
	for _, e := range t.Events {
		for i := range e.Matches {
			m := &e.Matches[i]
			if called := t.Hall.Turn(tournament.MatchID{Event: e.ID, Match: m.Number}).Called; !called.IsZero() {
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
