package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
)

// populate puts a row in every table, and so many taps on a sheet.
func populate(s *Store, name string, taps int) {
	check(s.Write(context.Background(), func(tx *Tx) error {
		account := must(tx.AddAccount(Account{Name: name, Login: name, Created: noon})).ID
		id := must(tx.AddTournament(name, noon))
		must(tx.Append(id, Record{Time: noon, Account: account, Facts: []byte(`["ไทย'\"]`)}))
		must(tx.Append(id, Record{Time: noon, Author: "007", Facts: []byte(strings.Repeat("x", batchBytes/8))}))
		must(tx.AddToken(Token{Hash: name, Account: account, Created: noon}))
		return errors.Join(
			tx.SetListing(id, name, true), tx.SetMember(id, account, "owner"), tx.SetPrivate(id, Private{Person: 1, Phone: "0812"}),
			tx.AddReceipt(Receipt{Account: account, Hash: name, Created: noon}), tx.SetCourtLink(CourtLink{Tournament: id, Court: "1"}),
			tx.SetScoresheet(id, Scoresheet{ID: "s", Seen: noon}), tx.AddTaps(id, "s", 0, make([]scoresheet.Tap, taps)),
			tx.exec(`INSERT INTO searches VALUES ($1, 1, 'run', 1, '{}', '{}', TRUE, NULL)`, id),
			tx.exec(`INSERT INTO shown_links VALUES ($1, $2, 'secret')`, id, account),
		)
	}))
}

func populated(t *testing.T, source, name string) string {
	s := must(Open(t.Context(), source))
	populate(s, name, 2*batchRows+1)
	check(s.Close())
	return source
}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "desk.db") }

// dump prints every row of every table that the database itself lists, by other
// means than a copy uses.
func dump(t *testing.T, source string) map[string][]string {
	tables := map[string][]string{}
	check(Examine(t.Context(), source, func(tx *Tx) error {
		for _, table := range must(tx.dialect.tables(tx)) {
			rows := must(tx.tx.QueryContext(tx.ctx, `SELECT * FROM `+table))
			defer rows.Close()
			tables[table] = nil
			for rows.Next() {
				values := make([]any, len(must(rows.Columns())))
				fields := make([]any, len(values))
				for i := range values {
					fields[i] = &values[i]
				}
				check(rows.Scan(fields...))
				tables[table] = append(tables[table], strings.NewReplacer("true", "1", "false", "0").Replace(fmt.Sprintf("%#v", values)))
			}
			check(rows.Err())
			slices.Sort(tables[table])
		}
		return nil
	}))
	return tables
}

func sameData(t *testing.T, got, want map[string][]string) {
	t.Helper()
	same(t, len(got), len(want))
	for table := range want {
		if !slices.Equal(got[table], want[table]) {
			t.Errorf("%s has %.200q, want %.200q", table, got[table], want[table])
		}
	}
}

func backUp(ctx context.Context, source, path string) error {
	return Examine(ctx, source, func(tx *Tx) error { return tx.Backup(path) })
}

func restore(ctx context.Context, backup, target, keep string) error {
	return Examine(ctx, backup, func(tx *Tx) error {
		return tx.InPresentFormat(func(tx *Tx) error {
			kept, err := tx.RestoreTo(target, keep)
			if kept != exists(keep) {
				panic("the restore is wrong about what it has kept")
			}
			return err
		})
	})
}

func filesBeside(path string) []string {
	var names []string
	for _, entry := range must(os.ReadDir(filepath.Dir(path))) {
		names = append(names, entry.Name())
	}
	return names
}

func TestEveryTableGoesToPostgreSQLAndBack(t *testing.T) {
	ctx, first, database, backup, last := t.Context(), populated(t, newPath(t), "Cup"), pgtest.Database(t), newPath(t), newPath(t)
	want := dump(t, first)
	for table, rows := range want {
		if len(rows) == 0 {
			t.Errorf("populate leaves %s empty, so its copy is not tested", table)
		}
	}
	check(restore(ctx, first, database, ""))
	sameData(t, dump(t, database), want)
	check(backUp(ctx, database, backup))
	check(restore(ctx, backup, last, ""))
	sameData(t, dump(t, last), want)
	same(t, filesBeside(first), []string{"desk.db"})
	same(t, filesBeside(backup), []string{"desk.db"})
	if mode := must(os.Stat(backup)).Mode(); runtime.GOOS != "windows" && mode != 0o600 {
		t.Errorf("the backup has the mode %v", mode)
	}
}

