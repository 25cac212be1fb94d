package store

import (
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/fault"
)

// suffixes name a data file, its write-ahead log, and the log's index.
var suffixes = [...]string{"", "-wal", "-shm"}

// A place knows whether the files that SQLite has open still bear their names.
// If not, the open handles may be all that is left of the data, so it makes a copy.
type place struct {
	path string // with its links resolved

	// The keeper's one connection never closes. So the log stays the same file, and
	// there is always a handle to rescue the data by.
	keeper *sql.DB

	mu     sync.Mutex
	held   [len(suffixes)]fs.FileInfo // the first is nil once it is closed
	rescue string                     // the copy's path, if there is one
	copied fs.FileInfo
}

func takePlace(path string) (p *place, err error) {
	p = &place{path: resolve(path)}
	if p.keeper, err = connect(p.path, "mode=rw&"+writing); err != nil {
		return nil, err
	}
	if err := p.hold(); err != nil {
		return nil, errors.Join(err, p.keeper.Close())
	}
	return p, nil
}

func (p *place) hold() (err error) {
	if _, err := p.keeper.Exec(`SELECT 1 FROM sqlite_schema`); err != nil { // which opens the log
		return sqliteFile{}.explain(err)
	}
	held := p.held
	for i, suffix := range suffixes {
		if held[i], err = os.Stat(p.path + suffix); err != nil {
			return err
		}
	}
	p.held = held
	return nil
}

// check describes the data file, if all is in place.
func (p *place) check() (fs.FileInfo, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.held[0] == nil {
		return nil, fs.ErrClosed
	}
	var found [len(suffixes)]fs.FileInfo
	for i, suffix := range suffixes {
		found[i], _ = os.Stat(p.path + suffix)
		if !os.SameFile(found[i], p.held[i]) {
			p.save()
			return nil, fault.Outage.New("store.lost", "rescue", p.rescue)
		}
	}
	if found[0].Size() == 0 { // which a new connection would take for a new file, and delete the log
		return nil, fault.Outage.New("store.damaged")
	}
	if p.rescue != "" {
		_ = os.Remove(p.rescue) // it is about to be out of date, and holds private details
		p.rescue, p.copied = "", nil
	}
	return found[0], nil
}

// save does what it can for a file that has gone, and is called until it is back.
func (p *place) save() {
	p.emptyLog()
	if _, err := os.Stat(p.rescue); err == nil || p.isAtPath(p.copied) {
		return
	}
	p.rescue, p.copied = "", nil
	dir := filepath.Dir(p.path)
	for _, err := os.Stat(dir); err != nil && dir != filepath.Dir(dir); _, err = os.Stat(dir) {
		dir = filepath.Dir(dir)
	}
	ext := filepath.Ext(p.path)
	file, err := os.CreateTemp(dir, strings.TrimSuffix(filepath.Base(p.path), ext)+"-rescued-*"+ext)
	if err != nil {
		return
	}
	copied, _ := file.Stat()
	_ = file.Close() // nothing was written
	if _, err := p.keeper.Exec(`VACUUM INTO $1`, file.Name()); err != nil {
		_ = os.Remove(file.Name())
		return
	}
	p.rescue, p.copied = file.Name(), copied
}

// emptyLog makes the data file whole by itself, wherever it is now. And a log
// that was left with pages would spoil any other file that took the name.
func (p *place) emptyLog() bool {
	var busy, pages, moved int
	err := p.keeper.QueryRow(`PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&busy, &pages, &moved)
	return err == nil && busy == 0
}

func (p *place) isAtPath(file fs.FileInfo) bool {
	found, _ := os.Stat(p.path)
	return os.SameFile(found, file)
}

// isWhole reports whether the file at the path is known to hold every commit: it
// is the copy, or else the data file itself, which has lost only its log.
func (p *place) isWhole() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.rescue != "" && (p.isAtPath(p.copied) || p.isAtPath(p.held[0]) && p.emptyLog())
}

// retake opens the file afresh. It must be whole, and have no other connections.
func (p *place) retake() error {
	p.mu.Lock()
	defer p.mu.Unlock()
	dropIdle(p.keeper)
	for _, suffix := range suffixes[1:] {
		if err := os.Remove(p.path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return p.hold()
}

// close fails if the file is not in place, with the last word on where the data is.
func (p *place) close() error {
	_, lost := p.check()
	if codeOf(lost) != "store.lost" {
		lost = nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.held[0] = nil
	return errors.Join(lost, p.keeper.Close())
}
