package advice_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/advice"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/playoff"
)

func TestUsual(t *testing.T) {
	for _, test := range []struct {
		entries int
		rules   string
		want    string
	}{
		{2, "bwf-21", "advice.round_robin"},
		{5, "bwf-21", "advice.round_robin"},
		{6, "bwf-21", "advice.groups groups=2 size=3 bracket=4"},
		{27, "bwf-21", "advice.groups groups=7 size=3-4 bracket=14"},
		{10, "chess", "advice.round_robin"},
		{40, "chess", "pairing.advice system=standings.system.swiss count=7"},
		{24, "fifa", "advice.groups groups=6 size=4 bracket=12"},
	} {
		options, usual := advice.First(slices.Repeat([]*event.Entry{{}}, test.entries), settings.Book(test.rules).Notation.Traits())
		if got := options[usual].Name.String(); got != test.want {
			t.Errorf("%d in %s: got %s, want %s", test.entries, test.rules, got, test.want)
		}
	}
}

// played draws so many entries, and ends every match with the result that
// score gives for its sides.
func played(t *testing.T, entries int, plan system.Plan, score func(home, away event.EntryID) string) *event.Event {
	e := new(event.Event)
	for i := range entries {
		e.Enter(event.Entry{Name: fmt.Sprint("Entry ", i+1)})
	}
	d, err := stages.Next(e, nil, plan, lot.New(1))
	if err != nil {
		t.Fatal(err)
	}
	for i, m := range d.Matches {
		if !m.IsBye() {
			d.Matches[i].Result, _ = sport.Notation{Sport: sport.Goals}.Read(score(m.Sides[0], m.Sides[1]), false)
		}
	}
	return d.Apply(e)
}

func byStrength(home, away event.EntryID) string { return fmt.Sprint(home*home, "-", away*away) }
func level(_, _ event.EntryID) string            { return "0-0" }

func TestEveryNextStageCanBeDrawn(t *testing.T) {
	for _, test := range []struct {
		entries, upper int
		first          system.Plan
		want           string
	}{
		{24, 0, system.Plan{System: "groups", Options: system.Options{"groups": 6}}, "top_two! best_thirds winners two_brackets groups"},
		{6, 0, system.Plan{System: "groups", Options: system.Options{"groups": 2}}, "top_two! winners two_brackets final_group"},
		{8, 0, system.Plan{System: "round-robin"}, "split top"},
		{8, 3, system.Plan{System: "round-robin"}, "split! top"},
		{3, 0, system.Plan{System: "round-robin"}, "top"},
		{8, 0, system.Plan{System: "knockout"}, ""},
	} {
		e, book := played(t, test.entries, test.first, byStrength), settings.Book("fifa")
		book.Split.Upper = test.upper
		var got []string
		for _, next := range advice.Next(e, book) {
			got = append(got, strings.TrimPrefix(next.Name.Code, "sequel.")+map[bool]string{true: "!"}[next.Due])
			if _, err := stages.Next(e, book, next.Plan, lot.New(1)); err != nil {
				t.Errorf("%v: %v", next.Name, err)
			}
		}
		if got := strings.Join(got, " "); got != test.want {
			t.Errorf("%d entries after %s: got %q, want %q", test.entries, test.first.System, got, test.want)
		}
	}
}

func TestATieLeadsToAPlayOff(t *testing.T) {
	book := settings.Book("fifa")
	if first := advice.Next(played(t, 4, system.Plan{}, level), book)[0]; first.Plan.System != "play-off" || !first.Due {
		t.Errorf("after a shared first place comes %+v", first)
	}

	e := played(t, 6, system.Plan{System: "groups", Options: system.Options{"groups": 2}}, level)
	_, err := stages.Next(e, book, advice.Next(e, book)[0].Plan, lot.New(1))
	plan, ok := playoff.For(fault.Of(err)[1])
	if want := (system.Plan{System: "play-off", Options: system.Options{"group": "B", "places": [2]int{1, 3}}}); !ok || !reflect.DeepEqual(plan, want) {
		t.Fatalf("%v is settled by %+v", err, plan)
	}
	if _, err := stages.Next(e, book, plan, lot.New(1)); err != nil {
		t.Error(err)
	}
}
