package report_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/report"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

var chess = settings.Book("chess")

func entries(count int) *event.Event {
	e := new(event.Event)
	for i := range count {
		e.Enter(event.Entry{Name: fmt.Sprint("P", i+1)})
	}
	return e
}

func draw(t *testing.T, e *event.Event, plan system.Plan) *event.Event {
	t.Helper()
	d, err := stages.Next(e, chess, plan, lot.New(1))
	if err != nil {
		t.Fatal(err)
	}
	return d.Apply(e)
}

// play lets the lower id win each open match.
func play(e *event.Event) *event.Event {
	e = e.Clone()
	for i := range e.Matches {
		if m := &e.Matches[i]; m.IsOpen() {
			m.Result = event.Result{Kind: event.Played, Outcomes: event.Outcomes([2]int{int(m.Sides[1]), int(m.Sides[0])})}
		}
	}
	return e
}

func want(t *testing.T, e *event.Event, next report.Step, summary string) {
	t.Helper()
	p := report.Of(e, chess).Progress()
	if got := locale.English.Word(p.Summary); p.Next != next || got != summary {
		t.Fatalf("got %s and %q, want %s and %q", p.Next, got, next, summary)
	}
}

func TestTheProgressOfACup(t *testing.T) {
	want(t, entries(1), report.AddEntries, "Waiting for entries")
	e := entries(6)
	want(t, e, report.Draw, "Ready for the draw")
	e = draw(t, e, system.Plan{System: "groups", Options: system.Options{"groups": 2}})
	want(t, e, report.EnterResults, "0 of 6 matches played")
	e = play(e)
	want(t, e, report.NextStage, "This stage is finished")

	choices := report.Of(e, chess).Choices()
	usual := slices.IndexFunc(choices, func(c report.Choice) bool { return c.Usual })
	e = play(draw(t, e, choices[usual].Plan))
	want(t, e, report.NextRound, "This round is finished")
	if first, decided := report.Of(e, chess).Leaders(); first != nil || decided {
		t.Errorf("before the final, %v lead", first)
	}
	want(t, play(draw(t, e, system.Plan{})), report.Nothing, "Champion: P1")
}

func TestTheProgressOfASwiss(t *testing.T) {
	e := draw(t, entries(4), system.Plan{System: "swiss", Options: system.Options{"rounds": 2}})
	want(t, e, report.EnterResults, "Round 1 of 2 · results to come: 2")
	e = play(e)
	want(t, e, report.NextRound, "Round 1 is over")
	if first, decided := report.Of(e, chess).Leaders(); len(first) == 0 || decided {
		t.Errorf("with a round to go, %v lead, and decided is %v", first, decided)
	}
	want(t, play(draw(t, e, system.Plan{})), report.Nothing, "Champion: P1")
}
