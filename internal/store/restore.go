package store

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/drawhall/drawhall/internal/fault"
)

// RestoreTo makes a file or a database hold what tx sees, which must be a file
// in the present format. It does so whole or not at all, and not while a server
// uses the target.
//
// A target that holds anything is first kept in a new file at the path keep, and
// is refused if that is empty. The result says whether the file was made.
func (tx *Tx) RestoreTo(target, keep string) (kept bool, err error) {
	r := restoration{from: tx, keep: keep}
	if IsURL(target) {
		err = r.toPostgres(target)
	} else if target, err = filepath.Abs(target); err == nil {
		err = r.toFile(resolve(target))
	}
	return r.kept, placed(err, target)
}

type restoration struct {
	from *Tx
	keep string
	kept bool
}

var errOccupied = fault.New("backup.occupied")

func (r *restoration) toPostgres(url string) error {
	p, err := newPostgres(url)
	if err != nil {
		return err
	}
	db := p.pool(writerSession+`; SET idle_in_transaction_session_timeout = 0`, 1)
	defer db.Close()
	return transact(r.from.ctx, p, db, nil, func(to *Tx) error {
		// Without a schema the answer is null, and the migration says what is wrong.
		switch alone, err := one(to, itself[bool], `SELECT pg_try_advisory_xact_lock(`+serversLock+`) IS NOT FALSE`); {
		case err != nil:
			return err
		case !alone:
			return fault.New("backup.servers_running")
		}
		if err := to.exec(takeTurn); err != nil {
			return err
		}
		return r.overwrite(to, prepare)
	})
}

func (r *restoration) toFile(path string) error {
	if isReserved(path) { // it may be a running desk's log, which has no lock of its own
		return errReserved
	}
	unlock, err := Lock(path)
	if err != nil {
		return err
	}
	defer unlock()
	switch info, err := os.Stat(path); {
	case err == nil && !info.Mode().IsRegular():
		return fault.Outage.New("store.folder")
	case (!exists(path) || err == nil && info.Size() == 0) && !hasCompanion(path):
		return r.from.writeFile(path, func() error { return nil })
	case Examine(r.from.ctx, path, r.mayOverwrite) == nil:
		return r.from.withFile(path, writing, func(to *Tx) error { return r.overwrite(to, migrateFile) })
	case r.keep == "":
		return errOccupied
	}
	return r.from.writeFile(path, func() error { return r.moveAside(path) })
}

// mayOverwrite asks before a file is opened to write, which alone changes its header.
func (r *restoration) mayOverwrite(to *Tx) error {
	if err := to.Check(); err != nil || r.keep != "" {
		return err
	}
	return r.keepWhatIsIn(to)
}

// moveAside keeps a file that cannot be copied, such as a damaged one, as it is.
// Its log goes with it, or SQLite would apply that to the next file of its name.
func (r *restoration) moveAside(path string) error {
	if err := checkFree(r.keep); err != nil {
		return placed(err, r.keep)
	}
	for _, end := range append(slices.Clip(companions), "") {
		if exists(path + end) {
			if err := os.Rename(path+end, r.keep+end); err != nil {
				return err
			}
			r.kept = true
		}
	}
	return nil
}

// overwrite replaces every row, within the one transaction of to.
func (r *restoration) overwrite(to *Tx, migrate func(*Tx) error) error {
	if err := r.keepWhatIsIn(to); err != nil {
		return err
	}
	if err := migrate(to); err != nil {
		return err
	}
	tables, err := r.from.dataTables()
	if err != nil {
		return err
	}
	for _, table := range slices.Backward(tables) {
		if _, err := to.tx.ExecContext(to.ctx, `DELETE FROM `+quoted(table)); err != nil { // no step, since it may take long
			return to.dialect.explain(err)
		}
	}
	sum, err := r.from.copyTo(to, tables)
	if err != nil {
		return err
	}
	if err := to.holds(tables, sum); err != nil {
		return err
	}
	return to.exec(`UPDATE drawhall SET version = version`) // which begins a new [Tx.Era]
}

func (r *restoration) keepWhatIsIn(to *Tx) error {
	if version, err := to.version(); err != nil || version == 0 {
		return err
	}
	switch occupied, err := one(to, itself[bool], `SELECT EXISTS (SELECT 1 FROM accounts) OR EXISTS (SELECT 1 FROM tournaments)`); {
	case err != nil || !occupied:
		return err
	case r.keep == "":
		return errOccupied
	}
	err := to.Backup(r.keep)
	r.kept = err == nil
	return err
}
