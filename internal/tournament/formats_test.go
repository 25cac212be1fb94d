package tournament

import (
	"fmt"
	"testing"

	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/system"
)

func inFormats(t *testing.T, text string) Rules {
	t.Helper()
	lines, _ := settings.Parse("", text)
	resolved, err := settings.Resolve(nil, lines)
	if err != nil {
		t.Fatal(err)
	}
	return Rules{Settings: text, Book: resolved.Book}
}

func TestEachMatchHasTheNarrowestFormat(t *testing.T) {
	x := open(t, "1x21", lettered(16)...)
	x.do(ChangeEvent{1, "Open", inFormats(t, "rules = 1x21\nscoring-for = final: 5x11\nscoring-for = from quarter-finals: bwf-15\n"+
		"scoring-for = consolation: 3x11\nknockout-scoring = bwf-21")})
	x.draw(system.Plan{System: "knockout", Options: system.Options{"consolation": "first-round", "third-place": true}})
	e := x.e()
	minutes := x.Notations().Minutes(courts.Lengths{{Minutes: 15}, {Of: "semi-finals", Minutes: 42}})
	want := map[string]string{"R16-1": "bwf-21 35", "QF1": "bwf-15 25", "SF2": "bwf-15 42", "3RD": "bwf-15 25", "F": "5x11 30", "C-QF1": "3x11 20", "C-F": "3x11 20"}
	for _, m := range e.Matches {
		if got := fmt.Sprint(e.Notation(&m).Scoring, " ", minutes(e.Event, &m)); want[m.ID] != "" && got != want[m.ID] {
			t.Errorf("%s is played as %s, not %s", m.ID, got, want[m.ID])
		}
		delete(want, m.ID)
	}
	if len(want) > 0 {
		t.Errorf("there is no match for %v", want)
	}
}

func TestResultsFollowAChangeOfFormat(t *testing.T) {
	x := open(t, "1x21", "A", "B", "C", "D")
	x.draw(cup)
	x.do(SetResults{Event: 1, Results: []NewResult{{Match: 1, Text: "21-5"}, {Match: 2, Text: "walkover:away"}}})
	x.refuses(ChangeEvent{1, "Open", inFormats(t, "rules = 1x21\nscoring-for = from semi-finals: bwf-15")}, "rules tournament.result_does_not_fit")
	x.do(ChangeEvent{1, "Open", inFormats(t, "rules = 1x21\nscoring-for = final: bwf-15")})
	changed := x.Version
	final := x.e().Matches[len(x.e().Matches)-1].Number
	if x.try(SetResults{Event: 1, Results: []NewResult{{Match: final, Text: "21-5"}}}) == nil {
		t.Error("the final takes one game to 21")
	}
	x.do(SetResults{Event: 1, Results: []NewResult{{Match: final, Text: "walkover:away"}}})
	if got := x.e().Match(final).Result.Rallies; got != [2]int{30, 0} {
		t.Errorf("its walkover counts as %v", got)
	}
	x.confirm(x.undo(changed))
	if got := x.e().Match(final).Result.Rallies; got != [2]int{21, 0} {
		t.Errorf("after the undo it counts as %v", got)
	}
}
