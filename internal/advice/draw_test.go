package advice_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/advice"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

func pairsRounds(o advice.Option) bool { return stages.Declared(o.Plan().System).PairsRounds }

// draw returns the event that following the advice gives, with all its matches.
func draw(t *testing.T, entries int, o advice.Option) *event.Event {
	e := new(event.Event)
	for i := range entries {
		e.Enter(event.Entry{Name: fmt.Sprint("Entry ", i+1)})
	}
	plans := slices.Clone(o.Plans)
	for pairsRounds(o) && len(plans) < len(o.Rounds) {
		plans = append(plans, o.Plan())
	}
	for _, plan := range plans {
		plan = plan.With(system.Ahead, true)
		for i := range e.Matches {
			if m := &e.Matches[i]; pairsRounds(o) && m.IsOpen() {
				m.Result.Kind = event.Adjourned // which lets the next round be paired
			}
		}
		d, err := stages.Next(e, settings.Book("uefa"), plan, lot.New(1))
		if err != nil {
			t.Fatalf("%d entries, %+v: %v", entries, o, err)
		}
		e = d.Apply(e)
	}
	return e
}

func TestCountsAreThoseOfTheDraw(t *testing.T) {
	for entries := 2; entries <= 40; entries++ {
		options, _ := advice.Options(entries)
		for _, o := range options {
			matches, rounds := 0, map[[2]int]bool{}
			for _, m := range draw(t, entries, o).Matches {
				if !m.IsBye() {
					matches, rounds[[2]int{m.Stage, m.Round}] = matches+1, true
				}
			}
			if matches != o.Matches() || len(rounds) != len(o.Rounds) {
				t.Errorf("%d entries, %+v: the draw has %d matches in %d rounds", entries, o, matches, len(rounds))
			}
		}
	}
}

func TestHoursAreNearThoseOfAPlan(t *testing.T) {
	hall := courts.Hall{
		Courts: []string{"1", "2", "3", "4"}, Sessions: []courts.Session{{Open: 1, Close: 9 * courts.Day}},
		Rules: courts.Rules{Rest: 20}, Minutes: func(*event.Event, *event.Match) int { return 20 },
	}
	for _, entries := range []int{4, 7, 10, 16} {
		options, _ := advice.Options(entries)
		for _, o := range options {
			if pairsRounds(o) {
				continue // its rounds are not known ahead, so they cannot be planned
			}
			plan, err := hall.Plan([]*event.Event{draw(t, entries, o)})
			if err != nil {
				t.Fatal(err)
			}
			if estimate, planned := o.Minutes(4, 20, 20), int(plan.End-1); 5*max(estimate-planned, planned-estimate) > planned {
				t.Errorf("%d entries, %+v: %d minutes, and %d in a plan", entries, o, estimate, planned)
			}
		}
	}
}
