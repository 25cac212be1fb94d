package desk

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestTheSpreadOfBackupsIsBoundedAndReachesFarBack(t *testing.T) {
	var files []BackupFile
	for number := 1; number <= 3000; number++ {
		files = slices.Insert(files, 0, BackupFile{Number: number})
		doomed := surplus(files)
		files = slices.DeleteFunc(files, func(f BackupFile) bool { return slices.Contains(doomed, f) })
		if len(files) != min(number, MostBackups) {
			t.Fatalf("after %d there are %d", number, len(files))
		}
		// Whenever a mistake was made, a backup from before it is not much older.
		for _, ago := range []int{0, 1, 3, 5, 20, 70, 300, 700} {
			at := slices.IndexFunc(files, func(f BackupFile) bool { return f.Number <= number-ago })
			if ago < number && (at < 0 || number-files[at].Number > 3*ago) {
				t.Fatalf("after %d, none serves for %d ago: %v", number, ago, files)
			}
		}
	}
}

type testRoller struct {
	*padHall
	folder string
	logged bytes.Buffer
}

func newRoller(t *testing.T) *testRoller {
	return &testRoller{padHall: toThree(t), folder: filepath.Join(t.TempDir(), "backups")}
}

func (r *testRoller) roll() {
	r.tryBackup(r.t.Context(), r.folder, slog.New(slog.NewTextHandler(&r.logged, nil)))
}

// rollTo takes the number that the newest backup must have then.
func (r *testRoller) rollTo(number int) Backups {
	r.t.Helper()
	r.roll()
	state, err := r.Backups(Actor{Account: Account{ID: "a", Rank: Admin}})
	if wantCodes(r.t, err); state.Failure != nil || state.Files[0].Number != number {
		r.t.Fatalf("got %+v, want backup %d", state, number)
	}
	return state
}

func TestABackupIsMadeOnlyWhenSomethingHasChanged(t *testing.T) {
	r := newRoller(t)
	link := r.link(1)
	r.rollTo(1)
	r.rollTo(1)
	r.clock = r.clock.Add(time.Hour)
	_, err := r.Pad(t.Context(), link) // which notes that it was seen
	wantCodes(t, err)
	r.rollTo(1)

	deskAt(t, r.path).do(r.owner, r.id, tournament.Describe{Name: "Renamed"}) // as another process would
	newest := filepath.Join(r.folder, r.rollTo(2).Files[0].Name)
	if audits, err := Verify(t.Context(), newest); err != nil || audits[0].Name != "Renamed" {
		t.Fatalf("the backup holds %v, %v", audits, err)
	}
	wantCodes(t, os.WriteFile(newest, []byte("damaged"), 0o600))
	r.rollTo(3)
	wantCodes(t, os.RemoveAll(r.folder))
	r.rollTo(1)
}

func TestServersThatShareAFolderMakeOneBackup(t *testing.T) {
	pgtest.Both(t, func(t *testing.T, source string) {
		desks := []*testDesk{deskAt(t, source), deskAt(t, source), deskAt(t, source)}
		owner, folder := desks[0].actor("owner", Organiser), t.TempDir()
		for want := 1; want <= 2; want++ {
			desks[0].club(owner)
			var servers sync.WaitGroup
			for _, d := range desks {
				servers.Go(func() { d.BackUpAtStop(t.Context(), folder, slog.New(slog.NewTextHandler(t.Output(), nil))) })
			}
			servers.Wait()
			for _, d := range desks {
				wantCodes(t, d.backups.Load().Failure)
			}
			files, _, _ := listBackups(folder)
			if audits, err := Verify(t.Context(), filepath.Join(folder, files[0].Name)); err != nil || len(files) != want || len(audits) != want {
				t.Fatalf("%v hold %v, %v", files, audits, err)
			}
		}
	})
}

