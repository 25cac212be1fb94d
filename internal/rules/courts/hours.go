package courts

import (
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/event"
)

// A Time is a minute on the hall's own clock, which knows no zones. Durations
// in this package are minutes too.
type Time int

// Day is the minutes of a day. Times below it have no date.
const Day = 24 * 60

// firstDay, in Unix days, is the day before the year 1: no real date falls on it.
const firstDay = -719163

// At returns the time of a clock on a date, which may be unknown.
func At(date event.Date, clock event.Clock) Time {
	if date.Month == 0 {
		return Time(clock.Minutes)
	}
	midnight := time.Date(date.Year, time.Month(date.Month), date.Day, 0, 0, 0, 0, time.UTC)
	return Time(midnight.Unix()/(60*Day)-firstDay)*Day + Time(clock.Minutes)
}

// Of returns the minute that a moment falls in, on the clock of its own zone.
func Of(moment time.Time) Time {
	year, month, day := moment.Date()
	return At(event.Date{Year: year, Month: int(month), Day: day}, event.Clock{Minutes: 60*moment.Hour() + moment.Minute()})
}

// Date returns the day of t, if it has one.
func (t Time) Date() event.Date {
	if t < Day {
		return event.Date{}
	}
	year, month, day := time.Unix((int64(t/Day)+firstDay)*60*Day, 0).UTC().Date()
	return event.Date{Year: year, Month: int(month), Day: day}
}

// Clock returns the time of day.
func (t Time) Clock() event.Clock { return event.Clock{Minutes: int(t % Day), Known: true} }

// Midnight returns the beginning of t's day.
func (t Time) Midnight() Time { return t - t%Day }

// MarshalText gives "2027-01-09 09:00", or the clock alone if t has no date.
func (t Time) MarshalText() ([]byte, error) {
	return []byte(strings.TrimSpace(t.Date().String() + " " + t.Clock().String())), nil
}

// UnmarshalText reads a date and a time, as [Time.MarshalText] writes them.
func (t *Time) UnmarshalText(text []byte) error {
	moment, err := time.Parse("2006-01-02 15:04", string(text))
	*t = Of(moment)
	return err
}

// A Session is a stretch of time in which the hall is open.
type Session struct {
	Open  Time `json:"open"`
	Close Time `json:"close"`
}

// InOrder reports whether each session closes after it opens, and before the next does.
func InOrder(sessions []Session) bool {
	for i, s := range sessions {
		if s.Close <= s.Open || i > 0 && s.Open < sessions[i-1].Close {
			return false
		}
	}
	return true
}

// hours are sessions in order. The last never closes, so that a plan always
// ends and can say by how much it is late.
type hours []Session

// since returns the hours that are left at t.
func (h hours) since(t Time) hours {
	for len(h) > 1 && h[0].Close <= t {
		h = h[1:]
	}
	return append(hours{{max(h[0].Open, t), h[0].Close}}, h[1:]...)
}

// elapsed returns for how long the hall has been open at t.
func (h hours) elapsed(t Time) int {
	minutes := 0
	for _, s := range h[:len(h)-1] {
		minutes += int(max(0, min(t, s.Close)-s.Open))
	}
	return minutes + int(max(0, t-h[len(h)-1].Open))
}

// after is the inverse of elapsed.
func (h hours) after(minutes int) Time {
	for len(h) > 1 && minutes > int(h[0].Close-h[0].Open) {
		minutes -= int(h[0].Close - h[0].Open)
		h = h[1:]
	}
	return h[0].Open + Time(minutes)
}
