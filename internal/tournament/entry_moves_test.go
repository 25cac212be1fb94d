package tournament

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

var twoGroups = system.Plan{System: "groups", Options: system.Options{"groups": 2, "in-order": true}}

// roundsOf returns the rounds in which an entry has an opponent.
func (x *table) roundsOf(id event.EntryID) (rounds []int) {
	for _, m := range x.e().Matches {
		if !m.IsBye() && slices.Contains(m.Sides[:], id) {
			rounds = append(rounds, m.Round)
		}
	}
	slices.Sort(rounds)
	return rounds
}

// checkNobodyTwice holds each entry to one row a round.
func (x *table) checkNobodyTwice() {
	x.Helper()
	busy := map[[3]int]bool{}
	for _, m := range x.e().Matches {
		for _, id := range m.Sides {
			at := [3]int{m.Stage, m.Round, int(id)}
			if id != event.Nobody && (busy[at] || x.e().Entry(id).Removed) {
				x.Fatalf("entry %d must not stand in %+v", id, m)
			}
			busy[at] = true
		}
	}
}

func TestALatecomerMeetsSomebodyWhoComesBack(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D", "E", "F")
	x.draw(roundRobin)
	x.do(Withdraw{Event: 1, Entry: 1})
	x.do(Enter{Event: 1, Entries: entries("G")})
	x.do(Withdraw{Event: 1, Entry: 1, Undo: true})
	if m, _ := x.find("A", "G"); !m.IsOpen() || len(x.e().Matches) != 21 {
		t.Errorf("%d matches, with %+v", len(x.e().Matches), m)
	}
}

func TestALatecomersMatchesAreSpread(t *testing.T) {
	x := open(t, "uefa", "A", "B", "C", "D")
	x.draw(roundRobin)
	typed := x.beats("A", "B")
	x.do(Enter{Event: 1, Entries: entries("E")})
	if got := x.roundsOf(5); !slices.Equal(got, []int{2, 3, 4, 5}) || event.LastRound(x.e().Matches) != 5 {
		t.Errorf("it plays in rounds %v of %d", got, event.LastRound(x.e().Matches))
	}
	x.do(typed) // a match that is put off still takes the result that was being typed

	x = open(t, "uefa", "A", "B", "C", "D")
	x.draw(roundRobin)
	for _, m := range x.e().Matches {
		x.do(Schedule{[]Slot{{Event: 1, Match: m.Number, Date: event.Date{Year: 2026, Month: 3, Day: m.Round}}}})
	}
	x.do(Enter{Event: 1, Entries: entries("E")})
	if got := x.roundsOf(5); !slices.Equal(got, []int{4, 5, 6, 7}) {
		t.Errorf("a season's calendar has moved: it plays in rounds %v", got)
	}
}

func TestRoundsCloseUpWhenALatecomerGoesAgain(t *testing.T) {
	x := open(t, "uefa", "A", "B", "C", "D", "E", "F")
	x.draw(roundRobin)
	x.do(Enter{Event: 1, Entries: entries("G")})
	x.confirm(RemoveEntry{Event: 1, Entry: 7})
	if matches := x.e().Matches; len(matches) != 15 || event.LastRound(matches) != 5 {
		t.Errorf("there are %d rows in %d rounds", len(matches), event.LastRound(matches))
	}
}

// comeAndGo returns the steps by which entries join, leave and change groups.
func (x *table) comeAndGo() map[string]func(*rapid.T) {
	entry := func(t *rapid.T) event.EntryID {
		return event.EntryID(rapid.IntRange(1, len(x.e().Entries)).Draw(t, "entry"))
	}
	return map[string]func(*rapid.T){
		"enter":      func(*rapid.T) { _ = x.try(Enter{Event: 1, Entries: entries(fmt.Sprint("Late", x.Version))}) },
		"withdraw":   func(t *rapid.T) { _ = x.tryAs(AnyEffect, AskAndWithdraw{Event: 1, Entry: entry(t)}) },
		"bring back": func(t *rapid.T) { _ = x.tryAs(AnyEffect, Withdraw{Event: 1, Entry: entry(t), Undo: true}) },
		"remove":     func(t *rapid.T) { _ = x.tryAs(AnyEffect, RemoveEntry{Event: 1, Entry: entry(t)}) },
		"move": func(t *rapid.T) {
			_ = x.tryAs(AnyEffect, MoveEntry{Event: 1, Entry: entry(t), Group: rapid.SampledFrom([]string{"A", "B"}).Draw(t, "group")})
		},
		"result": func(t *rapid.T) {
			if m := rapid.SampledFrom(x.e().Matches).Draw(t, "match"); m.IsOpen() {
				_ = x.tryAs(AnyEffect, SetResults{Event: 1, Results: []NewResult{{m.Number, "1-0", x.e().Revision(m.Number).Result}}})
			}
		},
	}
}

