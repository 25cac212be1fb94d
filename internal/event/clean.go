package event

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// colourCode is what text copied from a terminal may hold.
var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`) })

// WithoutColourCodes returns text as a terminal lays it out.
func WithoutColourCodes(text string) string {
	if !strings.Contains(text, "\x1b[") {
		return text
	}
	return colourCode().ReplaceAllString(text, "")
}

// CleanText returns text as a person sees it: composed, with single spaces, and
// without control characters or invisible marks.
func CleanText(text string) string {
	text = WithoutColourCodes(text)
	if !isPlain(text) {
		text = strings.Map(func(r rune) rune {
			switch {
			case unicode.IsSpace(r):
				return ' '
			case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), strings.ContainsRune("\u00AD\u200B\u2060\uFEFF\uFFFE\uFFFF", r):
				return -1
			}
			return r
		}, text)
		text = norm.NFC.String(strings.Join(strings.Fields(text), " "))
	}
	return text
}

// isPlain reports whether CleanText has nothing to do, as for most names.
func isPlain(text string) bool {
	before := byte(' ')
	for i := range len(text) {
		b := text[i]
		if b < ' ' || b >= utf8.RuneSelf-1 || b == ' ' && before == ' ' {
			return false
		}
		before = b
	}
	return before != ' ' || text == ""
}
