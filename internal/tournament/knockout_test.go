package tournament

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
)

func sampleNames(count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = fmt.Sprint("Entry ", i+1)
	}
	return names
}

// A journal without nodes, as version 1 wrote it, gives the same graph.
func TestAVersion1JournalGetsItsNodes(t *testing.T) {
	x := open(t, "uefa", sampleNames(11)...)
	x.draw(system.Plan{System: "knockout", Options: system.Options{"third-place": true, "consolation": "first-round"}})
	x.confirm(Enter{Event: 1, Entries: entries("Late")})
	x.confirm(Enter{Event: 1, Entries: entries("Later")})
	x.playOut()

	old := new(Tournament)
	for _, data := range x.journal {
		facts, err := Decode(data)
		if err != nil {
			t.Fatal(err)
		}
		for _, fact := range facts {
			set, _ := fact.(matchesSet)
			for i := range set.Matches {
				set.Matches[i].Node = nil
			}
		}
		old, err = old.Replay(facts)
		if err != nil {
			t.Fatal(err)
		}
	}
	if !reflect.DeepEqual(snapshot(old), snapshot(x.Tournament)) {
		t.Errorf("got %+v\nwant %+v", old.Event(1).Matches, x.e().Matches)
	}
	final := old.Event(1).Matches[slices.IndexFunc(x.e().Matches, func(m event.Match) bool { return m.ID == "F" })]
	if want := (event.Feed{Kind: event.WinnerOf, Match: "SF2"}); !final.Result.IsFinal() || final.Node.From[event.Away] != want {
		t.Errorf("the final is %+v at %+v", final, final.Node)
	}
}

// An operation is one result, which sends its winner on.
func BenchmarkResultInKnockoutOf5000(b *testing.B) {
	x := open(b, "chess", sampleNames(5000)...)
	x.draw(system.Plan{System: "knockout"})
	at := slices.IndexFunc(x.e().Matches, func(m event.Match) bool { return m.IsOpen() })
	command := SetResults{Event: 1, Results: []NewResult{{Match: x.e().Matches[at].Number, Text: "1-0"}}}
	b.ReportAllocs()
	for b.Loop() {
		decision, err := x.Decide(command)
		if err != nil || len(decision.Facts) != 2 {
			b.Fatal(decision, err)
		}
	}
}
