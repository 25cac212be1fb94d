package hall

import (
	"cmp"
	"context"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

const (
	maxCourtsAbreast = 7  // that get a column each
	bookingsAtOnce   = 72 // unless the whole day is asked for
)

// A booking is a match that has a date or a time.
type booking struct {
	*event.Match
	event *tournament.Event
}

func (b booking) shown() *view.Event {
	return &view.Event{Event: b.event.Event, ID: b.event.ID, Rules: &b.event.Rules}
}

// A playDay is the bookings of one date, by time and then by court.
type playDay struct {
	date   event.Date
	times  [][]booking
	courts []string
}

// byCourt puts court 9 before court 10.
func byCourt(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

func playDays(bookings []booking) (days []*playDay) {
	slices.SortStableFunc(bookings, func(a, b booking) int {
		return cmp.Or(a.Date.Year-b.Date.Year, a.Date.Month-b.Date.Month, a.Date.Day-b.Date.Day, a.Time.Minutes-b.Time.Minutes, byCourt(a.Court, b.Court))
	})
	var day *playDay
	for i, b := range bookings {
		if day == nil || b.Date != day.date {
			day = &playDay{date: b.Date}
			days = append(days, day)
		}
		if day.times == nil || b.Time != bookings[i-1].Time {
			day.times = append(day.times, nil)
		}
		last := len(day.times) - 1
		day.times[last] = append(day.times[last], b)
		if at, known := slices.BinarySearchFunc(day.courts, b.Court, byCourt); !known {
			day.courts = slices.Insert(day.courts, at, b.Court)
		}
	}
	return days
}

// hasColumns reports whether the day is in one hall, with few enough courts.
func (d *playDay) hasColumns() bool {
	return len(d.courts) > 1 && len(d.courts) <= maxCourtsAbreast && d.courts[0] != ""
}

// narrow keeps the times from the first that has an open match, and of a long
// day only the next few. It reports whether any were left out.
func (d *playDay) narrow() bool {
	whole := len(d.times)
	d.times = d.times[max(0, slices.IndexFunc(d.times, func(bookings []booking) bool {
		return slices.ContainsFunc(bookings, func(b booking) bool { return b.IsOpen() })
	})):]
	for i, shown := 0, 0; i < len(d.times); i++ {
		shown += len(d.times[i])
		if shown >= bookingsAtOnce {
			d.times = d.times[:i+1]
		}
	}
	return len(d.times) < whole
}

func (d *playDay) title(ctx context.Context) string {
	return cmp.Or(ui.Day(ctx, d.date), ui.Say(ctx, "schedule.no_date"))
}

// chosenDay returns the day of a date, or else the first on which a match is due.
func chosenDay(days []*playDay, date string) *playDay {
	if len(days) == 0 {
		return nil
	}
	for _, wanted := range []func(*playDay) bool{
		func(d *playDay) bool { return d.key() == date },
		func(d *playDay) bool {
			return slices.ContainsFunc(slices.Concat(d.times...), func(b booking) bool { return site.IsDue(*b.Match) })
		},
	} {
		if at := slices.IndexFunc(days, wanted); at >= 0 {
			return days[at]
		}
	}
	return days[len(days)-1]
}

// noDate stands in an address for the matches that have only a time.
const noDate = "none"

func (d *playDay) key() string { return cmp.Or(d.date.String(), noDate) }

func dayPath(req *site.Request, day *playDay) string {
	return req.Path("schedule") + "?day=" + day.key()
}

func dayLinks(req *site.Request, days []*playDay, current *playDay) (links []ui.Link) {
	for _, day := range days {
		links = append(links, ui.Link{Text: day.title(req.Ctx), Href: dayPath(req, day), Current: day == current})
	}
	return links
}
