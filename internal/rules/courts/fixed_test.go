package courts_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/courts"
)

func TestAFixedEventKeepsItsCourtsAndItsPlayers(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		events := tournament(lot.New(rapid.Uint64().Draw(t, "seed")), []int{4, 5}, 4)
		minutes, rest := rapid.IntRange(10, 30).Draw(t, "minutes"), rapid.IntRange(0, 20).Draw(t, "rest")
		h := hall(rapid.IntRange(1, 4).Draw(t, "courts"), minutes, rest)
		later := h
		later.Sessions = []courts.Session{{Open: h.Sessions[0].Open + courts.Time(rapid.IntRange(0, 90).Draw(t, "later")), Close: h.Sessions[0].Close}}
		alone, err := later.Plan(events[:1])
		if err != nil {
			t.Fatal(err)
		}
		events[0], h.Fixed = alone.Events[0], []int{0}
		plan, err := h.Plan(events)
		if err != nil || len(plan.Slots) != len(events[1].Matches) || !reflect.DeepEqual(plan.Events[0].Matches, events[0].Matches) {
			t.Fatalf("not just the free event is planned: %v", err)
		}
		people := func(s courts.Slot) (all []event.Person) {
			for _, id := range events[s.Event].Matches[s.Match].Sides {
				if id != event.Nobody {
					all = append(all, events[s.Event].Entry(id).People...)
				}
			}
			return all
		}
		for _, a := range alone.Slots {
			for _, b := range plan.Slots {
				between := int(max(a.Start-b.End, b.Start-a.End))
				shared := slices.ContainsFunc(people(a), func(p event.Person) bool { return slices.Contains(people(b), p) })
				if a.Court == b.Court && between < 0 || shared && between < rest {
					t.Fatalf("%+v is in the way of %+v", b, a)
				}
			}
		}
	})
}