func TestAllOfAGroupMeetEquallyOften(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x := open(t, "uefa", strings.Fields("A B C D E F G")[:rapid.IntRange(4, 7).Draw(t, "size")]...)
		cycles := rapid.IntRange(1, 2).Draw(t, "cycles")
		x.draw(rapid.SampledFrom([]system.Plan{roundRobin, twoGroups}).Draw(t, "plan").With(system.Cycles, cycles))
		steps := x.comeAndGo()
		steps[""] = func(t *rapid.T) {
			e, members := x.e(), 0
			for _, group := range e.Groups(1) {
				members += len(group.Entries)
				if most, equal := group.Meetings(); most != cycles || !equal {
					t.Fatalf("group %q has %+v", group.Name, group.Matches)
				}
			}
			if members != len(e.Listed()) {
				t.Fatalf("%d of %d entries are in a group", members, len(e.Listed()))
			}
			for _, m := range e.Matches {
				if m.Result.Kind == event.Withdrawal && !e.Entry(m.Sides[0]).Withdrawn && !e.Entry(m.Sides[1]).Withdrawn {
					t.Fatalf("two who play have %+v", m)
				}
			}
			x.checkNobodyTwice()
		}
		t.Repeat(steps)
	})
}

func TestBracketsAndRoundsOutliveEntries(t *testing.T) {
	plans := []system.Plan{
		cup, {System: "knockout", Options: system.Options{"third-place": true}}, {System: "knockout", Options: system.Options{"consolation": "first-round"}},
		swissOfFour, {System: "swiss", Options: system.Options{"rounds": 4, "baku": true}},
	}
	rapid.Check(t, func(t *rapid.T) {
		x := open(t, "chess", strings.Fields("A B C D E F G H I")[:rapid.IntRange(4, 9).Draw(t, "size")]...)
		if x.try(Draw{Event: 1, Plan: rapid.SampledFrom(plans).Draw(t, "plan")}) != nil {
			t.Skip("too few for a consolation")
		}
		steps := x.comeAndGo()
		steps["move"] = func(t *rapid.T) {
			entry := rapid.IntRange(1, len(x.e().Entries))
			two := [2]event.EntryID{event.EntryID(entry.Draw(t, "one")), event.EntryID(entry.Draw(t, "another"))}
			_ = x.tryAs(AnyEffect, ChangeRound{Event: 1, Round: x.e().LastPaired(), Exchange: two})
		}
		steps["pair"] = func(*rapid.T) {
			if x.e().IsSwiss() {
				x.playOut()
				_ = x.try(PairRound{Event: 1})
			}
		}
		steps[""] = func(t *rapid.T) {
			e := x.e()
			outcome, err := stages.Rank(e.Fielded(), &e.Rules.Book, standings.Options{})
			if err != nil || slices.Contains(fault.Codes(outcome.Warnings.Err()), "draw.no_bracket") {
				t.Fatalf("%v, %+v", err, outcome)
			}
			if e.IsSwiss() {
				x.checkNobodyTwice()
				x.checkWorded(x.why(e.LastPaired(), 1))
			}
		}
		t.Repeat(steps)
	})
}

