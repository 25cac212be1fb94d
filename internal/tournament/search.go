package tournament

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/sport"
)

// Searchable forgives case, accents, Thai tone marks and digits, and the ways of
// typing Thai that look alike.
func Searchable(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Inherited, r), unicode.Is(unicode.Cf, r), '็' <= r && r <= '์':
			return -1
		case r == ',' || r == '.' || r == '-' || unicode.IsSpace(r):
			return ' '
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(sport.Digits(event.Person{Name: text}.NameKey())))
}
