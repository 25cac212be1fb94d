package store

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
)

// The outages of a whole server, with their real causes, are tested in cmd/drawhall.

func addCup(s *Store, name string) error {
	return s.Write(context.Background(), func(tx *Tx) error {
		tx.Announce("cups")
		_, err := tx.AddTournament(name, noon)
		return err
	})
}

func cups(s *Store) (names []string) {
	check(s.Read(context.Background(), func(tx *Tx) (err error) {
		names, err = all(tx, itself[string], `SELECT name FROM tournaments ORDER BY name`)
		return err
	}))
	return names
}

// withCup returns a store whose one tournament is as yet only in the log.
func withCup(t *testing.T) (_ *Store, path string) {
	if runtime.GOOS == "windows" {
		t.Skip("an open file cannot be moved or deleted")
	}
	path = filepath.Join(t.TempDir(), "desk.db")
	s := openAt(t, path)
	check(addCup(s, "A"))
	return s, path
}

func TestNoStatementFollowsAFullDisk(t *testing.T) {
	s := openAt(t, filepath.Join(t.TempDir(), "desk.db"))
	var told []string
	s.Watch(func(err error) { told = append(told, codeOf(err)) })
	must(s.writer.Exec(`PRAGMA max_page_count = 1`)) // as large as it is
	for range 2 {
		same(t, codeOf(s.Write(t.Context(), func(tx *Tx) error {
			_, full := tx.AddTournament(strings.Repeat("x", 1<<20), noon)
			_, _ = tx.AddTournament("half a command", noon)
			return full
		})), "store.full")
		same(t, cups(s), []string(nil))
		check(s.Check(t.Context()))
	}
	same(t, told, []string{"store.full"})
	check(addCup(s, "A"))
	same(t, told, []string{"store.full", ""})
}

func TestAFileThatGoesDuringACommitIsNotAcknowledged(t *testing.T) {
	s, path := withCup(t)
	same(t, codeOf(s.Write(t.Context(), func(*Tx) error { return os.Remove(path) })), "store.lost")
}

func TestAMovedFileIsWholeByItself(t *testing.T) {
	s, path := withCup(t)
	check(os.Rename(path, path+".moved"))
	same(t, codeOf(s.Check(t.Context())), "store.lost")
	same(t, codeOf(s.Close()), "store.lost")
	same(t, cups(openAt(t, path+".moved")), []string{"A"})
}

func TestAMovedFileIsNotTakenForAFailingDisk(t *testing.T) {
	s, path := withCup(t)
	check(s.Check(t.Context())) // which leaves a reader that has yet to open the log
	check(os.Rename(path, path+".moved"))
	same(t, codeOf(s.Ping(t.Context())), "store.lost")
}

func TestADeletedLogIsMadeGood(t *testing.T) {
	for _, suffix := range suffixes[1:] {
		s, path := withCup(t)
		check(os.Remove(path + suffix))
		check(addCup(s, "B"))
		same(t, cups(openAt(t, path)), []string{"A", "B"})
		same(t, must(filepath.Glob(filepath.Join(filepath.Dir(path), "*rescued*"))), []string(nil))
	}
}

func TestAFileThatIsOverwrittenTakesNoWrite(t *testing.T) {
	for _, content := range []string{"", "round,home,away\n", strings.Repeat("?", 1<<18)} {
		s, path := withCup(t)
		must(s.writer.Exec(`PRAGMA wal_checkpoint(TRUNCATE)`))
		sound := must(os.ReadFile(path))
		check(os.WriteFile(path, []byte(content), 0o600))
		for range 2 {
			same(t, codeOf(addCup(s, "refused")), "store.damaged")
		}
		check(os.WriteFile(path, sound, 0o600))
		check(addCup(s, "B"))
		same(t, cups(s), []string{"A", "B"})
	}
}

func TestALogWithoutItsFileIsKept(t *testing.T) {
	_, running := withCup(t)
	path := filepath.Join(t.TempDir(), "desk.db")
	check(os.WriteFile(path+"-wal", must(os.ReadFile(running+"-wal")), 0o600))
	_, err := Open(t.Context(), path)
	same(t, fault.Codes(err), []string{"store.stray_log"})
	check(os.WriteFile(path, must(os.ReadFile(running)), 0o600))
	same(t, cups(openAt(t, path)), []string{"A"})
}

func TestAFileThatAnotherProgramLocks(t *testing.T) {
	path := filepath.Join(t.TempDir(), "desk.db")
	s, other := openAt(t, path), openAt(t, path)
	s.dialect.(*guardedFile).patience = time.Millisecond
	check(other.Write(t.Context(), func(*Tx) error {
		same(t, codeOf(addCup(s, "A")), "store.busy")
		return nil
	}))
	check(addCup(s, "A"))
}

// BenchmarkExamine is the longest that a start spends on looking for damage.
func BenchmarkExamine(b *testing.B) {
	path := filepath.Join(b.TempDir(), "desk.db")
	s := must(Open(b.Context(), path))
	must(s.writer.Exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 170000)
		INSERT INTO tournaments (id, name, published, created) SELECT hex(randomblob(8)), 'Cup', true, i FROM n`))
	check(s.Close())
	size := must(os.Stat(path)).Size()
	for b.SetBytes(size); b.Loop(); {
		check(examine(b.Context(), path, size))
	}
}
