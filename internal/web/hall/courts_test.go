package hall

import (
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func TestOnlyAPadThatWasHeardFallsSilent(t *testing.T) {
	ctx, now := ui.WithFrame(t.Context(), &ui.Frame{Language: locale.English}), time.Now()
	f := &courtsView{Courts: &scoring.Courts{Seen: map[string]time.Time{"1": now.Add(-5 * time.Minute)}}, now: now}
	for court, want := range map[string]string{"1": "Pad silent for 5 min", "2": "No pad"} {
		if got := f.contact(ctx, courtView{name: court, sheet: &scoring.Scoresheet{Court: court}}).text; got != want {
			t.Errorf("court %s says %q, not %q", court, got, want)
		}
	}
}

func TestTheCourtsNameAKnockoutsRound(t *testing.T) {
	ctx := ui.WithFrame(t.Context(), &ui.Frame{Language: locale.English})
	for want, match := range map[string]*event.Match{
		"Singles · final · F":        {ID: "F", Round: 2, Node: &event.Node{Part: event.MainDraw, Width: 1}},
		"Singles · group A, round 2": {Group: "A", Round: 2},
	} {
		m := queuedMatch{Match: match, event: &tournament.Event{Event: &event.Event{Name: "Singles"}}}
		if got := m.setting(ctx); got != want {
			t.Errorf("%q, not %q", got, want)
		}
	}
}
