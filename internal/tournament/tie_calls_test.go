package tournament

import (
	"slices"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/event"
)

func TestRubbersShareTheCourtsAndKeepTheirPlayersRest(t *testing.T) {
	x := open(t, "bwf-21", "A", "B")
	x.do(ChangeEvent{1, "Open", teamRules(t, "rules = bwf-21\nrubbers = A v A, B v B, C v C, A v B, B v A\nat-once = 2\nstop = always")})
	for i, team := range withSquads(entries("A", "B")) {
		x.do(SetSquad{1, event.EntryID(i + 1), team.Squad})
	}
	x.draw(roundRobin)
	x.do(SetHall{HallSettings{Courts: []string{"1", "2", "3"}, Rest: 10}})
	wantOnCourt := func(want ...string) {
		t.Helper()
		x.do(CallReady{})
		var got []string
		for _, id := range x.Hall.onCourt {
			_, rubber := x.Find(id)
			got = append(got, rubber.Name)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("on court are %v, want %v", got, want)
		}
	}
	const win = "21-9 21-9"
	x.do(lineUp(x.e(), x.e().Match(1), event.Home, 1, 2, 3, 1, 2))
	wantOnCourt()
	x.do(lineUp(x.e(), x.e().Match(1), event.Away, 1, 2, 3, 2, 1))
	x.refuses(Call{MatchID: MatchID{1, 1}, Court: "1"}, "tie.not_callable")
	wantOnCourt("1", "2")

	x.now = x.now.Add(30 * time.Minute)
	x.do(card(x.e(), 1, win, win))
	wantOnCourt("3") // the players of the fourth are resting
	x.now = x.now.Add(10 * time.Minute)
	wantOnCourt("3", "4")

	x.do(card(x.e(), 1, win, win, win))
	wantOnCourt()
	if waiting := x.CourtQueue(x.now).Waiting; len(waiting) > 0 {
		t.Errorf("the tie is won, and the queue has %+v", waiting)
	}
	x.confirm(x.undo(x.Version))
	if waiting := x.CourtQueue(x.now).Waiting; len(waiting) != 3 {
		t.Errorf("the tie is open again, and the queue has %+v", waiting)
	}
}
