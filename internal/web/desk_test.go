package web

import (
	"net/url"
	"reflect"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/stages"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func TestADrawComesBackFromItsAddress(t *testing.T) {
	e := &tournament.Event{ID: 1, Event: &event.Event{Stages: make([]event.Stage, 1)}}
	league := stages.Calendar{Cycles: 2, Variant: stages.League, NoExchange: true}
	for _, want := range []tournament.Draw{
		{Plan: stages.Plan{System: event.RoundRobin, Calendar: league, Varma: true, Advance: 2, Best: 1}},
		{Plan: stages.Plan{System: stages.Groups, Groups: 3, GroupSize: 4}, Exchanges: [][2]event.EntryID{{3, 1}, {1, 2}}},
		{Plan: stages.Plan{System: event.Knockout, SeparateClubs: true, ThirdPlace: true, Consolation: stages.GroupLosers}},
		{Plan: stages.Plan{System: event.Series, Games: 6, UntilDecided: true, InOrder: true}},
		{Plan: stages.Plan{System: event.Split, LowerByTable: true}, Upper: 6, Seed: tournament.MaxSeed},
		{Plan: stages.Plan{System: event.PlayOff, Places: [2]int{2, 3}, Group: "A", Mixed: true}},
	} {
		want.Event = e.ID
		if got := readDraw(e, &ui.Form{Values: drawValues(want)}); !reflect.DeepEqual(got, want) {
			t.Errorf("%+v came back as %+v", want, got)
		}
	}
}

func TestSavingTheRulesFormChangesNothing(t *testing.T) {
	for _, text := range []string{
		"rules = chess",
		"rules = 2x21",
		"rules = 2x21\nknockout-scoring = bwf-21",
		"rules = 2x21\nknockout-scoring = bwf-15, cap 17",
		"rules = austria\npoints = 2-1-0\ntiebreaks = GD, GF\nsplit = 6",
		"results = chess\npoints = 3-1-0\ntiebreaks = none",
	} {
		want, err := desk.ReadRules(text)
		if err != nil {
			t.Fatal(err)
		}
		f, values := &ui.Form{Values: url.Values{}}, rulesValues(want)
		for i := 0; i < len(values); i += 2 {
			f.Values.Set(values[i], values[i+1])
		}
		if got, err := readRules(f); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q came back as %q (%v)", text, got.Settings, err)
		}
	}
}
