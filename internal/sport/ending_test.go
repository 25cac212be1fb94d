package sport

import (
	"reflect"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/fault"
)

func TestShorthand(t *testing.T) {
	for _, c := range []struct {
		n          Notation
		text, want string
	}{
		{bwf, "21 18 21 15", "21-18 21-15"},
		{bwf, "21.18.19.21, ๒๑ ๑๕", "21-18 19-21 21-15"},
		{bwf, "21 18 5 3 retired:home", "21-18 5-3 retired:home"},
		{bwf, "21 18 21", "21 18 21"},
		{bwf, "21 18 21 15-3", "21 18 21 15-3"},
		{bwf, "21 18 - 21 15", "21 18 - 21 15"},
		{inGoals, "2,1", "2-1"},
		{inGoals, "1 1 (4-3)", "1-1 (4-3)"},
		{inGoals, "1.1.4.3", "1-1 (4-3 pens)"},
		{inGoals, "3 3 2 0", "3-3 (2-0 pens)"},
		{inGoals, "2 1 1 0", "2-1 1-0"},
		{inChess, "0", "0-1"},
		{inChess, "๕", "1/2-1/2"},
		{inChess, "0.5", "0.5"},
	} {
		if got := c.n.Shorthand(c.text); got != c.want {
			t.Errorf("%s: %q gives %q, want %q", c.n.Traits().Name, c.text, got, c.want)
		}
	}
}

// Whatever reads as a result must come back the same from a form that shows it,
// and shorthand must never change its meaning.
func FuzzSplitAndJoin(f *testing.F) {
	f.Add("1-1 awarded (4-3 pens)")
	for _, c := range spellings {
		for _, text := range c.forms {
			f.Add(text)
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, n := range []Notation{inChess, inGoals, bwf, owing} {
			r, err := n.Read(text, false)
			if err != nil {
				continue
			}
			joined, err := n.Join(n.Split(r))
			for _, typed := range []string{joined, text} {
				if again, _ := n.Read(n.Shorthand(typed), false); err != nil || !reflect.DeepEqual(again, r) {
					t.Errorf("%s: %q comes back from %q as %+v, %v", n.Traits().Name, text, typed, again, err)
				}
			}
		}
	})
}

func TestEveryEndingCanBeChosen(t *testing.T) {
	for n, scores := range map[Notation][]string{inChess: {"", "5"}, inGoals: {"", "1 1"}, bwf: {"", "21 5 21 5"}} {
		for _, ending := range n.Endings(true) {
			if !slices.ContainsFunc(scores, func(score string) bool {
				text, _ := n.Join(score, ending)
				r, _ := n.Read(text, false)
				_, got := n.Split(r)
				return got == ending
			}) {
				t.Errorf("%s: no score goes with %s", n.Traits().Name, ending)
			}
		}
	}
	_, unplayed := inGoals.Join("2-1", "postponed")
	_, unscored := inGoals.Join("", "awarded")
	if got := append(fault.Codes(unplayed), fault.Codes(unscored)...); !slices.Equal(got, []string{"notation.unplayed_score", "notation.needs_score"}) {
		t.Errorf("got %v", got)
	}
}
