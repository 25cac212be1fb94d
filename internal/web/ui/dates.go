package ui

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/courts"
)

// Date gives "14 Mar 2026" or "14 มี.ค. 2569", and nothing for an unknown date.
func Date(ctx context.Context, d event.Date) string { return FrameOf(ctx).Language.Date(d) }

// Day gives "Sat 14 Mar" or "ส. 14 มี.ค.", for a list in which the year is known.
func Day(ctx context.Context, d event.Date) string {
	if d.Month == 0 {
		return Date(ctx, d)
	}
	weekday := time.Date(d.Year, time.Month(d.Month), d.Day, 0, 0, 0, 0, time.UTC).Weekday()
	return strings.Fields(Say(ctx, "web.weekdays"))[weekday] + " " + dayAndMonth(ctx, d)
}

// Dates gives a span, and what its ends share only once: "14–15 Mar 2026".
func Dates(ctx context.Context, from, to event.Date) string {
	switch {
	case from.Year == 0:
		return Date(ctx, to)
	case to.Year == 0 || to == from:
		return Date(ctx, from)
	case from.Year != to.Year || from.Month == 0 || to.Month == 0:
		return Date(ctx, from) + " – " + Date(ctx, to)
	case from.Month != to.Month:
		return dayAndMonth(ctx, from) + " – " + Date(ctx, to)
	}
	return strconv.Itoa(from.Day) + "–" + Date(ctx, to)
}

// Clock gives "09:30" or "09:30 น.", and nothing for an unknown time.
func Clock(ctx context.Context, c event.Clock) string {
	if !c.Known {
		return ""
	}
	return Say(ctx, "web.clock", "time", c)
}

// Moment gives the date and time of t on the server's clock.
func Moment(ctx context.Context, t time.Time) string { return MomentIn(ctx, t, time.Local) }

// MomentIn gives the date and time of t in a zone, such as a hall's.
func MomentIn(ctx context.Context, t time.Time, zone *time.Location) string {
	minute := courts.Of(t.In(zone))
	return Date(ctx, minute.Date()) + " " + Clock(ctx, minute.Clock())
}

func dayAndMonth(ctx context.Context, d event.Date) string {
	return FrameOf(ctx).Language.DayAndMonth(d)
}
