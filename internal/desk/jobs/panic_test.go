package jobs_test

import (
	"bytes"
	"context"
	"log/slog"
	"runtime/debug"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/backup"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/tournament"
)

// breakClock has the desk's clock panic when it is read from within a function,
// so many times. It returns the log, which is complete once the work has ended.
func breakClock(d *desktest.Env, within string, times int64) *bytes.Buffer {
	var left atomic.Int64
	left.Store(times)
	now := d.NowFunc
	d.NowFunc = func() time.Time {
		if left.Load() > 0 && strings.Contains(string(debug.Stack()), within) && left.Add(-1) >= 0 {
			panic("a bug")
		}
		return now()
	}
	var logged bytes.Buffer
	usual := slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, nil)))
	d.T.Cleanup(func() { slog.SetDefault(usual) })
	return &logged
}

func wantLoggedOnce(t *testing.T, logged *bytes.Buffer, within string) {
	t.Helper()
	if text := logged.String(); strings.Count(text, "level=ERROR") != 1 || !strings.Contains(text, "panic: a bug") || !strings.Contains(text, within) {
		t.Errorf("the log has %s", text)
	}
}

func TestASearchThatPanicsFailsAndStaysSo(t *testing.T) {
	for _, within := range []string{"calendar.(*walk)", "(*Searcher).report("} {
		t.Run(within, func(t *testing.T) {
			d, ctx := desktest.New(t), t.Context()
			owner := d.Actor("owner", desk.Organiser)
			id := d.Restless(owner)
			logged := breakClock(d, within, 1)
			desktest.WantCodes(t, d.Searcher.StartSearch(ctx, owner, id, 1, jobs.SearchTerms{Time: jobs.MaxSearchTime}))
			d.Searcher.Wait()
			wantLoggedOnce(t, logged, within)
			desktest.WantCodes(t, d.Alerts.For(id).Err(), string(desk.Searching))

			failed := d.Searcher.LastJob()
			d.Time = d.Time.Add(time.Hour)
			s, err := d.Searcher.Search(ctx, owner, id, 1)
			desktest.WantCodes(t, err)
			if !s.Failed || d.Searcher.LastJob() != failed {
				t.Fatalf("got %+v, or it was started again", s)
			}
			desktest.WantCodes(t, d.Searcher.StartSearch(ctx, owner, id, 1, jobs.SearchTerms{Time: jobs.MaxSearchTime}))
			desktest.WantCodes(t, d.Searcher.StopSearch(ctx, owner, id, 1))
			wantSearch(d, owner, id, "12 games")
		})
	}
}

func TestAPanicInOneTournamentsCallsStopsNoOthers(t *testing.T) {
	d := desktest.New(t)
	owner := d.Actor("owner", desk.Organiser)
	ids := []desk.TournamentID{d.Club(owner), d.Club(owner)}
	for _, id := range ids {
		d.MustDo(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1"}, Automatic: true}})
	}
	breakClock(d, "(*Desk).CarryOut(", 1) // in the midst of a write
	desktest.WantCodes(t, jobs.CallReady(t.Context(), d.Desk))
	var told, called int
	for _, id := range ids {
		told += len(d.Alerts.For(id))
		if _, ok := d.Look(owner, id).OnCourt("1"); ok {
			called++
			desktest.WantCodes(t, d.Alerts.For(id).Err())
		}
	}
	if told != 1 || called != 1 {
		t.Errorf("%d are told, and %d have a match called", told, called)
	}
}

//nolint:forbidigo // in a bubble, the clock is the test's own
func TestEveryLoopGoesOnAfterAPanic(t *testing.T) {
	quiet := slog.New(slog.DiscardHandler)
	for _, loop := range []struct {
		job    desk.Job
		within string
		run    func(context.Context, *desktest.Env)
		pause  time.Duration
	}{
		{desk.Calling, "jobs.CallReady", func(ctx context.Context, d *desktest.Env) { jobs.KeepCalling(ctx, d.Desk, quiet) }, jobs.CallEvery},
		{desk.Upkeep, "(*watcher).look", func(ctx context.Context, d *desktest.Env) { jobs.Watch(ctx, d.Desk, quiet, nil) }, jobs.WatchEvery},
		{desk.BackingUp, "(*Service).BackUpIfChanged", func(ctx context.Context, d *desktest.Env) { d.Backups.Run(ctx, d.Path+"-backups", quiet) }, backup.Interval},
	} {
		synctest.Test(t, func(t *testing.T) {
			d := desktest.NewOnFile(t)
			d.NowFunc = time.Now
			logged := breakClock(d, loop.within, 3)
			ctx, stop := context.WithCancel(t.Context())
			go loop.run(ctx, d)
			const panicShown = 10 * time.Minute
			time.Sleep(2*loop.pause + panicShown) // by when only a later round's panic is still shown
			synctest.Wait()
			desktest.WantCodes(t, d.Alerts.For("any").Err(), string(loop.job))
			wantLoggedOnce(t, logged, loop.within)
			time.Sleep(loop.pause)
			synctest.Wait()
			desktest.WantCodes(t, d.Alerts.For("any").Err())
			stop()
			synctest.Wait()
		})
	}
}
