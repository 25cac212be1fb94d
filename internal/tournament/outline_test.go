package tournament

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/system"
)

func groupsOf(count int) system.Plan {
	return system.Plan{System: "groups", Options: system.Options{"groups": count, "through": 2}}
}

func lettered(count int) (names []string) {
	for i := range count {
		names = append(names, string(rune('A'+i)))
	}
	return names
}

// planDay plans all that is left from now on, as the desk does, and applies the plan.
func (x *table) planDay() *courts.Plan {
	x.Helper()
	events, _ := x.WholeDay()
	h := x.floor(events, x.now).Hall
	h.Sessions = []courts.Session{{Open: h.From, Close: h.From + 9*courts.Day}}
	plan, err := h.Plan(events)
	if err != nil {
		x.Fatalf("%v", err)
	}
	var command Schedule
	for _, s := range plan.Slots {
		e, m := x.Events[s.Event], plan.Events[s.Event].Matches[s.Match]
		slot := Slot{Event: e.ID, Match: m.Number, Date: m.Date, Time: m.Time, Court: m.Court}
		if m.Number == 0 {
			slot.Outlined = m.ID
		} else {
			slot.Seen = e.Revision(m.Number).Slot
		}
		command.Slots = append(command.Slots, slot)
	}
	x.do(command)
	return plan
}

// bracketOf gives each match of the second stage with its places, its time and its court.
func bracketOf(e *event.Event) (lines []string) {
	for _, m := range e.MatchesOf(2) {
		lines = append(lines, fmt.Sprint(m.ID, m.Node.From, m.Date, m.Time, m.Court))
	}
	slices.Sort(lines)
	return lines
}

func TestTheDrawKeepsTheLinesAndTimesOfItsOutline(t *testing.T) {
	for groups := 2; groups <= 5; groups++ {
		x := open(t, "chess", lettered(3*groups)...)
		x.draw(groupsOf(groups))
		x.do(SetHall{HallSettings{Courts: []string{"1", "2"}, Rest: 10}})
		plan := x.planDay()
		if want := 3*groups + 2*groups - 1; len(plan.Slots) != want || x.CourtQueue(x.now).End < plan.Bound {
			t.Fatalf("%d groups: %d slots, not %d, and the queue ends at %v", groups, len(plan.Slots), want, x.CourtQueue(x.now).End)
		}
		outlined := bracketOf(x.e().With(x.e().KeptOutline()))
		x.playOut()
		x.do(Draw{Event: 1, Plan: x.e().KeptPlan(), Seed: 99})
		if drawn := bracketOf(x.e().Event); !slices.Equal(drawn, outlined) {
			t.Errorf("the bracket is\n%s\nnot\n%s", strings.Join(drawn, "\n"), strings.Join(outlined, "\n"))
		}
		if x.e().NextOutline() != nil {
			t.Error("the outline stands beside its draw")
		}
		x.confirm(TakeBack{1, 2})
		if again := bracketOf(x.e().With(x.e().KeptOutline())); !slices.Equal(again, outlined) {
			t.Errorf("after the draw is taken back, the outline is %v", again)
		}
	}
}

// Whatever the bracket, each line gets whoever took its place in the tables.
func TestAnOutlineIsFilledFromTheTables(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		groups := rapid.IntRange(2, 4).Draw(t, "groups")
		x := open(t, "chess", lettered(4*groups)...)
		x.draw(groupsOf(groups))
		x.do(KeepOutline{Event: 1, Seed: rapid.Uint64Range(0, 99).Draw(t, "seed"), Plan: system.Plan{System: "knockout", Options: system.Options{
			"advance": 2, "third-place": rapid.Bool().Draw(t, "third"), "consolation": rapid.SampledFrom([]string{"", "groups"}).Draw(t, "consolation"),
		}}})
		kept := x.e().KeptOutline()
		x.playOut()
		x.do(Draw{Event: 1, Plan: kept.Plan})
		members := map[string][]event.EntryID{}
		for _, g := range x.e().Groups(1) {
			members[g.Name] = slices.Sorted(slices.Values(g.Entries)) // the lower id has won
		}
		drawn := x.e().MatchesOf(2)
		for _, m := range kept.Matches {
			at := slices.IndexFunc(drawn, func(d event.Match) bool { return d.ID == m.ID })
			for side, feed := range m.Feeds {
				if feed.Kind == event.PlaceIn && drawn[at].Sides[side] != members[feed.Group][feed.Place-1] {
					t.Fatalf("%s has %v for %v", m.ID, drawn[at].Sides, m.Feeds)
				}
			}
		}
	})
}

