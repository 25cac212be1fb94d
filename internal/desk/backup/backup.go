// Package backup copies, verifies and restores the whole of a desk's data, and moves
// one tournament between desks as an archive.
package backup

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/store"
)

// A Service backs up the data of an open desk. It is safe for concurrent use.
type Service struct {
	desk     *desk.Desk
	accounts *account.Service
	status   atomic.Pointer[Status] // nil unless automatic backups are on
}

// New returns the backups of a desk.
func New(d *desk.Desk, accounts *account.Service) *Service {
	return &Service{desk: d, accounts: accounts}
}

// Copy copies a data file or a database, which a server may be using, to a
// new data file. Like [Restore] it is for whoever holds the data, and has no actor.
func Copy(ctx context.Context, source, path string) error {
	return store.Examine(ctx, source, func(tx *store.Tx) error { return tx.Backup(path) })
}

// Restored says what a restore has done.
type Restored struct {
	Tournaments int
	Kept        bool // the target held something, which is now in the file to keep it in
}

// Restore verifies a backup and puts it in a target, as [store.Tx.RestoreTo] does.
func Restore(ctx context.Context, backup, target, keep string) (r Restored, _ error) {
	audits, err := verified(ctx, backup, func(tx *store.Tx) (err error) {
		r.Kept, err = tx.RestoreTo(target, keep)
		return err
	})
	r.Tournaments = len(audits)
	return r, err
}

// FileName names a backup by a word and a time. The names sort by time.
func FileName(word string, made time.Time) string {
	return word + "-" + made.UTC().Format(backupTime) + ".db"
}

const backupTime = "20060102T150405Z"
