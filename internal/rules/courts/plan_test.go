package courts_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/courts"
)

func mustPlan(t interface{ Fatal(...any) }, h courts.Hall, events []*event.Event) *courts.Plan {
	plan, err := h.Plan(events)
	if err != nil {
		t.Fatal(err)
	}
	return plan
}

// The bound is also worked out here, at its plainest: every court full from first to last.
func TestBigDayEndsNearTheBound(t *testing.T) {
	for seed, c := range []struct{ minutes, rest int }{{20, 20}, {20, 20}, {20, 30}, {30, 30}, {25, 15}} {
		h := hall(6, c.minutes, c.rest)
		plan := mustPlan(t, h, bigDay(uint64(seed)))
		open, full := h.Sessions[0].Open, courts.Time((len(plan.Slots)+5)/6*c.minutes)
		if len(plan.Slots) < 250 || plan.Bound < open+full || plan.End < plan.Bound || 10*(plan.End-open) > 11*(plan.Bound-open) {
			t.Errorf("%+v: %d matches take %d minutes; the bound is %d", c, len(plan.Slots), plan.End-open, plan.Bound-open)
		}
		if plan.MeanWait > 2*c.minutes {
			t.Errorf("%+v: players wait %d minutes on average", c, plan.MeanWait)
		}
	}
}

func BenchmarkPlan130Pairs(b *testing.B) {
	h, events := hall(6, 20, 20), bigDay(1)
	var plan *courts.Plan
	for b.Loop() {
		plan = mustPlan(b, h, events)
	}
	open := h.Sessions[0].Open
	b.ReportMetric(100*float64(plan.End-plan.Bound)/float64(plan.Bound-open), "%over-bound")
	b.ReportMetric(float64(plan.MeanWait), "min-mean-wait")
}

func BenchmarkPlanAtTheLimit(b *testing.B) {
	h, events := hall(20, 20, 20), tournament(lot.New(1), slices.Repeat([]int{128}, 19), 300)
	for b.Loop() {
		mustPlan(b, h, events)
	}
}

func TestSameInputSamePlan(t *testing.T) {
	sample := func() []*event.Event { return tournament(lot.New(1), []int{8, 7}, 4) }
	events := sample()
	if !reflect.DeepEqual(mustPlan(t, hall(3, 20, 10), events), mustPlan(t, hall(3, 20, 10), events)) {
		t.Error("two plans differ")
	}
	if !reflect.DeepEqual(events, sample()) {
		t.Error("planning changed its input")
	}
}

func TestDayOnTimeKeepsItsPlan(t *testing.T) {
	h := hall(3, 20, 20)
	first := mustPlan(t, h, tournament(lot.New(1), []int{16, 12}, 0))
	h.From = h.Sessions[0].Open + 130
	for _, b := range bookings(h, first.Events) {
		if b.end <= h.From {
			b.Result.Kind = event.Played
		}
	}
	if second := mustPlan(t, h, first.Events); len(second.Slots) == 0 || !reflect.DeepEqual(first.Events, second.Events) {
		t.Errorf("the plan changed to %v", second.Slots)
	}
}

func TestCautionIsTakenWhereItIsFree(t *testing.T) {
	// On two courts there is always another match to put between two finals.
	for count, risky := range map[int]bool{2: false, 16: true} {
		if plan := mustPlan(t, hall(count, 20, 20), tournament(lot.New(1), []int{16, 16}, 3)); len(plan.Risks) > 0 != risky {
			t.Errorf("%d courts: the risks are %v", count, plan.Risks)
		}
	}
}

func TestOverrun(t *testing.T) {
	h := hall(1, 60, 0)
	h.Sessions = []courts.Session{{Open: 9 * 60, Close: 10*60 + 30}, {Open: 20 * 60, Close: 22 * 60}}
	plan := mustPlan(t, h, tournament(lot.New(1), []int{4}, 0))
	// Of seven matches, one fits the morning, two the evening, and two more start before midnight.
	if plan.Overrun != 4*60 || plan.Bound > plan.End || len(plan.Slots) != 5 || len(plan.Left) != 2 {
		t.Errorf("overrun %d, %d slots, %d left", plan.Overrun, len(plan.Slots), len(plan.Left))
	}
	for _, ref := range plan.Left {
		if m := plan.Events[0].Matches[ref.Match]; m.Time.Known || m.Court != "" {
			t.Errorf("a match that is left over has %v on court %s", m.Time, m.Court)
		}
	}
}

