package standings_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

func TestDirectEncounter(t *testing.T) {
	const (
		swiss = "rules=chess; system=swiss; tiebreaks=DE"
		robin = "rules=chess; system=round-robin; tiebreaks=DE"
	)
	testOrders(t, []orderTest{
		{"the winner of two goes first", scene{settings: swiss, matches: "1 A B 0-1", level: "A B"}, "B A"},
		{"a leader beyond every ceiling is placed", scene{settings: swiss, matches: "1 A B 1-0; 2 A C 1-0", level: "A B C"}, "A B=C"},
		{"a leader whom a missing game could catch is not", scene{settings: swiss, matches: "1 A B 1-0; 2 A C 1/2-1/2", level: "A B C"}, "A=B=C"},
		{"the next is tried in the same table", scene{
			settings: swiss, matches: "1 A B 1-0; 2 A C 1-0; 3 A D 1-0; 4 B C 1-0; 5 B D 1-0", level: "A B C D",
		}, "A B C=D"},
		{"those not placed start again", scene{
			settings: swiss, level: "A B C D E",
			matches: "1 A B 1-0; 2 A C 1-0; 3 A E 1-0; 4 B C 1-0; 5 C E 1-0; 6 E B 1-0; 7 B D 1-0; 8 C D 1-0; 9 E D 1-0",
		}, "A B=C=E D"},
		{"repeated meetings count as their average", scene{
			settings: robin, level: "A B C",
			matches: "A B 1/2-1/2; B A 1/2-1/2; A B 1/2-1/2; B A 1/2-1/2; C A 1-0; C B 1/2-1/2",
		}, "C B A"},
		{"averages in thirds are exact", scene{
			settings: robin, level: "A B C",
			matches: "A B 1-0; A B 0-1; A B 0-1; B C 1-0; B C 0-1; B C 0-1; C A 1-0; C A 0-1; C A 0-1",
		}, "A=B=C"},
		{"it is applied again to each part still level", scene{
			settings: robin, matches: "B A 0-1; A C 1-0; A D 0-1; B C 1-0; B D 1-0; D C 0-1", level: "A B C D",
		}, "A B C D"},
		{"a forfeit is left out in a Swiss", scene{settings: swiss, matches: "1 A B -/+", level: "A B"}, "A=B"},
		{"unless /P puts it in", scene{settings: swiss + "/P", matches: "1 A B -/+", level: "A B"}, "B A"},
		{"a forfeit counts in a round robin", scene{settings: robin, matches: "1 A B -/+", level: "A B"}, "B A"},
	})
}

func TestOwnNumbers(t *testing.T) {
	const drawn = "A B 1/2-1/2; B C 1/2-1/2; C A 1/2-1/2" // numbers 1 to 3, ratings rising
	testOrders(t, []orderTest{
		{"TPN", scene{settings: "rules=chess; tiebreaks=TPN", matches: drawn}, "A B C"},
		{"TPN/R", scene{settings: "rules=chess; tiebreaks=TPN/R", matches: drawn}, "C B A"},
		{"RTNG", scene{settings: "rules=chess; tiebreaks=RTNG", matches: drawn}, "C B A"},
		{"RTNG/R", scene{settings: "rules=chess; tiebreaks=RTNG/R", matches: drawn}, "A B C"},
	})
}

// In this Swiss, D takes a half-point bye and later forfeits; E leaves after
// round 1. The scores are A 3, B 0.5, C 1.5, D 1.5 and E 0, and E counts as 1.
const unplayed = "1 A B 1-0; 1 C E 1-0; 1 D - 1/2; 2 C A 0-1; 2 B D 0-1; 3 A D +/-; 3 B C 1/2-1/2"