func TestABackupIsOneMomentAndHoldsUpNoWrite(t *testing.T) {
	pgtest.Both(t, func(t *testing.T, source string) {
		s, path := openAt(t, source), newPath(t)
		populate(s, "before", 1)
		want := dump(t, source)
		check(Examine(t.Context(), source, func(tx *Tx) error {
			populate(s, "meanwhile", 1)
			return tx.Backup(path)
		}))
		sameData(t, dump(t, path), want)
	})
}

func TestABackupTakesNoOtherFilesPlace(t *testing.T) {
	source := populated(t, newPath(t), "Cup")
	before, stale := must(os.ReadFile(source)), newPath(t)
	check(os.WriteFile(stale+"-wal", []byte("log"), 0o600))
	for path, code := range map[string]string{source: "backup.exists", stale: "backup.exists", source + "-journal": "backup.reserved_name"} {
		same(t, fault.Codes(backUp(t.Context(), source, path)), []string{code})
	}
	same(t, must(os.ReadFile(source)), before)
	same(t, filesBeside(source), []string{"desk.db"})
}

func TestABackupThatIsStoppedLeavesNothing(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	path := newPath(t)
	err := Examine(ctx, populated(t, newPath(t), "Cup"), func(tx *Tx) error { stop(); return tx.Backup(path) })
	same(t, fault.Codes(err), []string{"backup.interrupted"})
	same(t, filesBeside(path), []string(nil))
}

func TestADraftThatDiffersIsRefused(t *testing.T) {
	draft := populated(t, newPath(t), "other")
	err := Examine(t.Context(), populated(t, newPath(t), "Cup"), func(tx *Tx) error {
		return tx.checkDraft(draft, must(tx.sumUp(must(tx.dataTables()))))
	})
	same(t, fault.Codes(err), []string{"backup.differs"})
}

func TestARestoreKeepsWhatItReplaces(t *testing.T) {
	backup := populated(t, newPath(t), "backup")
	pgtest.Both(t, func(t *testing.T, target string) {
		ctx, keep, old := t.Context(), newPath(t), dump(t, populated(t, target, "old"))
		same(t, fault.Codes(restore(ctx, backup, target, "")), []string{"backup.occupied"})

		unlock, server := must(Lock(target)), must(Open(ctx, target))
		same(t, fault.Codes(restore(ctx, backup, target, keep)), []string{map[bool]string{false: "store.in_use", true: "backup.servers_running"}[IsURL(target)]})
		check(server.Close())
		unlock()
		sameData(t, dump(t, target), old)

		check(restore(ctx, backup, target, keep))
		sameData(t, dump(t, target), dump(t, backup))
		sameData(t, dump(t, keep), old)
		same(t, hasCompanion(target), false)
	})
}

func TestARestoreLeavesTheLogOfARunningDeskAlone(t *testing.T) {
	backup, live := populated(t, newPath(t), "backup"), newPath(t)
	populate(openAt(t, live), "old", 1)
	same(t, fault.Codes(restore(t.Context(), backup, live+"-wal", newPath(t))), []string{"backup.reserved_name"})
	same(t, filesBeside(live), []string{"desk.db", "desk.db-shm", "desk.db-wal"})
}

func TestARestoreSaysThatTheSchemaIsMissing(t *testing.T) {
	url := pgtest.Database(t)
	pgtest.Exec(t, url, setDefault(`search_path = desk`))
	same(t, fault.Codes(restore(t.Context(), populated(t, newPath(t), "backup"), url, "")), []string{"store.refused"})
}

func TestARestoreThatFailsAtTheLastChangesNothing(t *testing.T) {
	backup := populated(t, newPath(t), "backup")
	db := must(connect(backup, "")) // with no check of references
	must(db.ExecContext(t.Context(), `UPDATE taps SET sheet = 'none' WHERE seq = 60`))
	check(db.Close())
	same(t, fault.Codes(Examine(t.Context(), backup, (*Tx).Check)), []string{"verify.damaged"})
	pgtest.Both(t, func(t *testing.T, target string) {
		old := dump(t, populated(t, target, "old"))
		same(t, fault.Codes(restore(t.Context(), backup, target, newPath(t))), []string{"backup.system"})
		sameData(t, dump(t, target), old)
	})
}

