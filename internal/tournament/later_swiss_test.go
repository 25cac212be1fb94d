package tournament

import (
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/system"
)

func laterSwiss(advance, rounds int) system.Plan {
	return system.Plan{System: "swiss", Options: system.Options{"advance": advance, "rounds": rounds, "first-colour": "white"}}
}

func (x *table) startList(stage int, want string) {
	x.Helper()
	if got := strings.Join(x.e().Names(pairing.Field(x.e().Event, stage)), " "); got != want {
		x.Fatalf("the start list of stage %d is %q, not %q", stage, got, want)
	}
}

// afterALeague is a round robin that ends A to H, and whose start numbers are by lot.
func afterALeague(t *testing.T) *table {
	x := open(t, "chess", "A", "B", "C", "D", "E", "F", "G", "H")
	x.draw(system.Plan{System: "round-robin"})
	x.playOut()
	return x
}

func TestASwissCanFollowAnotherStage(t *testing.T) {
	x := afterALeague(t)
	first := pairing.Field(x.e().Event, 1)
	x.do(Adjust{Event: 1, Adjustment: event.Adjustment{Entry: 1, Points: event.Whole(5), Reason: "of the league alone"}})
	x.draw(laterSwiss(6, 3))
	x.startList(2, "A B C D E F")
	x.boards(1, "A-D E-B C-F")
	if !slices.Equal(first, pairing.Field(x.e().Event, 1)) {
		t.Fatal("the start numbers of the first stage have changed")
	}

	x.refuses(Excuse{1, event.Absence{Entry: 8, Round: 2, Worth: event.Draw}}, "entry tournament.not_in_stage")
	x.do(Excuse{1, event.Absence{Entry: 6, Round: 2, Worth: event.Draw}})
	x.playOut()
	x.do(PairRound{Event: 1})
	x.boards(2, "B-A D-C E:bye F:1/2")
	if why := x.why(2, 1); !strings.Contains(why, "score of 1 and pairing number 1") {
		t.Errorf("A is explained by: %s", why)
	}
	x.playOut()
	x.do(PairRound{Event: 1})
	x.playOut()
	x.refuses(PairRound{Event: 1}, "pairing.no_round_left")
	if rows := x.e().Groups(2)[0].Entries; len(rows) != 6 {
		t.Errorf("%d play in the Swiss", len(rows))
	}
}

func TestALaterSwissIsTakenBackWithAllOfItsOwn(t *testing.T) {
	x := afterALeague(t)
	x.draw(laterSwiss(6, 3))
	x.do(Excuse{1, event.Absence{Entry: 6, Round: 2, Worth: event.Draw}})
	x.do(TakeBackRound{1, 1})
	x.startList(2, "")
	x.draw(laterSwiss(4, 3))
	x.boards(1, "A-C D-B")
	if len(x.e().Stages) != 2 || len(x.e().ComingAbsences()) > 0 {
		t.Errorf("there are the stages %v, and the absences %v", x.e().Stages, x.e().ComingAbsences())
	}
}

func TestTwoSwissesKeepTheirOwnNumbersAbsencesAndReasons(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D", "E", "F")
	x.do(Excuse{1, event.Absence{Entry: 1, Round: 1, Worth: event.Draw}})
	x.draw(system.Plan{System: "swiss", Options: system.Options{"in-order": true, "rounds": 1, "first-colour": "white"}})
	x.boards(1, "B-D E-C F:bye A:1/2")
	x.playOut()
	before := x.why(1, 2)

	x.draw(laterSwiss(4, 2))
	if field := x.e().Names(pairing.Field(x.e().Event, 2)); len(field) != 4 || field[3] != "A" {
		t.Fatalf("the start list is %v", field)
	}
	if rows := pairing.RowsOf(x.e().Event, 2, 1); len(rows) != 2 {
		t.Errorf("A's absence from the first Swiss has left %d rows in the second", len(rows))
	}
	x.do(ChangeEntry{Event: 1, Entry: *x.e().Entry(1)})
	if x.e().Entry(1).NumberIn(2) != 4 {
		t.Error("a change of the entry has lost its start number")
	}

	copied := x.e().Fielded()
	copied.Name = "Copy"
	x.do(Import{Events: []*event.Event{copied}, Rules: rules("chess")})
	if !slices.Equal(pairing.Field(x.Event(2).Event, 2), pairing.Field(x.e().Event, 2)) {
		t.Error("an import has lost the start numbers")
	}

	x.do(TakeBackRound{1, 1})
	if after := x.why(1, 2); after != before {
		t.Errorf("the first Swiss was explained by\n%s\nand is now by\n%s", before, after)
	}
}

func TestNobodyEntersALaterSwissFromOutside(t *testing.T) {
	x := afterALeague(t)
	x.draw(laterSwiss(6, 3))
	if _, err := x.Decide(Enter{Event: 1, Entries: entries("Late")}); !slices.Contains(fault.Codes(err), "late.too_late") || x.e().CheckLateEntry() == nil {
		t.Errorf("a latecomer gets %v", err)
	}
}
