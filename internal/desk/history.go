package desk

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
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

// Undo takes back the change that led to a version, as [tournament.Undo] does.
func (d *Desk) Undo(ctx context.Context, actor Actor, id TournamentID, version int) (Done, error) {
	// The past cannot change, so it is folded without holding up any write.
	undo, err := ReadAs(ctx, d, actor, id, Owner, func(tx *store.Tx, v *View) (tournament.Undo, error) {
		if version < 1 || version > v.Version {
			return tournament.Undo{}, fault.NotFound.New("desk.not_found")
		}
		return changeAt(tx, id, version)
	})
	if err != nil {
		return Done{}, err
	}
	return d.Do(ctx, actor, id, undo)
}

func changeAt(tx *store.Tx, id TournamentID, version int) (tournament.Undo, error) {
	undo := tournament.Undo{Before: new(tournament.Tournament)}
	for undo.Before.Version < version-1 {
		records, err := tx.RecordsAfter(id, undo.Before.Version, min(foldedAtOnce, version-1-undo.Before.Version))
		if err != nil || len(records) == 0 {
			return undo, cmp.Or(err, errGap)
		}
		undo.Before, err = Replay(undo.Before, records)
		if err != nil {
			return undo, err
		}
	}
	records, err := tx.RecordsAfter(id, version-1, 1)
	if err != nil || len(records) == 0 {
		return undo, cmp.Or(err, errGap)
	}
	undo.Facts, err = tournament.Decode(records[0].Facts)
	return undo, err
}

var errGap = errors.New("the journal ends before its version")
