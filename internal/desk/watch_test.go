package desk

import (
	"context"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

//nolint:forbidigo // in a bubble, the clock is the test's own
func TestAClockThatJumpsClearsNothingAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := newFileDesk(t)
		var wrong atomic.Int64
		d.now = func() time.Time { return time.Now().Add(time.Duration(wrong.Load())) }
		owner := d.actor("owner", Organiser)
		session, err := write(t.Context(), d.Desk, Actor{}, func(tx *store.Tx) (Session, error) {
			return d.startSession(tx, store.Account{ID: owner.Account.ID})
		})
		wantCodes(t, err)
		owner.Once = NewOnce("key")
		create := func() TournamentID {
			done, err := d.Create(t.Context(), owner, tournament.Describe{Name: "Cup"})
			wantCodes(t, err)
			return done.Tournament
		}
		first := create()

		var log strings.Builder
		ctx, stop := context.WithCancel(t.Context())
		defer stop()
		go d.Watch(ctx, slog.New(slog.NewTextHandler(&log, nil)), locale.English.Word)
		wrongFor := func(by, span time.Duration, signIn ...string) {
			t.Helper()
			synctest.Wait()
			wrong.Store(int64(by))
			time.Sleep(span)
			synctest.Wait()
			_, err := d.Authenticate(t.Context(), session.Secret)
			wantCodes(t, err, signIn...)
		}
		const year = 366 * 24 * time.Hour
		wrongFor(0, sweepAfter-time.Minute)
		wrongFor(year, sweepAfter-time.Minute, "desk.sign_in")
		wrongFor(-year, watchEvery)
		wrongFor(0, watchEvery)
		if shown := d.Troubles(WholeDesk); len(shown) != 1 || !strings.Contains(locale.English.Word(shown[0].Phrase), "jumped from 1998-") {
			t.Errorf("the desk says %v", shown)
		}
		if create() != first {
			t.Error("a write that was sent again happened again")
		}
		if said := log.String(); strings.Count(said, "\n") != 3 || !strings.Contains(said, "jumped from 2000-01-01 ") || !strings.Contains(said, " to 2001-01-01 ") {
			t.Error(said)
		}

		// A clock that stays where it is for long is believed.
		wrongFor(year, sweepAfter+time.Minute, "desk.sign_in")
		if len(d.Troubles(WholeDesk)) > 0 {
			t.Error("the jump is shown for ever")
		}
		wrongFor(0, watchEvery, "desk.sign_in")
		if create() == first {
			t.Error("a receipt is kept for ever")
		}
	})
}

func TestAMatchIsScoredAcrossAJumpOfTheClock(t *testing.T) {
	for _, jump := range []time.Duration{-24 * time.Hour, -time.Hour, time.Hour, 1000 * time.Hour} {
		h := toThree(t)
		p := h.pad(1).tap("start h")
		p.send("scoring")
		h.clock = h.clock.Add(jump)
		if s := p.send("scoring"); !s.Seen.Equal(h.clock) {
			t.Errorf("after %v the pad was last seen at %v", jump, s.Seen)
		}
		p.tap("a h h confirm").send("recorded")
		h.wantResult(1, "3-1")
		history, err := h.History(t.Context(), h.owner, h.id, 0, 1)
		if wantCodes(t, err); !history[0].Time.Equal(h.clock) || !strings.Contains(history[0].What[0].String(), "3-1") {
			t.Errorf("after %v the latest change is %+v", jump, history[0])
		}
	}
}

func TestCallsGoOnOnceAWrongClockIsSetRight(t *testing.T) {
	for _, wrong := range []time.Duration{-10000 * time.Hour, -time.Hour, time.Hour, 10000 * time.Hour} {
		d := newDesk(t)
		owner := d.actor("owner", Organiser)
		id := d.club(owner)
		d.clock = d.clock.Add(wrong)
		d.do(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2"}, Rest: 10, Automatic: true}})
		wantCodes(t, d.CallReady(t.Context()))
		d.do(owner, id, result(1, "1-0"))

		d.clock = d.clock.Add(-wrong) // while the other match is on court
		if end := d.Lineup(id, d.look(owner, id).Tournament).End; end > courts.Of(d.clock)+3*60 {
			t.Errorf("wrong by %v: the day is to end at %v", wrong, end)
		}
		d.do(owner, id, result(2, "1-0"))
		d.clock = d.clock.Add(10 * time.Minute)
		wantCodes(t, d.CallReady(t.Context()))
		if on, _ := d.look(owner, id).OnCourt("1"); on.Match != 3 {
			t.Errorf("wrong by %v: the court has match %d", wrong, on.Match)
		}
	}
}
