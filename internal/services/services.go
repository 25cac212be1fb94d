// Package services opens a desk together with the use cases that stand beside it.
package services

import (
	"context"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/account"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/desk/scoring"
)

// A Set is the parts of one server, wired together. A door takes those that it needs.
type Set struct {
	*desk.Desk
	Accounts *account.Service
	Scoring  *scoring.Service
	Backups  *backup.Service
	Searcher *jobs.Searcher
}

// Open opens a data file or a database, as [desk.Open] does.
func Open(ctx context.Context, source string, now func() time.Time) (*Set, error) {
	d, err := desk.Open(ctx, source, now)
	if err != nil {
		return nil, err
	}
	accounts := account.New(d)
	return &Set{d, accounts, scoring.New(d), backup.New(d, accounts), jobs.NewSearcher(d)}, nil
}

// Close has a running search store what it has found, and closes the desk.
func (s *Set) Close() error {
	s.Searcher.Close()
	return s.Desk.Close()
}
