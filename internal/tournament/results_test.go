package tournament

import (
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
)

func TestTwoEditors(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D")
	x.draw(roundRobin)
	first, rival, other := x.beats("A", "D"), x.beats("D", "A"), x.beats("B", "C")
	x.do(first)
	x.do(other)
	x.do(first)
	x.refuses(rival, "1:result conflict.result")
	x.refuses(SetResults{Event: 1, Results: []NewResult{{Match: 1, Text: "0-1"}}}, "1:result conflict.result")

	slot, correction := Slot{Event: 1, Match: 1, Court: "1", Seen: x.e().Revision(1).Slot}, x.beats("D", "A")
	x.do(Schedule{[]Slot{slot}})
	x.do(correction)
	slot.Court = "2"
	x.refuses(Schedule{[]Slot{slot}}, "1:court conflict.slot")
}

func TestARoundGoesInWholeOrNotAtAll(t *testing.T) {
	x := open(t, "bwf-21", "A", "B", "C", "D")
	x.draw(roundRobin)
	x.refuses(SetResults{Event: 1, Results: []NewResult{{Match: 1, Text: "21-1 21-1"}, {Match: 2, Text: "soon"}, {Match: 99}}},
		"2:result notation.unknown", "99:result conflict.no_such_match")
	if len(x.e().resultsAmong(x.e().Matches)) != 0 {
		t.Error("a result was kept")
	}
}

func TestAKnockoutFollowsItsResults(t *testing.T) {
	x := open(t, "uefa", "A", "B", "C", "D")
	x.draw(cup)
	x.refuses(SetResults{Event: 1, Results: []NewResult{{Match: 1, Text: "1-1"}, {Match: 3, Text: "1-0"}}},
		"1:result tournament.needs_decider", "3:result tournament.sides_unknown")
	x.do(Schedule{[]Slot{{Event: 1, Match: 3, Court: "Centre"}}})
	x.do(x.beats("A", "D"))
	x.do(x.beats("B", "C"))

	correction := x.beats("D", "A")
	x.refuses(correction, Unconfirmed, "tournament.replaced_in_match")
	x.confirm(correction)
	if final, _ := x.find("D", "B"); final.Number != 3 || final.Court != "Centre" {
		t.Errorf("the final is %+v", final)
	}

	x.do(x.beats("D", "B"))
	x.refuses(x.beats("C", "B"), Unconfirmed, "tournament.clears_result", "tournament.replaced_in_match")
}

func TestACorrectionShowsWhatItDoesToALaterStage(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D")
	x.draw(roundRobin)
	final := Draw{Event: 1, Plan: system.Plan{System: "knockout", Options: system.Options{"advance": 2}}}
	if preview, err := x.Preview(final); err != nil || preview.Waiting == nil || preview.Matches[0].Feeds[0].Kind != event.PlaceIn {
		t.Fatalf("the projection is %+v, %v", preview, err)
	}
	x.refuses(final, "1 draw.unfinished")
	x.playOut()
	x.do(final)
	x.refuses(x.beats("C", "B"), Unconfirmed, "tournament.takes_seat", "tournament.moves", "tournament.moves")
	x.refuses(Adjust{Event: 1, Adjustment: event.Adjustment{Entry: 1, Points: -event.Whole(9), Reason: "late"}},
		Unconfirmed, "tournament.takes_seat", "tournament.takes_seat", "tournament.moves", "tournament.moves", "tournament.moves", "tournament.moves")
	x.do(Adjust{Event: 1, Adjustment: event.Adjustment{Entry: 4, Points: -event.One, Reason: "late"}})

	x.playOut()
	x.refuses(TakeBack{Event: 1, Stage: 1}, "conflict.not_last_stage")
	x.refuses(TakeBack{Event: 1, Stage: 2}, Unconfirmed, "tournament.loses_results")
	stale := x.beats("B", "A")
	x.confirm(TakeBack{Event: 1, Stage: 2})
	x.do(final)
	x.refuses(stale, "7:result conflict.no_such_match")
}

func TestTheDrawIsThePreview(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D", "E")
	draw := Draw{Event: 1, Plan: system.Plan{System: "round-robin"}, Seed: 7, Exchanges: [][2]event.EntryID{{1, 2}}, Seen: x.e().Version}
	preview, err := x.Preview(draw)
	if err != nil {
		t.Fatal(err)
	}
	stale := *x
	stale.do(Enter{Event: 1, Entries: entries("F")})
	stale.refuses(draw, "conflict.event_changed")

	x.do(draw)
	if !slices.EqualFunc(preview.Event.Matches, x.e().Matches, func(a, b event.Match) bool { return a.Sides == b.Sides }) {
		t.Errorf("drew %v after showing %v", x.e().Matches, preview.Event.Matches)
	}
	if record := x.e().Draws[0]; record.Seed != 7 || len(record.Exchanges) != 1 || x.e().Entry(preview.Lists[0].Entries[0]).Number != 1 {
		t.Errorf("the record is %+v", record)
	}
}

