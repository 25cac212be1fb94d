package tournament

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/standings"
	_ "github.com/drawhall/drawhall/internal/seeded"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

var update = flag.Bool("update", false, "rewrite testdata/journal.jsonl")

// everyKind plays a tournament whose journal has every kind of fact.
func everyKind(t failer) *table {
	x, lot := open(t, "chess", "A", "B", "C", "D"), event.One
	x.do(Describe{Name: "Sample", Details: event.Details{City: "Town", Start: event.Date{Year: 2026, Month: 3, Day: 1}, Deputies: []string{"Deputy"}}})
	x.do(Publish{true})
	x.draw(cup)
	x.do(TakeBack{Event: 1, Stage: 1})
	x.do(Draw{Event: 1, Plan: roundRobin, Exchanges: [][2]event.EntryID{{1, 2}}})
	x.do(Schedule{[]Slot{{Event: 1, Match: 4, Date: event.Date{Year: 2026, Month: 3, Day: 1}, Time: event.Clock{Minutes: 570, Known: true}, Court: "1"}}})
	x.do(Adjust{Event: 1, Adjustment: event.Adjustment{Entry: 4, Points: -event.Half, Reason: "late"}})
	x.do(SupplyFacts{Event: 1, Code: "LOTS", Values: []Supplied{{1, &lot}}})
	x.playOut()
	x.draw(system.Plan{System: "knockout", Options: system.Options{"advance": 4, "third-place": true, "in-order": true}})
	x.playOut()
	x.do(Import{Events: []*event.Event{func() *event.Event { e := x.e().Fielded(); e.Name = "Copy"; return e }()}, Rules: rules("chess")})
	x.do(AddEvent{Name: "Doubles", Rules: rules("bwf-15")})
	x.do(RemoveEvent{Event: 3})
	x.confirm(DrawLots{Event: 2, Entries: []event.EntryID{1, 2}, Seed: 1})
	x.everyKindInAHall()
	x.everyKindInASwiss()
	x.everyKindOfALeague()
	x.confirm(RemoveEvent{Event: 2})
	x.confirm(x.undo(x.Version))
	x.confirm(Keeping{x.in(2, "D", "A", "1-0")})
	x.confirm(x.in(2, "A", "D", "1-0"))
	x.everyKindOfAPublicDraw()
	x.everyKindOfExtra()
	x.everyKindOfTie()
	return x
}

func replay(journal []byte) (*Tournament, error) {
	var records [][]Fact
	for line := range bytes.Lines(journal) {
		facts, err := Decode(line)
		if err != nil {
			return nil, err
		}
		records = append(records, facts)
	}
	return new(Tournament).Replay(records...)
}

// withoutPlaces drops the edges of first rounds, which version 1 did not store.
func withoutPlaces(t *Tournament) *Tournament {
	f := t.fold()
	for at := range f.Events {
		e := *f.Events[at]
		e.Event = e.Clone()
		for i := range e.Matches {
			if node := e.Matches[i].Node; node != nil && !node.IsFed() {
				e.Matches[i].Node = &event.Node{Name: node.Name, Part: node.Part, Width: node.Width}
			}
		}
		f.Events[at] = &e
	}
	return &f.Tournament
}

