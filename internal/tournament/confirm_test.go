package tournament

import (
	"errors"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/event"
)

// question returns what a command is asked, when it comes with a confirmation.
func (x *table) question(confirmed Confirmation, c Command) *Question {
	x.Helper()
	err := x.tryAs(confirmed, c)
	q, ok := errors.AsType[*Question](err)
	if !ok {
		x.Fatalf("%T: got %v, want a question", c, err)
	}
	return q
}

func (x *table) clear(a, b string) {
	x.Helper()
	c := x.beats(a, b)
	c.Results[0].Text = ""
	x.confirm(c)
}

func TestAConfirmationHoldsForOneEffect(t *testing.T) {
	oneResult := func(x *table) {
		x.draw(roundRobin)
		x.do(x.beats("A", "B"))
	}
	takeBack := func(x *table) Command {
		oneResult(x)
		return TakeBack{Event: 1, Stage: 1}
	}
	lots := DrawLots{Event: 1, Entries: []event.EntryID{1, 2}, Seed: 1}
	calendar := func(x *table, round int) SetCalendar {
		matches := []event.Match{{Stage: 1, Round: round, Sides: [2]event.EntryID{1, 2}}}
		return SetCalendar{Event: 1, Matches: matches, Seen: x.e().Version, Unmet: 1}
	}
	for name, test := range map[string]struct {
		ask    func(*table) Command
		change func(*table)
	}{
		"more results": {takeBack, func(x *table) { x.do(x.beats("C", "D")) }},
		"as many other results": {takeBack, func(x *table) {
			x.clear("A", "B")
			x.do(x.beats("C", "D"))
		}},
		"a corrected result": {takeBack, func(x *table) { x.do(x.beats("B", "A")) }},
		"another draw": {takeBack, func(x *table) {
			x.confirm(TakeBack{Event: 1, Stage: 1})
			x.draw(roundRobin)
		}},
		"an event with more results": {
			func(x *table) Command {
				oneResult(x)
				return RemoveEvent{Event: 1}
			},
			func(x *table) { x.do(x.beats("C", "D")) },
		},
		"a final that is played": {
			func(x *table) Command {
				x.playSemiFinals()
				return x.semiFinalReversed()
			},
			func(x *table) { x.playOut() },
		},
		"other lots": {
			func(x *table) Command {
				x.draw(roundRobin)
				x.do(lots)
				return lots
			},
			func(x *table) {
				x.do(SupplyFacts{Event: 1, Code: "LOTS", Values: []Supplied{{1, new(event.Whole(7))}}})
			},
		},
		"another wish": {
			func(x *table) Command {
				x.do(SetWishes{Event: 1, Wishes: []Wish{{Kind: "not-at-home"}}})
				return ReplaceWishes{Event: 1, Season: Season{Format: "phased"}}
			},
			func(x *table) { x.do(SetWishes{Event: 1, Wishes: []Wish{{ID: 1, Kind: "not-at-home", Weight: 2}}}) },
		},
	} {
		t.Run(name, func(t *testing.T) {
			x := open(t, "chess", "A", "B", "C", "D")
			command := test.ask(x)
			first := x.question("", command)
			test.change(x)
			second := x.question(first.Fingerprint(), command)
			if first.Changed || !second.Changed {
				t.Errorf("changed: %v at first, and then %v", first.Changed, second.Changed)
			}

			// None of this touches the effect.
			x.do(ChangePerson{event.Person{ID: 2, Name: "Birch"}})
			x.do(AddEvent{Name: "Other", Rules: rules("chess")})
			x.pass(time.Minute)
			if err := x.tryAs(second.Fingerprint(), command); err != nil {
				t.Error(err)
			}
		})
	}

	x := open(t, "uefa", "A", "B")
	seen := x.question("", calendar(x, 1)).Fingerprint()
	if !x.question(seen, calendar(x, 2)).Changed {
		t.Error("another calendar is taken for the same")
	}
	if err := x.tryAs(seen, calendar(x, 1)); err != nil {
		t.Error(err)
	}
}

// playSemiFinals draws a cup of four, and lets the home sides reach match 3, the final.
func (x *table) playSemiFinals() {
	x.Helper()
	x.draw(cup)
	x.do(SetResults{Event: 1, Results: []NewResult{{Match: 1, Text: "1-0"}, {Match: 2, Text: "1-0"}}})
}

// semiFinalReversed is the correction that gives match 1 to its away side.
func (x *table) semiFinalReversed() SetResults {
	return SetResults{Event: 1, Results: []NewResult{{1, "0-1", x.e().Revision(1).Result}}}
}
