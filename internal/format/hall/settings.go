package hall

import (
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/tournament"
)

// OrUsual returns a tournament's hall or, if it has none, what one starts with.
func OrUsual(s tournament.HallSettings) tournament.HallSettings {
	if len(s.Courts) > 0 {
		return s
	}
	return tournament.HallSettings{Rest: UsualRest, CallAhead: UsualAhead, NoShow: UsualNoShow}
}

// Settings returns old with all that h says of a hall. Hours without a date
// cannot be kept.
func (h *Hall) Settings(old tournament.HallSettings) tournament.HallSettings {
	s := OrUsual(old)
	s.Courts, s.Sessions, s.Lengths, s.Rest, s.Cautious = h.Courts, h.Sessions, h.Lengths, h.Rest, h.Cautious
	s.Reserved = h.Reserved
	if first, _ := h.days(); first == 0 {
		s.Sessions = nil
	}
	return s
}

// WriteCourts writes courts as [Terms] has them: by their number, if that says it all.
func WriteCourts(names []string) string {
	if slices.Equal(names, numbered(1, len(names))) {
		return strconv.Itoa(len(names))
	}
	if _, err := strconv.Atoi(names[0]); err == nil && len(names) == 1 {
		return names[0] + "," // or it would be a count
	}
	return strings.Join(names, ", ")
}

// A Day is the opening hours of one date, such as "09:00-12:00, 13:00-18:00".
type Day struct {
	Midnight courts.Time
	Hours    string
}

// WriteDays writes sessions a day at a time.
func WriteDays(sessions []courts.Session) (days []Day) {
	for _, s := range sessions {
		hours := s.Open.Clock().String() + "-" + s.Close.Clock().String()
		if last := len(days) - 1; last >= 0 && days[last].Midnight == s.Open.Midnight() {
			days[last].Hours += ", " + hours
		} else {
			days = append(days, Day{s.Open.Midnight(), hours})
		}
	}
	return days
}

// WriteLengths writes the lengths that only some matches have.
func WriteLengths(lengths courts.Lengths) (lines []string) {
	for _, l := range lengths {
		if l.Of != "" {
			lines = append(lines, l.Of+"="+strconv.Itoa(l.Minutes))
		}
	}
	return lines
}
