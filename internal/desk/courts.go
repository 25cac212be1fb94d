package desk

import (
	"sync"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/rules/courts"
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
