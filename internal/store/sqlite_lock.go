package store

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/drawhall/drawhall/internal/fault"
)

// Lock reserves the data file at path for one server or one restore, by
// whatever links it is named, and even if it is missing or damaged. [Open] does
// not ask for the lock, so other commands work beside a server. The system lets
// go when the process dies. A database's URL needs no lock.
func Lock(path string) (unlock func(), _ error) {
	if strings.Contains(path, "://") {
		return func() {}, nil
	}
	// SQLite's own locks are on the data file, and closing any other handle of
	// it would drop them. The lock's file stays: removing it would be a race.
	lock := flock.New(resolve(path) + "-lock")
	locked, err := false, os.MkdirAll(filepath.Dir(lock.Path()), 0o700)
	if err == nil {
		locked, err = lock.TryLock()
	}
	switch place := (fault.Place{File: path}); {
	case err != nil:
		return nil, fault.Outage.New("store.cannot_open", "cause", err.Error()).At(place)
	case !locked:
		return nil, fault.Outage.New("store.in_use").At(place)
	}
	return func() { _ = lock.Unlock() }, nil // it ends with the process anyway
}

// resolve follows symbolic links, as SQLite does, also to a file that is missing.
func resolve(path string) string {
	const maxLinks = 40
	for range maxLinks {
		if dir, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
			path = filepath.Join(dir, filepath.Base(path))
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Join(filepath.Dir(path), target)
		}
		path = target
	}
	return path
}
