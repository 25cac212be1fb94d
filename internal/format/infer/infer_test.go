package infer

import (
	"strconv"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/system"
)

// eventOf reads matches such as "1:A>B", "SF1:C-D" or the bye "1:E+.". Before the
// colon stands a round or an id. A is entry 1.
func eventOf(rows string) *event.Event {
	results := map[byte]event.Result{
		'>': {Kind: event.Played, Outcomes: [2]event.Outcome{event.Win, event.Loss}},
		'+': {Kind: event.Bye},
	}
	e := &event.Event{Stages: make([]event.Stage, 1)}
	for row := range strings.FieldsSeq(rows) {
		label, sides, _ := strings.Cut(row, ":")
		m := event.Match{Stage: 1, Result: results[sides[1]]}
		m.Round, _ = strconv.Atoi(label)
		if m.Round == 0 {
			m.ID = label
		}
		for side, letter := range []byte{sides[0], sides[2]} {
			if letter == '.' {
				continue
			}
			m.Sides[side] = event.EntryID(letter - 'A' + 1)
			for len(e.Entries) < int(m.Sides[side]) {
				e.Enter(event.Entry{Name: string(rune('A' + len(e.Entries)))})
			}
		}
		e.Matches = append(e.Matches, m)
	}
	return e
}

func TestSystems(t *testing.T) {
	const opening = "1:A>F 1:B>E 1:C>D "
	const eight = "1:A>E 1:B>F 1:C>G 1:D>H "
	for _, test := range []struct {
		name, rules, rows string
		want              event.System
		basis             event.Basis
	}{
		{"all pairs, some unplayed", "chess", "1:A>B 2:B-C 3:C-A", "round-robin", event.Evident},
		{"two rounds of a Berger table", "chess", opening + "2:F>D 2:E>C 2:A>B", "round-robin", event.Guessed},
		{"winners meet winners", "chess", eight + "2:A>B 2:C>D 2:E>F 2:G>H", "swiss", event.Guessed},
		{"a bye is allocated", "chess", "1:A>B 1:C+.", "swiss", event.Guessed},
		{"football has no Swiss", "uefa", opening + "2:A>B 2:E>F", "round-robin", event.Guessed},
		{"only winners go on", "uefa", "1:A>B 1:C>D 2:A>C", "knockout", event.Guessed},
		{"with a match for third place", "uefa", eight + "2:A>B 2:C>D 3:A-C 3:B-D", "knockout", event.Guessed},
		{"a bracket's ids", "uefa", "SF1:A-B SF2:C-D", "knockout", event.Guessed},
		{"no rounds, and only winners go on", "uefa", ":A>B :C>D :A-C", "knockout", event.Guessed},
		{"a first round proves nothing", "uefa", ":A>B :C>D", "round-robin", event.Guessed},
		{"all four play on", "uefa", ":A>B :C>D :A-C :B-D", "round-robin", event.Guessed},
		{"all eight play on", "uefa", ":A>B :C>D :E>F :G>H :A-C :E-G :B-D :F-H", "round-robin", event.Guessed},
	} {
		e := eventOf(test.rows)
		Systems(e, settings.Book(test.rules))
		if got := e.Stages[0]; got.System != test.want || got.Basis != test.basis {
			t.Errorf("%s: got %s on basis %v", test.name, got.System, got.Basis)
		}
	}
}

func TestAPlanTellsWhatAFirstRoundIs(t *testing.T) {
	for asked, want := range map[event.System]event.System{"": "knockout", "knockout": "knockout", "swiss": "swiss", "groups": "round-robin"} {
		e := eventOf("1:A>B 1:C>D")
		Systems(e, settings.Book("uefa"))
		ForPlan(e, system.Plan{System: asked})
		if got := e.Stages[0].System; got != want {
			t.Errorf("asked for %q: got %s, want %s", asked, got, want)
		}
	}
}

func TestAStatedSystemStays(t *testing.T) {
	e := eventOf("1:A>B 1:C>D 2:A>C")
	e.Stages[0].System = "round-robin"
	Systems(e, settings.Book("uefa"))
	ForPlan(e, system.Plan{System: "knockout"})
	if got := e.Stages[0]; got.System != "round-robin" || !got.IsStated() {
		t.Errorf("got %+v", got)
	}
}
