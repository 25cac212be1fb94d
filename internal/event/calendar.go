package event

import (
	"fmt"
	"time"
)

// A Date is a day on the hall's own calendar, in the Common Era. The zero
// value is unknown; a birth date may have its year alone.
type Date struct{ Year, Month, Day int }

// String gives "2026-03-01", the year alone, or nothing if d is unknown.
func (d Date) String() string {
	switch {
	case d.Year == 0:
		return ""
	case d.Month == 0:
		return fmt.Sprintf("%04d", d.Year)
	}
	return fmt.Sprintf("%04d-%02d-%02d", d.Year, d.Month, d.Day)
}

// IsDay reports whether d is known to the day.
func (d Date) IsDay() bool { return d.Month > 0 }

// DaysAfter returns how many days d is later than another date, or less than 0 if it is earlier.
func (d Date) DaysAfter(other Date) int {
	return int((d.midnight().Unix() - other.midnight().Unix()) / (24 * 60 * 60))
}

// AddDays returns the date so many days later.
func (d Date) AddDays(days int) Date {
	year, month, day := d.midnight().AddDate(0, 0, days).Date()
	return Date{year, int(month), day}
}

func (d Date) midnight() time.Time {
	return time.Date(d.Year, time.Month(d.Month), d.Day, 0, 0, 0, 0, time.UTC)
}

// A Clock is a time of day on the hall's own clock.
type Clock struct {
	Minutes int // after midnight
	Known   bool
}

// String gives "09:30", or nothing if c is unknown.
func (c Clock) String() string {
	if !c.Known {
		return ""
	}
	return fmt.Sprintf("%02d:%02d", c.Minutes/60, c.Minutes%60)
}
