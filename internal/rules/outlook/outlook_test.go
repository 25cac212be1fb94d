package outlook_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/outlook"
)

const (
	// A has won twice, B and C once, and D never; A meets B, and C meets D.
	lastDay = "1 A D 1-0; 1 B C 1-0; 2 A C 1-0; 2 D B 0-0; 3 A B; 3 C D"

	// The thirds have 3 points, 1 point, and at most 1.
	threeGroups = "#X; 1 A B 1-0; 2 B C 2-0; 3 C A 1-0; #Y; 1 D E 1-0; 2 E F 1-1; 3 F D 0-2; #Z; 1 G I 1-0; 2 H I 1-0; 3 G H"
)

func TestVerdicts(t *testing.T) {
	for _, test := range []struct {
		name string
		scene
		want string
	}{
		{"nothing decided", scene{"rules=uefa", lastDay}, "A 1 2, B 1 3, D 2 4, C 3 4"},
		{"two go on", scene{"rules=uefa; advance=2", lastDay}, "A 1 2 through, B 1 3, D 2 4, C 3 4 out"},
		{"two go down", scene{"rules=uefa; relegated=2", lastDay}, "A 1 2 safe, B 1 3, D 2 4, C 3 4 relegated"},
		{"a split to come", scene{"rules=scotland; split=2; split-after=3", lastDay}, "A 1 2 upper, B 1 3, D 2 4, C 3 4 lower"},
		{"a champion", scene{"rules=chess", "1 A B 1-0; 2 C A 0-1; 3 B C"}, "A 1 1 champion, B 2 3, C 2 3"},
		{"no champion of a Swiss that may go on", scene{"rules=chess; system=swiss", "1 A B 1-0; 1 C D 0-0"}, "A 1 1, B 2 2, C 3 4, D 3 4"},
		{"a champion of one that ends", scene{"rules=chess; system=swiss; rounds=1", "1 A B 1-0; 1 C D 0-0"}, "A 1 1 champion, B 2 2, C 3 4, D 3 4"},
		{"best thirds on points", scene{"rules=uefa; advance=2; best=1", threeGroups},
			"B 1 1 group_winner, A 2 2 through, C 3 3 through | D 1 1 group_winner, E 2 2 through, F 3 3 out | G 1 2 through, H 1 2 through, I 3 3 out"},
		{"best thirds at the end", scene{"rules=uefa; advance=2; best=1", "#X; 1 A B 1-0; 2 B C 1-0; 3 C A 0-1; #Y; 1 D E 1-0; 2 E F 1-0; 3 F D 0-2"},
			"A 1 1 group_winner, B 2 2 through, C 3 3 through | D 1 1 group_winner, E 2 2 through, F 3 3 out"},
		{"a play-off", scene{"rules=chess; fact=PLAYOFF:B=1; fact=PLAYOFF:A=2", "1 A B 1/2-1/2"}, "B 1 1 champion, A 2 2"},
	} {
		t.Run(test.name, func(t *testing.T) {
			o := test.look(t, outlook.Options{})
			if got := limits(o, o.Places(background, outlook.Effort{})); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

func TestASwissWithRoundsToComeRulesNobodyOut(t *testing.T) {
	e, book := scene{"rules=chess;rounds=5", "1 A D 1-0; 1 B C 1-0"}.build(t)
	e.Stages[0].System = "swiss"
	o := must(outlook.New(e, book, outlook.Options{}))(t)
	got := told(locale.English, must(o.Needs(background, idOf(e, "D"), 1, outlook.Effort{}))(t))
	if want := "D cannot get there by the matches listed. More matches are to come."; got != want {
		t.Errorf("got %s", got)
	}
}

func TestSentences(t *testing.T) {
	for _, test := range []struct {
		name string
		scene
		entry string
		top   int
		want  string
	}{
		{"goals decide", scene{"rules=premier-league", "1 A B 0-0; 2 A C 3-0; 3 B C"}, "B", 1,
			"A win is enough if B wins by 3 goals or more and B scores 4 goals or more. " +
				"A win leads to a tie that the rules leave open if B wins by 3 goals or more and B scores at most 3 goals. A draw or a loss is not enough."},
		{"points decide", scene{"rules=bwf-21", "1 A B 21-15 15-21 21-14; 2 B C 21-10 19-21 21-19; 3 C A"}, "C", 2,
			"A 2-0 win is enough. A 2-1 win is enough if it is by 9 points or more. A loss is not enough."},
		{"no game left", scene{"rules=chess", "1 A B 1-0; 2 C A 1/2-1/2; 3 B C"}, "A", 1,
			"A gets there if C does not win. In every other case A ends in a tie that the rules leave open."},
		{"sure", scene{"rules=uefa", lastDay}, "A", 2, "A is sure of it."},
		{"out", scene{"rules=uefa", lastDay}, "C", 2, "C can no longer get there."},
		{"a long way to go", season("premier-league", 20, 2, 10, 1), "E3", 4,
			"E3 needs at least 8 points from the 10 matches left to have a chance. It is open for E3, and depends on too many results to list."},
	} {
		t.Run(test.name, func(t *testing.T) {
			o := test.look(t, outlook.Options{})
			needs := must(o.Needs(background, idOf(o.Report.Event, test.entry), test.top, outlook.Effort{Steps: 200_000}))(t)
			if got := told(locale.English, needs); got != test.want {
				t.Errorf("got %s\nwant %s", got, test.want)
			}
		})
	}
}

// Too many games bear on a Swiss's average Buchholz to go through, so the points speak alone.
func TestALargeSwissIsToldWhenTieBreaksDecide(t *testing.T) {
	matches := "1 A B 1-0; 1 C D 1-0; 2 A D; 2 C B"
	for i := range 30 {
		matches += fmt.Sprintf("; 1 E%d F%d 0-0; 2 F%d E%d", i, i, i, (i+1)%30)
	}
	o := scene{"rules=chess; system=swiss; rounds=2; tiebreaks=AOB", matches}.look(t, outlook.Options{})
	needs := must(o.Needs(background, 1, 1, outlook.Effort{Steps: 100_000}))(t)
	const want = "A win is enough if C does not win. In every other case the tie-breaks decide after a win."
	if got := told(locale.English, needs); !strings.HasPrefix(got, want) || needs.Rows[0].Counts != nil {
		t.Errorf("got %s", got)
	}
}

func TestMissingFixturesAreToldOfAndCompleted(t *testing.T) {
	s := scene{"rules=premier-league; system=round-robin", "1 A B 1-0; 1 C D 1-0; 2 A C 1-0; 2 B D 1-0"}
	if o := s.look(t, outlook.Options{}); o.Final || o.Cycles != 1 || o.Assumptions[0].Arg("count") != 2 {
		t.Errorf("final: %v, cycles: %d, %v", o.Final, o.Cycles, o.Assumptions)
	}
	o := s.look(t, outlook.Options{Cycles: 2})
	hosted, busy := map[[2]event.EntryID]bool{}, map[[2]int]bool{}
	for _, m := range o.Report.Event.Matches {
		hosted[m.Sides], busy[[2]int{m.Round, int(m.Sides[0])}], busy[[2]int{m.Round, int(m.Sides[1])}] = true, true, true
	}
	if !o.Final || o.Cycles != 0 || len(o.Open()) != 8 || len(hosted) != 12 || len(busy) != 24 {
		t.Errorf("completed to %+v", o.Report.Event.Matches)
	}
}

func TestAWhatIfFollowsTheCutAndLeavesTheEvent(t *testing.T) {
	e, book := scene{"rules=chess", "1 A B 1-0; 2 C A 0-1; 3 B C 1-0"}.build(t)
	win := e.Matches[0].Result
	o := must(outlook.New(e, book, outlook.Options{AfterRound: 1, Suppose: []outlook.Supposition{{Match: 1, Result: win}}}))(t)
	if got, want := limits(o, o.Places(background, outlook.Effort{})), "C 1 3, A 1 3, B 1 3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if e.Matches[1].Result.Outcomes == win.Outcomes {
		t.Error("the event was changed")
	}
}

func TestRefusals(t *testing.T) {
	const split = "1 A B 1-0; 1 C D 1-0; 2 A C 1-0; 2 B D 1-0; 3 A D 1-0; 3 B C"
	for code, s := range map[string]scene{
		"outlook.knockout":          {"rules=chess; system=knockout", "1 A B"},
		"outlook.early_play_off":    {"rules=chess; fact=PLAYOFF:A=1", "1 A B"},
		"outlook.open_before_split": {"rules=scotland; split=2; split-after=3", split + "; 4 A B 1-0; 4 C D"},
		"outlook.across_halves":     {"rules=chess; split=2; split-after=3", split + " 1-0; 4 A B; 4 C D"},
		"outlook.format_too_long":   {"rules=bwf-21; scoring=best of 9 to 999, no setting", "1 A B"},
		"outlook.no_such_match":     {"rules=chess", "1 A -; 1 B C; 2 A B; 3 A C"},
	} {
		e, book := s.build(t)
		var opts outlook.Options
		if code == "outlook.no_such_match" {
			opts.Suppose = make([]outlook.Supposition, 1)
		}
		if _, err := outlook.New(e, book, opts); !slices.Contains(fault.Codes(err), code) {
			t.Errorf("got %v, want %s", err, code)
		}
	}
}
