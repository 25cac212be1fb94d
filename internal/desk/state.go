package desk

import (
	"fmt"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// mostOpen is how many tournaments stay folded in memory.
const mostOpen = 64

// openTournaments remembers the states of the tournaments in use. It holds only
// what is committed, and may lag: the journal is the truth.
type openTournaments = lru.Cache[TournamentID, *tournament.Tournament]

func newOpenTournaments() *openTournaments {
	open, _ := lru.New[TournamentID, *tournament.Tournament](mostOpen) // fails only for a size below 1
	return open
}

// state returns a tournament with every record that tx can see.
func (d *Desk) state(tx *store.Tx, id TournamentID) (*tournament.Tournament, error) {
	t, ok := d.open.Get(id)
	if !ok {
		t = new(tournament.Tournament)
	}
	records, err := tx.RecordsAfter(id, t.Version, store.Unlimited)
	if err != nil || len(records) == 0 {
		return t, err
	}
	if t, err = replay(t, records); err != nil {
		return nil, fmt.Errorf("the journal of tournament %s: %w", id, err)
	}
	d.open.Add(id, t)
	return t, nil
}

func replay(t *tournament.Tournament, records []store.Record) (*tournament.Tournament, error) {
	all := make([][]tournament.Fact, len(records))
	for i, record := range records {
		var err error
		if all[i], err = tournament.Decode(record.Facts); err != nil {
			return nil, fmt.Errorf("record %d: %w", t.Version+i+1, err)
		}
	}
	return t.Replay(all...)
}
