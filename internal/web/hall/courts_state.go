package hall

import (
	"context"
	"time"

	"github.com/drawhall/drawhall/internal/desk/scoring"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func (f *courtsView) minutesSince(moment time.Time) int {
	return max(0, int(f.now.Sub(moment)/time.Minute))
}

// A courtState is what a court's card says at a glance.
type courtState struct {
	kind string // a class
	tone ui.Tone
	text string
}

func (f *courtsView) state(ctx context.Context, c courtView) courtState {
	if c.match == nil && f.Hall.IsClosed(c.name) {
		return courtState{"closed", ui.Plain, ui.Say(ctx, "calling.closed")}
	} else if c.match == nil {
		return courtState{"free", ui.Plain, ui.Say(ctx, "calling.free")}
	}
	switch call, deadline := c.match.call, f.Hall.Deadline(c.match.id); {
	case c.play.Phase() == scoring.Over:
		return courtState{"called", ui.Warn, ui.Say(ctx, "calling.unconfirmed")}
	case c.play.Phase() == scoring.Playing:
		return courtState{"playing", ui.Good, ui.Say(ctx, "calling.playing", "minutes", f.minutesSince(call.Started))}
	case deadline.IsZero():
		return courtState{"playing", ui.Good, ui.Say(ctx, "calling.called_ago", "minutes", f.minutesSince(call.Called))}
	case f.now.Before(deadline):
		left := int((deadline.Sub(f.now) + time.Minute - 1) / time.Minute)
		return courtState{"called", ui.Warn, ui.Say(ctx, "calling.called_left", "minutes", left)}
	default:
		return courtState{"late", ui.Bad, ui.Say(ctx, "calling.late", "minutes", f.minutesSince(call.Called))}
	}
}

// contact says whether a court's pad is in touch. Silence is a worry only from
// one that holds the match.
func (f *courtsView) contact(ctx context.Context, c courtView) courtState {
	switch seen := f.Seen[c.name]; {
	case f.now.Sub(seen) < scoring.InTouch:
		return courtState{"in-touch", ui.Good, ui.Say(ctx, "calling.pad_in_touch")}
	case c.sheet != nil && c.sheet.Court == c.name && !seen.IsZero(): // a sheet from a saved file never had a pad here
		return courtState{"silent", ui.Bad, ui.Say(ctx, "calling.pad_silent", "minutes", max(1, f.minutesSince(seen)))}
	}
	return courtState{"none", ui.Plain, ui.Say(ctx, "calling.no_pad")}
}
