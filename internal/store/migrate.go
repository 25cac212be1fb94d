package store

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"

	"github.com/drawhall/drawhall/internal/fault"
)

// The version of a database is the number of migrations that it has had. A
// migration that has been released is never edited.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

func migrations() []string {
	names, _ := fs.Glob(migrationFiles, "migrations/*.sql")
	return names
}

// version is 0 for an empty database, and a fault for one that this program
// must leave alone.
func (tx *Tx) version() (int, error) {
	tables, err := tx.tables()
	if err != nil || len(tables) == 0 {
		return 0, err
	}
	if !slices.Contains(tables, "drawhall") {
		return 0, fault.New("store.foreign")
	}
	version, err := one(tx, itself[int], `SELECT version FROM drawhall`)
	if known := len(migrations()); version > known {
		return 0, fault.New("store.newer", "version", version, "known", known)
	}
	return max(version, 0), err
}

func migrate(tx *Tx) error {
	version, err := tx.version()
	if err != nil {
		return err
	}
	if version == 0 {
		if err := tx.exec(`CREATE TABLE drawhall (version BIGINT NOT NULL); INSERT INTO drawhall VALUES (0)`); err != nil {
			return err
		}
	}
	for _, name := range migrations()[version:] {
		script, _ := migrationFiles.ReadFile(name)
		if err := tx.exec(string(script) + `; UPDATE drawhall SET version = version + 1`); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
