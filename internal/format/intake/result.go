package intake

import (
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/sport"
)

// resultReader returns n.Read, with two additions: it sees through what a
// spreadsheet makes of a score, and it reads each text only once. Of several
// formats it takes the first that fits; see [builder.readInOwnFormats].
func resultReader(n sport.Notation) func(text string, bye bool) (event.Result, error) {
	type question struct {
		text string
		bye  bool
	}
	type answer struct {
		result event.Result
		err    error
	}
	known := map[question]answer{}
	return func(text string, bye bool) (event.Result, error) {
		a, ok := known[question{text, bye}]
		if !ok {
			for _, each := range n.Each() {
				a.result, a.err = readResult(each, text, bye)
				if a.err == nil {
					break
				}
			}
			known[question{text, bye}] = a
		}
		return a.result, a.err
	}
}

func readResult(n sport.Notation, text string, bye bool) (event.Result, error) {
	result, err := n.Read(text, bye)
	if err == nil {
		return result, nil
	}
	typed := mayHaveBeen(text, bye)
	if len(typed) == 0 {
		return result, err
	}
	var possible []string
	for _, guess := range typed {
		if r, err := n.Read(guess, bye); err == nil {
			result, possible = r, append(possible, guess)
		}
	}
	switch len(possible) {
	case 0:
		return event.Result{}, fault.New("intake.became_date", "text", text)
	case 1:
		return result, nil
	}
	return event.Result{}, fault.New("intake.became_date_either", "text", text, "first", possible[0], "second", possible[1])
}

// mayHaveBeen returns what a person may have typed, if text is a date or a time
// that a spreadsheet made of it. Whether "2-1" becomes the 2nd of January or
// the 1st of February depends on a setting that the file does not record.
func mayHaveBeen(text string, bye bool) []string {
	score := func(home, away int) string { return fmt.Sprintf("%d-%d", home, away) }
	if clock, ok := dates.ParseClock(text); ok && strings.Contains(text, ":") {
		return []string{score(clock.Minutes/60, clock.Minutes%60)}
	}
	if hours, ok := strings.CutSuffix(text, ":00"); ok && strings.Count(hours, ":") == 1 && !strings.Contains(hours, " ") {
		return []string{hours} // "25:23:00"
	}
	var month, other, year int
	if date, _, ok := dates.Parse(text, ""); ok && date.Month > 0 {
		month, other, year = date.Month, date.Day, date.Year
	} else if date, _, ok := dates.Parse(text, dates.MonthFirst); ok && date.Month > 0 {
		month, other, year = date.Month, date.Day, date.Year
	} else if numbers, named := dates.Parts(text); named && len(numbers) == 2 {
		month, other = numbers[0], numbers[1] // "01-Feb", or "Feb-00"
	} else {
		return nil
	}
	switch {
	case other == 0: // there is no day 0, so it was taken for the year 2000
		return []string{score(month, 0)}
	case year == 2000 && min(month, other) == 1:
		return []string{score(max(month, other), 0)}
	case month == 1 && other == 1 && year != 0 && year < 2020: // "1-13" is January 2013
		return []string{score(1, 1), score(1, year%100)}
	}
	typed := slices.Compact([]string{score(other, month), score(month, other)})
	if bye && month*other == 2 {
		typed = append(typed, "1/2")
	}
	return typed
}
