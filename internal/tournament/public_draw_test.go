package tournament

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
)

func (x *table) everyKindOfAPublicDraw() {
	x.do(AddEvent{Name: "In public", Rules: rules("chess")})
	id := x.last.Added
	listed := entries("A", "B", "C")
	listed[0].Line = 1
	x.do(Enter{Event: id, Entries: listed})
	x.do(BeginPublicDraw{id, roundRobin})
	x.confirm(AbandonPublicDraw{id})
	x.do(BeginPublicDraw{id, cup})
	x.do(DrawPosition{id, event.Position{Entry: 2, Line: 2}})
	x.do(TakeBackPosition{id, 2})
	x.do(DrawPosition{id, event.Position{Entry: 2, Line: 4}})
	x.do(DrawPosition{id, event.Position{Entry: 3, Line: 3}})
	x.do(FinishPublicDraw{Event: id})
}

func onto(id event.EntryID, line int) DrawPosition {
	return DrawPosition{1, event.Position{Entry: id, Line: line}}
}

func into(id event.EntryID, group string) DrawPosition {
	return DrawPosition{1, event.Position{Entry: id, Group: group}}
}

// nextLot gives a step of a public draw: mostly a lot that can be drawn.
func (m *muddle) nextLot() Command {
	bowl, err := m.e().Bowl()
	switch {
	case err != nil:
		return AbandonPublicDraw{1}
	case len(bowl.Left()) == 0:
		return FinishPublicDraw{Event: 1}
	case m.urn.Draw(8) == 0:
		return TakeBackPosition{1, m.entry()}
	}
	position := oneOf(m, bowl.Free()...)
	position.Entry = oneOf(m, bowl.Left()...)
	return DrawPosition{1, position}
}

// Whatever the lots, the draw can be finished, and everybody stands where they were drawn.
func TestEverybodyStandsWhereTheLotsSay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(4, 13).Draw(t, "size")
		x := open(t, "chess", lettered(size)...)
		x.do(BeginPublicDraw{1, rapid.SampledFrom([]system.Plan{cup, roundRobin, groupsOf(2), groupsOf(size / 2)}).Draw(t, "plan")})
		var drawn []event.Position
		for range size {
			x.refuses(FinishPublicDraw{Event: 1}, "bowl.not_whole")
			bowl, _ := x.e().Bowl()
			p := rapid.SampledFrom(bowl.Free()).Draw(t, "position")
			p.Entry = rapid.SampledFrom(bowl.Left()).Draw(t, "entry")
			x.do(DrawPosition{1, p})
			drawn = append(drawn, p)
		}
		x.do(FinishPublicDraw{Event: 1})
		e := x.e()
		for _, p := range drawn {
			stands := e.GroupOf(p.Entry) == p.Group
			if e.Stages[0].Traits().Bracket {
				m := e.Matches[(p.Line-1)/2]
				stands = m.Sides[(p.Line-1)%2] == p.Entry || m.Sides == [2]event.EntryID{p.Entry}
			} else if p.Line > 0 {
				stands = e.Entry(p.Entry).Number == p.Line
			}
			if !stands {
				t.Fatalf("%+v is not obeyed in %+v", p, e.Matches)
			}
		}
		groups := e.Groups(1)
		bySize := func(a, b event.Group) int { return len(a.Entries) - len(b.Entries) }
		if bySize(slices.MaxFunc(groups, bySize), slices.MinFunc(groups, bySize)) > 1 || e.PublicDraw != nil {
			t.Fatalf("the draw ends as %+v", groups)
		}
	})
}

func TestSlipsInAPublicDrawAreRefused(t *testing.T) {
	x := open(t, "chess", lettered(5)...)
	x.refuses(onto(1, 1), "conflict.no_public_draw")
	x.refuses(BeginPublicDraw{1, swissOfFour}, "bowl.not_for_system")
	x.do(BeginPublicDraw{1, cup})
	x.refuses(Draw{Event: 1, Plan: cup}, "conflict.public_draw_begun")
	x.do(onto(1, 1))
	x.do(onto(2, 2))
	x.do(onto(3, 3))
	x.refuses(onto(3, 5), "bowl.drawn_already")
	x.refuses(onto(4, 3), "bowl.line_taken")
	x.refuses(onto(4, 4), "bowl.line_is_bye")
	x.refuses(onto(4, 9), "bowl.no_such_line")
	x.asks(AbandonPublicDraw{1}, false, "3 lots of the public draw are lost")
	x.confirm(AbandonPublicDraw{1})

	x.do(BeginPublicDraw{1, groupsOf(2)})
	x.refuses(into(1, "C"), "bowl.no_such_group")
	for id := range event.EntryID(3) {
		x.do(into(id+1, "B"))
	}
	x.refuses(into(4, "B"), "bowl.group_full")
	x.do(TakeBackPosition{1, 1})
	mistake := x.Version
	x.do(into(1, "A"))
	x.refuses(x.undo(mistake), "conflict.built_on")
}

func TestAPublicDrawFollowsItsField(t *testing.T) {
	x := open(t, "chess", lettered(5)...)
	x.do(BeginPublicDraw{1, cup})
	x.do(onto(1, 1))
	x.do(onto(2, 8))
	x.do(onto(3, 3))
	x.do(Withdraw{Event: 1, Entry: 3}) // which leaves a bracket of four lines
	if bowl, err := x.e().Bowl(); err != nil || fmt.Sprint(bowl.Lines, bowl.Left()) != "4 [2 4 5]" {
		t.Fatalf("the bowl is %+v, %v", bowl, err)
	}
}

func TestAKnockoutDrawnInPublicFollowsACorrection(t *testing.T) {
	x := open(t, "chess", lettered(6)...)
	x.do(Draw{Event: 1, Plan: groupsOf(2), Positions: []event.Position{
		{Entry: 1, Group: "A"}, {Entry: 2, Group: "A"}, {Entry: 3, Group: "A"}, {Entry: 4, Group: "B"},
	}})
	plan := system.Plan{System: "knockout", Options: system.Options{"advance": 2}}
	if err := x.try(BeginPublicDraw{1, plan}); !system.IsUnfinished(err) {
		t.Fatalf("before the groups end, it begins with %v", err)
	}
	x.playOut()
	x.do(BeginPublicDraw{1, plan})
	x.refuses(onto(3, 1), "bowl.not_in_draw")
	for line, id := range []event.EntryID{1, 2, 4, 5} {
		x.do(onto(id, line+1))
	}
	x.do(FinishPublicDraw{Event: 1})
	x.second("A-B D-E ?-?")
	x.confirm(x.in(1, "C", "B", "1-0"))
	x.second("A-C D-E ?-?")
}

func TestALateEntryJoinsTheGroupThatItsListGives(t *testing.T) {
	x := open(t, "chess", lettered(5)...)
	x.draw(groupsOf(2))
	late := entries("Late")
	late[0].Group = "A" // the larger
	x.do(Enter{Event: 1, Entries: late})
	if got := x.e().GroupOf(6); got != "A" {
		t.Errorf("it is in group %s", got)
	}
}
