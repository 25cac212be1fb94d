package tournament

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
)

var (
	roundRobin = system.Plan{System: "round-robin", Options: system.Options{"in-order": true}}
	cup        = system.Plan{System: "knockout", Options: system.Options{"in-order": true}}
)

func (x *table) named(id EventID, want ...string) {
	x.Helper()
	var got []string
	for _, entry := range x.Event(id).Entries {
		got = append(got, entry.Name)
	}
	if !slices.Equal(got, want) {
		x.Fatalf("got %q, want %q", got, want)
	}
}

func TestOnePersonInSeveralEvents(t *testing.T) {
	x := open(t, "bwf-21", "A #1 / B", "C / D")
	x.do(AddEvent{Name: "Mixed", Rules: rules("bwf-21")})
	x.do(Enter{Event: 2, Entries: entries("A / E")})
	if len(x.People) != 5 || len(x.Appearances(1)) != 2 {
		t.Fatalf("the people are %v", x.People)
	}

	x.do(Enter{Event: 2, Entries: entries("A #2 / C")})
	x.named(1, "A #1 / B", "C / D")
	x.do(AddEvent{Name: "Singles", Rules: rules("bwf-21")})
	x.refuses(Enter{Event: 3, Entries: entries("A")}, "1:name tournament.which_namesake")

	x.refuses(ChangePerson{event.Person{ID: 1, Name: "B"}}, "name tournament.name_taken")
	x.do(ChangePerson{event.Person{ID: 1, Name: " New\x1b\tname "}})
	x.named(1, "New name / B", "C / D")
	x.named(2, "New name / E", "A / C")

	x.refuses(Substitute{Event: 1, Entry: 1, Out: 2, In: event.Person{Name: "D"}}, "name tournament.person_twice")
	x.do(Substitute{Event: 1, Entry: 1, Out: 2, In: event.Person{Name: "E"}})
	x.named(1, "New name / E", "C / D")
}

func TestEveryFaultyRowIsNamedAndNoneIsEntered(t *testing.T) {
	x := open(t, "chess", "A")
	list := entries("B", "A", "C / C", strings.Repeat("x", MaxText+1), "D", "E")
	list[0].Seed, list[4].Seed, list[5].Rating = 1, 1, -1
	x.refuses(Enter{Event: 1, Entries: list}, "2:name tournament.person_twice", "3:name tournament.own_partner",
		"4:name tournament.too_long", "5:seed tournament.seed_taken", "6:rating tournament.out_of_range")
	x.named(1, "A")
}

func TestPrivateDetailsStayOutOfTheJournal(t *testing.T) {
	x, list := open(t, "chess", "A"), entries("B")
	list[0].People[0].Phone, list[0].People[0].Born = "0812345678", event.Date{Year: 1987}
	x.do(Enter{Event: 1, Entries: list})
	if want := []Private{{Person: 2, Phone: "0812345678", Born: event.Date{Year: 1987}, Merge: true}}; !slices.Equal(x.last.Private, want) {
		t.Errorf("got %v", x.last.Private)
	}
	if journal := bytes.Join(x.journal, nil); bytes.Contains(journal, []byte("0812345678")) || bytes.Contains(journal, []byte("1987")) {
		t.Errorf("the journal is %s", journal)
	}
}

func TestWithdrawal(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D")
	x.do(Withdraw{Event: 1, Entry: 2})
	x.draw(roundRobin)
	if fielded := x.e().Fielded(); len(fielded.Entries) != 3 || fielded.Entry(fielded.Matches[1].Sides[event.Home]).Name != "C" {
		t.Fatalf("a file would have %+v", fielded)
	}
	x.do(x.beats("A", "C"))
	x.do(Withdraw{Event: 1, Entry: 1})
	x.do(x.beats("D", "C"))
	x.ranks("1:D 2:A 3:C")

	x.do(Withdraw{Event: 1, Entry: 1, Undo: true})
	if m, _ := x.find("A", "D"); !m.IsOpen() {
		t.Errorf("the match is still %+v", m.Result)
	}
}

func TestAWithdrawalMeetsLaterRoundsToo(t *testing.T) {
	x := open(t, "uefa", "A", "B", "C", "D")
	x.draw(cup)
	x.do(x.beats("A", "D"))
	x.do(Withdraw{Event: 1, Entry: 1})
	x.do(x.beats("C", "B"))
	x.ranks("1:C 2:A 3:D 3:B")
}

func TestLateEntries(t *testing.T) {
	for _, cycles := range []int{1, 2} {
		x := open(t, "chess", "A", "B", "C")
		x.draw(system.Plan{System: "round-robin", Options: system.Options{"cycles": cycles}})
		x.do(Enter{Event: 1, Entries: entries("D")})
		if len(x.e().Matches) != 6*cycles || x.e().Entry(4).Number != 4 {
			t.Errorf("D does not take the free rounds: %+v", x.e().Matches)
		}
		x.do(Enter{Event: 1, Entries: entries("E", "F")})
		meetings, busy := map[[2]event.EntryID]int{}, map[[2]int]bool{}
		for _, m := range x.e().Matches {
			meetings[m.Sides]++
			busy[[2]int{m.Round, int(m.Sides[0])}], busy[[2]int{m.Round, int(m.Sides[1])}] = true, true
		}
		if len(meetings) != 15*cycles || len(x.e().Matches) != 15*cycles || len(busy) != 30*cycles {
			t.Errorf("%d cycles: the matches are %v", cycles, meetings)
		}
	}

	x := open(t, "uefa", "A", "B", "C")
	x.draw(cup)
	x.do(Enter{Event: 1, Entries: entries("D")})
	x.refuses(Enter{Event: 1, Entries: entries("E")}, "late.no_bye")
	x.do(x.beats("D", "A"))
	x.playOut()
	x.ranks("1:B 2:D 3:A 3:C")
}

func TestANewNameIsNotAPair(t *testing.T) {
	x := open(t, "bwf-21", "A", "B")
	x.refuses(Enter{Event: 1, Entries: []event.Entry{{People: []event.Person{{Name: "C / D"}}}}}, "1:name tournament.name_has_mark")
	x.refuses(Substitute{Event: 1, Entry: 1, Out: 1, In: event.Person{Name: "C #2"}}, "name tournament.name_has_mark")
}
