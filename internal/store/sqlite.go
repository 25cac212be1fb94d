package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"github.com/drawhall/drawhall/internal/fault"
)

const (
	// Another process, such as a password reset, may hold the file for a moment.
	patience = "_busy_timeout=10000"
	// FULL makes a commit wait for the disk, and fullfsync makes macOS mean it.
	// secure_delete overwrites what is deleted.
	durable = "&_txlock=immediate&_journal_mode=WAL&_synchronous=FULL&_foreign_keys=1" +
		"&_pragma=fullfsync(1)&_pragma=secure_delete(1)"
	writing = patience + durable
	// SQLite itself soon asks only ten times a second, and a busy server frees the file
	// for microseconds. So a store's writes ask every millisecond, in [guardedFile.whenFree].
	writingInTurn = "_busy_timeout=1" + durable
	reading       = patience + "&_query_only=1"

	turnPatience = 10 * time.Second

	readers = 4

	// Up to this size, all the pages of a file are checked without anybody waiting long.
	quickSize = 16 << 20
)

// openSQLite opens the file at path, which it creates for its owner alone if
// need be, and migrates it. A file that is not Drawhall's, is from a newer
// version, is damaged or is read-only is refused with its bytes untouched.
func openSQLite(ctx context.Context, path string) (*Store, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if hasStrayLog(resolve(path)) {
		return nil, fault.Outage.New("store.stray_log", "log", resolve(path)+"-wal")
	}
	if err := create(path); errors.Is(err, fs.ErrExist) {
		if err := inspect(ctx, path); err != nil {
			return nil, err
		}
	} else if err != nil {
		return nil, err
	}
	if err := checkWritable(ctx, path); err != nil {
		return nil, err
	}
	g := &guardedFile{patience: turnPatience}
	if g.place, err = takePlace(path); err != nil {
		return nil, err
	}
	s := &Store{dialect: g}
	if s.writer, err = g.pool(writingInTurn, 1); err != nil {
		return nil, errors.Join(err, g.close())
	}
	if s.readers, err = g.pool(reading, readers); err != nil {
		return nil, errors.Join(err, s.writer.Close(), g.close())
	}
	if err := s.Write(ctx, migrateFile); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

// hasStrayLog reports whether there are commits whose file has been moved away or
// emptied. SQLite would delete them.
func hasStrayLog(path string) bool {
	file, err := os.Stat(path)
	gone := errors.Is(err, fs.ErrNotExist) || err == nil && file.Size() == 0
	log, err := os.Stat(path + "-wal")
	return gone && err == nil && log.Size() > 0
}

// create makes an empty file, whose permissions SQLite copies to its log.
func create(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

// inspect checks a file through a connection that cannot write.
func inspect(ctx context.Context, path string) error { return examine(ctx, path, quickSize) }

// examine checks a file's version and, unless it is larger than limit, its pages.
func examine(ctx context.Context, path string, limit int64) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return fault.Outage.New("store.folder")
	case info.Size() == 1: // which SQLite takes for an empty database
		return fault.Outage.New("store.foreign")
	}
	// Even a read-only connection makes a write-ahead log where there is none.
	// Where there is one, it holds the latest commits and must be read.
	mode := "mode=ro&immutable=1"
	if _, err := os.Stat(resolve(path) + "-wal"); err == nil {
		mode = "mode=ro&" + patience
	}
	db, err := connect(path, mode)
	if err != nil {
		return err
	}
	defer db.Close()
	return transact(ctx, sqliteFile{}, db, nil, func(tx *Tx) error {
		if _, err := tx.version(); err != nil || info.Size() > limit {
			return err
		}
		verdict, err := one(tx, itself[string], `PRAGMA quick_check(1)`)
		if err == nil && verdict != "ok" {
			return fault.Outage.New("store.damaged")
		}
		return err
	})
}

// checkWritable asks before anything is read. A log made beside a read-only file
// would be read-only too, and stay so when the file is mended.
func checkWritable(ctx context.Context, path string) error {
	connector, err := connectorTo(path, "mode=rw")
	if err != nil {
		return err
	}
	conn, err := connector.Connect(ctx)
	if err != nil {
		return err
	}
	defer conn.Close()
	readOnly, err := conn.(interface{ IsReadOnly(string) (bool, error) }).IsReadOnly("main")
	if readOnly {
		return fault.Outage.New("store.read_only")
	}
	return err
}

// connect gives a pool of one connection.
func connect(path, options string) (*sql.DB, error) {
	connector, err := connectorTo(path, options)
	if err != nil {
		return nil, err
	}
	return sized(sql.OpenDB(connector), 1), nil
}

func connectorTo(path, options string) (driver.Connector, error) {
	// On Windows an absolute path starts with its drive, and a URI's with a slash.
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return sqlite.NewConnector((&url.URL{Scheme: "file", Path: path, RawQuery: options}).String())
}

// sqliteFile is the dialect of SQLite.
type sqliteFile struct{}

func (sqliteFile) tables(tx *Tx) ([]string, error) {
	return all(tx, itself[string], `SELECT name FROM sqlite_schema WHERE type = 'table'`)
}

func (sqliteFile) migration(script string) string { return script }
func (sqliteFile) enter(*Tx, bool) error          { return nil }
func (sqliteFile) leave(*Tx) error                { return nil }
func (sqliteFile) close() error                   { return nil }

func (sqliteFile) guard(_ context.Context, _ bool, run func() error) error { return run() }

func (sqliteFile) explain(err error) error {
	e, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	switch e.Code() & 0xff { // the rest is detail
	case sqlite3.SQLITE_FULL:
		return fault.Outage.New("store.full")
	case sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN: // a quota too: only ENOSPC counts as full
		return fault.Outage.New("store.disk", "cause", e.Error())
	case sqlite3.SQLITE_READONLY, sqlite3.SQLITE_PERM:
		return fault.Outage.New("store.read_only")
	case sqlite3.SQLITE_CORRUPT:
		return fault.Outage.New("store.damaged")
	case sqlite3.SQLITE_NOTADB:
		return fault.Outage.New("store.foreign")
	case sqlite3.SQLITE_BUSY, sqlite3.SQLITE_PROTOCOL:
		return fault.Outage.New("store.busy")
	}
	return err
}
