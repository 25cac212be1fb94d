package organiser

import (
	"net/url"
	"reflect"
	"testing"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func TestADrawComesBackFromItsAddress(t *testing.T) {
	e := &tournament.Event{ID: 1, Event: &event.Event{Stages: make([]event.Stage, 1)}}
	for _, want := range []tournament.Draw{
		{Plan: system.Plan{System: "round-robin", Options: system.Options{"cycles": 2, "variant": "league", "no-exchange": true, "varma": true, "advance": 2, "best": 1}}},
		{Plan: system.Plan{System: "groups", Options: system.Options{"groups": 3, "group-size": 4}}, Exchanges: [][2]event.EntryID{{3, 1}, {1, 2}}},
		{Plan: system.Plan{System: "knockout", Options: system.Options{"separate-clubs": true, "third-place": true, "consolation": "groups"}}},
		{Plan: system.Plan{System: "match", Options: system.Options{"games": 6, "until-decided": true, "in-order": true}}},
		{Plan: system.Plan{System: "split", Options: system.Options{"lower-by-table": true, "split": 6}}, Seed: tournament.MaxSeed},
		{Plan: system.Plan{System: "play-off", Options: system.Options{"places": [2]int{2, 3}, "group": "A", "mixed": true}}},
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
		"rules = 2x21\nknockout-scoring = bwf-21\nscoring-for = knockout: bwf-15",
		"rules = bwf-21\nscoring-for = groups: 1x21\nscoring-for = stage 3 consolation final: 3x11",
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

func TestTheFormKeepsAKnockoutsScoring(t *testing.T) {
	want, _ := desk.ReadRules("rules = bwf-21\nknockout-scoring = bwf-15, cap 17")
	f := ui.NewForm(ui.WithFrame(t.Context(), new(ui.Frame)), "/", rulesValues(want)...)
	if got, err := readRules(f); err != nil || !reflect.DeepEqual(got.Book, want.Book) {
		t.Errorf("it came back as %+v, %v", got, err)
	}
}
