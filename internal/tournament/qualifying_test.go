package tournament

import (
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
)

func knockoutWith(options system.Options) system.Plan {
	return system.Plan{System: "knockout", Options: options}
}

// plays fails unless these are the entries in one bracket of a stage.
func (x *table) plays(stage, lower int, want string) {
	x.Helper()
	var names []string
	for _, m := range x.e().MatchesOf(stage) {
		for _, id := range m.Sides {
			if id != event.Nobody && m.Lower() == lower {
				names = append(names, x.e().Entry(id).Name)
			}
		}
	}
	slices.Sort(names)
	if got := strings.Join(slices.Compact(names), " "); got != want {
		x.Fatalf("stage %d has %s, not %s", stage, got, want)
	}
}

func TestACorrectionMovesEntriesBetweenBrackets(t *testing.T) {
	x := open(t, "chess", lettered(6)...)
	x.draw(system.Plan{System: "round-robin"})
	x.playOut()
	x.draw(knockoutWith(system.Options{"advance": 2, "brackets": 3}))
	x.playOut()
	x.confirm(x.beats("E", "D"))
	x.plays(2, 1, "C E")
	x.plays(2, 2, "D F")
	if final, _ := x.find("A", "B"); !final.Result.IsFinal() {
		t.Error("the upper final has lost its result")
	}
	x.confirm(x.undo(x.Version))
	x.plays(2, 1, "C D")
	x.ranks("1:A 2:B 3:C 4:D 5:E 6:F")
}

func TestACorrectionInTheQualifyingReachesTheMainDraw(t *testing.T) {
	x := open(t, "chess", lettered(10)...)
	x.draw(knockoutWith(system.Options{"qualifiers": 2, "direct": 2, "in-order": true}))
	x.playOut()
	x.draw(knockoutWith(nil))
	x.playOut()
	x.plays(2, 0, "A B C D")
	x.ranks("1:A 2:B 3:C 3:D 5:F 5:E 7:J 7:G 7:I 7:H")
	played := x.Version

	x.confirm(x.beats("J", "C")) // in the first round, so the last must be played again
	x.plays(2, 0, "A B C D")
	x.confirm(x.beats("J", "F"))
	x.plays(2, 0, "A B D J")

	x.confirm(x.undo(played + 2))
	x.confirm(x.undo(played + 1))
	x.plays(2, 0, "A B C D")
	x.ranks("1:A 2:B 3:C 3:D 5:F 5:E 7:J 7:G 7:I 7:H")
}

func TestADirectEntryWithdrawsAndComesBack(t *testing.T) {
	x := open(t, "chess", lettered(7)...)
	x.draw(knockoutWith(system.Options{"qualifiers": 2, "direct": 2, "in-order": true}))
	x.refuses(RemoveEntry{Event: 1, Entry: 1}, "late.is_direct")
	x.confirm(Withdraw{Event: 1, Entry: 1})
	x.confirm(Withdraw{Event: 1, Entry: 2})
	x.confirm(Withdraw{Event: 1, Entry: 1, Undo: true})
	x.plays(1, 0, "C D E F G")
	x.playOut()
	x.draw(knockoutWith(nil))
	x.plays(2, 0, "A C D")
}

func TestAMainDrawAndLowerBracketsKeepTheirOutlines(t *testing.T) {
	for name, c := range map[string]struct {
		first, kept system.Plan
		slots       int
	}{
		"qualifying":     {knockoutWith(system.Options{"qualifiers": 2, "direct": 5}), system.Plan{}, 11},
		"direct":         {groupsOf(2).With(system.Direct, 4), system.Plan{}, 12 + 7},
		"three brackets": {groupsOf(2), knockoutWith(system.Options{"advance": 2, "brackets": 3, "third-place": true}), 30 + 3*4},
	} {
		t.Run(name, func(t *testing.T) {
			x := open(t, "chess", lettered(12)...)
			x.draw(c.first)
			x.do(KeepOutline{Event: 1, Plan: c.kept})
			x.do(SetHall{HallSettings{Courts: []string{"1", "2"}, Rest: 10}})
			if plan := x.planDay(); len(plan.Slots) != c.slots || x.CourtQueue(x.now).End < plan.Bound {
				t.Fatalf("%d slots, not %d, and the queue ends at %v", len(plan.Slots), c.slots, x.CourtQueue(x.now).End)
			}
			outlined := bracketOf(x.e().With(x.e().KeptOutline()))
			x.playOut()
			x.do(Draw{Event: 1, Plan: x.e().KeptPlan(), Seed: 99})
			if drawn := bracketOf(x.e().Event); !slices.Equal(drawn, outlined) {
				t.Errorf("the bracket is\n%s\nnot\n%s", strings.Join(drawn, "\n"), strings.Join(outlined, "\n"))
			}
		})
	}
}
