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
	bwf     = func() (n Notation) { _ = n.UnmarshalText([]byte("badminton: bwf-21")); return n }()
	owing   = func() Notation { n := bwf; n.Scoring.Start = badminton.Score{-5, -3}; return n }()
)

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
		{bwf, "0-2 (21-5 21-5)", "unknown", false},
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

func FuzzRead(f *testing.F) {
	for _, c := range spellings {
		for _, text := range c.forms {
			f.Add(text, c.bye)
		}
	}
	f.Fuzz(func(t *testing.T, text string, bye bool) {
		for _, n := range []Notation{inChess, inGoals, bwf, owing} {
			if r, err := n.Read(text, bye); err == nil {
				if again, err := n.Read(n.Write(r), bye); err != nil || !reflect.DeepEqual(again, r) {
					t.Errorf("%s: %q is %+v, written %q, read back as %+v, %v", n.Traits().Name, text, r, n.Write(r), again, err)
				}
			}
		}
	})
}
