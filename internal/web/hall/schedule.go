package hall

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func (s *pages) orderOfPlay(req *site.Request) error {
	return s.AsPlanned(func(req *site.Request) error {
		return req.Show(schedulePage(req, nil, s.Desk.HallTime(req.Tournament.Tournament)))
	})(req)
}

// plan previews an order of play. Asked to apply it, it plans again, and does
// so only if the plan is still the one that was shown.
func (s *pages) plan(req *site.Request) error {
	terms, only := readTerms(req.Form), eventsToPlan(req)
	if err := req.Form.Err(); err != nil {
		return req.Refuse(err, s.orderOfPlay)
	}
	order, err := s.Desk.Plan(req.Ctx, req.Actor, req.Tournament.ID, terms, only...)
	if err != nil {
		return req.Refuse(err, s.orderOfPlay)
	}
	if seen := req.Form.Text("apply"); seen == "" || seen != order.Key {
		if seen != "" {
			order.Warnings = slices.Insert(order.Warnings, 0, fault.New("schedule.changed"))
		}
		return req.Show(schedulePage(req, order, s.Desk.HallTime(req.Tournament.Tournament)))
	}
	if _, err := s.Do(req, order.SetHall, order.Schedule); err != nil {
		return req.Refuse(err, s.orderOfPlay)
	}
	return req.Done(req.Path("schedule"), phrase.New("schedule.applied", "count", len(order.Slots)))
}

func readTerms(f *ui.Form) hall.Terms {
	day := f.Date("day").String() + " "
	terms := hall.Terms{
		Courts: f.Text("courts"), Rest: f.Text("rest"), Cautious: f.Checked("cautious"),
		Hours:   filledLines(f.Text("hours") + "\n" + f.Text("more_hours")),
		Minutes: filledLines(f.Text("minutes") + "\n" + f.Text("more_minutes")),
		Reserve: filledLines(f.Text("reserve")),
	}
	if f.Checked("hours") {
		terms.Hours[0] = day + terms.Hours[0]
	}
	if from := f.Clock("again"); from.Known {
		terms.Again = day + from.String()
	}
	return terms
}

func filledLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// eventsToPlan reads the events that are not ticked to be left out.
func eventsToPlan(req *site.Request) (ids []tournament.EventID) {
	for _, e := range req.Tournament.Events {
		if !req.Form.Checked(ui.Row("skip", int(e.ID))) {
			ids = append(ids, e.ID)
		}
	}
	if ids == nil {
		req.Form.Faults.Add(fault.Place{}, "schedule.no_events")
	}
	return ids
}

// termsForm starts with the hall, and on a day that is under way with the present.
func termsForm(ctx context.Context, req *site.Request, shown *playDay, now time.Time) *ui.Form {
	f := hallForm(ctx, req, req.Path("schedule"), now, shown)
	if req.Form == nil && !f.Checked("hours") {
		f.Values.Set("hours", "09:00-18:00")
	}
	if present := courts.Of(now); req.Tournament.Hall.IsRunning(now) && f.Text("day") == present.Date().String() {
		f.Default("again", present.Clock().String())
	}
	return f
}

// previewed returns the days of a plan, with only the matches that it places.
func previewed(order *desk.OrderOfPlay) []*playDay {
	var bookings []booking
	for _, slot := range slices.Concat(order.InPlay, order.Slots) {
		_, m := order.Match(slot.Ref)
		bookings = append(bookings, booking{m, order.Planned[slot.Event]})
	}
	return playDays(bookings)
}

// countClashes counts the matches whose planned time one of their players may not be able to keep.
func countClashes(ctx context.Context, days []*playDay) (count int) {
	for _, day := range days {
		for _, b := range slices.Concat(day.times...) {
			if b.shown().Clash(ctx, b.Match) != "" {
				count++
			}
		}
	}
	return count
}

func hasOutlines(order *desk.OrderOfPlay) bool {
	return slices.ContainsFunc(order.Schedule.Slots, func(s tournament.Slot) bool { return s.Outlined != "" })
}

// scheduled returns the days of a tournament, and how many open matches have no time.
func scheduled(t *tournament.Tournament) (days []*playDay, untimed int) {
	var bookings []booking
	for _, e := range t.Events {
		matches := e.ForCourtsWith(e.NextOutline()).Matches
		for i := range matches {
			m := &matches[i]
			if !m.IsBye() && (m.Time.Known || m.Date != event.Date{}) {
				bookings = append(bookings, booking{m, e})
			}
			if m.IsOpen() && !m.Time.Known {
				untimed++
			}
		}
	}
	return playDays(bookings), untimed
}
