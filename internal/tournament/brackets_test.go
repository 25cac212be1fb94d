package tournament

import (
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/system"
)

func doubleOf(t *testing.T, names ...string) *table {
	x := open(t, "uefa", names...)
	x.draw(system.Plan{System: "double-elimination", Options: system.Options{"in-order": true}})
	return x
}

func (x *table) hasMatch(id string) bool {
	return slices.ContainsFunc(x.e().Matches, func(m event.Match) bool { return m.ID == id })
}

func (x *table) wins(results ...[2]string) {
	x.Helper()
	for _, r := range results {
		x.confirm(x.beats(r[0], r[1]))
	}
}

func TestTheSecondFinalComesAndGoesWithTheFirst(t *testing.T) {
	x := doubleOf(t, "A", "B", "C", "D")
	x.playOut()
	x.ranks("1:A 2:B 3:C 4:D")
	if x.hasMatch("GF2") {
		t.Fatal("a second final is left, although the unbeaten side has won")
	}
	x.wins([2]string{"B", "A"})
	x.ranks("1:A 1:B 3:C 4:D")
	x.wins([2]string{"B", "A"})
	x.ranks("1:B 2:A 3:C 4:D")

	first := x.e().Matches[slices.IndexFunc(x.e().Matches, func(m event.Match) bool { return m.ID == "GF" })]
	x.confirm(SetResults{Event: 1, Results: []NewResult{{first.Number, "1-0", x.e().Revision(first.Number).Result}}})
	x.ranks("1:A 2:B 3:C 4:D")
	if x.hasMatch("GF2") {
		t.Error("the second final has outlived the correction of the first")
	}
}

// If only the winner has played on, keeping that match would put it into both brackets.
func TestACorrectionIsKeptAsPlayedOnlyIfNobodyIsInTwoPlaces(t *testing.T) {
	x := doubleOf(t, "A", "B", "C", "D")
	x.wins([2]string{"A", "D"}, [2]string{"B", "C"}, [2]string{"A", "B"})
	offersToKeep := func() bool {
		decision, err := x.Decide(x.beats("D", "A"))
		if err != nil {
			t.Fatal(err)
		}
		return !decision.Effect.Keep.IsZero()
	}
	if offersToKeep() {
		t.Error("A could stay in the winners' bracket, and drop to the losers' too")
	}
	x.wins([2]string{"D", "C"})
	if !offersToKeep() {
		t.Error("both have played on, and that cannot be kept")
	}
}

func TestCorrectingAFirstLegReopensItsTie(t *testing.T) {
	x := open(t, "uefa", "A", "B", "C", "D")
	x.draw(system.Plan{System: "knockout", Options: system.Options{"in-order": true, "legs": 2}})
	set := func(number int, text string) SetResults {
		return SetResults{Event: 1, Results: []NewResult{{number, text, x.e().Revision(number).Result}}}
	}
	x.refuses(set(1, "1-1 4-3 pens"), "1:result knockout.decider_in_first_leg")
	x.do(set(1, "2-0"))
	x.refuses(set(3, "2-0"), "3:result knockout.level_tie")
	x.refuses(set(3, "1 0 4 3"), "3:result knockout.needless_decider")
	x.do(set(3, "1-0"))
	if final := x.e().Match(5); final.Sides[event.Home] != 1 {
		t.Fatalf("the final has %v", final.Sides)
	}
	x.confirm(set(1, "1-0"))
	if codes := fault.Codes(x.last.Effect.Changes); !slices.Contains(codes, "knockout.level_tie") || x.e().Match(5).Sides[event.Home] != event.Nobody {
		t.Fatalf("the correction says %v", codes)
	}
	x.confirm(set(3, "1 0 4 3"))
	x.ranks("1:D 1:B 1:C 4:A")
}

func TestALateEntryTakesAByeOfADoubleElimination(t *testing.T) {
	x := doubleOf(t, "A", "B", "C", "D", "E", "F", "G")
	x.confirm(Enter{Event: 1, Entries: entries("H")})
	x.playOut()
	x.ranks("1:A 2:B 3:C 4:D 5:E 5:F 7:H 7:G")
}
