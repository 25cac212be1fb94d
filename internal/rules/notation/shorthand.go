package notation

import (
	"strings"
	"unicode"
)

// chessKeys are the keys of arbiters' programs, each from White's side.
var chessKeys = map[string]string{"1": "1-0", "0": "0-1", "5": "1/2-1/2", "+": "+/-"}

// Shorthand spells out what is quick to type on a number pad: "21 18 21 15",
// "2.1", or in chess one key. It leaves any other text as it is.
//
// This is for somebody who sees at once how it was understood. In a file, "1" or
// "2 1" may well mean something else, so [Notation.Read] does not know it.
func (n Notation) Shorthand(text string) string {
	plain := Digits(strings.TrimSpace(text))
	if n.Sport == Chess {
		if result, ok := chessKeys[plain]; ok {
			return result
		}
		return text
	}
	remarks := strings.TrimLeft(plain, "0123456789 .,")
	score := strings.TrimSuffix(plain, remarks)
	numbers := strings.FieldsFunc(score, func(r rune) bool { return !unicode.IsDigit(r) })
	standsAlone := remarks == "" || strings.HasSuffix(score, " ") && strings.IndexAny(remarks, "-–:") != 0
	if !standsAlone || len(numbers) == 0 || len(numbers)%2 == 1 {
		return text
	}
	var words []string
	for i := 0; i < len(numbers); i += 2 {
		words = append(words, numbers[i]+"-"+numbers[i+1])
	}
	return strings.TrimSpace(strings.Join(append(words, remarks), " "))
}
