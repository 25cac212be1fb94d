package tournament

import (
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

// wentOn checks who is drawn into the second stage, and that nothing is held against that.
func (x *table) wentOn(want string) {
	x.Helper()
	got := x.e().Names(x.e().Groups(2)[0].Entries)
	slices.Sort(got)
	if faults := stages.Review(x.e().Event, &x.e().Rules.Book); strings.Join(got, " ") != want || len(faults) > 0 {
		x.Fatalf("it has %q, not %q (%v)", got, want, faults)
	}
}

func TestTheNextInTheTableGoesOn(t *testing.T) {
	x := open(t, "uefa", "A", "B", "C", "D", "E", "F", "G", "H")
	x.draw(twoGroups) // A D E H, and B C F G
	x.playOut()
	x.do(Withdraw{Event: 1, Entry: 1})
	x.draw(system.Plan{System: "knockout", Options: system.Options{"advance": 2}})
	x.wentOn("B C D E")
	x.confirm(Withdraw{Event: 1, Entry: 2}) // after the draw, that is a walkover
	x.wentOn("B C D E")

	x.confirm(TakeBack{Event: 1, Stage: 2})
	x.confirm(Withdraw{Event: 1, Entry: 2, Undo: true})
	x.draw(system.Plan{System: "knockout", Options: system.Options{"advance": 1, "best": 1}})
	x.wentOn("B C D") // C has six points, and E three

	x.confirm(TakeBack{Event: 1, Stage: 2})
	x.do(Withdraw{Event: 1, Entry: 2})
	x.draw(system.Plan{System: "knockout", Options: system.Options{"advance": 4}})
	x.wentOn("C D E F G H")
}

func TestASheetTellsOfAWithdrawalByAResult(t *testing.T) {
	x := open(t, "uefa", "A", "B", "C", "D")
	x.draw(roundRobin)
	x.do(x.beats("A", "B"))
	x.do(x.beats("A", "C"))
	x.do(Withdraw{Event: 1, Entry: 1})
	x.playOut()
	sheet := x.e().Fielded()
	sheet.Entry(1).Withdrawn = false
	s, err := system.SourceOf(sheet, &x.e().Rules.Book, 2, 0)
	if err != nil || len(s.Tables[0].Rows) != 3 || s.Tables[0].Rows[0].Entry != 2 {
		t.Errorf("got %+v, %v", s, err)
	}
}

func (x *table) enterResult(a, b, text string) {
	x.Helper()
	m, _ := x.find(a, b)
	x.do(SetResults{Event: 1, Results: []NewResult{{m.Number, text, x.e().Revision(m.Number).Result}}})
}

func TestAWithdrawalSaysWhatItDoes(t *testing.T) {
	x := open(t, "bwf-21", "A", "B", "C", "D")
	x.do(AskAndWithdraw{Event: 1, Entry: 1})
	x.do(Withdraw{Event: 1, Entry: 1, Undo: true})
	x.draw(roundRobin)
	x.enterResult("A", "D", "21-1 21-1")
	x.refuses(Withdraw{Event: 1, Entry: 1}, Unconfirmed, "tournament.strikes_results")
	x.refuses(AskAndWithdraw{Event: 1, Entry: 1}, Unconfirmed, "tournament.strikes_results", "tournament.calls_off", "tournament.plays_no_more")

	m, _ := x.find("A", "B")
	if !x.e().WalkoverStrikes(m.Number, event.Home) {
		t.Error("a walkover would strike nothing")
	}
	x.enterResult("A", "B", "walkover:home")
	if got := x.e().NoShows(); !slices.Equal(got, []NoShow{{1, true}}) {
		t.Errorf("got %v", got)
	}
	x.confirm(AskAndWithdraw{Event: 1, Entry: 1})
	if got := x.e().NoShows(); got != nil {
		t.Errorf("got %v", got)
	}

	x = open(t, "uefa", "A", "B", "C", "D")
	x.draw(roundRobin)
	x.enterResult("A", "D", "walkover:home")
	if got := x.e().NoShows(); !slices.Equal(got, []NoShow{{1, false}}) || x.e().WalkoverStrikes(m.Number, event.Home) {
		t.Errorf("got %v", got)
	}
	x.refuses(AskAndWithdraw{Event: 1, Entry: 1}, Unconfirmed, "tournament.gives_walkovers", "tournament.plays_no_more")
	x.do(x.beats("A", "B"))
	if got := x.e().NoShows(); got != nil {
		t.Errorf("it has played since, and there is %v", got)
	}
}

func TestThePartnerOfAWithdrawnPairPlaysOn(t *testing.T) {
	x := open(t, "bwf-21", "A / B", "C / D", "E / F")
	x.draw(roundRobin)
	x.do(Withdraw{Event: 1, Entry: 1})
	x.refuses(Enter{Event: 1, Entries: entries("B / A")}, "1:name tournament.entry_twice")
	x.do(Substitute{Event: 1, Entry: 2, Out: 4, In: event.Person{Name: "B"}})
	x.named(1, "A / B", "C / B", "E / F")
	x.refuses(Withdraw{Event: 1, Entry: 1, Undo: true}, "name tournament.plays_elsewhere")

	sheet := x.e().Fielded()
	sheet.Name, sheet.Entry(1).Withdrawn = "Copy", false
	x.do(Import{Events: []*event.Event{sheet}, Rules: rules("bwf-21")})
	if copied := x.Event(2); !copied.Entry(1).Withdrawn || copied.Entry(2).Withdrawn {
		t.Errorf("its sheet gives %+v", copied.Entries)
	}
}
