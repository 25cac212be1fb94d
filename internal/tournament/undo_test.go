package tournament

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
)

// undo gives the command that undoes the change which led to a version.
func (x *table) undo(version int) Undo {
	x.Helper()
	undo := Undo{Before: new(Tournament)}
	for i, data := range x.journal[:version] {
		facts, err := Decode(data)
		if i == version-1 {
			undo.Facts = facts
		} else if err == nil {
			undo.Before, err = undo.Before.Replay(facts)
		}
		if err != nil {
			x.Fatalf("%v", err)
		}
	}
	return undo
}

// visible is what people can see of a tournament, and so what an undo must bring back.
func visible(t *Tournament) string {
	lines := []string{fmt.Sprint(t.Name, t.Details, t.Published, t.Hall.HallSettings, t.Hall.closed, t.Hall.onCourt)}
	for _, e := range t.Events {
		lines = append(lines, fmt.Sprint(e.ID, e.Name, e.Rules.Settings, e.Stages, e.Season, len(e.Wishes)))
		if kept, _ := json.Marshal(e.Kept); e.Kept != nil {
			lines = append(lines, fmt.Sprint(e.ID, " outline ", string(kept)))
		}
		if e.PublicDraw != nil {
			lines = append(lines, fmt.Sprint(e.ID, " public draw ", e.PublicDraw.Plan))
			lines = append(lines, each(e.PublicDraw.Drawn)...)
		}
		for _, entry := range e.Entries {
			if e.IsFielded(entry.ID) {
				lines = append(lines, fmt.Sprint(e.ID, " entry ", entry.ID, entry.Name, entry.Club, entry.Seed, entry.Withdrawn, entry.Squad))
			}
		}
		for _, m := range e.AllMatches() {
			lines = append(lines, fmt.Sprint(e.ID, " match ", m.Extra, m.Stage, m.Round, m.Group, m.ID, m.Sides, m.Result, m.Date, m.Court))
			for _, r := range m.Rubbers {
				lines = append(lines, fmt.Sprint(e.ID, " rubber ", m.Extra, m.Round, m.Sides, r.Name, r.Players, r.Result, e.givenLineUps(&m)))
			}
		}
		for _, item := range slices.Concat(each(e.Adjustments), each(e.TieBreakValues), each(e.ComingAbsences()), each(e.Constraints.Apart)) {
			lines = append(lines, fmt.Sprint(e.ID, item))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "\n")
}

func each[T any](list []T) (texts []string) {
	for _, item := range list {
		texts = append(texts, fmt.Sprint(item))
	}
	return texts
}

func (x *table) shows(want string) {
	x.Helper()
	if got := visible(x.Tournament); got != want {
		missing := slices.DeleteFunc(strings.Split(want, "\n"), func(line string) bool { return strings.Contains(got+"\n", line+"\n") })
		extra := slices.DeleteFunc(strings.Split(got, "\n"), func(line string) bool { return strings.Contains(want+"\n", line+"\n") })
		x.Fatalf("there is\n%s\ninstead of\n%s", strings.Join(extra, "\n"), strings.Join(missing, "\n"))
	}
}

// The journal that has every kind of fact is undone and redone at each of its changes.
func TestEveryChangeCanBeUndoneAndRedone(t *testing.T) {
	all := everyKind(t)
	for version := 2; version <= all.Version; version++ {
		undo := all.undo(version)
		after, _ := undo.Before.Replay(undo.Facts)
		if !undo.Before.Hall.IsSet() && after.Hall.IsSet() {
			continue
		}
		t.Run(fmt.Sprint(version, KindOf(undo.Facts[0])), func(t *testing.T) {
			x := &table{failer: t, Tournament: after, journal: slices.Clip(all.journal[:version]), now: all.now, inspection: Inspect()}
			for _, data := range x.journal {
				facts, _ := Decode(data)
				_, _ = x.inspection.Add(facts)
			}
			if err := x.tryAs(AnyEffect, undo); err != nil && visible(undo.Before) != visible(after) {
				t.Fatal(err)
			}
			x.shows(visible(undo.Before))
			if x.Version > version {
				x.confirm(x.undo(x.Version))
				x.shows(visible(after))
			}
		})
	}
}

func TestATakenBackStageComesBackWithItsResults(t *testing.T) {
	x := semiFinals(t)
	x.playByName()
	before := visible(x.Tournament)
	x.confirm(TakeBack{1, 2})
	mistake := x.Version
	x.draw(system.Plan{System: "round-robin", Options: system.Options{"advance": 1}})
	x.do(x.in(2, "B", "A", "2-0"))

	x.asks(x.undo(mistake), false, "Stage 2 of Open was drawn later", "is cleared", "C v A comes back: 0-1")
	x.confirm(x.undo(mistake))
	x.recorded("Results that came back: 3")
	x.shows(before)
	x.refuses(x.undo(mistake), "conflict.nothing_to_undo")
}

func TestAStageThatComesBackFollowsWhatWasCorrectedMeanwhile(t *testing.T) {
	x := semiFinals(t)
	x.playByName()
	x.confirm(TakeBack{1, 2})
	mistake := x.Version
	x.do(x.in(1, "E", "D", "1-0"))
	x.asks(x.undo(mistake), true, "E takes the place of D")
	x.confirm(x.undo(mistake))
	x.second("A>C B-E ?-A")
}

func TestResultsThatACorrectionClearedComeBack(t *testing.T) {
	x := semiFinals(t)
	x.playByName()
	before := visible(x.Tournament)
	x.confirm(x.in(1, "E", "D", "1-0"))
	mistake := x.Version
	x.do(x.in(2, "E", "B", "4-0"))

	x.asks(x.undo(mistake), false, "result of SF", "changes from")
	x.confirm(x.undo(mistake))
	x.shows(before)
}

func TestAnUndoLeavesWhatDoesNotDependOnIt(t *testing.T) {
	x := semiFinals(t)
	x.do(x.in(2, "A", "C", "1-0"))
	mistake := x.Version
	x.do(x.in(2, "B", "D", "1-0"))
	x.do(x.in(2, "A", "B", "1-0"))
	x.do(ChangePerson{event.Person{ID: x.People[slices.IndexFunc(x.People, func(p event.Person) bool { return p.Name == "B" })].ID, Name: "Birch"}})
	x.confirm(x.undo(mistake))
	x.second("A-C Birch>D ?-Birch")
}

func TestUndoingAPairingTakesBackTheRoundsAfterIt(t *testing.T) {
	x := open(t, "chess", "A", "B", "C", "D", "E", "F")
	x.draw(swissOfFour)
	x.playOut()
	before := visible(x.Tournament)
	x.do(PairRound{Event: 1})
	mistake := x.Version
	x.playOut()
	x.do(PairRound{Event: 1})
	x.asks(x.undo(mistake), false, "Round 3 of Open was paired later", "is cleared")
	x.confirm(x.undo(mistake))
	x.shows(before)
}

func TestARemovedEventComesBackWhole(t *testing.T) {
	x := semiFinals(t)
	x.playByName()
	before := visible(x.Tournament)
	x.confirm(RemoveEvent{1})
	x.confirm(x.undo(x.Version))
	x.shows(before)
	x.confirm(x.in(1, "E", "D", "1-0"))
	x.second("A>C B-E ?-A")
}

func TestEntriesThatCameOrWentAreUndone(t *testing.T) {
	for name, plan := range map[string]system.Plan{"round robin": roundRobin, "knockout": cup, "swiss": swissOfFour} {
		x := open(t, "chess", "A", "B", "C", "D", "E", "F")
		x.draw(plan)
		before := visible(x.Tournament)
		for _, command := range []Command{RemoveEntry{1, 6}, Enter{Event: 1, Entries: entries("Late")}, Withdraw{Event: 1, Entry: 5}} {
			t.Logf("%s: %T", name, command)
			x.confirm(command)
			x.confirm(x.undo(x.Version))
			x.shows(before)
		}
		x.asks(x.undo(3), false, "Stage 1 of Open was drawn later")
		x.confirm(x.undo(3))
		if len(x.e().Listed())+len(x.e().Matches) > 0 {
			t.Errorf("%s: the first list has left %v", name, x.e().Listed())
		}
	}
}

func TestTheFirstChangeStays(t *testing.T) {
	x := open(t, "chess", "A", "B")
	x.refuses(x.undo(1), "undo.first")
}
