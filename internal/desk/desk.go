// Package desk holds the use cases behind the pages and the API. Each one
// authorises its actor, lets the rules decide, and commits before it returns.
package desk

import (
	"context"
	"sync/atomic"
	"time"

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
	store *store.Store
	now   func() time.Time
	open  *openTournaments
	live  *live.Hub
	gate  *lan.Gate // nil unless it is being served

	crowd    Crowd
	outlooks *outlooks
	sheets   *openSheets

	searches *searches

	hashing chan struct{} // held while a password is hashed
	guesses guesses

	backups  atomic.Pointer[Backups] // nil unless they are being kept
	troubles troubles
}

// Open opens a data file or a database, as [store.Open] does. The desk takes every
// time that it records from now.
func Open(ctx context.Context, source string, now func() time.Time) (*Desk, error) {
	s, err := store.Open(ctx, source)
	if err != nil {
		return nil, err
	}
	d := &Desk{
		store: s, now: now, live: live.NewHub(), searches: new(searches),
		crowd: newCrowd(), outlooks: newOutlooks(), sheets: newOpenSheets(), hashing: make(chan struct{}, 1),
	}
	d.open = newOpenTournaments(d.forgetSheets)
	s.OnPanic(func(caught *panics.Error) { d.reportPanic(Upkeep, WholeDesk, caught) })
	s.Listen(d.hear)
	return d, nil
}

// Ping reports whether the data can be read.
func (d *Desk) Ping(ctx context.Context) error { return d.store.Ping(ctx) }

// Commits is how many writes this server has committed.
func (d *Desk) Commits() uint64 { return d.store.Commits() }

// Close ends the streams, waits for the use cases under way, and closes the store.
func (d *Desk) Close() error {
	d.live.Close()
	d.outlooks.close()
	d.crowd.close()
	d.searches.close()
	d.open.Purge()
	return d.store.Close()
}
