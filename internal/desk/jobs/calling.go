// Package jobs does the work that no request waits for: automatic calls, searches
// for a league's calendar, and the watch on the data and the clock.
package jobs

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// callEvery is how long a court that calls by itself may stand free unnoticed.
const callEvery = 2 * time.Second

// KeepCalling makes the automatic calls until ctx ends. A timer, since a rest
// runs out with nobody asking for anything; and so no result waits for a queue.
func KeepCalling(ctx context.Context, d *desk.Desk, log *slog.Logger) {
	tick := time.Tick(callEvery)
	failing := false
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick:
		}
		var err error
		d.Alerts.Guard(desk.Calling, desk.WholeDesk, func() { err = CallReady(ctx, d) })
		if err != nil && !failing && fault.KindOf(err) != fault.Outage && ctx.Err() == nil { // which [Watch] logs
			log.Error("calling matches", "error", err)
		}
		failing = err != nil
	}
}

// CallReady fills the free courts of the tournaments that call by themselves.
func CallReady(ctx context.Context, d *desk.Desk) error {
	ids, err := desk.Read(ctx, d, func(tx *store.Tx) ([]desk.TournamentID, error) { return tx.Calling(d.Now()) })
	if err != nil {
		return err
	}
	d.KeepOpen(len(ids)) // or each round would push out what the next must fold again
	for _, id := range ids {
		// Each is guarded by itself, so that one stops no other.
		d.Alerts.Guard(desk.Calling, id, func() { err = errors.Join(err, callReady(ctx, d, id)) })
	}
	return err
}

// callReady may run on two servers at once: the write decides afresh.
func callReady(ctx context.Context, d *desk.Desk, id desk.TournamentID) error {
	t, err := desk.Read(ctx, d, func(tx *store.Tx) (*tournament.Tournament, error) { return d.State(tx, id) })
	isReady := func(w tournament.Waiting) bool { return w.Ready }
	if err != nil || !slices.ContainsFunc(d.CourtQueue(id, t).Waiting, isReady) {
		return err
	}
	return desk.Exec(ctx, d, desk.Actor{}, func(tx *store.Tx) error {
		t, err := d.State(tx, id)
		if err == nil && t.Hall.Automatic {
			_, err = d.CarryOut(tx, desk.Actor{}, &desk.View{ID: id, Tournament: t}, []tournament.Command{tournament.CallReady{}})
		}
		return err
	})
}
