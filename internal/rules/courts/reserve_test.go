package courts_test

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/courts"
)

// sportsDay has two events of badminton and one of football, each with its final marked.
func sportsDay(seed uint64, count int, reserved ...courts.Reservation) (courts.Hall, []*event.Event) {
	events := tournament(lot.New(seed), []int{8, 6, 4}, 3)
	for _, e := range events {
		e.Matches[len(e.Matches)-1].Node = &event.Node{Part: event.MainDraw, Width: 1}
	}
	h := hall(count, 20, 10)
	h.Sports, h.Reserved = []string{"badminton", "badminton", "goals"}, reserved
	return h, events
}

func TestReservedCourtsAreKeptInThePlanAndTheQueue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, events := sportsDay(rapid.Uint64().Draw(t, "seed"), 5,
			courts.Reservation{Of: "goals", Courts: []string{"5"}},
			courts.Reservation{Of: "e2", Courts: []string{"3", "4"}},
			courts.Reservation{Round: courts.Final, Courts: []string{"2", "4"}},
		)
		// Each event's courts, and that of its final. Football's final stays on its pitch.
		want := [][2]string{{"[1 2]", "[2 4]"}, {"[3 4]", "[4]"}, {"[5]", "[5]"}}
		slots := mustPlan(t, h, events).Slots
		h.From, h.Status = h.Sessions[0].Open, func(courts.Ref) courts.Status { return courts.Status{} }
		day, err := courts.Floor{Hall: h}.Forecast(events)
		if err != nil || len(day.Waiting) != len(slots) {
			t.Fatalf("the queue has other matches than the plan: %v", err)
		}
		for _, w := range day.Waiting {
			slots = append(slots, w.Slot)
		}
		for _, s := range slots {
			allowed := want[s.Event][0]
			if events[s.Event].Matches[s.Match].Node != nil {
				allowed = want[s.Event][1]
			}
			if s.Court == "" || !slices.Contains([]rune(allowed), rune(s.Court[0])) {
				t.Fatalf("%+v is not on one of %s", s, allowed)
			}
		}
	})
}

func TestARoundsCourtIsLentUntilItIsNeeded(t *testing.T) {
	// A semi-final feeds a final, and two other matches are played beside them on one court.
	e := &event.Event{}
	pair := func() [2]event.EntryID { return [2]event.EntryID{e.Enter(event.Entry{}), e.Enter(event.Entry{})} }
	e.Matches = []event.Match{
		{ID: "SF", Sides: pair()}, {ID: "X", Sides: pair()}, {ID: "Y", Sides: pair()},
		{ID: "F", Sides: [2]event.EntryID{e.Enter(event.Entry{})}, Feeds: [2]event.Feed{1: {Kind: event.WinnerOf, Match: "SF"}}},
	}
	e.Matches[3].Node = &event.Node{Part: event.MainDraw, Width: 1}
	h := hall(1, 20, 30)
	h.Reserved = []courts.Reservation{{Round: courts.Final, Courts: []string{"1"}}}
	h.From, h.Status = h.Sessions[0].Open, func(courts.Ref) courts.Status { return courts.Status{} }
	day, err := courts.Floor{Hall: h}.Forecast([]*event.Event{e})
	if err != nil {
		t.Fatal(err)
	}
	got := ""
	for _, w := range day.Waiting {
		got += fmt.Sprint(e.Matches[w.Match].ID, " ", w.Start.Clock(), " ")
	}
	if want := "SF 08:00 X 08:20 F 08:50 Y 09:10 "; got != want { // Y would hold the final up
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestAPlanRefusesToLeaveAMatchWithoutACourt(t *testing.T) {
	h, events := sportsDay(1, 1, courts.Reservation{Of: "badminton", Courts: []string{"1"}})
	if _, err := h.Plan(events); !slices.Equal(fault.Codes(err), []string{"courts.all_reserved"}) {
		t.Errorf("football has no court, and the plan says %v", err)
	}
	h.Reserved[0].Of = "an event that was removed"
	mustPlan(t, h, events)
}
