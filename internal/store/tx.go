package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"slices"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
)

// stepPatience is how long the database may take over one step of a transaction,
// the wait for its turn included. A connection may be dead without knowing it.
const stepPatience = 30 * time.Second

// A Tx is one transaction. It is valid until the function that received it
// returns.
type Tx struct {
	ctx      context.Context
	tx       *sql.Tx
	dialect  dialect
	watchdog *time.Timer // ends ctx, and runs only during a step

	failed    error
	era       string
	announced []string
}

func transact(ctx context.Context, d dialect, db *sql.DB, options *sql.TxOptions, do func(*Tx) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	tx := &Tx{ctx: ctx, dialect: d, watchdog: time.AfterFunc(stepPatience, func() { cancel(errSilent) })}
	err := tx.step(func() (err error) {
		for range postgresReaders + 1 { // at worst, every connection of a pool and then a new one
			tx.tx, err = db.BeginTx(ctx, options)
			if err == nil || ctx.Err() != nil || !diedInThePool(d, err) {
				break
			}
		}
		return err
	})
	if err != nil {
		return err
	}
	defer tx.timed(tx.tx.Rollback) //nolint:errcheck // if it fails, the transaction has ended anyway
	if err := do(tx); err != nil {
		return err
	}
	return tx.step(tx.tx.Commit)
}

var errSilent = fault.Outage.New("store.silent", "seconds", int(stepPatience.Seconds()))

// step is the way of every call to the driver. None follows a failure: SQLite
// rolls back by itself on a full disk, and would commit the next statement alone.
func (tx *Tx) step(call func() error) error {
	if tx.failed == nil {
		tx.failed = tx.timed(call)
	}
	return tx.failed
}

func (tx *Tx) timed(call func() error) error {
	tx.watchdog.Reset(stepPatience)
	err := call()
	tx.watchdog.Stop()
	switch {
	case err == nil:
		return nil
	case tx.ctx.Err() != nil:
		return context.Cause(tx.ctx)
	}
	return tx.dialect.explain(err)
}

// Era names a span of time in which the data has only moved forward. What was
// read in another era, before a restore or a failover, may never have happened.
func (tx *Tx) Era() string { return tx.era }

// Announce tells the listeners that a topic has changed, if and when the
// transaction commits. A topic is short, and has no white space.
func (tx *Tx) Announce(topic string) {
	if !slices.Contains(tx.announced, topic) {
		tx.announced = append(tx.announced, topic)
	}
}

func (tx *Tx) exec(query string, args ...any) error {
	return tx.step(func() error {
		_, err := tx.tx.ExecContext(tx.ctx, query, storable(args)...)
		return err
	})
}

// change is exec for a statement that must find its row.
func (tx *Tx) change(query string, args ...any) error {
	var changed int64
	err := tx.step(func() error {
		result, err := tx.tx.ExecContext(tx.ctx, query, storable(args)...)
		if err == nil {
			changed, err = result.RowsAffected()
		}
		return err
	})
	if err == nil && changed == 0 {
		return ErrNotFound
	}
	return err
}

// all reads the rows of a query; fields gives a value's fields in the order of
// the columns.
func all[T any](tx *Tx, fields func(*T) []any, query string, args ...any) (values []T, err error) {
	err = tx.step(func() error {
		rows, err := tx.tx.QueryContext(tx.ctx, query, storable(args)...)
		if err != nil {
			return err
		}
		defer rows.Close()
		for rows.Next() {
			var value T
			if err := rows.Scan(fields(&value)...); err != nil {
				return err
			}
			values = append(values, value)
		}
		return rows.Err()
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}

// storable turns what PostgreSQL refuses as text, NUL and broken UTF-8, into
// U+FFFD. So an id that holds such bytes is simply not found, in any database.
func storable(args []any) []any {
	plain := make([]any, len(args))
	for i, arg := range args {
		var err error
		if plain[i], err = driver.DefaultParameterConverter.ConvertValue(arg); err != nil {
			plain[i] = arg // for the driver to judge
		} else if text, ok := plain[i].(string); ok {
			plain[i] = strings.ToValidUTF8(strings.ReplaceAll(text, "\x00", "\uFFFD"), "\uFFFD")
		}
	}
	return plain
}

// one is like all for a query that finds one row, or else ErrNotFound.
func one[T any](tx *Tx, fields func(*T) []any, query string, args ...any) (value T, err error) {
	values, err := all(tx, fields, query, args...)
	if err != nil {
		return value, err
	}
	if len(values) == 0 {
		return value, ErrNotFound
	}
	return values[0], nil
}

// itself is the fields of a row with one column.
func itself[T any](value *T) []any { return []any{value} }

// nullable stores the empty string as NULL, for a reference to nothing.
func nullable[S ~string](s S) sql.NullString {
	return sql.NullString{String: string(s), Valid: s != ""}
}

// millis stores a time, and the zero time as NULL.
func millis(t time.Time) sql.NullInt64 {
	return sql.NullInt64{Int64: t.UnixMilli(), Valid: !t.IsZero()}
}

// instant reads back what millis stored.
type instant struct{ *time.Time }

func (i instant) Scan(src any) error {
	var ms sql.NullInt64
	err := ms.Scan(src)
	if ms.Valid {
		*i.Time = time.UnixMilli(ms.Int64).UTC()
	}
	return err
}
