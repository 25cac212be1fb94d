package store

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/drawhall/drawhall/internal/fault"
)

// Examine runs do on one snapshot of a file or a database, which a server may be
// using. Unlike [Open] it neither makes nor migrates it, so the data may be of
// an earlier version.
func Examine(ctx context.Context, source string, do func(*Tx) error) error {
	err := snapshot(ctx, source, do)
	if f, ok := errors.AsType[fault.Fault](err); ok && f.Place.File == "" { // whose advice is for a server's own file
		switch f.Phrase.Code {
		case "store.damaged":
			err = fault.New("verify.unreadable")
		case "store.foreign":
			err = fault.New("verify.foreign")
		}
	}
	return placed(err, source)
}

func snapshot(ctx context.Context, source string, do func(*Tx) error) error {
	d, db, err := connectToRead(ctx, source)
	if err != nil {
		return err
	}
	defer db.Close()
	return transact(ctx, d, db, &sql.TxOptions{ReadOnly: true}, func(tx *Tx) error {
		switch version, err := tx.version(); {
		case err != nil:
			return err
		case version == 0:
			return fault.New("backup.no_data")
		}
		return do(tx)
	})
}

func connectToRead(ctx context.Context, source string) (dialect, *sql.DB, error) {
	if IsURL(source) {
		p, err := newPostgres(source)
		if err != nil {
			return nil, nil, err
		}
		return p, p.pool(readerSession, 1), nil
	}
	path, err := filepath.Abs(source)
	if err != nil {
		return nil, nil, err
	}
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, fault.New("cli.no_such_file")
	} else if err := errors.Join(err, inspect(ctx, path)); err != nil {
		return nil, nil, err
	}
	// A server may start at any moment, so we take SQLite's locks. That makes a
	// log, and only a connection that could write takes it away again.
	mode := "mode=rw&" + reading
	if exists(resolve(path) + "-wal") {
		mode = "mode=ro&" + reading
	} else if info.Mode().Perm()&0o200 == 0 {
		mode = "mode=ro&immutable=1"
	}
	db, err := connect(path, mode)
	return sqliteFile{}, db, err
}

// InPresentFormat runs do on tx or, if its data is of an earlier version, on a
// migrated copy.
func (tx *Tx) InPresentFormat(do func(*Tx) error) error {
	switch version, err := tx.version(); {
	case err != nil:
		return err
	case version == len(migrations()):
		return do(tx)
	}
	folder, err := os.MkdirTemp("", "drawhall-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "desk.db")
	if err := tx.Backup(path); err != nil {
		return err
	}
	s, err := Open(tx.ctx, path)
	if err != nil {
		return err
	}
	defer s.Close()
	return s.Read(tx.ctx, do)
}

// placed gives a source's name to the faults of err that have no place.
func placed(err error, source string) error {
	var faults fault.List
	if errors.Is(err, context.Canceled) {
		err = fault.New("backup.interrupted")
	} else if fault.KindOf(err) == fault.Internal {
		err = fault.New("backup.system", "cause", err.Error())
	}
	faults.Take(fault.Place{File: Name(source)}, err)
	return faults.Err()
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}