func TestAJumpingClockCostsNoBackupAndOtherFilesStay(t *testing.T) {
	r := newRoller(t)
	r.rollTo(1)
	own, draft := filepath.Join(r.folder, "auto-mine.db"), filepath.Join(r.folder, "auto-000002-20260301T090000Z.db.draft-x")
	wantCodes(t, os.WriteFile(own, nil, 0o600))
	wantCodes(t, os.WriteFile(draft, nil, 0o600))
	var numbers []int
	for number := 2; number <= 20; number++ {
		r.clock = r.clock.AddDate([]int{30, -31}[number%2], 0, 0)
		r.give(tournament.Describe{Name: fmt.Sprint(number)})
		numbers = nil
		for _, file := range r.rollTo(number).Files {
			numbers = append(numbers, file.Number)
		}
	}
	if want := []int{20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 5, 1}; !slices.Equal(numbers, want) {
		t.Errorf("kept %v, want %v", numbers, want)
	}
	left, _ := filepath.Glob(filepath.Join(r.folder, "*"))
	if len(left) != MostBackups+2 || !slices.Contains(left, own) {
		t.Errorf("the folder holds %v", left)
	}
}

func TestAFailedBackupIsToldAndTriedAgain(t *testing.T) {
	r := newRoller(t)
	wantCodes(t, os.WriteFile(r.folder, nil, 0o600)) // a file in the folder's place
	r.roll()
	wantCodes(t, r.backups.Load().Failure, "backup.system")
	if !strings.Contains(r.logged.String(), "level=ERROR") {
		t.Errorf("the log has %q", &r.logged)
	}
	_, err := r.Backups(r.owner)
	wantCodes(t, err, "desk.forbidden")
	r.give(tournament.Describe{Name: "The desk goes on"})
	wantCodes(t, os.Remove(r.folder))
	r.rollTo(1)
}

//nolint:forbidigo // in a bubble, the clock is the test's own
func TestBackupsAreKeptWhileTheDeskRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := toThree(t)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go h.KeepBackups(ctx, t.TempDir(), slog.New(slog.DiscardHandler))
		for count, pause := range []time.Duration{0, firstBackupAfter, BackupEvery} {
			h.give(tournament.Describe{Name: fmt.Sprint(count)})
			time.Sleep(pause)
			if synctest.Wait(); len(h.backups.Load().Files) != count {
				t.Fatalf("got %+v, want %d", h.backups.Load(), count)
			}
		}
	})
}

func TestVerifyNamesWhatIsWrongAndRestoreRefusesIt(t *testing.T) {
	h := toThree(t)
	h.pad(1).tap("start h a").send("scoring")
	for damage, want := range map[string]string{
		`SELECT 1`: "",
		`UPDATE journal SET facts = '[{"entry-set":{"event":9}}]' WHERE seq = 3`: "verify.record record=3 ",
		`UPDATE journal SET facts = '[{"unheard-of":{}}]' WHERE seq = 5`:         "verify.record record=5 ",
		`DELETE FROM journal WHERE seq = 2`:                                      "verify.record_missing record=2",
		`DELETE FROM journal`:                                                    "verify.record_missing record=1",
		`UPDATE tournaments SET published = TRUE`:                                "verify.listing",
		`INSERT INTO private_details SELECT id, 99, '1', '' FROM tournaments`:    "verify.private",
		`UPDATE taps SET kind = 'confirm' WHERE seq = 1`:                         "match=1 court=1 cause=tap 2 ",
		`DELETE FROM taps WHERE seq = 1`:                                         "match=1 court=1 cause=a tap is missing",
	} {
		backup, target := filepath.Join(t.TempDir(), "backup.db"), filepath.Join(t.TempDir(), "desk.db")
		wantCodes(t, Backup(t.Context(), h.path, backup))
		execIn(t, backup, damage)

		audits, err := Verify(t.Context(), backup)
		if got := audits[0].Faults.Error(); !strings.Contains(got, want) || (err == nil) != (want == "") || audits[0].ID != h.id {
			t.Errorf("after %s: got %q and %v, want %q", damage, got, err, want)
		}
		_, refusal := Restore(t.Context(), backup, target, "")
		if _, missing := os.Stat(target); !slices.Equal(fault.Codes(refusal), fault.Codes(err)) || (missing == nil) != (want == "") {
			t.Errorf("after %s: the restore gives %v", damage, refusal)
		}
	}
}

