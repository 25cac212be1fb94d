package sheet

import (
	"testing"

	"github.com/drawhall/drawhall/internal/event"
)

func TestFeeds(t *testing.T) {
	for text, feed := range map[string]event.Feed{
		"winner of QF1":        {Kind: event.WinnerOf, Match: "QF1"},
		"loser of SF2":         {Kind: event.LoserOf, Match: "SF2"},
		"winner of group A":    {Kind: event.PlaceIn, Place: 1, Group: "A"},
		"runner-up of group ก": {Kind: event.PlaceIn, Place: 2, Group: "ก"},
		"11th of the table":    {Kind: event.PlaceIn, Place: 11},
		"best 3rd":             {Kind: event.BestOf, Place: 3, Rank: 1},
		"2nd-best runner-up":   {Kind: event.BestOf, Place: 2, Rank: 2},
	} {
		if got, _ := event.ParseFeed(text); got != feed || WriteFeed(feed) != text {
			t.Errorf("%q reads as %+v; the feed is written %q", text, got, WriteFeed(feed))
		}
	}
	for _, name := range []string{"Winner", "Best Friends", "1st of May"} {
		if _, ok := event.ParseFeed(name); ok {
			t.Errorf("the name %q is taken for a feed", name)
		}
	}
}
