package locale

import (
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// buddhistEra is how far the year that Thai readers count is ahead.
const buddhistEra = 543

// Date gives "14 Mar 2026" or "14 มี.ค. 2569", and nothing for an unknown date.
func (l *Language) Date(d event.Date) string {
	if d.Year == 0 {
		return ""
	}
	if l.Tag == "th" {
		d.Year += buddhistEra
	}
	if d.Month == 0 {
		return strconv.Itoa(d.Year)
	}
	return l.DayAndMonth(d) + " " + strconv.Itoa(d.Year)
}

// DayAndMonth gives "14 Mar" or "14 มี.ค.".
func (l *Language) DayAndMonth(d event.Date) string {
	return strconv.Itoa(d.Day) + " " + strings.Fields(l.Say("web.months"))[d.Month-1]
}
