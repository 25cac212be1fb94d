package trf

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/drawhall/drawhall/internal/event"
)

var recordShape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:###|[0-9A-Z]{3} +\S)`) })

// keep notes a record that an event has no room for, so that it can be written again.
func (r *reader) keep(rec record) {
	line := strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, rec.text)
	if recordShape().MatchString(line) {
		r.Kept = append(r.Kept, strings.TrimRight(line, " "))
	}
}

// withKept adds the records of the file that the event came from. They take the place of
// those that Drawhall would word itself, unless the system or the tie-breaks have been changed.
func (r *Report) withKept(lines []string) []string {
	kept := slices.Clone(r.Kept)
	drop := func(lines []string, kinds ...string) []string {
		return slices.DeleteFunc(lines, func(line string) bool { return slices.Contains(kinds, line[:3]) })
	}
	for _, line := range r.Kept {
		if named := system(strings.ToUpper(line)); line[:3] == "192" && named != event.Unstated && named != r.Event.Stages[0].System {
			kept = drop(kept, "092", "192")
		}
	}
	if r.stated("tiebreaks") != "" {
		kept = drop(kept, "202", "212")
	}
	for _, kinds := range [][]string{{"092"}, {"182"}, {"192"}, {"202", "212"}, {"222"}} {
		if slices.ContainsFunc(kept, func(line string) bool { return slices.Contains(kinds, line[:3]) }) {
			lines = drop(lines, kinds...)
		}
	}
	lines = append(lines, kept...)
	slices.SortStableFunc(lines, func(a, b string) int { return strings.Compare(place(a), place(b)) })
	return lines
}

// place orders the records: the tournament's by their kinds, the players', and then the rest
// as they come.
func place(line string) string {
	switch kind := line[:3]; {
	case kind == "001":
		return "a"
	case kind == "013" || kind > "222":
		return "b"
	default:
		return kind
	}
}