func TestARestoreMovesADamagedFileAsideWithItsLog(t *testing.T) {
	backup, live := populated(t, newPath(t), "backup"), newPath(t)
	populate(openAt(t, live), "old", 1)
	log := must(os.ReadFile(live + "-wal"))
	for name, content := range map[string][]byte{"overwritten": []byte(strings.Repeat("damage", 2000)), "missing": nil} {
		t.Run(name, func(t *testing.T) {
			target, keep := newPath(t), newPath(t)
			check(os.WriteFile(target+"-wal", log[:len(log)/8], 0o600))
			if content != nil {
				check(os.WriteFile(target, content, 0o600))
			}
			check(Examine(t.Context(), backup, func(tx *Tx) error {
				_, err := tx.RestoreTo(target, "")
				same(t, fault.Codes(err), []string{"backup.occupied"})
				same(t, must(tx.RestoreTo(target, keep)), true)
				return nil
			}))
			same(t, hasCompanion(target), false)
			sameData(t, dump(t, target), dump(t, backup))
			same(t, must(os.ReadFile(keep+"-wal")), log[:len(log)/8])
			kept, _ := os.ReadFile(keep)
			same(t, kept, content)
		})
	}
}

func TestEarlierDataIsBackedUpAsItIsAndRestoredMigrated(t *testing.T) {
	pgtest.Both(t, func(t *testing.T, source string) {
		old, released := dump(t, populated(t, source, "Cup")), migrations
		migrations = func() []string {
			return append(slices.Clip(released()), `ALTER TABLE accounts ADD COLUMN mail TEXT NOT NULL DEFAULT 'none'`)
		}
		defer func() { migrations = released }()

		backup := newPath(t)
		check(backUp(t.Context(), source, backup))
		sameData(t, dump(t, source), old)
		sameData(t, dump(t, backup), old)
		before := must(os.ReadFile(backup))
		check(restore(t.Context(), backup, source, newPath(t)))
		same(t, must(os.ReadFile(backup)), before)
		same(t, dump(t, source)["accounts"], []string{strings.TrimSuffix(old["accounts"][0], "}") + `, "none"}`})
	})
}

// A 130-pair tournament has some 20,000 taps.
func BenchmarkBackup(b *testing.B) {
	source := filepath.Join(b.TempDir(), "desk.db")
	s := must(Open(b.Context(), source))
	defer s.Close()
	for i := range 5 {
		populate(s, fmt.Sprint(i), 20_000)
	}
	b.Run("copy", func(b *testing.B) {
		for b.Loop() {
			check(backUp(b.Context(), source, filepath.Join(b.TempDir(), "backup.db")))
		}
	})
	b.Run("scrub", func(b *testing.B) {
		for b.Loop() {
			check(s.Write(b.Context(), (*Tx).Erased))
			s.scrub(true)
		}
		b.ReportMetric(float64(must(os.Stat(source)).Size())/1e6, "MB")
	})
}

func TestCheckFindsAValueThatSQLiteLetsPass(t *testing.T) {
	for _, damage := range []string{`SET created = 'soon'`, `SET created = 1.5`, `SET name = x'00'`, `SET name = CAST(x'ff' AS TEXT)`} {
		path := populated(t, newPath(t), "Cup")
		check(Examine(t.Context(), path, (*Tx).Check))
		db := must(connect(path, ""))
		must(db.ExecContext(t.Context(), `UPDATE accounts `+damage))
		check(db.Close())
		same(t, fault.Codes(Examine(t.Context(), path, (*Tx).Check)), []string{"verify.damaged"})
	}
}

func TestNoFileThatIsNoBackupIsRestored(t *testing.T) {
	sound := must(os.ReadFile(populated(t, newPath(t), "Cup")))
	for name, file := range map[string]struct {
		bytes []byte
		code  string
	}{
		"empty":        {nil, "backup.no_data"},
		"an export":    {[]byte(`{"drawhall_tournament":1}`), "verify.foreign"},
		"cut short":    {sound[:len(sound)/2], "verify.unreadable"},
		"sent as text": {[]byte(strings.ReplaceAll(string(sound), "\n", "\r\n")), "verify.unreadable"},
	} {
		t.Run(name, func(t *testing.T) {
			path, target := newPath(t), newPath(t)
			check(os.WriteFile(path, file.bytes, 0o600))
			same(t, fault.Codes(restore(t.Context(), path, target, "")), []string{file.code})
			same(t, filesBeside(target), []string(nil))
		})
	}
}
