package store

import (
	"context"
	"database/sql"
	"slices"
	"time"
)

// A Tx is one transaction. It is valid until the function that received it
// returns.
type Tx struct {
	ctx context.Context
	tx  *sql.Tx

	announced []string
}

// Announce tells the listener that a topic has changed, if and when the
// transaction commits.
func (tx *Tx) Announce(topic string) {
	if !slices.Contains(tx.announced, topic) {
		tx.announced = append(tx.announced, topic)
	}
}

func (tx *Tx) exec(query string, args ...any) error {
	_, err := tx.tx.ExecContext(tx.ctx, query, args...)
	return err
}

// change is exec for a statement that must find its row.
func (tx *Tx) change(query string, args ...any) error {
	result, err := tx.tx.ExecContext(tx.ctx, query, args...)
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	if err == nil && changed == 0 {
		return ErrNotFound
	}
	return err
}

// all reads the rows of a query; fields gives a value's fields in the order of
// the columns.
func all[T any](tx *Tx, fields func(*T) []any, query string, args ...any) ([]T, error) {
	rows, err := tx.tx.QueryContext(tx.ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var values []T
	for rows.Next() {
		var value T
		if err := rows.Scan(fields(&value)...); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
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
