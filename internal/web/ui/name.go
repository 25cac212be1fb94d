package ui

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/a-h/templ"
)

// longestWord is the most characters in a Thai name or surname. A longer run is a phrase.
const longestWord = 24

// Name writes a name so that paper and boards can keep each Thai word of it on one
// line. A browser breaks Thai wherever its dictionary ends a word, also within a surname.
func Name(name string) templ.Component {
	var html strings.Builder
	for i, word := range strings.Split(name, " ") {
		if i > 0 {
			html.WriteByte(' ')
		}
		if strings.ContainsFunc(word, isThai) && utf8.RuneCountInString(word) <= longestWord {
			html.WriteString(`<span class="word">` + templ.EscapeString(word) + "</span>")
		} else {
			html.WriteString(templ.EscapeString(word))
		}
	}
	return templ.Raw(html.String())
}

func isThai(r rune) bool { return r > unicode.MaxASCII && unicode.Is(unicode.Thai, r) }