func TestTheBestThirdsTakeTheirLinesByRank(t *testing.T) {
	x := open(t, "uefa", lettered(9)...)
	x.draw(groupsOf(3))
	x.do(KeepOutline{Event: 1, Plan: topTwo.With(system.Best, 2)})
	kept := x.e().KeptOutline()
	for _, m := range x.e().Matches { // the thirds of A, B and C lose by 3, 2 and 1
		if goals := 'D' - m.Group[0]; m.IsOpen() && m.Sides[0] < m.Sides[1] {
			x.win(match(m.Number), fmt.Sprint(goals, "-0"))
		} else if m.IsOpen() {
			x.win(match(m.Number), fmt.Sprint("0-", goals))
		}
	}
	x.do(Draw{Event: 1, Plan: kept.Plan})
	groupByRank := map[int]string{}
	for i, m := range x.e().MatchesOf(2) {
		for side, feed := range kept.Matches[i].Feeds {
			if feed.Kind == event.BestOf {
				groupByRank[feed.Rank] = m.Node.From[side].Group
			}
		}
	}
	if got := fmt.Sprint(groupByRank); got != "map[1:C 2:B]" {
		t.Errorf("the best thirds are from %s", got)
	}
}

func TestAnOutlineGivesWayToAnotherDraw(t *testing.T) {
	x := open(t, "chess", lettered(12)...)
	x.draw(groupsOf(4))
	x.refuses(KeepOutline{Event: 1, Plan: roundRobin}, "system outline.only_knockout")
	x.do(SetHall{HallSettings{Courts: []string{"1"}}})
	x.planDay()
	x.do(Enter{Event: 1, Entries: entries("Late")}) // the groups are still the last stage
	final := *x.e().KeptOutline().match("F")
	outlined := bracketOf(x.e().With(x.e().KeptOutline()))
	x.playOut()

	afresh, err := x.Preview(Draw{Event: 1, Plan: system.Plan{System: "knockout", Options: system.Options{"advance": 2, "new-lots": true}}, Seed: 7})
	if err != nil || slices.Equal(bracketOf(afresh.Event), outlined) {
		t.Errorf("new lots keep the old lines: %v", err)
	}
	winners, err := x.Preview(Draw{Event: 1, Plan: topTwo.With(system.Advance, 1)})
	if err != nil || inWords(winners.Warnings) == "" {
		t.Fatalf("another field is drawn with no warning: %v", err)
	}
	if matches := winners.Event.MatchesOf(2); len(matches) != 3 || matches[2].Time != final.Time {
		t.Errorf("the winners alone play %+v", matches)
	}
}

func TestAnOutlineGoesAndComesBackWithItsGroups(t *testing.T) {
	x := open(t, "chess", lettered(6)...)
	x.draw(groupsOf(2))
	x.do(KeepOutline{Event: 1, Plan: topTwo})
	before := visible(x.Tournament)
	for _, command := range []Command{TakeBack{1, 1}, KeepOutline{Event: 1}, RemoveEvent{1}} {
		x.confirm(command)
		if e := x.e(); e != nil && e.Kept != nil {
			t.Errorf("%T leaves the outline", command)
		}
		x.confirm(x.undo(x.Version))
		x.shows(before)
	}
}

func TestTheEndOfPlayNamesWhatItLeavesOut(t *testing.T) {
	for want, plan := range map[string]system.Plan{"[Open]": swissOfFour, "[]": groupsOf(2)} {
		x := open(t, "chess", lettered(6)...)
		x.draw(plan)
		x.do(SetHall{HallSettings{Courts: []string{"1"}}})
		if got := fmt.Sprint(x.CourtQueue(x.now).Unseen); got != want {
			t.Errorf("%s leaves out %s", plan.System, got)
		}
	}
}
