package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/swiss"
	"github.com/drawhall/drawhall/internal/system"
)

var swissOfFour = system.Plan{System: "swiss", Options: system.Options{"in-order": true, "rounds": 4, "first-colour": "white"}}

func (x *table) everyKindInASwiss() {
	x.do(AddEvent{Name: "Swiss", Rules: rules("chess")})
	id := x.last.Added
	x.do(Enter{Event: id, Entries: entries("A", "B", "C", "D", "E")})
	x.do(Excuse{id, event.Absence{Entry: 5, Round: 1, Worth: event.Draw}})
	x.do(KeepApart{Event: id, Entries: []event.EntryID{1, 5}})
	x.do(Draw{Event: id, Plan: swissOfFour})
	x.do(ChangeRound{Event: id, Round: 1, Exchange: [2]event.EntryID{1, 3}})
	x.do(SetRounds{id, 3})
	copied := x.Event(id).Fielded()
	copied.Name = "Swiss copy"
	x.do(Import{Events: []*event.Event{copied}, Rules: rules("chess")})
	x.do(TakeBackRound{id, 1})
}

// boards checks a round, written as "A-B C-D E:bye".
func (x *table) boards(round int, want string) {
	x.Helper()
	var got []string
	for _, m := range pairing.RowsOf(x.e().Event, x.e().LastSwiss(), round) {
		if m.IsBye() {
			got = append(got, x.e().Entry(m.Sides[event.Home]).Name+":"+x.e().Rules.Book.Notation.Write(m.Result))
		} else {
			got = append(got, strings.Join(x.e().Names(m.Sides[:]), "-"))
		}
	}
	if strings.Join(got, " ") != want {
		x.Fatalf("round %d is %q, not %q", round, strings.Join(got, " "), want)
	}
}

func (x *table) why(round int, id event.EntryID) string {
	x.Helper()
	reasons, err := x.e().Explain(x.e().LastSwiss(), round, id)
	if err != nil {
		x.Fatalf("round %d: %v", round, err)
	}
	var sentences []string
	for _, reason := range reasons {
		sentences = append(sentences, locale.English.Word(reason))
	}
	return strings.Join(sentences, "\n")
}

func TestASwissTakesAbsencesLateEntriesAndWithdrawals(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D", "E", "F")
	x.draw(swissOfFour)
	x.boards(1, "A-D E-B C-F")
	x.refuses(Excuse{1, event.Absence{Entry: 1, Round: 1, Worth: event.Draw}}, "tournament.is_paired")
	x.refuses(Excuse{1, event.Absence{Entry: 1, Round: 5, Worth: event.Draw}}, "round tournament.no_such_round")
	if x.try(PairRound{Event: 1}) == nil {
		t.Fatal("a round is paired before the last has its results")
	}
	x.playOut()
	x.do(Enter{Event: 1, Entries: entries("G")})
	x.do(Excuse{1, event.Absence{Entry: 7, Round: 1, Worth: event.Draw}})
	x.do(Excuse{1, event.Absence{Entry: 3, Round: 2, Worth: event.Draw}})
	x.do(Withdraw{Event: 1, Entry: 6})
	x.refuses(PairRound{Event: 1, Round: 3}, "conflict.round")
	const second = "B-A D-G E:bye C:1/2 F:withdrew"
	for range 2 { // taking a round back loses no request
		x.do(PairRound{Event: 1, Round: 2})
		x.boards(2, second)
		x.do(TakeBackRound{1, 2})
		x.boards(2, "")
	}
	x.do(PairRound{Event: 1})
	x.playOut()
	x.refuses(TakeBackRound{1, 2}, "tournament.round_has_results")
	x.refuses(SetRounds{1, 1}, "rounds tournament.rounds_between")
	x.do(Withdraw{Event: 1, Entry: 6, Undo: true})
	x.boards(2, strings.Replace(second, "withdrew", "0", 1))
	x.do(SetRounds{1, 2})
	x.refuses(PairRound{Event: 1}, "pairing.no_round_left")
	x.draw(system.Plan{System: "knockout", Options: system.Options{"advance": 2}})
	x.find("A", "C")
	x.why(2, 1)
}

