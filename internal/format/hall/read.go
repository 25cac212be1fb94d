package hall

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/sport"
)

// ReadNumber reads a whole number within limits.
func ReadNumber(text string, least, most int) (int, error) {
	n, err := strconv.Atoi(sport.Digits(strings.TrimSpace(text)))
	if err != nil || n < least || n > most {
		return 0, fault.New("plan.bad_number", "text", text, "least", least, "most", most)
	}
	return n, nil
}

// readCourts reads how many courts there are, or their names: "6", "A,B,C" or "3-5,8".
func readCourts(text string) (names []string, err error) {
	if strings.Trim(sport.Digits(text), " 0123456789") == "" {
		count, err := ReadNumber(text, 1, courts.MaxCourts)
		return numbered(1, count), err
	}
	for name := range strings.SplitSeq(text, ",") {
		name = strings.TrimSpace(name)
		from, to, _ := strings.Cut(name, "-")
		first, errFirst := ReadNumber(from, 0, courts.MaxCourts)
		last, errLast := ReadNumber(to, first, courts.MaxCourts)
		if errFirst == nil && errLast == nil {
			names = append(names, numbered(first, last)...)
		} else if name != "" {
			names = append(names, name)
		}
		if len(names) > courts.MaxCourts {
			break
		}
	}
	if len(names) == 0 || len(names) > courts.MaxCourts {
		return nil, fault.New("courts.how_many", "most", courts.MaxCourts)
	}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return nil, fault.New("plan.court_twice", "name", name)
		}
	}
	return names, nil
}

func numbered(first, last int) (names []string) {
	for n := first; n <= last; n++ {
		names = append(names, strconv.Itoa(n))
	}
	return names
}

func readLength(text string) (l courts.Length, err error) {
	at := strings.LastIndex(text, "=")
	l.Of = strings.TrimSpace(text[:max(at, 0)])
	l.Minutes, err = ReadNumber(text[at+1:], 1, courts.Day)
	return l, err
}

// sessionShape is an optional date, the opening time, and an optional closing time.
var sessionShape = sync.OnceValue(func() *regexp.Regexp {
	const clock = `(\d{1,2}(?:[:.]\d\d)?)(?: ?น\.?)?`
	return regexp.MustCompile(`^(?:(.*?[^-–\s])[ T]+)??` + clock + `(?: ?[-–] ?` + clock + `)?$`)
})

// readSession reads "09:00-12:30" or "2027-01-09 9-12". A time without a date
// lies on the day given, and without a closing time the session lasts until midnight.
func readSession(text string, day courts.Time, order dates.Order) (s courts.Session, err error) {
	parts := sessionShape().FindStringSubmatch(sport.Digits(strings.TrimSpace(text)))
	bad := fault.New("plan.bad_time", "text", text)
	if parts == nil {
		return s, bad
	}
	if parts[1] != "" {
		shown, doubt := dates.Settle(parts[1:2])
		date, clock, ok := dates.Parse(parts[1], cmp.Or(order, shown))
		if !ok || date.Month == 0 || clock.Known {
			return s, bad
		}
		if doubt >= 0 && order == "" {
			return s, fault.New("plan.date_order", "text", parts[1])
		}
		day = courts.At(date, event.Clock{})
	}
	open, okOpen := minutesOf(parts[2])
	closing, okClose := minutesOf(cmp.Or(parts[3], "0"))
	switch {
	case !okOpen || !okClose:
		return s, bad
	case closing > 0 && closing <= open && day == 0:
		return s, fault.New("plan.past_midnight", "text", text)
	case closing <= open:
		closing += courts.Day
	}
	return courts.Session{Open: day + open, Close: day + closing}, nil
}

// minutesOf also takes a bare hour, and 24:00 for midnight.
func minutesOf(text string) (courts.Time, bool) {
	if !strings.ContainsAny(text, ":.") {
		text += ":00"
	}
	if text == "24:00" || text == "24.00" {
		return 0, true
	}
	clock, ok := dates.ParseClock(text)
	return courts.Time(clock.Minutes), ok
}

// readHours reads sessions, of which one text may hold several with commas
// between. Each lies on the day of the one before unless it has a date.
func readHours(texts []string, day courts.Time, order dates.Order) (sessions []courts.Session, err error) {
	for text := range strings.SplitSeq(strings.Join(texts, ","), ",") {
		s, err := readSession(text, day, order)
		if err != nil {
			return nil, err
		}
		if last := len(sessions) - 1; last >= 0 && (s.Open < sessions[last].Close || day == 0 && s.Open >= courts.Day) {
			return nil, fault.New("courts.bad_hours")
		}
		sessions, day = append(sessions, s), s.Open.Midnight()
	}
	return sessions, nil
}

// readPresent reads "now", or a time with or without its date.
func readPresent(text string, now time.Time, order dates.Order) (courts.Time, error) {
	if text == "now" {
		text = now.Format("2006-01-02 15:04")
	}
	s, err := readSession(text, 0, order)
	if err == nil && s.Close != s.Open.Midnight()+courts.Day {
		err = fault.New("plan.bad_time", "text", text)
	}
	return s.Open, err
}
