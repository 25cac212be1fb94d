package store

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/drawhall/drawhall/internal/fault"
)

// The version of a database is the number of migrations that it has had. A
// migration that has been released is never edited.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

var migrations = sync.OnceValue(func() (scripts []string) {
	names, _ := fs.Glob(migrationFiles, "migrations/*.sql")
	for _, name := range names {
		script, _ := migrationFiles.ReadFile(name)
		scripts = append(scripts, string(script))
	}
	return scripts
})

// version is 0 for an empty database, and a fault for one that this program
// must leave alone.
func (tx *Tx) version() (int, error) {
	tables, err := tx.dialect.tables(tx)
	if err != nil || len(tables) == 0 {
		return 0, err
	}
	if !slices.Contains(tables, "drawhall") {
		return 0, fault.Outage.New("store.foreign")
	}
	version, err := one(tx, itself[int], `SELECT version FROM drawhall`)
	if err != nil {
		return 0, err
	}
	return max(version, 0), checkVersion(version)
}

func checkVersion(version int) error {
	if known := len(migrations()); version > known {
		return fault.Outage.New("store.newer", "version", version, "known", known)
	}
	return nil
}

func migrate(tx *Tx) error { return migrateTo(tx, len(migrations())) }

func migrateTo(tx *Tx, target int) error {
	version, err := tx.version()
	if err != nil {
		return err
	}
	if version == 0 {
		if err := tx.exec(`CREATE TABLE drawhall (version BIGINT NOT NULL); INSERT INTO drawhall VALUES (0)`); err != nil {
			return err
		}
	}
	for ; version < target; version++ {
		if err := tx.exec(tx.dialect.migration(migrations()[version]) + `; UPDATE drawhall SET version = version + 1`); err != nil {
			return fmt.Errorf("migration %d: %w", version+1, err)
		}
	}
	return nil
}
