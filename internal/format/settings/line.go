// Package settings reads rulebooks and an event's settings, which are one and
// the same thing: lines of "key = value", laid over one another.
package settings

import (
	"slices"
	"strings"
	"unicode"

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

// Parse reads a file of settings. A comment begins with #, on a line of its own or after a value.
func Parse(name, text string) ([]Line, error) {
	var lines []Line
	var faults fault.List
	for i, row := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n") {
		row = strings.TrimSpace(plainSpaces(row))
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
	text = plainSpaces(text)
	at := strings.IndexAny(text, "=:")
	if at < 0 {
		return Line{Place: place}, fault.New("settings.not_a_setting", "text", text).At(place)
	}
	key := strings.TrimSpace(text[:at])
	return Line{key, unquote(strings.TrimSpace(withoutComment(key, text[at+1:]))), place}, nil
}

// plainSpaces mends text that was copied from a web page or a document.
func plainSpaces(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r):
			return ' '
		case r == '\u200B' || r == '\uFEFF':
			return -1
		}
		return r
	}, text)
}

// withoutComment cuts a value at a # that follows a space and is not in quotation marks.
// Where the value may still hold a name, such as "Anan #12", a space and a word must follow.
func withoutComment(key, value string) string {
	inName := slices.Contains([]string{"adjust", "apart", "fact", "entries", "source"}, fold(key))
	quoted := false
	for i, r := range value {
		switch {
		case r == '"':
			quoted = !quoted
		case quoted:
		case r == '=':
			inName = false
		case r == ':' && fold(key) == "adjust": // its reason, such as "rule #5"
			inName = true
		case r == '#' && strings.HasSuffix(value[:i], " "):
			after := strings.TrimLeft(value[i+1:], " ")
			if !inName || after == "" || value[i+1] == ' ' && !unicode.IsDigit(rune(after[0])) {
				return value[:i]
			}
		}
	}
	return value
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
