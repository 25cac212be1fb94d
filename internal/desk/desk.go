// Package desk holds the use cases of tournaments, behind the pages and the API.
// Each one authorises its actor, lets the rules decide, and commits before it returns.
//
// The packages below this one hold the use cases that are not about a tournament's
// journal. Whatever here takes a [store.Tx] is for them, and not for a door.
package desk

import (
	"context"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/live"
	"github.com/drawhall/drawhall/internal/panics"
	"github.com/drawhall/drawhall/internal/store"
)

type (
	// A TournamentID stands in a tournament's links.
	TournamentID = store.TournamentID
	// An AccountID identifies an account for good.
	AccountID = store.AccountID
)

// A Desk runs the tournaments of one store, which other servers' desks may share.
// It is safe for concurrent use.
type Desk struct {
	Store  *store.Store
	Now    func() time.Time // gives every time that is recorded
	Alerts *Alerts

	open     *openTournaments
	onForget func(TournamentID)
	onChange SideEffect
	live     *live.Hub
	changes  atomic.Uint64
	gate     *lan.Gate // nil unless it is being served
	crowd    Crowd
	outlooks *outlooks
}

// Open opens a data file or a database, as [store.Open] does.
func Open(ctx context.Context, source string, now func() time.Time) (*Desk, error) {
	s, err := store.Open(ctx, source)
	if err != nil {
		return nil, err
	}
	d := &Desk{
		Store: s, Now: now, Alerts: newAlerts(now),
		onForget: func(TournamentID) {}, onChange: noSideEffect,
		live: live.NewHub(), crowd: newCrowd(), outlooks: newOutlooks(),
	}
	d.open, _ = lru.NewWithEvict(maxOpen, d.evicted) // fails only for a size below 1
	s.OnPanic(func(caught *panics.Error) { d.Alerts.reportPanic(Upkeep, WholeDesk, caught) })
	s.Listen(d.hear)
	return d, nil
}

// Close ends the streams, waits for the use cases under way, and closes the store.
func (d *Desk) Close() error {
	d.live.Close()
	d.outlooks.close()
	d.crowd.close()
	d.open.Purge()
	return d.Store.Close()
}
