package sheet

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
)

// WriteFeed returns the words for a side that is not known yet. They are the
// same in every language:
//
//	winner of QF1        loser of SF2
//	winner of group A    runner-up of group A    3rd of group A    4th of the table
//	best 3rd             2nd-best 3rd
func WriteFeed(f event.Feed) string {
	switch f.Kind {
	case event.WinnerOf:
		return "winner of " + f.Match
	case event.LoserOf:
		return "loser of " + f.Match
	case event.PlaceIn:
		if f.Group == "" {
			return placeWord(f.Place) + " of the table"
		}
		return placeWord(f.Place) + " of group " + f.Group
	case event.BestOf:
		if f.Rank == 1 {
			return "best " + placeWord(f.Place)
		}
		return ordinal(f.Rank) + "-best " + placeWord(f.Place)
	}
	return ""
}

var feedShape = sync.OnceValue(func() *regexp.Regexp {
	const nth = `[1-9]\d{0,3}(?:st|nd|rd|th)`
	const place = `(winner|runner-up|` + nth + `)`
	return regexp.MustCompile(`(?i)^(?:` + place + ` of (?:the table|group (.+))|(winner|loser) of (.+)|(?:(` + nth + `)-)?best ` + place + `)$`)
})

// ReadFeed reads what [WriteFeed] writes, in any case.
func ReadFeed(text string) (event.Feed, bool) {
	m := feedShape().FindStringSubmatch(text)
	switch {
	case m == nil:
		return event.Feed{}, false
	case m[1] != "":
		return event.Feed{Kind: event.PlaceIn, Place: readPlace(m[1]), Group: m[2]}, true
	case m[6] != "":
		return event.Feed{Kind: event.BestOf, Place: readPlace(m[6]), Rank: readPlace(m[5])}, true
	case strings.EqualFold(m[3], "winner"):
		return event.Feed{Kind: event.WinnerOf, Match: m[4]}, true
	}
	return event.Feed{Kind: event.LoserOf, Match: m[4]}, true
}

func placeWord(place int) string {
	switch place {
	case 1:
		return "winner"
	case 2:
		return "runner-up"
	}
	return ordinal(place)
}

// readPlace takes the plain "best", which has no word before it, as first.
func readPlace(word string) int {
	if strings.EqualFold(word, "runner-up") {
		return 2
	}
	n, _ := strconv.Atoi(strings.TrimRightFunc(word, func(r rune) bool { return r > '9' }))
	return max(n, 1)
}

func ordinal(n int) string {
	suffix := "th"
	if n%100/10 != 1 && 1 <= n%10 && n%10 <= 3 {
		suffix = [...]string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(n) + suffix
}
