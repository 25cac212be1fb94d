package desk

import (
	"context"
	"log/slog"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

func (d *testDesk) do(actor Actor, id TournamentID, commands ...tournament.Command) {
	d.t.Helper()
	_, err := d.Do(d.t.Context(), actor, id, commands...)
	wantCodes(d.t, err)
}

//nolint:forbidigo // in a bubble, the clock is the test's own
func TestAMatchIsCalledWhenARestRunsOut(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newFileDesk(t)
		d.now = time.Now
		owner := d.actor("owner", Organiser)
		id := d.club(owner)
		d.do(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2"}, Rest: 10, Automatic: true}})
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go d.KeepCalling(ctx, slog.New(slog.NewTextHandler(t.Output(), nil)))
		after := func(span time.Duration, want int) {
			t.Helper()
			time.Sleep(span)
			synctest.Wait()
			if on, _ := d.look(owner, id).OnCourt("1"); on.Match != want {
				t.Fatalf("at %v court 1 has match %d, not %d", time.Now(), on.Match, want)
			}
		}
		after(20*time.Minute, 1)
		d.do(owner, id, result(1, "1-0"), result(2, "1-0"))
		after(10*time.Minute-time.Second, 0)
		after(time.Second+callEvery, 3)
	})
}

func TestTheHallGoesByItsOwnClock(t *testing.T) {
	d := newDesk(t) // at 09:00 UTC
	owner := d.actor("owner", Organiser)
	id := d.club(owner)
	d.do(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2"}, Zone: "Asia/Bangkok"}})
	order, err := d.Plan(t.Context(), owner, id, hall.Terms{Courts: "2", Hours: []string{"2026-03-01 9-20"}, Again: "now"})
	wantCodes(t, err)
	d.do(owner, id, order.SetHall, order.Schedule)
	v := d.look(owner, id)
	if next := d.Lineup(id, v.Tournament).Next("1"); !next.Ready || next.At.Clock().String() != "16:00" || v.Event(1).Match(next.Match).Time != next.At.Clock() {
		t.Errorf("the first match is %+v", next)
	}
}

func TestPlanningAgainKnowsWhatIsOnCourt(t *testing.T) {
	d := newDesk(t)
	owner, helper := d.actor("owner", Organiser), d.actor("helper", Guest)
	id := d.club(owner)
	wantCodes(t, d.store.Write(t.Context(), func(tx *store.Tx) error { return tx.SetMember(id, helper.Account.ID, Helper.String()) }))
	setHall := tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2", "3"}}}
	_, err := d.Do(t.Context(), helper, id, setHall)
	wantCodes(t, err, "desk.forbidden")
	d.do(owner, id, setHall)
	d.do(helper, id, tournament.Call{MatchID: tournament.MatchID{Event: 1, Match: 2}, Court: "1"}, tournament.CloseCourt{Court: "2", Closed: true})

	order, err := d.Plan(t.Context(), owner, id, hall.Terms{Courts: "3", Hours: []string{"2026-03-01 9-20"}, Again: "now"})
	wantCodes(t, err)
	if len(order.InPlay) != 1 || order.InPlay[0].Ref != (courts.Ref{Match: 1}) || order.Slots[0].Court != "3" || len(order.SetHall.Courts) != 3 {
		t.Errorf("in play: %v; planned: %v; the hall: %v", order.InPlay, order.Slots, order.SetHall)
	}
}

func TestAutomaticCallsOutliveARestartAndEndWithTheDay(t *testing.T) {
	d := newDesk(t) // at 09:00 UTC
	owner := d.actor("owner", Organiser)
	id, opens := d.club(owner), courts.Of(d.clock)+7*60
	d.do(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{
		Courts: []string{"1"}, Zone: "Asia/Bangkok", Sessions: []courts.Session{{Open: opens, Close: opens + 60}}, Automatic: true,
	}})
	wantCodes(t, d.Close())
	d = deskAt(t, d.path)
	after := func(span time.Duration, want int) {
		t.Helper()
		d.clock = d.clock.Add(span)
		wantCodes(t, d.CallReady(t.Context()))
		on, _ := d.look(owner, id).OnCourt("1")
		if on.Match != want {
			t.Fatalf("at %v the court has match %d, not %d", d.clock, on.Match, want)
		} else if want > 0 {
			d.do(owner, id, result(want, "1-0"))
		}
	}
	after(0, 1)
	after(2*time.Hour, 2) // the day runs late
	after(3*time.Hour, 0)
	after(24*time.Hour, 0)
	d.do(owner.ConfirmingAnything(), id, tournament.Call{MatchID: tournament.MatchID{Event: 1, Match: 3}, Court: "1"}, result(3, "1-0"))
	after(time.Minute, 4)
}
