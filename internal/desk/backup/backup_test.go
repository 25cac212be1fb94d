package backup_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/tournament"
)

type testRoller struct {
	*desktest.PadHall
	folder string
	logged bytes.Buffer
}

func newRoller(t *testing.T) *testRoller {
	return &testRoller{PadHall: desktest.ToThree(t), folder: filepath.Join(t.TempDir(), "backups")}
}

func (r *testRoller) roll() {
	r.Backups.Try(r.T.Context(), r.folder, slog.New(slog.NewTextHandler(&r.logged, nil)))
}

// rollTo takes the number that the newest backup must have then.
func (r *testRoller) rollTo(number int) backup.Status {
	r.T.Helper()
	r.roll()
	state, err := r.Backups.Status(desk.Actor{Account: desk.Account{ID: "a", Rank: desk.Admin}})
	desktest.WantCodes(r.T, err)
	if state.Failure != nil || state.Files[0].Number != number {
		r.T.Fatalf("got %+v, want backup %d", state, number)
	}
	return state
}

func TestABackupIsMadeOnlyWhenSomethingHasChanged(t *testing.T) {
	r := newRoller(t)
	link := r.Link(1)
	r.rollTo(1)
	r.rollTo(1)
	r.Time = r.Time.Add(time.Hour)
	_, err := r.Scoring.Pad(t.Context(), link) // which notes that it was seen
	desktest.WantCodes(t, err)
	r.rollTo(1)

	desktest.OpenAt(t, r.Path).MustDo(r.Owner, r.ID, tournament.Describe{Name: "Renamed"}) // as another process would
	newest := filepath.Join(r.folder, r.rollTo(2).Files[0].Name)
	if audits, err := backup.Verify(t.Context(), newest); err != nil || audits[0].Name != "Renamed" {
		t.Fatalf("the backup holds %v, %v", audits, err)
	}
	desktest.WantCodes(t, os.WriteFile(newest, []byte("damaged"), 0o600))
	r.rollTo(3)
	desktest.WantCodes(t, os.RemoveAll(r.folder))
	r.rollTo(1)
}

func TestServersThatShareAFolderMakeOneBackup(t *testing.T) {
	pgtest.Both(t, func(t *testing.T, source string) {
		desks := []*desktest.Env{desktest.OpenAt(t, source), desktest.OpenAt(t, source), desktest.OpenAt(t, source)}
		owner, folder := desks[0].Actor("owner", desk.Organiser), t.TempDir()
		for want := 1; want <= 2; want++ {
			desks[0].Club(owner)
			var servers sync.WaitGroup
			for _, d := range desks {
				servers.Go(func() { d.Backups.BackUpAtStop(t.Context(), folder, slog.New(slog.NewTextHandler(t.Output(), nil))) })
			}
			servers.Wait()
			for _, d := range desks {
				desktest.WantCodes(t, d.Backups.Last().Failure)
			}
			files := desks[0].Backups.Last().Files
			if audits, err := backup.Verify(t.Context(), filepath.Join(folder, files[0].Name)); err != nil || len(files) != want || len(audits) != want {
				t.Fatalf("%v hold %v, %v", files, audits, err)
			}
		}
	})
}

func TestAJumpingClockCostsNoBackupAndOtherFilesStay(t *testing.T) {
	r := newRoller(t)
	r.rollTo(1)
	own, draft := filepath.Join(r.folder, "auto-mine.db"), filepath.Join(r.folder, "auto-000002-20260301T090000Z.db.draft-x")
	desktest.WantCodes(t, os.WriteFile(own, nil, 0o600))
	desktest.WantCodes(t, os.WriteFile(draft, nil, 0o600))
	var numbers []int
	for number := 2; number <= 20; number++ {
		r.Time = r.Time.AddDate([]int{30, -31}[number%2], 0, 0)
		r.Give(tournament.Describe{Name: fmt.Sprint(number)})
		numbers = nil
		for _, file := range r.rollTo(number).Files {
			numbers = append(numbers, file.Number)
		}
	}
	if want := []int{20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 5, 1}; !slices.Equal(numbers, want) {
		t.Errorf("kept %v, want %v", numbers, want)
	}
	left, _ := filepath.Glob(filepath.Join(r.folder, "*"))
	if len(left) != backup.MaxFiles+2 || !slices.Contains(left, own) {
		t.Errorf("the folder holds %v", left)
	}
}

