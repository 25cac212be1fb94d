package trf

import (
	"fmt"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
)

func TestGaps(t *testing.T) {
	day := event.Date{Year: 2026, Month: 3, Day: 1}
	e := &event.Event{
		Details: event.Details{City: "Sampletown", Federation: "THA", Start: day, End: day, Arbiter: "Arbiter"},
		Entries: []event.Entry{
			{Name: "A", Federation: "THA", People: []event.Person{{Name: "Müller, Zoë", FideID: "1", Sex: "w", Born: day}}},
			{Name: "B", Federation: "THA", People: []event.Person{{Name: "ต้น", Sex: "m"}}},
		},
		Matches: []event.Match{
			{Round: 1, Sides: [2]event.EntryID{1, 2}, Date: day, Result: event.Result{Kind: event.Played}},
			{Round: 2, Sides: [2]event.EntryID{2, 1}},
		},
	}
	if got, want := fmt.Sprint(GapsOf(e)), "{[trf.gap.time_control] [{trf.gap.latin_name [B]} {trf.gap.fide_id [B]} {trf.gap.born [B]}] 1 1}"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	e.Details.TimeControl, e.Entries[1].People, e.Matches = "90+30", e.Entries[0].People, e.Matches[:1]
	if gaps := GapsOf(e); !gaps.IsNone() {
		t.Errorf("a complete event lacks %v", gaps)
	}
}
