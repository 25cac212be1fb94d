package desk_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestPlanningADay(t *testing.T) {
	d, ctx := desktest.New(t), t.Context()
	owner := d.Actor("owner", desk.Organiser)
	id, terms := d.Club(owner), hall.Terms{Courts: "2", Hours: []string{"2026-03-01 9-18"}}

	order, err := d.Plan(ctx, owner, id, terms)
	desktest.WantCodes(t, err)
	if m := d.Look(owner, id).Event(1).Match(6); m.Time.Known {
		t.Errorf("a preview has stored %v", m.Time)
	}
	_, err = d.Do(ctx, owner, id, order.Schedule)
	desktest.WantCodes(t, err)
	if m := d.Look(owner, id).Event(1).Match(6); m.Date.String() != "2026-03-01" || m.Time.String() != "11:00" {
		t.Errorf("the last round is at %v %v", m.Date, m.Time)
	}
	if again, _ := d.Plan(ctx, owner, id, terms); again.Key != order.Key {
		t.Error("the same plan has another key")
	}

	terms.Again = "14:00"
	late, err := d.Plan(ctx, owner, id, terms, 1)
	desktest.WantCodes(t, err)
	if said := locale.English.Word(late.Overdue[0]); late.Key == order.Key || !strings.HasPrefix(said, "Open Ash v Elm: this match was due at 09:00") {
		t.Errorf("planned again, it says %q", said)
	}

	_, err = d.Plan(ctx, owner, id, hall.Terms{Courts: "0", Rest: "long"})
	desktest.WantCodes(t, err, "plan.bad_number", "plan.bad_number")
	_, err = d.Plan(ctx, owner, id, terms, 2)
	desktest.WantCodes(t, err, "desk.not_found")
	_, err = d.Plan(ctx, d.Actor("other", desk.Organiser), id, terms)
	desktest.WantCodes(t, err, "desk.not_found")
}

func TestPlanningWithEveryCourtClosed(t *testing.T) {
	d := desktest.New(t)
	owner := d.Actor("owner", desk.Organiser)
	id := d.Club(owner)
	d.MustDo(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1"}}},
		tournament.CallReady{}, tournament.CloseCourt{Court: "1", Closed: true})
	_, err := d.Plan(t.Context(), owner, id, hall.Terms{Courts: "1", Again: "now"})
	desktest.WantCodes(t, err, "courts.all_closed")
}

func TestADiaryConfirmsOnlyFirmTimes(t *testing.T) {
	d := desktest.New(t)
	owner := d.Actor("owner", desk.Organiser)
	id := d.Club(owner)
	order, err := d.Plan(t.Context(), owner, id, hall.Terms{Courts: "2", Hours: []string{"2026-03-01 9-20"}})
	desktest.WantCodes(t, err)
	d.MustDo(owner, id, order.SetHall, order.Schedule)
	wantTentative := func(want int) {
		t.Helper()
		file, err := d.EventDiary(d.Look(owner, id), 1, locale.English.Word)
		desktest.WantCodes(t, err)
		if got := bytes.Count(file.Data, []byte("STATUS:TENTATIVE")); got != want {
			t.Errorf("%d matches are tentative, not %d", got, want)
		}
	}
	wantTentative(0)

	e := d.Look(owner, id).Event(1)
	first := e.Match(1)
	moved := tournament.Slot{Event: 1, Match: 3, Date: first.Date, Time: first.Time, Seen: e.Revision(3).Slot}
	d.MustDo(owner, id, tournament.Schedule{Slots: []tournament.Slot{moved}})
	wantTentative(3) // it has a player from each match of round 1
}
