package tournament

import (
	"fmt"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/system"
)

func (x *table) everyKindOfExtra() {
	e := x.Events[len(x.Events)-1]
	x.do(AddExtra{Event: e.ID, Kind: event.Friendly, Sides: [2]event.EntryID{1, 2}})
	friendly := x.Event(e.ID).Extras[0].Number
	x.do(SetResults{Event: e.ID, Results: []NewResult{{Match: friendly, Text: "1/2-1/2"}}})
	x.confirm(AddExtra{Event: e.ID, Kind: event.Replay, Sides: [2]event.EntryID{2, 3}, First: "1/2-1/2"})
	x.confirm(RemoveExtra{e.ID, friendly})
	x.confirm(RemoveExtra{e.ID, friendly + 1})
}

func (m *muddle) nextExtra() Command {
	e := m.e()
	if len(e.Extras) > 0 && m.urn.Draw(4) == 0 {
		return RemoveExtra{1, oneOf(m, e.Extras...).Number}
	}
	if len(e.Matches) == 0 {
		return nil
	}
	kind := oneOf(m, event.Friendly, event.Decider, event.Decider, event.Replay)
	return AddExtra{Event: 1, Kind: kind, Sides: oneOf(m, e.Matches...).Sides, First: oneOf(m, "", "", "1-1")}
}

func extra(kind event.Extra, home, away event.EntryID) AddExtra {
	return AddExtra{Event: 1, Kind: kind, Sides: [2]event.EntryID{home, away}}
}

// endsLastExtra gives the command that enters the result of the newest extra match.
func (x *table) endsLastExtra(text string) SetResults {
	m := x.e().Extras[len(x.e().Extras)-1]
	return SetResults{Event: 1, Results: []NewResult{{m.Number, text, x.e().Revision(m.Number).Result}}}
}

func TestAFriendlyGetsACourtAndCountsForNothing(t *testing.T) {
	x := open(t, "chess", "A", "B", "C")
	x.refuses(extra(event.Friendly, 1, 2), "home extra.not_drawn")
	x.draw(roundRobin)
	x.playOut()
	x.do(SetHall{HallSettings{Courts: []string{"1"}}})
	x.refuses(extra(event.Friendly, 1, 1), "away extra.same_side")
	x.do(extra(event.Friendly, 3, 1))
	x.do(CallReady{})
	if id, _ := x.OnCourt("1"); id.Match != x.e().Extras[0].Number {
		t.Fatalf("the court has match %d", id.Match)
	}
	x.do(x.endsLastExtra("1-0"))
	if _, isBusy := x.OnCourt("1"); isBusy {
		t.Error("its result has not freed the court")
	}
	x.ranks("1:A 2:B 3:C")
	x.asks(RemoveExtra{1, x.e().Extras[0].Number}, false, "result")
	x.refuses(RemoveExtra{1, 1}, "conflict.no_such_match")
}

func TestAFriendlyHoldsUpNoRound(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D")
	x.draw(cup)
	x.do(SetHall{HallSettings{Courts: []string{"1", "2"}}})
	x.do(extra(event.Friendly, 1, 2))
	x.refuses(RemoveEntry{1, 1}, "extra.in_the_way")
	x.do(Call{MatchID: MatchID{1, 1}, Court: "1"})
	if slots := x.planDay().Slots; len(slots) != 3 || !x.e().Extras[0].Time.Known {
		t.Errorf("the plan has %d slots, and the friendly is %+v", len(slots), x.e().Extras[0])
	}
}

func TestADeciderOrdersATieAndFlowsForward(t *testing.T) {
	x := open(t, "chess", "A", "B", "C")
	x.draw(roundRobin)
	x.refuses(extra(event.Decider, 2, 3), "extra.table_open")
	x.playOut()
	x.refuses(extra(event.Decider, 2, 3), "extra.not_level")
	x.confirm(x.in(1, "B", "C", "1/2-1/2"))
	x.ranks("1:A 2:B 2:C")
	x.do(extra(event.Decider, 2, 3))
	final := Draw{Event: 1, Plan: system.Plan{System: "knockout", Options: system.Options{"advance": 2}}}
	if err := x.try(final); !system.IsUnfinished(err) {
		t.Fatalf("before the decider, the final is drawn with %v", err)
	}
	if err := x.try(x.endsLastExtra("1/2-1/2")); !slices.Contains(fault.Codes(err), "tournament.needs_decider") {
		t.Fatalf("it ends level with %v", err)
	}
	x.do(x.endsLastExtra("0-1"))
	x.ranks("1:A 2:C 3:B")
	x.do(final)
	x.second("A-C")
	x.confirm(x.endsLastExtra("1-0"))
	x.second("A-B")
}

func TestAReplayTakesThePlaceOfItsMatch(t *testing.T) {
	x := semiFinals(t)
	x.playByName()
	a, c := x.idOf("A"), x.idOf("C")
	before := visible(x.Tournament)
	x.asks(extra(event.Replay, c, a), true, "is played again")
	x.confirm(extra(event.Replay, c, a))
	x.second("A-C B>D ?-B")
	x.refuses(x.endsLastExtra("0-5"), fmt.Sprintf("%d:result extra.is_annulled", x.e().Extras[0].Number))
	added := x.Version
	x.confirm(x.undo(added))
	x.shows(before)

	x.confirm(extra(event.Replay, c, a))
	x.do(x.in(2, "C", "A", "1-0"))
	x.second("C>A B>D B-C")
	x.confirm(RemoveExtra{1, x.e().Extras[0].Number})
	x.second("A>C B>D A-B")
}

func (x *table) idOf(name string) event.EntryID {
	return x.e().Entries[slices.IndexFunc(x.e().Entries, func(entry event.Entry) bool { return entry.Name == name })].ID
}