func TestABrokenRuleMustBeConfirmed(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D", "E", "F", "G", "H")
	x.draw(swissOfFour)
	x.playOut()
	rematch := PairRound{Event: 1, Exchanges: [][2]event.EntryID{{4, 5}}}
	x.refuses(rematch, Unconfirmed, "dutch.broken.rematch", "dutch.broken.rematch")
	x.do(PairRound{Event: 1})
	x.boards(2, "D-A B-C E-H G-F")
	x.refuses(ChangeRound{Event: 1, Round: 2, Exchange: [2]event.EntryID{4, 5}}, Unconfirmed, "dutch.broken.rematch", "dutch.broken.rematch")
	x.confirm(ChangeRound{Event: 1, Round: 2, Exchange: [2]event.EntryID{4, 5}})
	x.boards(2, "E-A B-C D-H G-F")
	x.do(ChangeRound{Event: 1, Round: 2, Exchange: [2]event.EntryID{2, 3}})
	x.boards(2, "E-A C-B D-H G-F")
	if why := x.why(2, 1); !strings.Contains(why, "set by hand") || !strings.Contains(why, "It breaks a rule") {
		t.Errorf("A is told:\n%s", why)
	}
	if why := x.why(2, 7); strings.Contains(why, "by hand") {
		t.Errorf("G is told:\n%s", why)
	}
	x.do(x.beats("G", "F"))
	x.refuses(ChangeRound{Event: 1, Round: 2, Exchange: [2]event.EntryID{7, 2}}, "tournament.game_begun")
}

func TestAnExplanationOutlivesWhatItRestsOn(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D", "E", "F", "G")
	x.draw(swissOfFour)
	x.playOut()
	x.do(PairRound{Event: 1})
	unasked := *x
	unasked.Tournament, _ = replay(slices.Concat(lines(x.journal)...))
	var want []string
	for id := range event.EntryID(7) {
		want = append(want, x.why(2, id+1))
	}

	y := &unasked
	y.do(y.beats("D", "A"))
	y.do(Adjust{Event: 1, Adjustment: event.Adjustment{Entry: 2, Points: -event.One, Reason: "late"}})
	y.do(KeepApart{Event: 1, Entries: []event.EntryID{1, 2, 3}})
	y.do(Enter{Event: 1, Entries: entries("H")})
	y.do(Excuse{1, event.Absence{Entry: 8, Round: 1, Worth: event.Win}})
	for id := range event.EntryID(7) {
		if got, want := y.why(2, id+1), locale.English.Say("pairings.corrected")+"\n"+want[id]; got != want {
			t.Errorf("entry %d is told\n%s\nnot\n%s", id+1, got, want)
		}
	}
	first, _ := y.e().Pairing(1, 2)
	y.playOut()
	if again, _ := y.e().Pairing(1, 2); again != first {
		t.Error("a result has made the round be paired again")
	}
	y.do(ChangePerson{event.Person{ID: 1, Name: "Renamed"}})
	if why := y.why(2, 1) + y.why(2, 8); !strings.Contains(why, "Renamed") || !strings.Contains(why, "not in the field") {
		t.Errorf("the reasons are:\n%s", why)
	}
}

func lines(records [][]byte) (all [][]byte) {
	for _, record := range records {
		all = append(all, fmt.Appendln(nil, string(record)))
	}
	return all
}

