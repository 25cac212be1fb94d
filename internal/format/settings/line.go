// Package settings reads rulebooks and an event's settings, which are one and
// the same thing: lines of "key = value", laid over one another.
package settings

import (
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
)

// MaxFileSize bounds a file of settings.
const MaxFileSize = 1 << 20

// A Line is one setting, from a rulebook, a file beside the sheet, a worksheet,
// a record of a TRF, or a flag.
type Line struct {
	Key, Value string
	Place      fault.Place
}

// String gives the line as a file holds it.
func (l Line) String() string { return l.Key + " = " + l.Value }

// Parse reads a file of settings. A line that starts with # is a comment; a #
// elsewhere is not, since names have them.
func Parse(name, text string) ([]Line, error) {
	var lines []Line
	var faults fault.List
	for i, row := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		row = strings.TrimSpace(row)
		if row == "" || row[0] == '#' {
			continue
		}
		line, err := ParseLine(row, fault.Place{File: name, Line: i + 1})
		faults.Take(line.Place, err)
		lines = append(lines, line)
	}
	return lines, faults.Err()
}

// ParseLine reads "key = value", or "key: value".
func ParseLine(text string, place fault.Place) (Line, error) {
	at := strings.IndexAny(text, "=:")
	if at < 0 {
		return Line{Place: place}, fault.New("settings.not_a_setting", "text", text).At(place)
	}
	return Line{strings.TrimSpace(text[:at]), unquote(strings.TrimSpace(text[at+1:])), place}, nil
}

// unquote removes the quotation marks that a shell or TOML would have needed.
func unquote(value string) string {
	for _, mark := range []string{`"`, `'`} {
		if strings.Count(value, mark) == 2 && strings.HasPrefix(value, mark) && strings.HasSuffix(value, mark) {
			return unquote(strings.TrimSpace(value[1 : len(value)-1]))
		}
	}
	return value
}