func TestFigures(t *testing.T) {
	const (
		swiss = "rules=chess; system=swiss; tiebreaks=none; show="
		robin = "rules=chess; tiebreaks=none; show="
		// A has 3, B 1.5, C 1.5 and D 0; A's win over D is a forfeit.
		four = "1 A D +/-; 1 B C 1/2-1/2; 2 D C 0-1; 2 A B 1-0; 3 B D 1-0; 3 C A 0-1"
	)
	for _, test := range []struct{ name, settings, matches, entry, want string }{
		{"a forfeit win is capped by the opponent", swiss + "BH,SB", unplayed, "A", "3 BH=3.5 SB=3.5"},
		{"and was not before 2026", swiss + "BH; edition=2024", unplayed, "A", "3 BH=5"},
		{"a leaver counts as drawing on", swiss + "BH", unplayed, "C", "1.5 BH=4.5"},
		{"a cut takes a round not played by choice", swiss + "BH,BH/C1,BH/C2", unplayed, "D", "1.5 BH=3.5 BH/C1=2 BH/C2=0.5"},
		{"/P counts the scheduled opponent", swiss + "BH/P,BH/C1/P", unplayed, "D", "1.5 BH/P=5 BH/C1/P=3.5"},
		{"a median cuts both ends", swiss + "BH/M1", unplayed, "C", "1.5 BH/M1=1"},
		{"Fore Buchholz draws the final round", swiss + "FB", unplayed, "B", "0.5 FB=6"},
		{"but not before it is paired", swiss + "FB,BH; rounds=5", unplayed, "C", "1.5 FB=4.5 BH=4.5"},
		{"/F averages Fore Buchholz", swiss + "AOB,AOB/F", unplayed, "E", "0 AOB=4.5 AOB/F=4"},
		{"the own record", swiss + "WIN,WON,BPG,BWG,REP,PS,PS/C1", unplayed, "D", "1.5 WIN=1 WON=1 BPG=1 BWG=1 REP=1 PS=3.5 PS/C1=3"},
		{"no game, no average", swiss + "ARO,TPR,PTP,AOB", "1 A B 1-0; 1 C - bye", "C", "1 ARO=none TPR=none PTP=none AOB=none"},
		{"a full score", swiss + "ARO,TPR,PTP", unplayed, "A", "3 ARO=1750 TPR=2550 PTP=2536"},
		{"no score", swiss + "TPR,PTP", unplayed, "E", "0 TPR=1000 PTP=1000"},
		{"a bye for a coming round gives only its points", swiss + "BH,WIN", "1 A B 1-0; 2 A - 1", "A", "2 BH=0 WIN=1"},

		{"a forfeit is a game in a round robin", robin + "SB,SSB,KS,WIN", four, "A", "3 SB=3 SSB=3 KS=2 WIN=3"},
		{"but not for the record or ratings", robin + "WON,ARO", four, "A", "3 WON=2 ARO=1850"},
		{"as it was in 2024", robin + "WON,ARO; edition=2024", four, "A", "3 WON=3 ARO=1800"},
		{"Koya's threshold moves", robin + "KS/L+1,KS/L-3", four, "A", "3 KS/L+1=0 KS/L-3=3"},
		{"Sonneborn-Berger cuts the lowest opponent", robin + "SB,SB/C1", "A B 0-1; A C 1-0; B C 1/2-1/2", "A", "1 SB=0.5 SB/C1=0"},
		{"3-1-0", robin + "SB,STD; points=3-1-0", four, "B", "4 SB=4 STD=1.5"},
		{"an arbiter's 0-0 is level on standard points", robin + "STD", "A B 0-0; A C -/-; B C 1-0", "A", "0 STD=0.5"},
		{"a game not finished counts for nothing", robin + "SB,WIN", "A B 1-0; B C 1-0; C A adjourned", "A", "1 SB=1 WIN=1"},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := figures(scene{settings: test.settings, matches: test.matches}.rank(t), test.entry); got != test.want {
				t.Errorf("got %s, want %s", got, test.want)
			}
		})
	}
}

// The Arbiters' Manual has a player on 7 from 10 rounds, one of them a zero-point
// bye, whose opponents total 50.
func TestTheDummyOfTheArbitersManual(t *testing.T) {
	matches := "1 P - 0"
	for round := 2; round <= 10; round++ {
		result, byes := "1-0", 5 // the opponent's half points come from byes
		if round > 8 {
			result = "0-1"
		}
		if round <= 4 {
			byes++
		}
		matches += fmt.Sprintf("; %d P O%d %s", round, round, result)
		for other := 10; byes > 0; other-- {
			if other != round {
				matches += fmt.Sprintf("; %d O%d - 1", other, round)
				byes--
			}
		}
	}
	for edition, want := range map[string]string{"2024": "7 BH=57 BH/C1=50", "2026": "7 BH=55 BH/C1=50"} {
		report := scene{settings: "rules=chess; system=swiss; tiebreaks=BH,BH/C1; edition=" + edition, matches: matches}.rank(t)
		if got := figures(report, "P"); got != want {
			t.Errorf("%s: got %s, want %s", edition, got, want)
		}
	}
}

