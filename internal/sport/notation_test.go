package sport

import (
	"reflect"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

var (
	inChess = Notation{Sport: Chess}
	inGoals = Notation{Sport: Goals}
	bwf     = notation("badminton: bwf-21")
	owing   = func() Notation { n := bwf; n.Scoring.Start = badminton.Score{-5, -3}; return n }()

	pingPong   = notation("table-tennis: best of 5 to 11, no cap")
	volleyball = notation("volleyball: best of 5 to 25, no cap, decider to 15")
	beach      = notation("beach-volleyball: best of 3 to 21, no cap, decider to 15")
	takraw     = notation("takraw: best of 3 to 15, set to 17")
	tennis     = notation("tennis: best of 3 to 6, cap 7")
	futsal     = notation("futsal")
	basketball = notation("basketball")
)

func notation(text string) (n Notation) {
	if err := n.UnmarshalText([]byte(text)); err != nil {
		panic(err)
	}
	return n
}

// spellings has, for each result as it is written, other ways of typing it.
var spellings = []struct {
	n     Notation
	bye   bool
	forms []string
}{
	{inChess, false, []string{"", "*", "-"}},
	{inChess, false, []string{"1-0", "1:0", "1 – 0", "๑-๐", "1.0-0.0", "'1-0"}},
	{inChess, false, []string{"1/2-1/2", "½-½", "0,5:0,5", "0.5 - 0.5", "=", "½", "=:=", "Remis"}},
	{inChess, false, []string{"1/2-0", "½:0"}},
	{inChess, false, []string{"0-0"}},
	{inChess, false, []string{"+/-", "+:-", "+ - -", "1F-0F", "1-0 ff", "walkover:black"}},
	{inChess, false, []string{"-/+", "- - +", "walkover: home"}},
	{inChess, false, []string{"-/-", "-:-", "walkover:both"}},
	{inChess, false, []string{"1/2-1/2 won:away"}},
	{inChess, false, []string{"0-1 unrated", "0-1 (unrated)"}},
	{inChess, false, []string{"adjourned", "Adj."}},
	{inChess, false, []string{"withdrew:away"}},
	{inChess, true, []string{"bye", "BYE", "บาย"}},
	{inChess, true, []string{"1/2", "0,5", "½"}},
	{inGoals, false, []string{"", "-:-", "v"}},
	{inGoals, false, []string{"2-1", "2 : 1", "2:1 (0:1)", "2-1 aet", "02:01"}},
	{inGoals, false, []string{"1-1", "1-1 (1-0)"}},
	{inGoals, false, []string{"1-1 (4-3 pens)", "1-1 (4-3)", "1:1, 4:3 i.E.", "1-1 aet (pens 4-3)", "1(4)–1(3)", "1 (4) - (3) 1", "(4) 1-1 (3)"}},
	{inGoals, false, []string{"1-1 (1-0 pens)", "1(1)-1(0)"}},
	{inGoals, false, []string{"1-1 won:home"}},
	{inGoals, false, []string{"3-0 awarded"}},
	{inGoals, false, []string{"postponed", "P-P"}},
	{inGoals, false, []string{"disqualified:home"}},
	{inGoals, true, []string{"bye"}},
	{bwf, false, []string{"21-18 19-21 21-15", "21:18, 19:21, 21:15", "21 - 18 / 19 - 21 / 21 - 15", "2-1 (21-18, 19-21, 21-15)"}},
	{bwf, false, []string{"6-13 retired:home", "6–13 Retired : Home"}},
	{bwf, false, []string{"21-5 3-3 disqualified:home"}},
	{bwf, false, []string{"walkover:both"}},
	{owing, false, []string{"-2-21 -1-21"}},
	{owing, false, []string{"21--3 -4-21 21-0"}},
	{bwf, false, []string{"21-11 21-9", "21-11/21-9"}},
	{pingPong, false, []string{"11-9 8-11 11-5 14-12", "9 -8 5 12", "9, −8, 5, 12", "3-1 (9,-8,5,12)", "(+9 -8 +5 +12)", "๙ -๘ ๕ ๑๒"}},
	{pingPong, false, []string{"0-11 11-0 10-12 9-11", "-0 0 -10 -9"}},
	{pingPong, false, []string{"11-9 8-11 11-5 retired:home", "9 -8 5 retired:home"}},
	{volleyball, false, []string{"25-22 23-25 25-21 25-18", "3:1 (25:22, 23:25, 25:21, 25:18)", "3:1 (22, -23, 21, 18)"}},
	{volleyball, false, []string{"25-22 24-26 25-21 20-25 15-13", "22 -24 21 -20 13"}},
	{beach, false, []string{"21-18 21-15", "2:0 (18, 15)"}},
	{takraw, false, []string{"17-14 16-17 15-13", "14 -16 13"}},
	{tennis, false, []string{"6-7(5) 7-6(10) 6-3", "6-7(5-7) 7-6(12-10) 6-3", "6-7 (5/7), 7-6 (12/10), 6-3", "6/7(5) 7/6(10) 6/3", "2-1 (6-7(5), 7-6(10), 6-3)"}},
	{tennis, false, []string{"7-6 7-5"}},
	{tennis, false, []string{"7-6(0) 6-0", "7-6[0] 6-0"}},
	{tennis, false, []string{"6-4 3-6 [10-7]", "6-4 3-6 10-7", "6-4, 3-6, (10-7)", "6-4 3-6 (10-7)", "6-4 3-6 1-0(7)", "6-4 3-6 1-0 (10-7)", "6-4 3-6 [10/7]"}},
	{tennis, false, []string{"4-6 7-6 [8-10]"}},
	{tennis, false, []string{"6-4 3-6 7-6(10-5)"}},
	{tennis, false, []string{"6-4 6-6(3-2) retired:home"}},
	{tennis, false, []string{"6-4 3-6 [5-3] retired:home"}},
	{basketball, false, []string{"88-85", "88:85 OT", "88-85 (40-44)"}},
}

func TestSpellings(t *testing.T) {
	for _, c := range spellings {
		for _, text := range c.forms {
			if r, err := c.n.Read(text, c.bye); err != nil || c.n.Write(r) != c.forms[0] {
				t.Errorf("%s: %q is written %q, %v; want %q", c.n.Traits().Name, text, c.n.Write(r), err, c.forms[0])
			}
		}
	}
}

func TestWhatAResultCounts(t *testing.T) {
	type outcomes = [2]event.Outcome
	homeWin, awayWin := outcomes{event.Win, event.Loss}, outcomes{event.Loss, event.Win}
	for _, c := range []struct {
		n    Notation
		text string
		want event.Result
	}{
		{inGoals, "walkover:home", event.Result{Kind: event.Forfeit, Outcomes: awayWin, Score: [2]int{0, 3}}},
		{inGoals, "walkover:both", event.Result{Kind: event.Forfeit, Outcomes: outcomes{event.Loss, event.Loss}}},
		{inGoals, "0-0 (2-4)", event.Result{Kind: event.Played, Outcomes: outcomes{event.Draw, event.Draw}, Decider: awayWin, ShootOut: [2]int{2, 4}}},
		{bwf, "withdrew:away", event.Result{Kind: event.Withdrawal, Outcomes: homeWin, Score: [2]int{2, 0}, Rallies: [2]int{42, 0}}},
		{futsal, "walkover:home", event.Result{Kind: event.Forfeit, Outcomes: awayWin, Score: [2]int{0, 5}}},
		{basketball, "walkover:away", event.Result{Kind: event.Forfeit, Outcomes: homeWin, Score: [2]int{20, 0}}},
		{volleyball, "walkover:away", event.Result{Kind: event.Forfeit, Outcomes: homeWin, Score: [2]int{3, 0}, Rallies: [2]int{75, 0}}},
		{pingPong, "11-8 6-7 retired:home", event.Result{
			Kind: event.Retired, Outcomes: awayWin, Score: [2]int{1, 3}, Rallies: [2]int{17, 41}, Games: [][2]int{{11, 8}, {6, 7}},
		}},
		{tennis, "7-5 1-1 retired:home", event.Result{Kind: event.Retired, Outcomes: awayWin, Score: [2]int{0, 2}, Games: [][2]int{{7, 5}, {1, 1}}}},
		{tennis, "7-6(5) 3-6 [10-7]", event.Result{
			Kind: event.Played, Outcomes: homeWin, Score: [2]int{2, 1}, Rallies: [2]int{11, 12},
			Games: [][2]int{{7, 6}, {3, 6}, {1, 0}}, TieBreaks: [][2]int{{7, 5}, {}, {10, 7}},
		}},
		{bwf, "22-20 15-11 retired:home", event.Result{
			Kind: event.Retired, Outcomes: awayWin, Score: [2]int{1, 2}, Rallies: [2]int{37, 62}, Games: [][2]int{{22, 20}, {15, 11}},
		}},
	} {
		if got, err := c.n.Read(c.text, false); err != nil || !reflect.DeepEqual(got, c.want) {
			t.Errorf("%q reads as %+v, %v", c.text, got, err)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct {
		n          Notation
		text, code string
		bye        bool
	}{
		{inChess, "1-1", "unknown", false},
		{inChess, "1", "unknown", false},
		{inChess, "1-1/2", "unknown", false},
		{inChess, "1-0 won:away", "not_level", false},
		{inChess, "bye", "bye_with_opponent", false},
		{inChess, "1-0", "no_opponent_chess", true},
		{inGoals, "2-1", "no_opponent", true},
		{inGoals, "2-1 (4-3)", "not_level", false},
		{inGoals, "1-1 (3-3 pens)", "unknown", false},
		{inGoals, "1-1 unrated", "unknown", false},
		{inGoals, "walkover:home withdrew:away", "unknown", false},
		{bwf, "6-13 ret.", "which_side", false},
		{bwf, "21-5 walkover:away", "unknown", false},
		{bwf, "0-2 (21-5 21-5)", "summary", false},
		{bwf, "21-5 21-5~7", "unknown", false},
		{pingPong, "1-3 (9, -8, 5, 12)", "summary", false},
		{beach, "2 0", "unknown", false},
		{tennis, "6-4(3) 6-1", "no_tie_break", false},
		{tennis, "7-6(7-6) 6-1", "tie_break", false},
		{tennis, "7-6(10-5) 6-1", "tie_break", false},
		{tennis, "6-7(7-5) 1-6", "tie_break_winner", false},
		{tennis, "6-4 [10-7]", "match_tie_break", false},
		{tennis, "6-4 3-6 [10-9]", "tie_break", false},
		{tennis, "6-4 3-6 [7-3]", "tie_break", false},
		{tennis, "6-6(7-2) retired:away", "tie_break", false},
		{basketball, "70-70", "level", false},
	} {
		if _, err := c.n.Read(c.text, c.bye); !slices.Equal(fault.Codes(err), []string{"notation." + c.code}) {
			t.Errorf("%s: %q gives %v, want %s", c.n.Traits().Name, c.text, err, c.code)
		}
	}
	for _, text := range []string{"21-20 21-9", "21-5", "21-5 21-5 retired:home"} {
		if _, err := bwf.Read(text, false); err == nil {
			t.Errorf("%q is accepted under bwf-21", text)
		}
	}
}

func TestANumberPadTellsPairsFromTheShortForm(t *testing.T) {
	for _, c := range []struct {
		n      Notation
		typed  string
		ending Ending
		want   string
	}{
		{pingPong, "11 9 11 5 11 3", "", "11-9 11-5 11-3"},
		{pingPong, "9 5 3", "", "11-9 11-5 11-3"},
		{notation("table-tennis: best of 7 to 11, no cap"), "9 7 5 3", "", "11-9 11-7 11-5 11-3"},
		{notation("table-tennis: best of 7 to 11, no cap"), "11 9 11 5", "retired:away", "11-9 11-5 retired:away"},
		{pingPong, "6 7", "retired:home", "6-7 retired:home"},
		{tennis, "7-6(5) 2-1", "retired:away", "7-6(5) 2-1 retired:away"},
		{tennis, "6 4 3 6 10 7", "", "6-4 3-6 [10-7]"},
	} {
		text, _ := c.n.Join(c.typed, c.ending)
		if r, err := c.n.Read(c.n.Shorthand(text), false); err != nil || c.n.Write(r) != c.want {
			t.Errorf("%q is taken for %q, %v; want %q", c.typed, c.n.Write(r), err, c.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range spellings {
		for _, text := range c.forms {
			f.Add(text, c.bye)
		}
	}
	f.Fuzz(func(t *testing.T, text string, bye bool) {
		for _, n := range []Notation{inChess, inGoals, bwf, owing, pingPong, volleyball, takraw, tennis, basketball} {
			if r, err := n.Read(text, bye); err == nil {
				if again, err := n.Read(n.Write(r), bye); err != nil || !reflect.DeepEqual(again, r) {
					t.Errorf("%s: %q is %+v, written %q, read back as %+v, %v", n.Traits().Name, text, r, n.Write(r), again, err)
				}
			}
		}
	})
}

func TestAnAnnulledSecondLegKeepsItsShootOut(t *testing.T) {
	leg := event.Match{Stage: 1, Round: 2, Sides: [2]event.EntryID{1, 2}, Node: &event.Node{Leg: 2}}
	e, first := &event.Event{Matches: []event.Match{leg}}, leg.Annul()
	result, err := (Notation{Sport: Goals}).For(e, &first).Read("2-1 (4-3 pens)", false)
	if err != nil || result.ShootOut != [2]int{4, 3} {
		t.Errorf("got %+v, %v", result, err)
	}
}
