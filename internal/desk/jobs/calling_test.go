package jobs_test

import (
	"context"
	"log/slog"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/tournament"
)

//nolint:forbidigo // in a bubble, the clock is the test's own
func TestAMatchIsCalledWhenARestRunsOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := desktest.NewOnFile(t)
		d.NowFunc = time.Now
		owner := d.Actor("owner", desk.Organiser)
		id := d.Club(owner)
		d.MustDo(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2"}, Rest: 10, Automatic: true}})
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go jobs.KeepCalling(ctx, d.Desk, slog.New(slog.NewTextHandler(t.Output(), nil)))
		after := func(span time.Duration, want int) {
			t.Helper()
			time.Sleep(span)
			synctest.Wait()
			if on, _ := d.Look(owner, id).OnCourt("1"); on.Match != want {
				t.Fatalf("at %v court 1 has match %d, not %d", time.Now(), on.Match, want)
			}
		}
		after(20*time.Minute, 1)
		d.MustDo(owner, id, desktest.Result(1, "1-0"), desktest.Result(2, "1-0"))
		after(10*time.Minute-time.Second, 0)
		after(time.Second+jobs.CallEvery, 3)
	})
}

func TestAutomaticCallsOutliveARestartAndEndWithTheDay(t *testing.T) {
	d := desktest.New(t) // at 09:00 UTC
	owner := d.Actor("owner", desk.Organiser)
	id, opens := d.Club(owner), courts.Of(d.Time)+7*60
	d.MustDo(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{
		Courts: []string{"1"}, Zone: "Asia/Bangkok", Sessions: []courts.Session{{Open: opens, Close: opens + 60}}, Automatic: true,
	}})
	desktest.WantCodes(t, d.Close())
	d = desktest.OpenAt(t, d.Path)
	after := func(span time.Duration, want int) {
		t.Helper()
		d.Time = d.Time.Add(span)
		desktest.WantCodes(t, jobs.CallReady(t.Context(), d.Desk))
		on, _ := d.Look(owner, id).OnCourt("1")
		if on.Match != want {
			t.Fatalf("at %v the court has match %d, not %d", d.Time, on.Match, want)
		} else if want > 0 {
			d.MustDo(owner, id, desktest.Result(want, "1-0"))
		}
	}
	after(0, 1)
	after(2*time.Hour, 2) // the day runs late
	after(3*time.Hour, 0)
	after(24*time.Hour, 0)
	d.MustDo(owner.ConfirmingAnything(), id, tournament.Call{MatchID: tournament.MatchID{Event: 1, Match: 3}, Court: "1"}, desktest.Result(3, "1-0"))
	after(time.Minute, 4)
}

func TestTwoServersCallAMatchOnce(t *testing.T) {
	one, other := desktest.TwoServers(t)
	owner := one.Actor("owner", desk.Organiser)
	id := one.Club(owner)
	one.MustDo(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2"}, Automatic: true}})
	before := one.Look(owner, id).Version
	var callers sync.WaitGroup
	for _, d := range []*desktest.Env{one, other, one, other} {
		callers.Go(func() {
			if err := jobs.CallReady(t.Context(), d.Desk); err != nil {
				t.Error(err)
			}
		})
	}
	callers.Wait()
	v := other.Look(owner, id)
	if _, called := v.OnCourt("2"); !called || v.Version != before+1 {
		t.Errorf("called: %v, in %d records", called, v.Version-before)
	}
}

func TestCallsGoOnOnceAWrongClockIsSetRight(t *testing.T) {
	for _, wrong := range []time.Duration{-10000 * time.Hour, -time.Hour, time.Hour, 10000 * time.Hour} {
		d := desktest.New(t)
		owner := d.Actor("owner", desk.Organiser)
		id := d.Club(owner)
		d.Time = d.Time.Add(wrong)
		d.MustDo(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2"}, Rest: 10, Automatic: true}})
		desktest.WantCodes(t, jobs.CallReady(t.Context(), d.Desk))
		d.MustDo(owner, id, desktest.Result(1, "1-0"))

		d.Time = d.Time.Add(-wrong) // while the other match is on court
		if end := d.CourtQueue(id, d.Look(owner, id).Tournament).End; end > courts.Of(d.Time)+3*60 {
			t.Errorf("wrong by %v: the day is to end at %v", wrong, end)
		}
		d.MustDo(owner, id, desktest.Result(2, "1-0"))
		d.Time = d.Time.Add(10 * time.Minute)
		desktest.WantCodes(t, jobs.CallReady(t.Context(), d.Desk))
		if on, _ := d.Look(owner, id).OnCourt("1"); on.Match != 3 {
			t.Errorf("wrong by %v: the court has match %d", wrong, on.Match)
		}
	}
}
