// Package store keeps a desk's data, in an SQLite file or in PostgreSQL: each
// tournament's journal, and beside it what must be erasable. It holds no rules,
// and the two databases differ only in their [dialect].
package store

import (
	"context"
	"database/sql"
	"errors"
	"sync/atomic"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/panics"
)

// ErrNotFound is returned when the one row that was asked for does not exist.
var ErrNotFound = errors.New("store: not found")

// A Store is safe for concurrent use.
type Store struct {
	writer   *sql.DB // one connection, so writes queue here and not in the database
	readers  *sql.DB
	dialect  dialect
	listener atomic.Pointer[func(topic string)]
	panicked atomic.Pointer[func(*panics.Error)]
	commits  atomic.Uint64
	outage   outage
}

// A dialect is what one kind of database does in its own way.
type dialect interface {
	tables(*Tx) ([]string, error)
	// migration adapts a migration's script.
	migration(script string) string
	// guard runs a whole transaction, and may refuse it or disown its commit.
	guard(ctx context.Context, writing bool, run func() error) error
	// enter comes first in every transaction, and leave last in one that writes.
	enter(tx *Tx, writing bool) error
	leave(*Tx) error
	// explain makes a fault of a driver's error, if the user can do something about it.
	explain(error) error
	// close comes after the connections are closed.
	close() error
}

// Open opens and migrates the SQLite file at a path, or the PostgreSQL database
// at a URL. Data of another program or of a newer version is refused untouched.
func Open(ctx context.Context, source string) (*Store, error) {
	open := openSQLite
	if IsURL(source) {
		open = openPostgres
	}
	s, err := open(ctx, source)
	if err == nil {
		return s, nil
	}
	f, ok := errors.AsType[fault.Fault](err)
	if !ok {
		f = fault.Outage.New("store.cannot_open", "cause", err.Error())
	}
	return nil, f.At(fault.Place{File: Name(source)})
}

// Everything is the topic that is heard when any may have been missed.
const Everything = "*"

// Listen has hear called after each commit, of any server that shares the data,
// with every topic that it announced. It must not wait.
func (s *Store) Listen(hear func(topic string)) { s.listener.Store(&hear) }

func (s *Store) notify(topics ...string) {
	if hear := s.listener.Load(); hear != nil {
		for _, topic := range topics {
			(*hear)(topic)
		}
	}
}

// OnPanic has report called with each panic in the store's background work.
func (s *Store) OnPanic(report func(*panics.Error)) { s.panicked.Store(&report) }

// guard runs background work.
func (s *Store) guard(work func()) {
	caught := panics.Catch(work)
	if report := s.panicked.Load(); caught != nil && report != nil {
		(*report)(caught)
	}
}

// Ping reports whether the data can be read.
func (s *Store) Ping(ctx context.Context) error {
	return s.Read(ctx, func(tx *Tx) error {
		_, err := one(tx, itself[int], `SELECT version FROM drawhall`)
		return err
	})
}

// Commits is how many writes it has committed.
func (s *Store) Commits() uint64 { return s.commits.Load() }

// Close waits for the transactions under way.
func (s *Store) Close() error {
	return errors.Join(s.readers.Close(), s.writer.Close(), s.dialect.close())
}

// Write runs do in a transaction, after every earlier write of any server. If it
// returns nil, all that do wrote is durable. Otherwise none of it happened or,
// if the database was lost during the commit, perhaps all of it.
func (s *Store) Write(ctx context.Context, do func(*Tx) error) error {
	var announced []string
	err := s.dialect.guard(ctx, true, func() error {
		return transact(ctx, s.dialect, s.writer, nil, func(tx *Tx) error {
			if err := s.dialect.enter(tx, true); err != nil {
				return err
			}
			if err := do(tx); err != nil {
				return err
			}
			announced = tx.announced
			return s.dialect.leave(tx)
		})
	})
	s.outage.note(err, func(string) bool { return len(announced) > 0 }) // else it may have written nothing
	if err == nil {
		s.commits.Add(1)
	}
	s.notify(announced...) // even if the commit failed, since only its answer may have
	return err
}

// Read runs do on one snapshot of the data. It neither waits for a write nor
// delays one.
func (s *Store) Read(ctx context.Context, do func(*Tx) error) error {
	err := s.dialect.guard(ctx, false, func() error {
		return transact(ctx, s.dialect, s.readers, &sql.TxOptions{ReadOnly: true}, func(tx *Tx) error {
			if err := s.dialect.enter(tx, false); err != nil {
				return err
			}
			return do(tx)
		})
	})
	if err != nil {
		s.outage.note(err, nil)
	}
	return err
}
