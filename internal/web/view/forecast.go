package view

import (
	"cmp"
	"context"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// A Forecast is what the hall knows of open matches beyond their planned times.
// It changes by the minute, so it comes with the request and not with an [Event].
type Forecast struct {
	Hall  *tournament.Hall
	Queue func() *tournament.CourtQueue

	PlanOnly bool // show the planned times, and ask the hall only which of them are firm
}

type forecastKey struct{}

// WithForecast returns a context in which matches are shown with their estimates.
func WithForecast(ctx context.Context, f Forecast) context.Context {
	return context.WithValue(ctx, forecastKey{}, f)
}

// horizon is how many minutes ahead a match on a later day has an estimate.
const horizon = 3 * 60

// expected returns a match's turn, and its estimate if that is better than the plan.
func (e *Event) expected(ctx context.Context, m *event.Match) (tournament.CourtCall, *tournament.Waiting) {
	f, ok := ctx.Value(forecastKey{}).(Forecast)
	if !ok || f.PlanOnly || !m.IsOpen() {
		return tournament.CourtCall{}, nil
	}
	queue := f.Queue()
	w := queue.Estimate(e.ID, m)
	if w == nil || !queue.Running || w.At == 0 || w.At >= max(queue.Now.Midnight()+courts.Day, queue.Now+horizon) {
		w = nil
	}
	return f.Hall.CallOf(e.ID, m), w
}

func now(ctx context.Context) courts.Time { return ctx.Value(forecastKey{}).(Forecast).Queue().Now }

// Slot says when and where a match is played, as far as that is known.
func (e *Event) Slot(ctx context.Context, m *event.Match) (when, court string) {
	there := *m
	switch call, w := e.expected(ctx, m); {
	case !call.Ended.IsZero():
		return ui.Say(ctx, "floor.slot.ended"), ""
	case call.Held:
		return ui.Say(ctx, "floor.slot.held"), ""
	case !call.Started.IsZero():
		when, there.Court = ui.Say(ctx, "floor.slot.playing"), call.Court
	case !call.Called.IsZero():
		when, there.Court = ui.Say(ctx, "floor.slot.called"), call.Court
	case w != nil && w.At-w.At%Precision <= now(ctx):
		when, there.Court = ui.Say(ctx, "floor.slot.next"), w.Court
	case w != nil:
		when, there.Court = About(ctx, w.At), w.Court
	default:
		when = e.Planned(ctx, m)
	}
	return when, e.Court(ctx, &there)
}

// Planned gives a match's planned day and time.
func (e *Event) Planned(ctx context.Context, m *event.Match) string {
	if e.isFirm(ctx, m) {
		return When(ctx, m)
	}
	return Join(ui.Day(ctx, m.Date), e.PlannedTime(ctx, m))
}

// PlannedTime gives a match's time for a table, with "About" unless that is firm.
func (e *Event) PlannedTime(ctx context.Context, m *event.Match) string {
	if e.isFirm(ctx, m) {
		return m.Time.String()
	}
	return ui.Say(ctx, "floor.slot.about", "time", m.Time)
}

// isFirm reports whether a match's time, if it has one, can be promised: its sides are
// known, and none of their players is planned for another match then.
func (e *Event) isFirm(ctx context.Context, m *event.Match) bool {
	if !m.IsOpen() || !m.Time.Known {
		return true
	}
	return !slices.Contains(m.Sides[:], event.Nobody) && e.Clash(ctx, m) == ""
}

// Clash names who is or may be needed in another match at the planned time of this one.
func (e *Event) Clash(ctx context.Context, m *event.Match) string {
	if f, ok := ctx.Value(forecastKey{}).(Forecast); ok {
		if w := f.Queue().Estimate(e.ID, m); w != nil {
			return w.Clash
		}
	}
	return ""
}

// Precision is the minutes to which an estimate is rounded: down, as a player would wish.
const Precision = 5

// About words an estimate: "About 14:20".
func About(ctx context.Context, t courts.Time) string {
	return ui.Say(ctx, "floor.slot.about", "time", ui.Clock(ctx, (t-t%Precision).Clock()))
}

// SoonerIn is like [Sooner], after the matches that are on court and then those
// that have an estimate.
func SoonerIn(ctx context.Context) func(a, b Fixture) int {
	rank := func(f Fixture) (kind int, at courts.Time) {
		switch call, w := f.Event.expected(ctx, f.Match); {
		case call.IsOnCourt():
			return 0, 0
		case w != nil && f.Result.Kind != event.Adjourned:
			return 1, w.At
		}
		return 2, 0
	}
	return func(a, b Fixture) int {
		kindA, atA := rank(a)
		kindB, atB := rank(b)
		return cmp.Or(kindA-kindB, cmp.Compare(atA, atB), Sooner(a, b))
	}
}
