package desk_test

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/pgtest"
	"github.com/drawhall/drawhall/internal/tournament"
)

//nolint:forbidigo // in a bubble, the clock is the test's own
func TestAnIdleTournamentLeavesMemory(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		d := desktest.NewOnFile(t)
		forgotten := make(chan desk.TournamentID, 2)
		d.OnForget(func(id desk.TournamentID) { forgotten <- id })
		owner := d.Actor("owner", desk.Organiser)
		idle, busy := d.Club(owner), d.Club(owner)
		d.Look(owner, idle)
		before := d.Look(owner, busy).Tournament
		for range 3 {
			time.Sleep(desk.IdleFor / 2)
			if d.Look(owner, busy).Tournament != before {
				t.Fatal("a tournament in use was folded again")
			}
		}
		if len(forgotten) != 1 || <-forgotten != idle {
			t.Errorf("memory holds %v", d.InMemory())
		}
		if len(d.Look(owner, idle).Events) != 1 {
			t.Error("it did not open again")
		}
	})
}

func TestMemoryIsBoundedButHoldsAllThatCall(t *testing.T) {
	d := desktest.New(t)
	owner := d.Actor("owner", desk.Organiser)
	var ids []desk.TournamentID
	for range desk.MaxOpen + 1 {
		ids = append(ids, d.Club(owner))
		d.MustDo(owner, ids[len(ids)-1], tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1"}, Automatic: true}})
	}
	if len(d.InMemory()) != desk.MaxOpen {
		t.Errorf("memory holds %d", len(d.InMemory()))
	}
	desktest.WantCodes(t, jobs.CallReady(t.Context(), d.Desk))
	first := d.Look(owner, ids[0]).Tournament
	desktest.WantCodes(t, jobs.CallReady(t.Context(), d.Desk))
	if len(d.InMemory()) != len(ids) || d.Look(owner, ids[0]).Tournament != first {
		t.Error("a tournament that calls was folded again")
	}
}

// The database goes back, as in a restore, and then reaches the same version by another way.
func TestMemoryDoesNotOutliveARestore(t *testing.T) {
	one, other := desktest.TwoServers(t)
	owner := one.Actor("owner", desk.Organiser)
	id := one.Club(owner)
	one.MustDo(owner, id, desktest.Result(1, "1-0"))
	lost := one.Look(owner, id)
	before, err := one.Outlook(t.Context(), lost.Event(1), desk.Position{})
	desktest.WantCodes(t, err)

	pgtest.Exec(t, one.Path, fmt.Sprintf(`DELETE FROM journal WHERE seq = %d; UPDATE drawhall SET version = version`, lost.Version))
	other.MustDo(owner, id, desktest.Result(2, "0-1"))
	v := one.Look(owner, id)
	if e := v.Event(1); v.Version != lost.Version || !e.Match(1).IsOpen() || e.Match(2).IsOpen() {
		t.Errorf("at version %d the matches are %v", v.Version, e.Matches[:2])
	}
	if after, err := one.Outlook(t.Context(), v.Event(1), desk.Position{}); err != nil || after.Outlook == before.Outlook {
		t.Errorf("the outlook is that of the lost result: %v", err)
	}
}