func execIn(t *testing.T, path, statement string) {
	t.Helper()
	db, _ := sql.Open("sqlite", path)
	_, err := db.ExecContext(t.Context(), statement)
	wantCodes(t, err)
	wantCodes(t, db.Close())
}

const (
	cutJournal = `DELETE FROM journal WHERE seq = (SELECT MAX(seq) FROM journal)`
	cutTaps    = `DELETE FROM taps WHERE seq = (SELECT MAX(seq) FROM taps)`
	loseOne    = `PRAGMA foreign_keys = 1; DELETE FROM tournaments WHERE id = (SELECT MAX(id) FROM tournaments)`
)

func wantRefused(t *testing.T, backup, damage, want string) {
	t.Helper()
	execIn(t, backup, damage)
	_, found := Verify(t.Context(), backup)
	_, refusal := Restore(t.Context(), backup, pgtest.File(t), "")
	if !strings.Contains(fmt.Sprint(found), want) || !strings.Contains(fmt.Sprint(refusal), want) {
		t.Errorf("after %s: got %v and %v, want %s", damage, found, refusal, want)
	}
}

func TestABackupThatHasLostAnythingIsRefused(t *testing.T) {
	h := toThree(t)
	h.pad(1).tap("start h a").send("scoring")
	for damage, want := range map[string]string{
		cutJournal:              "verify.rows table=journal found=6 written=7",
		cutJournal + `; VACUUM`: "verify.rows table=journal",
		cutTaps:                 "verify.rows table=taps found=2 written=3",
		loseOne:                 "verify.rows table=tournaments found=0 written=1",
		`UPDATE journal SET facts = replace(facts, 'Ash', 'Asp')`: "verify.checksum table=journal",
	} {
		backup := pgtest.File(t)
		wantCodes(t, Backup(t.Context(), h.path, backup))
		wantRefused(t, backup, damage, want)
	}
}

func TestABackupOfTheFirstReleaseThatHasLostAnythingIsRefused(t *testing.T) {
	released := func() string {
		data, err := os.ReadFile("../compat/testdata/v1/desk.db")
		path := pgtest.File(t)
		wantCodes(t, errors.Join(err, os.WriteFile(path, data, 0o600)))
		return path
	}
	for _, damage := range []string{cutJournal, cutTaps, loseOne} {
		wantRefused(t, released(), damage, "verify.edited")
	}
	vacuumed, served, copied := released(), released(), pgtest.File(t)
	execIn(t, vacuumed, `VACUUM`)
	deskAt(t, served).actor("new", Organiser)
	execIn(t, served, `VACUUM INTO '`+copied+`'`) // as a rescue does
	for _, sound := range []string{vacuumed, served, copied} {
		_, err := Verify(t.Context(), sound)
		wantCodes(t, err)
	}
}

func TestADataFileShowsWhereItWasCut(t *testing.T) {
	for damage, want := range map[string]string{cutJournal: "verify.cut_short", cutTaps: "its last taps are missing"} {
		h := toThree(t)
		h.pad(1).tap("start h h h confirm").send("recorded")
		h.do(Actor{Account: h.owner.Account, Once: NewOnce("a form")}, h.id, tournament.SetResults{Event: 1, Results: []tournament.NewResult{{Match: 2, Text: "3-0"}}})
		path := pgtest.File(t)
		wantCodes(t, Backup(t.Context(), h.path, path))
		used := deskAt(t, path) // and so no longer a backup
		used.actor("new", Organiser)
		wantCodes(t, used.Close())
		_, err := Verify(t.Context(), path)
		wantCodes(t, err)
		wantRefused(t, path, damage, want)
	}
}
