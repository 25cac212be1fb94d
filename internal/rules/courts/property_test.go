package courts_test

import (
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/courts"
	_ "github.com/drawhall/drawhall/internal/seeded"
)

// drawDay draws a small tournament, and a hall with a break and matches of two lengths.
func drawDay(t *rapid.T) (courts.Hall, []*event.Event, *lot.Urn) {
	urn := lot.New(rapid.Uint64().Draw(t, "seed"))
	events := tournament(urn, rapid.SliceOfN(rapid.IntRange(2, 11), 1, 3).Draw(t, "sizes"), rapid.IntRange(0, 12).Draw(t, "twice"))
	h := hall(1+urn.Draw(6), 0, 5*urn.Draw(8))
	lengths := [2]int{10 + urn.Draw(20), 10 + urn.Draw(40)}
	h.Minutes = func(_ *event.Event, m *event.Match) int { return lengths[m.Stage-1] }
	h.Cautious = rapid.Bool().Draw(t, "cautious")
	day := h.Sessions[0]
	noon := day.Open + courts.Time(1+urn.Draw(240))
	h.Sessions = []courts.Session{{Open: day.Open, Close: noon}, {Open: noon + courts.Time(urn.Draw(90)), Close: day.Close}}
	return h, events, urn
}

// A booking is a match as a planned sheet shows it.
type booking struct {
	*event.Match
	event      int
	start, end courts.Time
	people     []event.Person
}

func bookings(h courts.Hall, events []*event.Event) (all []booking) {
	for i, e := range events {
		for k := range e.Matches {
			if m := &e.Matches[k]; !m.IsBye() {
				b := booking{Match: m, event: i, start: courts.At(m.Date, m.Time)}
				b.end = b.start + courts.Time(h.Minutes(e, m))
				for _, id := range m.Sides {
					if id != event.Nobody {
						b.people = append(b.people, e.Entry(id).People...)
					}
				}
				all = append(all, b)
			}
		}
	}
	return all
}

// feeds reports whether a decides who plays in the match that has these feeds.
func feeds(e *event.Event, a *event.Match, to [2]event.Feed) bool {
	return slices.ContainsFunc(to[:], func(f event.Feed) bool {
		from := slices.IndexFunc(e.Matches, func(m event.Match) bool { return f.Kind == event.WinnerOf && m.ID == f.Match })
		return f.Kind == event.PlaceIn && f.Group == a.Group || from >= 0 && (a.ID == f.Match || feeds(e, a, e.Matches[from].Feeds))
	})
}

// checkRules reads the promises off the sheet, with nothing of the planner's.
func checkRules(t *rapid.T, h courts.Hall, events []*event.Event) {
	all, rest := bookings(h, events), courts.Time(h.Rest)
	for i, a := range all {
		inHours := slices.ContainsFunc(h.Sessions, func(s courts.Session) bool { return s.Open <= a.start && a.end <= s.Close })
		if !a.Time.Known || !inHours || !slices.Contains(h.Courts, a.Court) {
			t.Fatalf("%+v is outside the hall or its hours", a.Match)
		}
		for k, b := range all {
			share := slices.ContainsFunc(a.people, func(p event.Person) bool { return slices.Contains(b.people, p) })
			earlier := a.event == b.event && (feeds(events[a.event], a.Match, b.Feeds) || share && a.Stage == b.Stage && a.Round < b.Round)
			switch {
			case earlier && a.end+rest > b.start:
				t.Fatalf("%+v comes too soon after %+v", b.Match, a.Match)
			case i == k || a.start > b.start:
			case a.Court == b.Court && a.end > b.start:
				t.Fatalf("%+v and %+v share a court", a.Match, b.Match)
			case share && a.end+rest > b.start:
				t.Fatalf("somebody has no rest between %+v and %+v", a.Match, b.Match)
			}
		}
	}
}

// decide names the sides of the knockouts by lot, up to a round.
func decide(events []*event.Event, urn *lot.Urn, lastRound int) {
	for _, e := range events {
		order := map[string][]event.EntryID{} // of a group or a match
		for _, g := range e.Groups(1) {
			lot.Shuffle(urn, g.Entries)
			order[g.Name] = g.Entries
		}
		for i := range e.Matches {
			if m := &e.Matches[i]; m.Stage == 2 && m.Round <= lastRound {
				for side, f := range m.Feeds {
					if f.Kind != 0 {
						m.Sides[side] = order[f.Group+f.Match][max(f.Place, 1)-1]
						order[m.ID] = append(order[m.ID], m.Sides[side])
					}
				}
				lot.Shuffle(urn, order[m.ID])
			}
		}
	}
}

// No results put anybody in two places. Nor do they cut a rest short in the next
// round or, unless the plan tells of that risk, in any.
func TestPlanKeepsTheRules(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, events, urn := drawDay(t)
		plan := mustPlan(t, h, events)
		if plan.End < plan.Bound || h.Cautious && len(plan.Risks) > 0 {
			t.Fatalf("ends at %d, with the bound at %d and the risks %v", plan.End, plan.Bound, plan.Risks)
		}
		for range 3 {
			decide(plan.Events, urn, 1)
			checkRules(t, h, plan.Events)
		}
		if len(plan.Risks) > 0 {
			h.Rest = 0
		}
		for range 10 {
			decide(plan.Events, urn, 99)
			checkRules(t, h, plan.Events)
		}
	})
}

// At no minute could a match that comes later have gone on an empty court.
func TestCourtsStayFull(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, events, _ := drawDay(t)
		plan := mustPlan(t, h, events)
		q, _ := courts.NewQueue(events, courts.Rules{Rest: h.Rest, Cautious: len(plan.Risks) == 0})
		started := 0
		for now := h.Sessions[0].Open; now < plan.End; now++ {
			for ; started < len(plan.Slots) && plan.Slots[started].Start == now; started++ {
				q.Book(plan.Slots[started].Ref, plan.Slots[started].End)
			}
			if len(slices.DeleteFunc(slices.Clone(plan.Slots[:started]), func(s courts.Slot) bool { return s.End <= now })) == len(h.Courts) {
				continue
			}
			for _, s := range plan.Slots[started:] {
				fits := now+s.End-s.Start <= h.Sessions[0].Close || now >= h.Sessions[1].Open
				if fits && q.Wait(s.Ref, now) == (courts.Wait{}) {
					t.Fatalf("%+v could have started at %d", s, now)
				}
			}
		}
	})
}

func TestPlanningAgainLeavesThePastAlone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		h, events, urn := drawDay(t)
		h.Cautious = true
		first := mustPlan(t, h, events)
		open := h.Sessions[0].Open
		h.From = open + courts.Time(urn.Draw(int(first.End-open)))
		for _, b := range bookings(h, first.Events) {
			if b.end <= h.From {
				b.Result.Kind = event.Played
			}
		}
		again := h
		again.Courts = h.Courts[:1+urn.Draw(len(h.Courts))]
		second := mustPlan(t, again, first.Events)

		before := bookings(h, first.Events)
		for i, b := range bookings(h, second.Events) {
			if begun := before[i].start < h.From; begun && !reflect.DeepEqual(b, before[i]) {
				t.Fatalf("%+v was moved", b.Match)
			} else if !begun && (b.start < h.From || !slices.Contains(again.Courts, b.Court)) {
				t.Fatalf("%+v is in the past, or on a closed court", b.Match)
			}
		}
		if len(second.Overdue) > 0 || second.End < second.Bound {
			t.Fatalf("warnings %v; ends at %d, with the bound at %d", second.Overdue, second.End, second.Bound)
		}
		checkRules(t, h, second.Events)
	})
}