// The stored journal is the format's fixture: what it holds must stay readable.
func TestTheStoredFormatStaysTheSame(t *testing.T) {
	x := everyKind(t)
	written := append(bytes.Join(x.journal, []byte("\n")), '\n')
	if *update {
		if err := os.WriteFile("testdata/journal.jsonl", written, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	stored, _ := os.ReadFile("testdata/journal.jsonl")
	old, err := replay(stored)
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(snapshot(withoutPlaces(old)), snapshot(withoutPlaces(x.Tournament))) {
		t.Errorf("the stored journal gives %+v", snapshot(old))
	}
	for kind := range kinds {
		if !bytes.Contains(stored, []byte(`{"`+kind+`":`)) {
			t.Errorf("the fixture has no fact of the kind %s", kind)
		}
	}
	x.ranks("1:A 2:B 3:C 4:D")
	if got, want := fmt.Sprint(x.Event(2).Stages, len(x.Event(2).Matches)), fmt.Sprint(x.e().Stages, len(x.e().Matches)); got != want {
		t.Errorf("the imported copy has %s, not %s", got, want)
	}
}

func TestFactsFromANewerReleaseAreRefused(t *testing.T) {
	for _, record := range []string{`[{"rally":{}}]`, `[{"published":{"published":true,"until":"soon"}}]`, `[{}]`} {
		if _, err := Decode([]byte(record)); err == nil {
			t.Errorf("%s is accepted", record)
		}
	}
}

// A journal may come from another desk. Whatever replays must be safe to show.
func FuzzReplay(f *testing.F) {
	stored, _ := os.ReadFile("testdata/journal.jsonl")
	f.Add(stored)
	f.Fuzz(func(_ *testing.T, journal []byte) {
		t, err := replay(journal)
		if err != nil {
			return
		}
		for line := range bytes.Lines(journal) {
			facts, _ := Decode(line)
			for _, fact := range facts {
				t.Describe(fact)
			}
		}
		t.CourtQueue(time.Date(2026, 3, 1, 9, 0, 0, 0, time.UTC))
		for _, e := range t.Events {
			for stage := range len(e.Stages) + 1 {
				_, _ = stages.Rank(e.Event, &e.Rules.Book, standings.Options{Stage: stage, Explain: true})
			}
		}
	})
}

// Whatever organisers do, in whatever order, a command is refused in words or
// leaves a state that its journal replays to and that can be ranked.
func TestAnyCommands(t *testing.T) {
	plans := []system.Plan{
		roundRobin, cup, {System: "groups", Options: system.Options{"groups": 2}}, {System: "knockout", Options: system.Options{"advance": 2, "third-place": true}},
		{System: "knockout", Options: system.Options{"consolation": "first-round"}}, {System: "split"}, {System: "play-off", Options: system.Options{"places": [2]int{1}}},
	}
	rapid.Check(t, func(t *rapid.T) {
		x := open(t, "uefa", strings.Fields("A B C D E F G")[:rapid.IntRange(2, 7).Draw(t, "size")]...)
		entry := func() event.EntryID { return event.EntryID(rapid.IntRange(1, len(x.e().Entries)).Draw(t, "entry")) }
		result := func(t *rapid.T) {
			if len(x.e().Matches) > 0 {
				m := rapid.SampledFrom(x.e().Matches).Draw(t, "match")
				text := rapid.SampledFrom([]string{"1-0", "0-1", "1-1", "1-1 won:away", "walkover:both", "postponed", ""}).Draw(t, "text")
				_ = x.tryAs(AnyEffect, SetResults{Event: 1, Results: []NewResult{{m.Number, text, x.e().Revision(m.Number).Result}}})
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"result": result, "another result": result,
			"play out": func(*rapid.T) { x.playOut() },
			"draw": func(t *rapid.T) {
				_ = x.try(Draw{Event: 1, Plan: rapid.SampledFrom(plans).Draw(t, "plan")})
			},
			"take back": func(*rapid.T) { _ = x.tryAs(AnyEffect, TakeBack{1, len(x.e().Stages)}) },
			"withdraw":  func(t *rapid.T) { _ = x.tryAs(AnyEffect, Withdraw{1, entry(), rapid.Bool().Draw(t, "undo")}) },
			"enter":     func(*rapid.T) { _ = x.try(Enter{Event: 1, Entries: entries(fmt.Sprint("Late", x.Version))}) },
			"": func(t *rapid.T) {
				if e := x.e(); len(e.Matches) > 0 {
					if _, err := stages.Rank(e.Event, &e.Rules.Book, standings.Options{}); err != nil {
						t.Fatal(err)
					}
				}
			},
		})
	})
}