func TestRemoveEntry(t *testing.T) {
	x := open(t, "uefa", "A", "B", "C", "D")
	x.draw(roundRobin)
	x.do(x.beats("A", "D"))
	x.refuses(RemoveEntry{Event: 1, Entry: 1}, "late.has_results")
	x.do(Withdraw{Event: 1, Entry: 2})
	x.refuses(RemoveEntry{Event: 1, Entry: 2}, Unconfirmed, "tournament.loses_entry", "tournament.loses_matches")
	x.confirm(RemoveEntry{Event: 1, Entry: 2})
	x.ranks("1:A 2:C 3:D")
	x.refuses(Withdraw{Event: 1, Entry: 2, Undo: true}, "entry tournament.no_such_entry")
	x.do(Enter{Event: 1, Entries: entries("B")})
	if got := x.roundsOf(5); !slices.Equal(got, []int{1, 2, 3}) || x.e().Entry(5).Number != 4 {
		t.Errorf("number %d plays in rounds %v", x.e().Entry(5).Number, got)
	}

	x = open(t, "uefa", "A", "B", "C", "D")
	x.draw(cup)
	if err := x.e().CheckLateEntry(); !slices.Equal(fault.Codes(err), []string{"late.no_bye"}) {
		t.Errorf("a full bracket answers %v", err)
	}
	x.confirm(RemoveEntry{Event: 1, Entry: 1})
	if err := x.e().CheckLateEntry(); err != nil {
		t.Error(err)
	}
	x.playOut()
	x.ranks("1:B 2:D 3:C")

	x = open(t, "chess", "A", "B", "C", "D", "E")
	x.draw(swissOfFour)
	x.confirm(RemoveEntry{Event: 1, Entry: 1})
	x.boards(1, "D-B E-C")
}

func TestMoveEntry(t *testing.T) {
	x := open(t, "uefa", "A", "B", "C", "D", "E", "F")
	x.draw(twoGroups)
	x.refuses(MoveEntry{Event: 1, Entry: 1, Group: "Z"}, "group late.no_such_group")
	x.asks(MoveEntry{Event: 1, Entry: 1, Group: "A"}, false, "A joins group A, and plays")
	x.confirm(MoveEntry{Event: 1, Entry: 1, Group: "A"})
	if got := x.e().GroupOf(1); got != "A" || len(x.roundsOf(1)) != 3 {
		t.Errorf("it plays in group %s, in rounds %v", got, x.roundsOf(1))
	}
	left := slices.IndexFunc(x.e().Entries, func(entry event.Entry) bool { return x.e().GroupOf(entry.ID) == "B" })
	x.refuses(MoveEntry{Event: 1, Entry: x.e().Entries[left].ID, Group: "A"}, "late.too_few_left")

	x.do(AddEvent{Name: "Second", Rules: rules("uefa")})
	x.do(Enter{Event: 2, Entries: entries("X", "Y")})
	x.do(Draw{Event: 2, Plan: roundRobin})
	x.asks(MoveEntry{Event: 1, Entry: 1, To: 2}, false, "A joins Second, and plays")
	x.confirm(MoveEntry{Event: 1, Entry: 1, To: 2})
	x.named(2, "X", "Y", "A")
	if got := x.Appearances(1); len(got) != 1 || got[0].Event.ID != 2 || len(x.Event(2).Matches) != 3 {
		t.Errorf("it appears as %v", got)
	}
}

func TestALateEntryJoinsAPublishedRound(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D", "E")
	x.draw(swissOfFour)
	why := x.why(1, 1)
	x.do(Enter{Event: 1, Entries: entries("F", "G", "H", "I")})
	x.do(ChangeRound{Event: 1, Round: 1, Exchange: [2]event.EntryID{6, 5}})
	x.boards(1, "A-C D-B E-F")
	x.do(ChangeRound{Event: 1, Round: 1, Exchange: [2]event.EntryID{7, 2}})
	x.do(ChangeRound{Event: 1, Round: 1, Exchange: [2]event.EntryID{8, 9}})
	x.boards(1, "A-C D-G E-F H-I B:bye")
	if got := x.why(1, 1); got != why {
		t.Errorf("the reasons of a board that stands went from %q to %q", why, got)
	}
	if got := x.why(1, 6); !strings.Contains(got, "by hand") {
		t.Errorf("the late entry is told %q", got)
	}
}