func TestUnratedPlayers(t *testing.T) {
	for settings, want := range map[string]string{"": "A=B", "unrated=1400": "A B", "unrated=2000": "B A"} {
		e, resolved := scene{settings: "rules=chess; tiebreaks=RTNG;" + settings, matches: "A B 1/2-1/2"}.build(t)
		e.Entry(2).Rating = 0
		report := must(standings.Rank(e, &resolved.Book, standings.Options{}))(t)
		if warned := len(report.Warnings) > 0; order(report) != want || warned != (settings == "") {
			t.Errorf("%q: got %s with warnings %v, want %s", settings, order(report), report.Warnings, want)
		}
	}
}

func TestFiftyPercentRule(t *testing.T) {
	const (
		rule  = "rules=chess; tiebreaks=none; unfinished=under-half"
		three = "1 A B 1/2-1/2; 1 C D 1-0; 2 A C 1/2-1/2; 3 B C 1-0; 4 A D 1-0; 5 B D 0-1"
		early = three + "; 2 E B 1-0; 3 E D -/+; 4 E C -/+; 5 E A -/+"
	)
	testOrders(t, []orderTest{
		{"under half, nothing counts", scene{settings: rule, matches: early}, "A B=C D (E)"},
		{"without the rule, all does", scene{settings: "rules=chess; tiebreaks=none", matches: early}, "A C D B E"},
		{"at half, all does", scene{settings: rule, matches: three + "; 2 E B 1-0; 3 E D 0-1; 4 E C -/+; 5 E A -/+"}, "A C D B E"},
		{"missing games is not leaving", scene{settings: rule, matches: three + "; 2 E B -/+; 3 E D -/+; 4 E C -/+; 5 E A 0-1"}, "A B=C D E"},
		{"a withdrawal need not wait for its forfeits", scene{settings: rule, matches: three + "; 2 E B 1-0; 3 E D withdrew:home; 4 E C; 5 E A"}, "A B=C D (E)"},
	})
}

func TestRefusedTieBreaks(t *testing.T) {
	const robin = "1 A B 1-0; 2 B C 1-0; 3 C A 1-0"
	for _, test := range []struct{ settings, matches, want string }{
		{"rules=chess; tiebreaks=BH/C1", robin, "standings.buchholz_in_round_robin"},
		{"rules=chess; show=AOB", robin, "standings.buchholz_in_round_robin"},
		{"rules=chess; tiebreaks=BH; edition=2024", robin, ""},
		{"rules=chess; tiebreaks=KS; system=swiss", robin, "standings.koya_in_swiss"},
		{"rules=chess; tiebreaks=H2H(GD)", robin, "standings.other_sport"},
		{"rules=uefa; tiebreaks=PD", robin, "standings.other_sport"},
		{"rules=chess; tiebreaks=PS", "A B 1-0", "standings.needs_rounds"},
		{"rules=chess; system=swiss", "A B 1-0; A C 1-0", "standings.swiss_needs_rounds"},
	} {
		_, err := scene{settings: test.settings, matches: test.matches}.try(t)
		if got := fault.Codes(err); !slices.Equal(got, slices.DeleteFunc([]string{test.want}, func(s string) bool { return s == "" })) {
			t.Errorf("%s: got %v, want %s", test.settings, got, test.want)
		}
	}
}

func TestLimits(t *testing.T) {
	var matches []string
	for i := range 750 {
		matches = append(matches, fmt.Sprintf("%d A%d B%d 1-0", 2*i+1, i, i))
	}
	sparse := scene{settings: "rules=chess; system=swiss", matches: strings.Join(matches, ";")}
	if _, err := sparse.try(t); !slices.Equal(fault.Codes(err), []string{"standings.too_many_rounds"}) {
		t.Errorf("as a Swiss: got %v", err)
	}
	sparse.settings = "rules=chess; system=round-robin; tiebreaks=none"
	if err := sparse.rank(t).CheckCrosstables(); !slices.Equal(fault.Codes(err), []string{"standings.crosstable_too_large"}) {
		t.Errorf("as a crosstable: got %v", err)
	}
}
