package rulebook

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

func TestParse(t *testing.T) {
	got, err := Parse("bh-c1/p  GE; ks/l-2,ARO/M2, h2h(pts, gd)/two,TPN/R")
	if want := []string{"bh-c1/p", "GE", "ks/l-2", "ARO/M2", "h2h(pts, gd)/two", "TPN/R"}; err != nil || !slices.Equal(Codes(got), want) {
		t.Fatalf("got %q, %v", Codes(got), err)
	}
	for i, holds := range []bool{
		got[0].Name == Buchholz && got[0].CutLow == 1 && got[0].CutHigh == 0 && got[0].Forfeits,
		got[1].Name == RoundsElected,
		got[2].Name == Koya && got[2].Shift == -2,
		got[3].CutLow == 2 && got[3].CutHigh == 2,
		got[4].OnlyTwo && got[4].Figures[1].Name == Difference && got[4].Is(NeedsScores),
		!got[5].Is(LowerFirst),
	} {
		if !holds {
			t.Errorf("%s is read as %+v", got[i].Code, got[i])
		}
	}
}

func TestParseRefuses(t *testing.T) {
	for list, want := range map[string]string{
		"SB,XY":                    "rulebook.unknown_criterion",
		"OTHER_":                   "rulebook.unknown_criterion",
		"WIN/C1":                   "rulebook.bad_modifier",
		"BH/C0":                    "rulebook.bad_modifier",
		"BH/":                      "rulebook.bad_modifier",
		"KS/L60":                   "rulebook.bad_modifier",
		"DE/P1":                    "rulebook.bad_modifier",
		"H2H(PTS":                  "rulebook.bad_mini_league",
		"H2H(SB)":                  "rulebook.bad_mini_league",
		"H2H(H2H(PTS))":            "rulebook.bad_mini_league",
		"SB(PTS)":                  "rulebook.bad_mini_league",
		strings.Repeat("WIN,", 65): "rulebook.too_many_criteria",
	} {
		if _, err := Parse(list); !slices.Equal(fault.Codes(err), []string{want}) {
			t.Errorf("%s: got %v, want %s", list, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("BH/C1, sb, H2H(PTS,GD)/MANY, KS/L+1, OTHER_X/R")
	f.Fuzz(func(t *testing.T, list string) {
		criteria, err := Parse(list)
		if err != nil {
			return
		}
		if again, err := Parse(strings.Join(Codes(criteria), ",")); err != nil || !reflect.DeepEqual(again, criteria) {
			t.Errorf("%q reads as %v, and its codes as %v, %v", list, criteria, again, err)
		}
	})
}

func TestCarry(t *testing.T) {
	for _, test := range []struct {
		carry                       Carry
		points, carried, roundedOff event.Points
	}{
		{Whole, event.Whole(33), event.Whole(33), 0},
		{HalfDown, event.Whole(33), event.Whole(16), event.Half},
		{HalfUp, event.Whole(33), event.Whole(17), -event.Half},
		{HalfUp, event.Whole(34), event.Whole(17), 0},
		{HalfDown, event.Whole(-3), event.Whole(-2), event.Half},
	} {
		if carried, roundedOff := test.carry.Of(test.points); carried != test.carried || roundedOff != test.roundedOff {
			t.Errorf("%s of %v: got %v and %v", test.carry, test.points, carried, roundedOff)
		}
	}
}
