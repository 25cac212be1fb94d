package store

import (
	"crypto/sha256"
	"database/sql"
	"encoding/binary"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
)

// A manifest sums up each table that has rows. It is the same for the same rows,
// in any order and either database. It notices accidents, not forgeries.
type manifest map[string]tableSum

type tableSum struct{ rows, checksum int64 }

// add must never change its sums, since backups keep them.
func (m manifest) add(table string, row []any) {
	var encoded []byte
	for _, value := range row {
		if value == nil {
			encoded = append(encoded, '-')
			continue
		}
		text := fmt.Sprint(value)
		encoded = fmt.Appendf(encoded, "%d:%s", len(text), text)
	}
	hash := sha256.Sum256(encoded)
	sum := m[table]
	m[table] = tableSum{sum.rows + 1, sum.checksum + int64(binary.BigEndian.Uint64(hash[:]))}
}

// sumUp reads every row of some tables, but for the ignored columns.
func (tx *Tx) sumUp(tables []string, ignored ...string) (manifest, error) {
	m := manifest{}
	for _, table := range tables {
		err := tx.scan(table, func(columns []*sql.ColumnType, row []any) error {
			for i, column := range columns {
				if slices.Contains(ignored, column.Name()) {
					row[i] = nil
				}
			}
			m.add(table, row)
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	return m, nil
}

// IsBackedUpIn reports whether the file at path can be read and holds what tx
// sees, but for when pads were last seen: that changes all night if one is left on.
func (tx *Tx) IsBackedUpIn(path string) (bool, error) {
	version, err := tx.version()
	if err != nil {
		return false, err
	}
	var tables []string
	var kept manifest
	_ = Examine(tx.ctx, path, func(backup *Tx) error { // which leaves kept nil if it fails
		if its, err := backup.version(); err != nil || its != version {
			return err
		}
		var err error
		tables, err = backup.dataTables()
		if err == nil {
			kept, err = backup.sumUp(tables, "seen")
		}
		return err
	})
	if kept == nil {
		return false, nil
	}
	present, err := tx.sumUp(tables, "seen")
	return err == nil && maps.Equal(present, kept), err
}

// writeManifest stores it as a view, so that a backup has the tables of any data file.
func (tx *Tx) writeManifest(tables []string, m manifest) error {
	var rows []string
	for _, table := range tables {
		rows = append(rows, fmt.Sprintf("('%s', %d, %d)", table, m[table].rows, m[table].checksum))
	}
	return tx.exec(`CREATE VIEW manifest (name, row_count, checksum) AS VALUES ` + strings.Join(rows, ", "))
}

// migrateFile makes a file fit to be written to. If it was a backup, it no longer is.
func migrateFile(tx *Tx) error {
	if err := migrate(tx); err != nil {
		return err
	}
	return tx.exec(`DROP VIEW IF EXISTS manifest`)
}

// CheckUnchanged fails for a backup that no longer holds what was written to it.
// Data that is in use has nothing to be compared with, and passes.
func (tx *Tx) CheckUnchanged() error {
	if _, ok := tx.dialect.(*postgres); ok {
		return nil
	}
	hasManifest, err := one(tx, itself[bool], `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE type = 'view' AND name = 'manifest')`)
	if err != nil {
		return err
	}
	if !hasManifest {
		return tx.checkWrittenOnce()
	}
	type line struct {
		table string
		tableSum
	}
	lines, err := all(tx, func(l *line) []any { return []any{&l.table, &l.rows, &l.checksum} }, `SELECT name, row_count, checksum FROM manifest`)
	if err != nil {
		return err
	}
	var faults fault.List
	for _, written := range lines {
		found, err := tx.sumUp([]string{written.table})
		if err != nil {
			return err
		}
		if sum := found[written.table]; sum.rows != written.rows {
			faults.Add(fault.Place{}, "verify.rows", "table", written.table, "found", sum.rows, "written", written.rows)
		} else if sum != written.tableSum {
			faults.Add(fault.Place{}, "verify.checksum", "table", written.table)
		}
	}
	return faults.Err()
}

// checkWrittenOnce is for the backups of the first release, which have no manifest.
// It wrote each in one transaction, and SQLite counts those in the file's header,
// except in a file that a desk has used. See https://sqlite.org/fileformat.html.
func (tx *Tx) checkWrittenOnce() error {
	header, err := one(tx, itself[[]byte], `SELECT data FROM sqlite_dbpage WHERE pgno = 1`)
	if err != nil {
		return err
	}
	const firstSchema = 19 // changes to the schema; a copy by SQLite's own tools counts others
	usedByADesk := header[18] == 2
	commits, schemaChanges := binary.BigEndian.Uint32(header[24:]), binary.BigEndian.Uint32(header[40:])
	if !usedByADesk && schemaChanges == firstSchema && commits > 1 {
		return fault.New("verify.edited")
	}
	return nil
}
