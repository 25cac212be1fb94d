package event

import "fmt"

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
