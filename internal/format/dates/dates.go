// Package dates reads dates and times of day as people and programs spell them.
package dates

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/sport"
)

// An Order says which of "03/04/2026" is the day. The zero value leaves it to
// [Settle]; [Parse] then takes the day first.
type Order string

// The orders.
const (
	DayFirst   Order = "dmy"
	MonthFirst Order = "mdy"
)

// buddhistEra is how many years the Thai calendar is ahead.
const buddhistEra = 543

var (
	clockShape = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(\d{1,2})(?:[:.h](\d\d)(?::\d\d(?:\.\d+)?)?)? ?([ap])?(?:\.?m\.?)? ?(?:น\.?|uhr|h|z|utc|gmt)? ?(?:(?:utc)?[+-]\d\d?(?::?\d\d)?)?$`)
	})
	clockStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`[ t](\d{1,2}:\d\d|\d{1,2}\.\d\d ?น)`) })
)

// ParseClock reads "14:30", "14.30 น." or "2:30 PM".
func ParseClock(text string) (event.Clock, bool) {
	m := clockShape().FindStringSubmatch(tidy(text))
	if m == nil || m[2] == "" && m[3] == "" {
		return event.Clock{}, false
	}
	hour, _ := strconv.Atoi(m[1])
	minute, _ := strconv.Atoi(m[2])
	if hour > 23 || minute > 59 || m[3] != "" && hour > 12 {
		return event.Clock{}, false
	}
	switch m[3] {
	case "a":
		hour %= 12
	case "p":
		hour = hour%12 + 12
	}
	return event.Clock{Minutes: 60*hour + minute, Known: true}, true
}

// Parse reads a date, and the time that may follow it. A year alone is a date
// too. Years from 2400 are Buddhist.
func Parse(text string, order Order) (date event.Date, clock event.Clock, ok bool) {
	text, timeOfDay := cutClock(tidy(text))
	if timeOfDay != "" {
		clock, ok = ParseClock(timeOfDay)
		if !ok {
			return date, clock, false
		}
	}
	date, ok = split(text).date(order)
	if !ok {
		return event.Date{}, event.Clock{}, false
	}
	return date, clock, true
}

// ParseMonth reads "January", "Jan 2028", "2028-01" or "1/2571". The date has no
// Day, and no Year unless one is stated in full.
func ParseMonth(text string) (event.Date, bool) {
	text = strings.TrimPrefix(strings.TrimPrefix(tidy(text), "in "), "เดือน")
	p := split(text)
	var year, month int
	switch n := p.numbers; {
	case p.month > 0 && len(n) == 0:
		return event.Date{Month: p.month}, true
	case p.month > 0 && len(n) == 1:
		year, month = n[0], p.month
	case p.month > 0 || len(n) != 2:
		return event.Date{}, false
	case p.yearFirst:
		year, month = n[0], n[1]
	default:
		year, month = n[1], n[0]
	}
	if year < 100 || commonYear(year, false) == 0 || month < 1 || month > 12 { // "January 28" may be a day
		return event.Date{}, false
	}
	return event.Date{Year: commonYear(year, false), Month: month}, true
}

// Settle returns the order that a column of dates shows. If it shows none and
// the order matters, doubt is the index of the first date that has two
// readings; otherwise it is -1.
func Settle(column []string) (order Order, doubt int) {
	doubt = -1
	for i, text := range column {
		text, _ = cutClock(tidy(text))
		p := split(text)
		dayFirst, okDay := p.date(DayFirst)
		monthFirst, okMonth := p.date(MonthFirst)
		switch {
		case okDay && !okMonth:
			return DayFirst, -1
		case okMonth && !okDay:
			return MonthFirst, -1
		case dayFirst != monthFirst && doubt < 0 && !strings.Contains(text, "."): // nobody puts the month first with dots
			doubt = i
		}
	}
	return DayFirst, doubt
}

// Parts returns the numbers of what may be a date, with a month's name as its
// number, and reports whether there was such a name.
func Parts(text string) (numbers []int, named bool) {
	p := split(tidy(text))
	if p.month > 0 {
		return append([]int{p.month}, p.numbers...), true
	}
	return p.numbers, false
}

func tidy(text string) string {
	return strings.Join(strings.Fields(sport.Digits(strings.ToLower(text))), " ")
}

func cutClock(text string) (date, clock string) {
	if at := clockStart().FindStringIndex(text); at != nil {
		return text[:at[0]], text[at[0]+1:]
	}
	return text, ""
}

// parts are the pieces of a date. The zero value is no date.
type parts struct {
	numbers   []int
	yearFirst bool // the first number has more than two digits
	month     int  // if it is named
	thai      bool // named in Thai, so that "69" is a Buddhist year
}

func split(text string) (p parts) {
	if len(text) > 200 {
		return parts{}
	}
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsDigit(r) }) {
		n, err := strconv.Atoi(word)
		if err != nil {
			return parts{}
		}
		p.yearFirst = p.yearFirst || len(p.numbers) == 0 && len(word) > 2
		p.numbers = append(p.numbers, n)
	}
	isBreak := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }
	for word := range strings.FieldsFuncSeq(strings.ReplaceAll(text, ".", ""), isBreak) {
		if month := monthOf(word); month > 0 && p.month == 0 {
			p.month, p.thai = month, word[0] == "ก"[0]
		} else if !isFiller(word) {
			return parts{}
		}
	}
	return p
}

func (p parts) date(order Order) (event.Date, bool) {
	var d event.Date
	switch n := p.numbers; {
	case len(n) == 1 && p.month == 0:
		return fromNumber(n[0])
	case len(n) == 2 && p.month > 0 && p.yearFirst:
		d = event.Date{Year: n[0], Month: p.month, Day: n[1]}
	case len(n) == 2 && p.month > 0:
		d = event.Date{Year: n[1], Month: p.month, Day: n[0]}
	case len(n) != 3 || p.month > 0:
		return d, false
	case p.yearFirst && n[1] == 0 && n[2] == 0: // a birth year in a TRF
		return fromNumber(n[0])
	case p.yearFirst:
		d = event.Date{Year: n[0], Month: n[1], Day: n[2]}
	case order == MonthFirst:
		d = event.Date{Year: n[2], Month: n[0], Day: n[1]}
	default:
		d = event.Date{Year: n[2], Month: n[1], Day: n[0]}
	}
	d.Year = commonYear(d.Year, p.thai)
	return d, d.Year > 0 && d == dateOf(time.Date(d.Year, time.Month(d.Month), d.Day, 0, 0, 0, 0, time.UTC))
}

// fromNumber reads a year, a spreadsheet's count of days, or "20260301".
func fromNumber(n int) (event.Date, bool) {
	switch {
	case n >= 1000_00_00:
		return parts{numbers: []int{n / 10000, n / 100 % 100, n % 100}, yearFirst: true}.date("")
	case 10_000 <= n && n < 100_000:
		return dateOf(time.Date(1899, 12, 30+n, 0, 0, 0, 0, time.UTC)), true
	}
	year := commonYear(n, false)
	return event.Date{Year: year}, n >= 100 && year > 0
}

// commonYear returns 0 for what is no year, and for 50 to 79, which may as well
// be of the 1900s as of the Buddhist 2500s.
func commonYear(year int, thai bool) int {
	switch {
	case year < 100 && thai:
		return year + 2500 - buddhistEra
	case year < 50:
		return year + 2000
	case 80 <= year && year < 100:
		return year + 1900
	case 1800 <= year && year < 2200:
		return year
	case 2400 <= year && year < 2700:
		return year - buddhistEra
	}
	return 0
}

func dateOf(t time.Time) event.Date {
	return event.Date{Year: t.Year(), Month: int(t.Month()), Day: t.Day()}
}
