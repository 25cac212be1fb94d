package tournament

import (
	"bytes"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/system"
)

// writesAbout are all the commands that name a match, by the conflict that each gives.
func writesAbout(match int, seen Revision) map[string][]Command {
	id := MatchID{1, match}
	return map[string][]Command{
		"conflict.result": {
			SetResults{Event: 1, Results: []NewResult{{match, "1-0", seen.Result}}},
			SetResults{Event: 1, Results: []NewResult{{match, "walkover:home", seen.Result}}},
		},
		"conflict.slot": {Schedule{[]Slot{{Event: 1, Match: match, Court: "1", Seen: seen.Slot}}}},
		"conflict.sides": {
			Call{MatchID: id, Court: "1", Seen: seen.Result}, Start{MatchID: id, Court: "1", Seen: seen.Result},
			End{MatchID: id, Seen: seen.Result}, TakeBackCall{MatchID: id, Seen: seen.Result},
			Hold{MatchID: id, Held: true, Seen: seen.Result}, PutFirst{MatchID: id, Seen: seen.Result},
		},
	}
}

func (x *table) takesAll(match int, seen Revision) {
	x.Helper()
	for _, commands := range writesAbout(match, seen) {
		for _, c := range commands {
			if _, err := x.DecideAt(c, x.now); err != nil {
				x.Fatalf("%+v: %v", c, err)
			}
		}
	}
}

func openHall(t *testing.T) *table {
	x := open(t, "chess", "A", "B", "C", "D")
	x.do(SetHall{HallSettings{Courts: []string{"1"}}})
	return x
}

var swissOfThree = system.Plan{System: "swiss", Options: system.Options{"rounds": 3}}

// The table holds only what its journal replays to, so this is also after a restart.
func TestNoWriteLandsOnSidesThatItsSenderNeverSaw(t *testing.T) {
	for name, test := range map[string]struct {
		before, replace func(*table)
		match           int
	}{
		"a correction": {(*table).playSemiFinals, func(x *table) { x.confirm(x.semiFinalReversed()) }, 3},
		"a result that is cleared and entered again": {(*table).playSemiFinals, func(x *table) {
			x.confirm(SetResults{Event: 1, Results: []NewResult{{1, "", x.e().Revision(1).Result}}})
			x.refuses(SetResults{Event: 1, Results: []NewResult{{Match: 3, Text: "1-0"}}}, "3:result conflict.result")
			x.do(x.semiFinalReversed())
		}, 3},
		"a pairing changed by hand": {func(x *table) { x.draw(swissOfThree) }, func(x *table) {
			x.confirm(ChangeRound{Event: 1, Round: 1, Exchange: [2]event.EntryID{x.e().Match(1).Sides[0], x.e().Match(2).Sides[0]}})
		}, 1},
		"colours changed by hand": {func(x *table) { x.draw(swissOfThree) }, func(x *table) {
			x.confirm(ChangeRound{Event: 1, Round: 1, Exchange: x.e().Match(1).Sides})
		}, 1},
		"a substitution": {func(x *table) { x.draw(cup) }, func(x *table) {
			entry := x.e().Entry(x.e().Match(1).Sides[0])
			x.do(Substitute{Event: 1, Entry: entry.ID, Out: entry.People[0].ID, In: event.Person{Name: "E"}})
			x.takesAll(2, Revision{})
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			x := openHall(t)
			test.before(x)
			stale := x.e().Revision(test.match)
			x.takesAll(test.match, Revision{}) // sides that were only filled in need no proof
			test.replace(x)
			for _, seen := range []Revision{{}, stale, {Result: 999, Slot: 999}} {
				for code, commands := range writesAbout(test.match, seen) {
					for _, c := range commands {
						if got := fault.Codes(x.tryAs(AnyEffect, c)); !slices.Equal(got, []string{code}) {
							t.Errorf("%+v gives %v, want %s", c, got, code)
						}
					}
				}
			}
			x.takesAll(test.match, x.e().Revision(test.match))
		})
	}
}

func TestAJournalOfVersion1ShowsWhoseSidesWereReplaced(t *testing.T) {
	x := openHall(t)
	x.playSemiFinals()
	x.confirm(x.semiFinalReversed())
	journal := bytes.Join(x.journal, []byte("\n"))
	old := bytes.ReplaceAll(journal, []byte(`,"replaced":[3]`), nil)
	var err error
	x.Tournament, err = replay(old)
	if err != nil || len(old) == len(journal) {
		t.Fatalf("%v in %s", err, old)
	}
	for code, commands := range writesAbout(3, Revision{}) {
		for _, c := range commands {
			if got := fault.Codes(x.try(c)); !slices.Equal(got, []string{code}) {
				t.Errorf("%+v gives %v, want %s", c, got, code)
			}
		}
	}
	x.takesAll(3, x.e().Revision(3))
}

func TestAMatchThatIsDrawnAgainIsAnotherMatch(t *testing.T) {
	for _, takeBack := range []Command{TakeBackRound{Event: 1, Round: 1}, TakeBack{Event: 1, Stage: 1}} {
		x := openHall(t)
		x.draw(swissOfThree)
		x.do(takeBack)
		x.do(Draw{Event: 1, Plan: swissOfThree, Exchanges: [][2]event.EntryID{{1, 2}}})
		x.refuses(SetResults{Event: 1, Results: []NewResult{{Match: 1, Text: "1-0"}}}, "1:result conflict.no_such_match")
		x.refuses(Schedule{[]Slot{{Event: 1, Match: 1, Court: "1"}}}, "1:court conflict.no_such_match")
		x.refuses(Call{MatchID: MatchID{1, 1}, Court: "1"}, "conflict.no_such_match")
		x.takesAll(x.e().Matches[0].Number, Revision{})
	}
}

func TestTheSameScoreForOtherSidesIsAConflict(t *testing.T) {
	x := openHall(t)
	x.playSemiFinals()
	x.confirm(x.semiFinalReversed())
	knowing := SetResults{Event: 1, Results: []NewResult{{3, "1-0", x.e().Revision(3).Result}}}
	x.do(knowing)
	x.do(knowing) // sent twice
	x.refuses(SetResults{Event: 1, Results: []NewResult{{Match: 3, Text: "1-0"}}}, "3:result conflict.result")
}
