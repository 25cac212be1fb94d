package ui

import (
	"context"
	"strconv"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
)

// buddhistEra is how far the year that Thai readers count is ahead.
const buddhistEra = 543

// Date gives "14 Mar 2026" or "14 มี.ค. 2569", and nothing for an unknown date.
func Date(ctx context.Context, d event.Date) string {
	switch {
	case d.Year == 0:
		return ""
	case d.Month == 0:
		return year(ctx, d)
	}
	return dayAndMonth(ctx, d) + " " + year(ctx, d)
}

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

// Moment gives the date and time of t on the server's clock, which is the hall's.
func Moment(ctx context.Context, t time.Time) string {
	t = t.Local()
	date := event.Date{Year: t.Year(), Month: int(t.Month()), Day: t.Day()}
	clock := event.Clock{Minutes: t.Hour()*60 + t.Minute(), Known: true}
	return Date(ctx, date) + " " + Clock(ctx, clock)
}

func dayAndMonth(ctx context.Context, d event.Date) string {
	return strconv.Itoa(d.Day) + " " + strings.Fields(Say(ctx, "web.months"))[d.Month-1]
}

func year(ctx context.Context, d event.Date) string {
	if FrameOf(ctx).Language.Tag == locale.Thai.Tag {
		d.Year += buddhistEra
	}
	return strconv.Itoa(d.Year)
}
