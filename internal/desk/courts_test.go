package desk_test

import (
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desktest"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

func TestTheHallGoesByItsOwnClock(t *testing.T) {
	d := desktest.New(t) // at 09:00 UTC
	owner := d.Actor("owner", desk.Organiser)
	id := d.Club(owner)
	d.MustDo(owner, id, tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2"}, Zone: "Asia/Bangkok"}})
	order, err := d.Plan(t.Context(), owner, id, hall.Terms{Courts: "2", Hours: []string{"2026-03-01 9-20"}, Again: "now"})
	desktest.WantCodes(t, err)
	d.MustDo(owner, id, order.SetHall, order.Schedule)
	v := d.Look(owner, id)
	if next := d.CourtQueue(id, v.Tournament).Next("1"); !next.Ready || next.At.Clock().String() != "16:00" || v.Event(1).Match(next.Match).Time != next.At.Clock() {
		t.Errorf("the first match is %+v", next)
	}
}

func TestPlanningAgainKnowsWhatIsOnCourt(t *testing.T) {
	d := desktest.New(t)
	owner, helper := d.Actor("owner", desk.Organiser), d.Actor("helper", desk.Guest)
	id := d.Club(owner)
	desktest.WantCodes(t, d.Store.Write(t.Context(), func(tx *store.Tx) error { return tx.SetMember(id, helper.Account.ID, desk.Helper.String()) }))
	setHall := tournament.SetHall{HallSettings: tournament.HallSettings{Courts: []string{"1", "2", "3"}}}
	_, err := d.Do(t.Context(), helper, id, setHall)
	desktest.WantCodes(t, err, "desk.forbidden")
	d.MustDo(owner, id, setHall)
	d.MustDo(helper, id, tournament.Call{MatchID: tournament.MatchID{Event: 1, Match: 2}, Court: "1"}, tournament.CloseCourt{Court: "2", Closed: true})

	order, err := d.Plan(t.Context(), owner, id, hall.Terms{Courts: "3", Hours: []string{"2026-03-01 9-20"}, Again: "now"})
	desktest.WantCodes(t, err)
	if len(order.InPlay) != 1 || order.InPlay[0].Ref != (courts.Ref{Match: 1}) || order.Slots[0].Court != "3" || len(order.SetHall.Courts) != 3 {
		t.Errorf("in play: %v; planned: %v; the hall: %v", order.InPlay, order.Slots, order.SetHall)
	}
}
