package season

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
)

// ends returns the two ends of a range, which are the same for one month or date.
func ends(text string) (first, last string) {
	parts := until().Split(text, 2)
	if len(parts) == 1 && !strings.ContainsAny(text, "0123456789") {
		parts = strings.SplitN(text, "-", 2) // Dec-Feb
	}
	return parts[0], parts[len(parts)-1]
}

func looksLikeMonths(text string) bool {
	list := items(text)
	return len(list) > 0 && !slices.ContainsFunc(list, func(item string) bool {
		first, last := ends(item)
		_, okFirst := dates.ParseMonth(first)
		_, okLast := dates.ParseMonth(last)
		return !okFirst || !okLast
	})
}

// firstMonths is like firstSpan, for a month or a range that begins or ends with one. Without
// a year, it stands for each time that it comes in the season. Only its part in the season counts.
func (r *reader) firstMonths(list []string) (spans [][2]day, used int) {
	for used = min(len(list), 2); used > 0; used-- { // "January, 2028" is two items
		text := strings.Join(list[:used], ", ")
		from, to := ends(text)
		first, okFirst := r.monthOrDate(from)
		last, okLast := r.monthOrDate(to)
		if !okFirst || !okLast {
			continue
		}
		start, end := r.Dates[0], r.Dates[len(r.Dates)-1]
		for _, span := range occurrences(first, last, start.Year-1, end.Year) {
			if span[1] < span[0] {
				r.fail(fault.New("season.backwards", "text", text))
				return nil, used
			}
			if span[0] <= dayOf(end) && span[1] >= dayOf(start) {
				spans = append(spans, [2]day{max(span[0], dayOf(start)-margin), min(span[1], dayOf(end)+margin)})
			}
		}
		if spans == nil {
			r.fail(fault.New("season.outside", "date", text, "first", start, "last", end))
		}
		return spans, used
	}
	return nil, 0
}

// monthOrDate gives a month no Day, and no Year unless it is stated.
func (r *reader) monthOrDate(text string) (event.Date, bool) {
	if month, ok := dates.ParseMonth(text); ok {
		return month, true
	}
	date, _, ok := dates.Parse(text, r.order)
	return date, ok && date.IsDay()
}

// occurrences returns the days from one month or date to another. If neither states
// its year, there is a span that begins in each of some years.
func occurrences(first, last event.Date, fromYear, toYear int) (spans [][2]day) {
	newYears := 0
	if last.Month < first.Month {
		newYears = 1
	}
	switch {
	case first.Year > 0:
		fromYear, toYear = first.Year, first.Year
	case last.Year > 0:
		fromYear, toYear = last.Year-newYears, last.Year-newYears
	}
	for year := fromYear; year <= toYear; year++ {
		start := event.Date{Year: year, Month: first.Month, Day: max(first.Day, 1)}
		end := last
		if end.Year == 0 {
			end.Year = year + newYears
		}
		if end.Day == 0 {
			end.Month++ // whose day 0 is the last of the month before
		}
		spans = append(spans, [2]day{dayOf(start), dayOf(end)})
	}
	return spans
}