func TestASplitAndItsProjection(t *testing.T) {
	x := open(t, "austria", "A", "B", "C", "D")
	x.draw(roundRobin)
	x.do(x.beats("D", "A"))
	split := Draw{Event: 1, Plan: system.Plan{System: "split", Options: system.Options{"split": 2}}}
	if preview, err := x.Preview(split); err != nil || preview.Waiting == nil || preview.Lists[0].Entries[0] != 4 {
		t.Fatalf("the projection is %+v, %v", preview, err)
	}
	x.do(x.beats("A", "D"))
	x.playOut()
	x.do(split)
	x.do(x.beats("B", "A"))
	x.ranks("1:B 2:A 3:C 4:D")
}

func TestAMatchGoesOnUntilItIsDecided(t *testing.T) {
	x := open(t, "chess", "A", "B")
	x.draw(system.Plan{System: "match", Options: system.Options{"games": 6, "until-decided": true}})
	x.playOut()
	if len(x.e().Matches) != 4 {
		t.Errorf("%d games were played", len(x.e().Matches))
	}
}

func TestLotsSettleATie(t *testing.T) {
	x, first := open(t, "uefa", "A", "B"), event.One
	x.draw(roundRobin)
	x.do(SetResults{Event: 1, Results: []NewResult{{Match: 1, Text: "0-0"}}})
	x.refuses(SupplyFacts{Event: 1, Code: "GD"}, "code tournament.not_a_fact")
	x.do(SupplyFacts{Event: 1, Code: "lots", Values: []Supplied{{2, &first}}})
	x.ranks("1:B 2:A")
	x.refuses(DrawLots{Event: 1, Entries: []event.EntryID{1, 2}}, Unconfirmed, "tournament.replaces_lots")
	x.do(SupplyFacts{Event: 1, Code: "lots", Values: []Supplied{{2, nil}}})
	x.ranks("1:A 1:B")
}

func TestNewRulesMustFitTheResults(t *testing.T) {
	x := open(t, "bwf-21", "A", "B", "C", "D")
	x.draw(roundRobin)
	x.do(SetResults{Event: 1, Results: []NewResult{{Match: 1, Text: "walkover:away"}}})
	x.do(ChangeEvent{Event: 1, Name: "Open", Rules: rules("bwf-15")})
	if got := x.e().Match(1).Result.Rallies; got != [2]int{30, 0} {
		t.Errorf("the walkover is worth %v", got)
	}
	x.do(SetResults{Event: 1, Results: []NewResult{{Match: 2, Text: "15-1 15-1"}}})
	x.refuses(ChangeEvent{Event: 1, Name: "Open", Rules: rules("bwf-21")}, "rules tournament.result_does_not_fit")
}

func TestLotsDrawnByTheDesk(t *testing.T) {
	x := open(t, "chess", "A", "B")
	x.draw(system.Plan{System: "round-robin", Options: system.Options{"in-order": true}})
	x.do(SetResults{Event: 1, Results: []NewResult{{Match: 1, Text: "5"}}})
	x.ranks("1:A 1:B")
	x.refuses(DrawLots{Event: 1, Entries: []event.EntryID{1, 1}}, "entries tournament.no_such_entry")
	x.refuses(DrawLots{Event: 1, Entries: []event.EntryID{1, 3}}, "entries tournament.no_such_entry")
	lucky := map[event.EntryID]bool{}
	for seed := range uint64(8) {
		x.confirm(DrawLots{Event: 1, Entries: []event.EntryID{2, 1}, Seed: seed})
		order := x.last.Facts[0].(lotsDrawn).Order
		x.ranks("1:" + x.e().Entry(order[0]).Name + " 2:" + x.e().Entry(order[1]).Name)
		lucky[order[0]] = true
	}
	if len(lucky) < 2 {
		t.Error("the same entry always wins the lot")
	}
}

func TestALotSettlesOnlyTheTieOfItsStage(t *testing.T) {
	x := open(t, "chess", "A", "B", "C")
	drawAll := func() {
		for _, m := range x.e().Matches {
			if m.IsOpen() {
				x.do(SetResults{Event: 1, Results: []NewResult{{Match: m.Number, Text: "1/2-1/2"}}})
			}
		}
	}
	x.draw(roundRobin)
	drawAll()
	x.do(SupplyFacts{Event: 1, Code: "LOTS", Values: []Supplied{{3, new(event.Whole(1))}, {2, new(event.Whole(2))}}})
	x.ranks("1:C 2:B 3:A")
	x.draw(system.Plan{System: "round-robin", Options: system.Options{"advance": 2}})
	drawAll()
	x.ranks("1:B 1:C")

	x.refuses(DrawLots{Event: 1, Stage: 3, Entries: []event.EntryID{2, 3}}, "stage standings.no_such_stage")
	x.do(DrawLots{Event: 1, Entries: []event.EntryID{2, 3}}) // which replaces no lot, and so needs no confirming
	x.do(SupplyFacts{Event: 1, Code: "LOTS", Values: []Supplied{{2, new(event.Whole(1))}, {3, new(event.Whole(2))}}})
	x.ranks("1:B 2:C")
	x.confirm(TakeBack{Event: 1, Stage: 2})
	x.ranks("1:C 2:B 3:A")
	if len(x.e().TieBreakValues) != 2 {
		t.Errorf("the lots outlive their stage: %v", x.e().TieBreakValues)
	}
}
