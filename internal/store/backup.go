package store

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
)

// DraftMark stands in the name of a backup that is not yet whole.
const DraftMark = ".draft-"

// companions end the names of the files that SQLite keeps beside a data file.
var companions = []string{"-wal", "-shm", "-journal"}

// Backup writes all that tx sees to a new data file of the same version, for its
// owner alone. The file appears whole, checked and on disk, or not at all.
func (tx *Tx) Backup(path string) error {
	free := func() error { return checkFree(path) }
	if err := free(); err != nil {
		return placed(err, path)
	}
	err := tx.writeFile(path, free)
	if source, ok := errors.AsType[sourceError](err); ok {
		return source.error
	}
	return placed(err, path)
}

// checkFree refuses a name that is taken, or by which SQLite would mistake one
// file for a part of another.
func checkFree(path string) error {
	switch {
	case exists(path), hasCompanion(path):
		return fault.New("backup.exists")
	case isReserved(path):
		return errReserved
	}
	return nil
}

var errReserved = fault.New("backup.reserved_name")

// isReserved reports whether path is named like a companion or a lock.
func isReserved(path string) bool {
	return strings.HasSuffix(path, "-lock") || slices.ContainsFunc(companions, func(end string) bool { return strings.HasSuffix(path, end) })
}

func hasCompanion(path string) bool {
	return slices.ContainsFunc(companions, func(end string) bool { return exists(path + end) })
}

// writeFile makes a draft beside path and, once makeWay agrees, renames it.
func (tx *Tx) writeFile(path string, makeWay func() error) error {
	draft, err := filepath.Abs(path + DraftMark + newID())
	if err != nil {
		return err
	}
	if err := create(draft); err != nil {
		return err
	}
	defer os.Remove(draft)
	sum, err := tx.fillDraft(draft)
	if err != nil {
		return err
	}
	if err := tx.checkDraft(draft, sum); err != nil {
		return err
	}
	if err := makeWay(); err != nil {
		return err
	}
	if err := os.Rename(draft, path); err != nil {
		return err
	}
	if folder, err := os.Open(filepath.Dir(path)); err == nil {
		_, _ = folder.Sync(), folder.Close() // Windows and some mounts cannot sync a folder
	}
	return nil
}

func (tx *Tx) fillDraft(draft string) (sum manifest, _ error) {
	version, err := tx.version()
	if err != nil {
		return nil, err
	}
	// A draft that fails is thrown away, so it needs no journal. Its commit waits for the disk.
	err = tx.withFile(draft, "_journal_mode=OFF&_synchronous=FULL&_pragma=fullfsync(1)", func(to *Tx) error {
		if err := migrateTo(to, version); err != nil {
			return err
		}
		tables, err := to.dataTables()
		if err != nil {
			return err
		}
		if sum, err = tx.copyTo(to, tables); err != nil {
			return err
		}
		return to.writeManifest(tables, sum)
	})
	return sum, err
}

func (tx *Tx) checkDraft(draft string, want manifest) error {
	return tx.withFile(draft, "mode=ro", func(written *Tx) error {
		tables, err := written.dataTables()
		if err != nil {
			return err
		}
		if err := written.checkFile(); err != nil {
			return err
		}
		return written.holds(tables, want)
	})
}

// holds fails unless a copy reads back as it was sent.
func (tx *Tx) holds(tables []string, want manifest) error {
	got, err := tx.sumUp(tables)
	if err == nil && !maps.Equal(got, want) {
		return fault.New("backup.differs")
	}
	return err
}

// withFile runs do in a transaction on another SQLite file.
func (tx *Tx) withFile(path, options string, do func(*Tx) error) error {
	db, err := connect(path, options)
	if err != nil {
		return err
	}
	if err := transact(tx.ctx, otherFile{}, db, nil, do); err != nil {
		return errors.Join(err, db.Close())
	}
	return db.Close()
}

// otherFile is the dialect of a copy, whose troubles are no outage of the store.
type otherFile struct{ sqliteFile }

func (otherFile) explain(err error) error { return fault.New("backup.system", "cause", err.Error()) }
