package advice_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/advice"
	"github.com/drawhall/drawhall/internal/rules/notation"
	"github.com/drawhall/drawhall/internal/rules/stages"
)

func TestUsual(t *testing.T) {
	for _, test := range []struct {
		entries int
		sport   notation.Sport
		want    string
	}{
		{2, notation.Badminton, "advice.round_robin"},
		{5, notation.Badminton, "advice.round_robin"},
		{6, notation.Badminton, "advice.groups groups=2 size=3 bracket=4"},
		{27, notation.Badminton, "advice.groups groups=7 size=3-4 bracket=14"},
		{10, notation.Chess, "advice.round_robin"},
		{40, notation.Chess, "pairing.advice system=standings.system.swiss count=7"},
		{24, notation.Goals, "advice.groups groups=6 size=4 bracket=12"},
	} {
		options, _ := advice.Options(test.entries)
		if got := options[advice.Usual(test.entries, test.sport, options)].Name(test.entries).String(); got != test.want {
			t.Errorf("%d in %s: got %s, want %s", test.entries, test.sport, got, test.want)
		}
	}
}

// played draws so many entries, and ends every match with the result that
// score gives for its sides.
func played(t *testing.T, entries int, plan stages.Plan, score func(home, away event.EntryID) string) *event.Event {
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
			d.Matches[i].Result, _ = notation.Notation{Sport: notation.Goals}.Read(score(m.Sides[0], m.Sides[1]), false)
		}
	}
	return d.Apply(e)
}

func byStrength(home, away event.EntryID) string { return fmt.Sprint(home*home, "-", away*away) }
func level(_, _ event.EntryID) string            { return "0-0" }

func TestEverySequelCanBeDrawn(t *testing.T) {
	for _, test := range []struct {
		entries, upper int
		first          stages.Plan
		want           string
	}{
		{24, 0, stages.Plan{System: stages.Groups, Groups: 6}, "top_two! best_thirds winners groups"},
		{6, 0, stages.Plan{System: stages.Groups, Groups: 2}, "top_two! winners final_group"},
		{8, 0, stages.Plan{System: event.RoundRobin}, "split top"},
		{8, 3, stages.Plan{System: event.RoundRobin}, "split! top"},
		{3, 0, stages.Plan{System: event.RoundRobin}, "top"},
		{8, 0, stages.Plan{System: event.Knockout}, ""},
	} {
		e, book := played(t, test.entries, test.first, byStrength), settings.Book("fifa")
		book.Split.Upper = test.upper
		var got []string
		for _, sequel := range advice.Next(e, book) {
			got = append(got, strings.TrimPrefix(sequel.Name.Code, "sequel.")+map[bool]string{true: "!"}[sequel.Due])
			book.Split.Upper = sequel.Upper
			if _, err := stages.Next(e, book, sequel.Plan, lot.New(1)); err != nil {
				t.Errorf("%v: %v", sequel.Name, err)
			}
		}
		if got := strings.Join(got, " "); got != test.want {
			t.Errorf("%d entries after %s: got %q, want %q", test.entries, test.first.System, got, test.want)
		}
	}
}

func TestATieLeadsToAPlayOff(t *testing.T) {
	book := settings.Book("fifa")
	if first := advice.Next(played(t, 4, stages.Plan{}, level), book)[0]; first.Plan.System != event.PlayOff || !first.Due {
		t.Errorf("after a shared first place comes %+v", first)
	}

	e := played(t, 6, stages.Plan{System: stages.Groups, Groups: 2}, level)
	_, err := stages.Next(e, book, advice.Next(e, book)[0].Plan, lot.New(1))
	plan, ok := stages.PlayOffFor(fault.Of(err)[1])
	if want := (stages.Plan{System: event.PlayOff, Group: "B", Places: [2]int{1, 3}}); !ok || plan != want {
		t.Fatalf("%v is settled by %+v", err, plan)
	}
	if _, err := stages.Next(e, book, plan, lot.New(1)); err != nil {
		t.Error(err)
	}
}
