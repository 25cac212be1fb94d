// Package terminal lays out text for a terminal: columns that line up in any
// script, colour, and users' text made harmless.
package terminal

import (
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
)

// Clean replaces what could steer a terminal or reorder its text: control
// characters, line breaks among them, and the marks of direction.
func Clean(text string) string {
	if isPlain(text) {
		return text
	}
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\t' || r == '\n' || r == '\r':
			return ' '
		case unicode.IsControl(r) || unicode.In(r, unicode.Bidi_Control, unicode.Zl, unicode.Zp):
			return unicode.ReplacementChar
		}
		return r
	}, text)
}

// Width returns the number of cells that text takes. Thai vowels and tone
// marks that stand above or below a letter take none.
func Width(text string) int {
	if isPlain(text) {
		return len(text)
	}
	return uniseg.StringWidth(text)
}

// isPlain spares most cells of a table the Unicode look-ups.
func isPlain(text string) bool {
	for i := range len(text) {
		if text[i] < ' ' || text[i] > '~' {
			return false
		}
	}
	return true
}

// A Style is a way to make text stand out, as its ANSI parameter.
type Style string

// The styles.
const (
	Plain Style = ""
	Bold  Style = "1"
	Dim   Style = "2"
	Green Style = "32"

	WhiteOnBlack Style = "97;40" // whatever the terminal's own colours
)
