package jobs_test

import (
	"context"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/tournament"
)

//nolint:forbidigo // in a bubble, the clock is the test's own
func TestAClockThatJumpsClearsNothingAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := desktest.NewOnFile(t)
		var wrong atomic.Int64
		d.NowFunc = func() time.Time { return time.Now().Add(time.Duration(wrong.Load())) }
		owner, session := d.SetUp("Admin")
		owner.IdempotencyKey = desk.NewIdempotencyKey("key")
		create := func() desk.TournamentID {
			done, err := d.Create(t.Context(), owner, tournament.Describe{Name: "Cup"})
			desktest.WantCodes(t, err)
			return done.Tournament
		}
		first := create()

		var log strings.Builder
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go jobs.Watch(ctx, d.Desk, slog.New(slog.NewTextHandler(&log, nil)), locale.English.Word)
		wrongFor := func(by, span time.Duration, signIn ...string) {
			t.Helper()
			synctest.Wait()
			wrong.Store(int64(by))
			time.Sleep(span)
			synctest.Wait()
			_, err := d.Accounts.Authenticate(t.Context(), session)
			desktest.WantCodes(t, err, signIn...)
		}
		const year = 366 * 24 * time.Hour
		wrongFor(0, jobs.SweepAfter-time.Minute)
		wrongFor(year, jobs.SweepAfter-time.Minute, "desk.sign_in")
		wrongFor(-year, jobs.WatchEvery)
		wrongFor(0, jobs.WatchEvery)
		if shown := d.Alerts.For(desk.WholeDesk); len(shown) != 1 || !strings.Contains(locale.English.Word(shown[0].Phrase), "jumped from 1998-") {
			t.Errorf("the desk says %v", shown)
		}
		if create() != first {
			t.Error("a write that was sent again happened again")
		}
		if said := log.String(); strings.Count(said, "\n") != 3 || !strings.Contains(said, "jumped from 2000-01-01 ") || !strings.Contains(said, " to 2001-01-01 ") {
			t.Error(said)
		}

		// A clock that stays where it is for long is believed.
		wrongFor(year, jobs.SweepAfter+time.Minute, "desk.sign_in")
		if len(d.Alerts.For(desk.WholeDesk)) > 0 {
			t.Error("the jump is shown for ever")
		}
		wrongFor(0, jobs.WatchEvery, "desk.sign_in")
		if create() == first {
			t.Error("a receipt is kept for ever")
		}
	})
}
