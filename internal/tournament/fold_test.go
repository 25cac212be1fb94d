package tournament

import (
	"fmt"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
)

func TestANameChangesOnlyTheEventsThatShowIt(t *testing.T) {
	x := open(t, "chess", "Ash #1", "Birch")
	x.do(AddEvent{Name: "Blitz", Rules: rules("chess")})
	x.do(AddEvent{Name: "Rapid", Rules: rules("chess")})
	x.do(Enter{Event: 3, Entries: entries("Cedar")})
	rapid := x.Version
	for _, step := range []struct {
		command Command
		want    string
	}{
		{Enter{Event: 2, Entries: entries("Ash #2 / Birch")}, "Ash #1, Ash #2 / Birch"},
		{ChangePerson{event.Person{ID: 4, Name: "Elm", Tag: "2"}}, "Ash, Elm / Birch"},
		{ChangePerson{event.Person{ID: 2, Name: "Ash", Tag: "3"}}, "Ash #1, Elm / Ash #3"},
	} {
		x.do(step.command)
		var records [][]Fact
		for _, data := range x.journal {
			facts, _ := Decode(data)
			records = append(records, facts)
		}
		loaded, err := new(Tournament).Replay(records...)
		if err != nil {
			t.Fatal(err)
		}
		for _, state := range []*Tournament{x.Tournament, loaded} {
			got := state.Event(1).Entry(1).Name + ", " + state.Event(2).Entry(1).Name
			if got != step.want || state.Event(1).Version != x.Version || state.Event(3).Version != rapid {
				t.Errorf("got %q at versions %d and %d, want %q", got, state.Event(1).Version, state.Event(3).Version, step.want)
			}
		}
	}
}

// knockoutJournal returns the records of a knockout whose first round has been
// played, a result a record. Its entries came in lists of the given length.
func knockoutJournal(b *testing.B, size, listLength int) (records [][]Fact) {
	t := new(Tournament)
	do := func(c Command) {
		decision, err := t.Decide(c)
		if err != nil {
			b.Fatal(err)
		}
		t, records = decision.After, append(records, decision.Facts)
	}
	do(Describe{Name: "Sample"})
	do(AddEvent{Name: "Open", Rules: rules("chess")})
	var names []string
	for i := range size {
		names = append(names, fmt.Sprint("Sample ", i))
	}
	do(Enter{Event: 1, Entries: entries(names...)})
	list := records[2] // two facts an entry
	records = records[:2]
	for ; len(list) > 0; list = list[2*listLength:] {
		records = append(records, list[:2*listLength])
	}
	do(Draw{Event: 1, Plan: system.Plan{System: "knockout"}, Seed: 1})
	round := SetResults{Event: 1}
	for _, m := range t.Event(1).Matches {
		if m.Round == 1 && !m.IsBye() {
			round.Results = append(round.Results, NewResult{Match: m.Number, Text: "1-0"})
		}
	}
	do(round) // as one command, which is quicker to decide
	results := records[len(records)-1]
	records = records[:len(records)-1]
	for _, fact := range results {
		advanced, ok := fact.(matchesSet)
		if !ok {
			records = append(records, []Fact{fact})
		}
		for _, m := range advanced.Matches {
			records = append(records, []Fact{matchesSet{Event: 1, Matches: []event.Match{m}}})
		}
	}
	return records
}

func BenchmarkReplayEntries(b *testing.B) {
	for _, size := range []int{500, 5000} {
		for _, listLength := range []int{size, 1} {
			b.Run(fmt.Sprintf("entries=%d/list=%d", size, listLength), func(b *testing.B) {
				records := knockoutJournal(b, size, listLength)
				b.ReportAllocs()
				for b.Loop() {
					if _, err := new(Tournament).Replay(records...); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
