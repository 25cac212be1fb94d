package desk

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

	"github.com/drawhall/drawhall/internal/tournament"
)

// breakClock has the desk's clock panic when it is read from within a function,
// so many times. It returns the log, which is complete once the work has ended.
func (d *testDesk) breakClock(within string, times int64) *bytes.Buffer {
	var left atomic.Int64
	left.Store(times)
	now := d.now
	d.now = func() time.Time {
		if left.Load() > 0 && strings.Contains(string(debug.Stack()), within) && left.Add(-1) >= 0 {
			panic("a bug")
		}
		return now()
	}
	var logged bytes.Buffer
	usual := slog.Default()
	slog.SetDefault(slog.New(slog.NewTextHandler(&logged, nil)))
	d.t.Cleanup(func() { slog.SetDefault(usual) })
	return &logged
}

func wantLoggedOnce(t *testing.T, logged *bytes.Buffer, within string) {
	t.Helper()
	if text := logged.String(); strings.Count(text, "level=ERROR") != 1 || !strings.Contains(text, "panic: a bug") || !strings.Contains(text, within) {
		t.Errorf("the log has %s", text)
	}
}

func TestASearchThatPanicsFailsAndStaysSo(t *testing.T) {
	for _, within := range []string{"calendar.(*walk)", "(*Desk).report("} {
		t.Run(within, func(t *testing.T) {
			d, ctx := newDesk(t), t.Context()
			owner := d.actor("owner", Organiser)
			id := d.restless(owner)
			logged := d.breakClock(within, 1)
			wantCodes(t, d.StartSearch(ctx, owner, id, 1, SearchTerms{Time: LongestSearch}))
			d.searches.reporting.Wait()
			wantLoggedOnce(t, logged, within)
			wantCodes(t, d.Troubles(id).Err(), string(Searching))

			failed := d.searches.last.Load()
			d.clock = d.clock.Add(time.Hour)
			s, err := d.Search(ctx, owner, id, 1)
			if wantCodes(t, err); !s.Failed || d.searches.last.Load() != failed {
				t.Fatalf("got %+v, or it was started again", s)
			}
			wantCodes(t, d.StartSearch(ctx, owner, id, 1, SearchTerms{Time: LongestSearch}))
			wantCodes(t, d.StopSearch(ctx, owner, id, 1))
			d.wantSearch(owner, id, "12 games")
		})
	}
}

func TestAPanicInOneTournamentsCallsStopsNoOthers(t *testing.T) {
	d := newDesk(t)
	owner := d.actor("owner", Organiser)
	ids := []TournamentID{d.club(owner), d.club(owner)}
	for _, id := range ids {
		d.do(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1"}, Automatic: true}})
	}
	d.breakClock("(*Desk).carryOut(", 1) // in the midst of a write
	wantCodes(t, d.CallReady(t.Context()))
	var told, called int
	for _, id := range ids {
		told += len(d.Troubles(id))
		if _, ok := d.look(owner, id).OnCourt("1"); ok {
			called++
			wantCodes(t, d.Troubles(id).Err())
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
		job    Job
		within string
		run    func(context.Context, *testDesk)
		pause  time.Duration
	}{
		{Calling, "(*Desk).CallReady", func(ctx context.Context, d *testDesk) { d.KeepCalling(ctx, quiet) }, callEvery},
		{Upkeep, "(*watcher).look", func(ctx context.Context, d *testDesk) { d.Watch(ctx, quiet, nil) }, watchEvery},
		{BackingUp, "(*Desk).BackUpIfChanged", func(ctx context.Context, d *testDesk) { d.KeepBackups(ctx, d.path+"-backups", quiet) }, BackupEvery},
	} {
		synctest.Test(t, func(t *testing.T) {
			d := newFileDesk(t)
			d.now = time.Now
			logged := d.breakClock(loop.within, 3)
			ctx, stop := context.WithCancel(t.Context())
			go loop.run(ctx, d)
			time.Sleep(2*loop.pause + panicShown) // by when only a later round's panic is still shown
			synctest.Wait()
			wantCodes(t, d.Troubles("any").Err(), string(loop.job))
			wantLoggedOnce(t, logged, loop.within)
			time.Sleep(loop.pause)
			synctest.Wait()
			wantCodes(t, d.Troubles("any").Err())
			stop()
			synctest.Wait()
		})
	}
}