func TestAFailedBackupIsToldAndTriedAgain(t *testing.T) {
	r := newRoller(t)
	desktest.WantCodes(t, os.WriteFile(r.folder, nil, 0o600)) // a file in the folder's place
	r.roll()
	desktest.WantCodes(t, r.Backups.Last().Failure, "backup.system")
	if !strings.Contains(r.logged.String(), "level=ERROR") {
		t.Errorf("the log has %q", &r.logged)
	}
	_, err := r.Backups.Status(r.Owner)
	desktest.WantCodes(t, err, "desk.forbidden")
	r.Give(tournament.Describe{Name: "The desk goes on"})
	desktest.WantCodes(t, os.Remove(r.folder))
	r.rollTo(1)
}

//nolint:forbidigo // in a bubble, the clock is the test's own
func TestBackupsAreKeptWhileTheDeskRuns(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		h := desktest.ToThree(t)
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go h.Backups.Run(ctx, t.TempDir(), slog.New(slog.DiscardHandler))
		for count, pause := range []time.Duration{0, backup.FirstAfter, backup.Interval} {
			h.Give(tournament.Describe{Name: fmt.Sprint(count)})
			time.Sleep(pause)
			synctest.Wait()
			if len(h.Backups.Last().Files) != count {
				t.Fatalf("got %+v, want %d", h.Backups.Last(), count)
			}
		}
	})
}

func TestVerifyNamesWhatIsWrongAndRestoreRefusesIt(t *testing.T) {
	h := desktest.ToThree(t)
	h.OpenPad(1).Tap("start h a").Send("scoring")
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
		file, target := filepath.Join(t.TempDir(), "backup.db"), filepath.Join(t.TempDir(), "desk.db")
		desktest.WantCodes(t, backup.Copy(t.Context(), h.Path, file))
		execIn(t, file, damage)

		audits, err := backup.Verify(t.Context(), file)
		if got := audits[0].Faults.Error(); !strings.Contains(got, want) || (err == nil) != (want == "") || audits[0].ID != h.ID {
			t.Errorf("after %s: got %q and %v, want %q", damage, got, err, want)
		}
		_, refusal := backup.Restore(t.Context(), file, target, "")
		if _, missing := os.Stat(target); !slices.Equal(fault.Codes(refusal), fault.Codes(err)) || (missing == nil) != (want == "") {
			t.Errorf("after %s: the restore gives %v", damage, refusal)
		}
	}
}

func execIn(t *testing.T, path, statement string) {
	t.Helper()
	db, _ := sql.Open("sqlite", path)
	_, err := db.ExecContext(t.Context(), statement)
	desktest.WantCodes(t, err)
	desktest.WantCodes(t, db.Close())
}

const (
	cutJournal = `DELETE FROM journal WHERE seq = (SELECT MAX(seq) FROM journal)`
	cutTaps    = `DELETE FROM taps WHERE seq = (SELECT MAX(seq) FROM taps)`
	loseOne    = `PRAGMA foreign_keys = 1; DELETE FROM tournaments WHERE id = (SELECT MAX(id) FROM tournaments)`
)

func wantRefused(t *testing.T, file, damage, want string) {
	t.Helper()
	execIn(t, file, damage)
	_, found := backup.Verify(t.Context(), file)
	_, refusal := backup.Restore(t.Context(), file, pgtest.File(t), "")
	if !strings.Contains(fmt.Sprint(found), want) || !strings.Contains(fmt.Sprint(refusal), want) {
		t.Errorf("after %s: got %v and %v, want %s", damage, found, refusal, want)
	}
}

func TestABackupThatHasLostAnythingIsRefused(t *testing.T) {
	h := desktest.ToThree(t)
	h.OpenPad(1).Tap("start h a").Send("scoring")
	for damage, want := range map[string]string{
		cutJournal:              "verify.rows table=journal found=6 written=7",
		cutJournal + `; VACUUM`: "verify.rows table=journal",
		cutTaps:                 "verify.rows table=taps found=2 written=3",
		loseOne:                 "verify.rows table=tournaments found=0 written=1",
		`UPDATE journal SET facts = replace(facts, 'Ash', 'Asp')`: "verify.checksum table=journal",
	} {
		file := pgtest.File(t)
		desktest.WantCodes(t, backup.Copy(t.Context(), h.Path, file))
		wantRefused(t, file, damage, want)
	}
}

