package sport

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/badminton"
)

// shortForm has a summary, the sets, and any remarks.
var shortForm = sync.OnceValue(func() *regexp.Regexp {
	const number = `[-+]?\d{1,3}`
	return regexp.MustCompile(`^'?\s*(\d ?[-:] ?\d\s*\(|\()?\s*(` + number + `(?:[\s,;]+` + number + `)*)\s*\)?(\s+\pL.*)?\s*$`)
})

var minusSigns = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("–", "-", "—", "-", "−", "-") })

// spellOutShortForm turns "9 -8 5" into "11-9 8-11 11-5": each number is the points
// of a set's loser, with a minus if that is the home side. Any other text stays.
func spellOutShortForm(text string, format badminton.Format) string {
	m := shortForm().FindStringSubmatch(minusSigns().Replace(Digits(text)))
	if m == nil {
		return text
	}
	summary, remarks := strings.TrimSuffix(m[1], "("), m[3]
	numbers := strings.FieldsFunc(m[2], func(r rune) bool { return !strings.ContainsRune("+-0123456789", r) })
	if len(numbers) < 3 && summary == "" { // "2 0" is likelier the sets won
		return text
	}
	sets := make([]string, len(numbers))
	for i, number := range numbers {
		digits, homeLost := strings.CutPrefix(number, "-")
		loser := badminton.Away
		if homeLost {
			loser = badminton.Home
		}
		score := format.Start
		score[loser], _ = strconv.Atoi(digits)
		score[loser.Other()] = winningPoints(oneSet(format, i), score[loser])
		sets[i] = score.String()
	}
	if summary == "" {
		return strings.Join(sets, " ") + remarks
	}
	return summary + " (" + strings.Join(sets, " ") + ")" + remarks
}

// winningPoints returns what wins a single set against so many points.
func winningPoints(set badminton.Format, against int) int {
	set.Start = badminton.Score{}
	level := badminton.Score{against, against}
	return set.Concede([]badminton.Score{level}, badminton.Away)[0][badminton.Home]
}
