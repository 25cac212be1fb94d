package desk

import (
	"cmp"
	"context"
	"time"

	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A Change is one command in a tournament's history.
type Change struct {
	Version int
	Time    time.Time
	Author  string
	Court   string          // whose pad made the change, in place of an author
	What    []phrase.Phrase // empty if its event has since been removed
}

// History returns who did what and when, the newest first: the changes before a
// version, or with 0 the latest. The last one's version asks for the next page.
func (d *Desk) History(ctx context.Context, actor Actor, id TournamentID, before, size int) ([]Change, error) {
	return ReadAs(ctx, d, actor, id, Helper, func(tx *store.Tx, v *View) ([]Change, error) {
		records, err := tx.RecordsBefore(id, cmp.Or(before, store.Unlimited), pageSize(size))
		if err != nil {
			return nil, err
		}
		changes := make([]Change, len(records))
		for i, record := range records {
			facts, err := tournament.Decode(record.Facts)
			if err != nil {
				return nil, err
			}
			changes[i] = Change{Version: record.Seq, Time: record.Time, Author: record.Author, Court: record.Court}
			for _, fact := range facts {
				if what := v.Describe(fact); !what.IsZero() {
					changes[i].What = append(changes[i].What, what)
				}
			}
		}
		return changes, nil
	})
}
