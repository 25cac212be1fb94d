package sheet

import (
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
)

// WriteFeed returns the words for a side that is not known yet. They are the
// same in every language, and [event.ParseFeed] reads them:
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

func placeWord(place int) string {
	switch place {
	case 1:
		return "winner"
	case 2:
		return "runner-up"
	}
	return ordinal(place)
}

func ordinal(n int) string {
	suffix := "th"
	if n%100/10 != 1 && 1 <= n%10 && n%10 <= 3 {
		suffix = [...]string{"st", "nd", "rd"}[n%10-1]
	}
	return strconv.Itoa(n) + suffix
}
