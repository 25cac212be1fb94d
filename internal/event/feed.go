package event

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
)

var feedShape = sync.OnceValue(func() *regexp.Regexp {
	const nth = `[1-9]\d{0,3}(?:st|nd|rd|th)`
	const place = `(winner|runner-up|` + nth + `)`
	return regexp.MustCompile(`(?i)^(?:` + place + ` of (?:the table|group (.+))|(winner|loser) of (.+)|(?:(` + nth + `)-)?best ` + place + `)$`)
})

// ParseFeed reads the words for a side that is not known yet, such as "winner of
// QF1" or "2nd-best 3rd", in any case.
func ParseFeed(text string) (Feed, bool) {
	m := feedShape().FindStringSubmatch(text)
	switch {
	case m == nil:
		return Feed{}, false
	case m[1] != "":
		return Feed{Kind: PlaceIn, Place: readPlace(m[1]), Group: m[2]}, true
	case m[6] != "":
		return Feed{Kind: BestOf, Place: readPlace(m[6]), Rank: readPlace(m[5])}, true
	case strings.EqualFold(m[3], "winner"):
		return Feed{Kind: WinnerOf, Match: m[4]}, true
	}
	return Feed{Kind: LoserOf, Match: m[4]}, true
}

// readPlace takes the plain "best", which has no word before it, as first.
func readPlace(word string) int {
	if strings.EqualFold(word, "runner-up") {
		return 2
	}
	n, _ := strconv.Atoi(strings.TrimRightFunc(word, func(r rune) bool { return r > '9' }))
	return max(n, 1)
}
