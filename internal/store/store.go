// Package store keeps a desk's data: each tournament's journal, and beside it
// what must be erasable. It holds no rules, and only sqlite.go speaks a
// dialect of SQL.
package store

import (
	"context"
	"database/sql"
	"errors"
)

// ErrNotFound is returned when the one row that was asked for does not exist.
var ErrNotFound = errors.New("store: not found")

// A Store is safe for concurrent use.
type Store struct {
	writer  *sql.DB // one connection, so writes queue here and not in the database
	readers *sql.DB
	hear    func(topic string)
}

// Listen has hear called after each commit, with every topic that it
// announced. It must be called before the first write, and hear must not wait.
func (s *Store) Listen(hear func(topic string)) { s.hear = hear }

// Close waits for the transactions under way.
func (s *Store) Close() error {
	return errors.Join(s.readers.Close(), s.writer.Close())
}

// Write runs do in a transaction, after every earlier write. If it returns
// nil, all that do wrote is durable; otherwise none of it happened.
func (s *Store) Write(ctx context.Context, do func(*Tx) error) error {
	var announced []string
	err := transact(ctx, s.writer, nil, func(tx *Tx) error {
		defer func() { announced = tx.announced }()
		return do(tx)
	})
	if err == nil && s.hear != nil {
		for _, topic := range announced {
			s.hear(topic)
		}
	}
	return err
}

// Read runs do on one snapshot of the data. It neither waits for a write nor
// delays one.
func (s *Store) Read(ctx context.Context, do func(*Tx) error) error {
	return transact(ctx, s.readers, &sql.TxOptions{ReadOnly: true}, do)
}

func transact(ctx context.Context, db *sql.DB, options *sql.TxOptions, do func(*Tx) error) error {
	tx, err := db.BeginTx(ctx, options)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only once the transaction has ended
	if err := do(&Tx{ctx: ctx, tx: tx}); err != nil {
		return err
	}
	return tx.Commit()
}