func TestABackupOfTheFirstReleaseThatHasLostAnythingIsRefused(t *testing.T) {
	released := func() string {
		data, err := os.ReadFile("../../compat/testdata/v1/desk.db")
		path := pgtest.File(t)
		desktest.WantCodes(t, errors.Join(err, os.WriteFile(path, data, 0o600)))
		return path
	}
	for _, damage := range []string{cutJournal, cutTaps, loseOne} {
		wantRefused(t, released(), damage, "verify.edited")
	}
	vacuumed, served, copied := released(), released(), pgtest.File(t)
	execIn(t, vacuumed, `VACUUM`)
	desktest.OpenAt(t, served).Actor("new", desk.Organiser)
	execIn(t, served, `VACUUM INTO '`+copied+`'`) // as a rescue does
	for _, sound := range []string{vacuumed, served, copied} {
		_, err := backup.Verify(t.Context(), sound)
		desktest.WantCodes(t, err)
	}
}

func TestADataFileShowsWhereItWasCut(t *testing.T) {
	for damage, want := range map[string]string{cutJournal: "verify.cut_short", cutTaps: "its last taps are missing"} {
		h := desktest.ToThree(t)
		h.OpenPad(1).Tap("start h h h confirm").Send("recorded")
		h.MustDo(desk.Actor{Account: h.Owner.Account, IdempotencyKey: desk.NewIdempotencyKey("a form")}, h.ID, tournament.SetResults{Event: 1, Results: []tournament.NewResult{{Match: 2, Text: "3-0"}}})
		path := pgtest.File(t)
		desktest.WantCodes(t, backup.Copy(t.Context(), h.Path, path))
		used := desktest.OpenAt(t, path) // and so no longer a backup
		used.Actor("new", desk.Organiser)
		desktest.WantCodes(t, used.Close())
		_, err := backup.Verify(t.Context(), path)
		desktest.WantCodes(t, err)
		wantRefused(t, path, damage, want)
	}
}

func TestATournamentMovesToAnotherDesk(t *testing.T) {
	here, there, ctx := desktest.New(t), desktest.New(t), t.Context()
	owner, heir := here.Actor("owner", desk.Organiser), there.Actor("heir", desk.Organiser)
	id := here.Club(owner)
	_, err := here.Do(ctx, owner, id, desktest.Result(1, "1-0"))
	desktest.WantCodes(t, err)
	file, err := backup.Archive(ctx, here.Desk, owner, id)
	desktest.WantCodes(t, err)

	done, err := backup.ImportArchive(ctx, there.Desk, heir, bytes.NewReader(file.Data))
	desktest.WantCodes(t, err)
	if got, want := there.Look(heir, done.Tournament).Tournament, here.Look(owner, id).Tournament; !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	history, err := there.History(ctx, heir, done.Tournament, 0, 1)
	desktest.WantCodes(t, err)
	if history[0].Author != "owner" || locale.English.Word(history[0].What[0]) != "Open: Ash v Elm: 1-0." {
		t.Errorf("the history begins %+v", history)
	}
	if private, _ := there.Private(ctx, heir, done.Tournament); private[1].Phone != desktest.Phone {
		t.Errorf("the private details are %v", private)
	}

	for want, data := range map[string][]byte{
		"upload.not_an_archive":  file.Data[:len(file.Data)/2],
		"charset.backup":         []byte("SQLite format 3\x00\x10\x00"),
		"upload.newer_archive":   bytes.Replace(file.Data, []byte(`_tournament":1`), []byte(`_tournament":2`), 1),
		"upload.damaged_archive": bytes.Replace(file.Data, []byte(`"sides":[1,4]`), []byte(`"sides":[1,9]`), 1),
	} {
		_, err := backup.ImportArchive(ctx, there.Desk, heir, bytes.NewReader(data))
		desktest.WantCodes(t, err, want)
	}
}