// Whatever an arbiter does, a round that was not changed by hand is explained as
// the rules' own, and nobody stands twice in a round.
func TestAnySwissExplainsItsRounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		x, names := open(t, "chess", "P1"), 1
		x.do(ChangeEntry{1, event.Entry{ID: 1, Grade: 2}})
		enter := func() Enter {
			names++
			list := entries(fmt.Sprint("P", names))
			list[0].Rating, list[0].Grade = 100*rapid.IntRange(10, 14).Draw(t, "rating"), event.Grade(-rapid.IntRange(1, 6).Draw(t, "kyu"))
			return Enter{Event: 1, Entries: list}
		}
		for range rapid.IntRange(5, 9).Draw(t, "entries") {
			x.do(enter())
		}
		plan := system.Plan{System: "mcmahon", Options: system.Options{"rounds": 5}}
		if rapid.Bool().Draw(t, "dutch") {
			plan.System = "swiss"
			plan.Options["baku"] = rapid.Bool().Draw(t, "baku")
		}
		x.draw(plan)
		entry := func() event.EntryID { return event.EntryID(rapid.IntRange(1, names).Draw(t, "entry")) }
		for range 16 {
			e, last := x.e(), x.e().RoundsPaired(1)
			m := rapid.SampledFrom(e.Matches).Draw(t, "match")
			result := rapid.SampledFrom([]string{"1-0", "0-1", "1/2", "+/-", "adjourned", "0"}).Draw(t, "result")
			absence := event.Absence{Entry: entry(), Round: rapid.IntRange(1, 5).Draw(t, "round"), Worth: event.Outcome(rapid.IntRange(0, 3).Draw(t, "worth"))}
			switch rapid.IntRange(0, 8).Draw(t, "step") {
			case 0:
				_ = x.try(enter())
			case 1:
				_ = x.tryAs(AnyEffect, Withdraw{Event: 1, Entry: entry(), Undo: rapid.Bool().Draw(t, "undo")})
			case 2:
				_ = x.try(Excuse{1, absence})
			case 3:
				_ = x.try(KeepApart{Event: 1, Entries: []event.EntryID{entry(), entry()}})
			case 4:
				_ = x.try(TakeBackRound{1, max(last, 2)})
			case 5:
				_ = x.tryAs(AnyEffect, SetResults{Event: 1, Results: []NewResult{{m.Number, result, e.Revision(m.Number).Result}}})
			default:
				x.playOut()
				_ = x.try(PairRound{Event: 1})
			}
		}
		for round := 1; round <= x.e().RoundsPaired(1); round++ {
			paired, err := x.e().Pairing(1, round)
			if err != nil || !slices.Equal(paired.Boards, paired.Proper) {
				t.Fatalf("round %d: %+v, %v", round, paired, err)
			}
			seen := map[event.EntryID]int{}
			for _, m := range pairing.RowsOf(x.e().Event, x.e().LastSwiss(), round) {
				for _, id := range m.Sides {
					seen[id]++
					if seen[id] > 1 && id != event.Nobody {
						t.Fatalf("entry %d stands twice in round %d", id, round)
					}
				}
			}
			x.checkWorded(x.why(round, entry()))
		}
	})
}

func TestAnImportedSwissGoesOn(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D", "E", "F", "G", "H")
	x.draw(swissOfFour)
	for _, upset := range [][2]string{{"E", "A"}, {"F", "B"}} {
		x.do(x.beats(upset[0], upset[1]))
	}
	x.playOut()
	x.do(PairRound{Event: 1})
	want := swiss.Published(x.e().Event, 1, 2)

	// A TRF has its games by start number, and a coming bye among them.
	file := x.e().Fielded()
	slices.SortFunc(file.Matches, func(a, b event.Match) int {
		return cmp.Or(a.Round-b.Round, int(slices.Min(a.Sides[:])-slices.Min(b.Sides[:])))
	})
	coming := event.Absence{Entry: 1, Stage: 1, Round: 3, Worth: event.Draw}
	file.Name, file.Matches = "File", append(file.Matches, coming.Row())
	x.do(Import{Events: []*event.Event{file}, Rules: rules("chess")})
	e := x.Event(2)
	if got := swiss.Published(e.Event, 1, 2); !slices.Equal(got, want) || !slices.Equal(e.ComingAbsences(), []event.Absence{coming}) {
		t.Errorf("the boards are %v, not %v; the absences %v", got, want, e.ComingAbsences())
	}

	file.Name, file.Constraints.Refused = "Dubov", fault.List{fault.New("trf.other_system")}
	x.do(Import{Events: []*event.Event{file}, Rules: rules("chess")})
	x.refuses(PairRound{Event: 3}, "tournament.foreign_pairing")
}