func TestWhatIsInPlay(t *testing.T) {
	for _, c := range []struct {
		now             int // minutes after the first of two half-hour matches on one court
		inPlay, overdue int
	}{{0, -1, 0}, {10, 0, 0}, {30, 0, 0}, {40, 1, 1}, {89, 1, 1}, {90, -1, 2}} {
		e := &event.Event{}
		for i := range 2 {
			e.Matches = append(e.Matches, event.Match{
				Sides: [2]event.EntryID{e.Enter(event.Entry{}), e.Enter(event.Entry{})},
				Time:  event.Clock{Minutes: 8*60 + 30*i, Known: true}, Court: "1",
			})
		}
		h := hall(1, 30, 0)
		h.From = h.Sessions[0].Open + courts.Time(c.now)
		plan, inPlay := mustPlan(t, h, []*event.Event{e}), -1
		for _, slot := range plan.InPlay {
			inPlay = slot.Match
		}
		if inPlay != c.inPlay || len(plan.Overdue) != c.overdue || len(plan.InPlay)+len(plan.Slots) != 2 {
			t.Errorf("%+v: in play %v, warnings %v", c, plan.InPlay, plan.Overdue)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, spoil := range map[string]func(*courts.Hall, *event.Event){
		"courts.how_many":  func(h *courts.Hall, _ *event.Event) { h.Courts = nil },
		"courts.bad_hours": func(h *courts.Hall, _ *event.Event) { h.Sessions = append(h.Sessions, h.Sessions[0]) },
		"courts.no_feeder": func(_ *courts.Hall, e *event.Event) { e.Matches[6].Feeds[0].Group = "Z" },
		"courts.circle": func(_ *courts.Hall, e *event.Event) {
			e.Matches[6].Feeds[0] = event.Feed{Kind: event.WinnerOf, Match: e.Matches[6].ID}
		},
		"courts.under_way": func(_ *courts.Hall, e *event.Event) {
			e.Matches[0].Result.Kind, e.Matches[0].Time = event.Played, event.Clock{Minutes: 600, Known: true}
		},
		"courts.too_many_matches": func(_ *courts.Hall, e *event.Event) { e.Matches = slices.Repeat(e.Matches, 1000) },
	} {
		h, events := hall(2, 20, 20), tournament(lot.New(1), []int{4}, 0)
		spoil(&h, events[0])
		if _, err := h.Plan(events); !slices.Equal(fault.Codes(err), []string{want}) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestTimeKeepsItsDate(t *testing.T) {
	for _, date := range []event.Date{{}, {Year: 1, Month: 1, Day: 1}, {Year: 1969, Month: 12, Day: 31}, {Year: 2028, Month: 2, Day: 29}} {
		clock := event.Clock{Minutes: 23*60 + 59, Known: true}
		if at := courts.At(date, clock); at.Date() != date || at.Clock() != clock {
			t.Errorf("%v became %v %v", date, at.Date(), at.Clock())
		}
	}
}

func ExampleQueue_Wait() {
	anan, boon, chai := person(1), person(2), person(3)
	anan.Name = "Anan"
	events := []*event.Event{{}, {}}
	for i, partner := range []event.Person{boon, chai} {
		e := events[i]
		pair := e.Enter(event.Entry{People: []event.Person{anan, partner}})
		e.Matches = []event.Match{
			{ID: "SF", Sides: [2]event.EntryID{pair, e.Enter(event.Entry{})}},
			{ID: "F", Sides: [2]event.EntryID{e.Enter(event.Entry{})}, Feeds: [2]event.Feed{1: {Kind: event.WinnerOf, Match: "SF"}}},
		}
	}
	q, _ := courts.NewQueue(events, courts.Rules{Rest: 15})
	ask := func(event, match int, now courts.Time) {
		w := q.Wait(courts.Ref{Event: event, Match: match}, now)
		fmt.Printf("%v: %q %q\n", now.Clock(), w.Reason, w.Person)
	}

	ask(0, 1, 9*60)
	q.Book(courts.Ref{Event: 0, Match: 0}, 9*60+30)
	ask(1, 0, 9*60+10)
	ask(1, 0, 9*60+40)
	ask(1, 0, 9*60+45)
	q.Book(courts.Ref{Event: 0, Match: 1}, 10*60+15)
	ask(1, 0, 9*60+50)
	// Output:
	// 09:00: "feeder" ""
	// 09:10: "playing" "Anan"
	// 09:40: "resting" "Anan"
	// 09:45: "" ""
	// 09:50: "may-play" "Anan"
}
