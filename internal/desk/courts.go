package desk

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// HallTime returns the present on the clock of a tournament's hall.
func (d *Desk) HallTime(t *tournament.Tournament) time.Time {
	if zone, err := hall.ReadZone(t.Hall.Zone); err == nil && zone != nil {
		return d.now().In(zone)
	}
	return d.now()
}

// lineups remembers queues, each of which is worked out once however many ask for it.
type lineups = lru.Cache[lineupKey, func() *tournament.Lineup]

type lineupKey struct {
	id      TournamentID
	version int
	minute  courts.Time
}

func newLineups() *lineups {
	cache, _ := lru.New[lineupKey, func() *tournament.Lineup](mostOpen) // fails only for a size below 1
	return cache
}

// Lineup returns the queue for a tournament's courts, with the estimated times.
// The state must be one that is committed.
func (d *Desk) Lineup(id TournamentID, t *tournament.Tournament) *tournament.Lineup {
	now := d.HallTime(t)
	if !t.Hall.IsSet() {
		return t.Lineup(now)
	}
	lineup := sync.OnceValue(func() *tournament.Lineup { return t.Lineup(now) })
	if known, ok, _ := d.lineups.PeekOrAdd(lineupKey{id, t.Version, courts.Of(now)}, lineup); ok {
		return known()
	}
	return lineup()
}

// callEvery is how long a court that calls by itself may stand free unnoticed.
const callEvery = 2 * time.Second

// KeepCalling makes the automatic calls until ctx ends. A timer, since a rest
// runs out with nobody asking for anything; and so no result waits for a queue.
func (d *Desk) KeepCalling(ctx context.Context, log *slog.Logger) {
	for tick := time.Tick(callEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-tick:
			if err := d.CallReady(ctx); err != nil && ctx.Err() == nil {
				log.Error("calling matches", "error", err)
			}
		}
	}
}

// CallReady fills the free courts of the tournaments in use that call by
// themselves. Two servers may do so at once: the write decides afresh.
func (d *Desk) CallReady(ctx context.Context) error {
	var all []error
	for _, id := range d.open.Keys() {
		t, err := read(ctx, d, func(tx *store.Tx) (*tournament.Tournament, error) { return d.state(tx, id) })
		if err == nil && t.Hall.Automatic && slices.ContainsFunc(d.Lineup(id, t).Waiting, func(w tournament.Waiting) bool { return w.Ready }) {
			err = change(ctx, d, Actor{}, func(tx *store.Tx) error {
				t, err := d.state(tx, id)
				if err == nil && t.Hall.Automatic {
					_, err = d.carryOut(tx, Actor{}, &View{ID: id, Tournament: t}, []tournament.Command{tournament.CallReady{}})
				}
				return err
			})
		}
		all = append(all, err)
	}
	return errors.Join(all...)
}
