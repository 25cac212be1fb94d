package store

import (
	"cmp"
	"database/sql"
	"fmt"
	"strings"

	"github.com/jackc/pgx/v5"
)

// dataTables lists the tables of an SQLite file in the order in which they were
// made, so each comes after those that it refers to. One side of every copy is
// such a file, and so no table can be forgotten.
func (tx *Tx) dataTables() ([]string, error) {
	return all(tx, itself[string], `SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name <> 'drawhall' AND name NOT GLOB 'sqlite_*' ORDER BY rowid`)
}

// copyTo fills the empty tables of another database, and returns the manifest of
// what it has read.
func (tx *Tx) copyTo(to *Tx, tables []string) (manifest, error) {
	sum := manifest{}
	for _, table := range tables {
		b := batch{to: to, table: table}
		var refused error
		err := tx.scan(table, func(columns []*sql.ColumnType, row []any) error {
			sum.add(table, row)
			for _, column := range columns[len(b.columns):] {
				b.columns = append(b.columns, column.Name())
			}
			refused = b.add(row...)
			return refused
		})
		if err != nil && refused == nil {
			return sum, sourceError{err}
		}
		if err := cmp.Or(refused, b.flush()); err != nil {
			return sum, err
		}
	}
	return sum, nil
}

// A sourceError is one of the data that is copied, and not of the copy.
type sourceError struct{ error }

// scan shows each row of a table in turn, as values that are alike in both
// databases. The row is valid until visit returns. It takes as long as it needs.
func (tx *Tx) scan(table string, visit func(columns []*sql.ColumnType, row []any) error) error {
	var options []any
	if _, ok := tx.dialect.(*postgres); ok { // a statement that is kept would not survive a migration
		options = append(options, pgx.QueryExecModeDescribeExec)
	}
	rows, err := tx.tx.QueryContext(tx.ctx, `SELECT * FROM `+quoted(table), options...)
	if err != nil {
		return tx.dialect.explain(err)
	}
	defer rows.Close()
	columns, err := rows.ColumnTypes()
	if err != nil {
		return err
	}
	row, fields := make([]any, len(columns)), make([]any, len(columns))
	for i, column := range columns {
		fields[i] = &row[i]
		if column.DatabaseTypeName() == "BOOLEAN" {
			fields[i] = truth{&row[i]}
		}
	}
	for rows.Next() {
		if err := rows.Scan(fields...); err != nil {
			return fmt.Errorf("%s: %w", table, err)
		}
		if err := visit(columns, row); err != nil {
			return err
		}
	}
	if err := rows.Err(); err != nil {
		return tx.dialect.explain(err)
	}
	return nil
}

// truth reads a boolean, which SQLite keeps as a number.
type truth struct{ value *any }

func (t truth) Scan(src any) error {
	var b sql.NullBool
	err := b.Scan(src)
	*t.value, _ = b.Value()
	return err
}

func quoted(name string) string { return `"` + strings.ReplaceAll(name, `"`, `""`) + `"` }
