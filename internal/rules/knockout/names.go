package knockout

import (
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// NodeName names a match by the width of its round and its index there, from 0 at
// the top: "F", "SF1", "QF4", "R16-8", "3RD", "C-SF2".
func NodeName(part event.Part, width, index int) string {
	number := strconv.Itoa(index + 1)
	switch {
	case part == event.ThirdPlace:
		return "3RD"
	case part == event.Consolation:
		return "C-" + NodeName(event.MainDraw, width, index)
	case width == 1:
		return "F"
	case width == 2:
		return "SF" + number
	case width == 4:
		return "QF" + number
	}
	return "R" + strconv.Itoa(2*width) + "-" + number
}

// RoundName names the round that has so many matches.
func RoundName(width int) phrase.Phrase {
	switch width {
	case 1:
		return phrase.New("knockout.final")
	case 2:
		return phrase.New("knockout.semi_finals")
	case 4:
		return phrase.New("knockout.quarter_finals")
	}
	return phrase.New("knockout.round_of", "lines", 2*width)
}

// Title names the round of a node. Of none it says nothing.
func Title(node *event.Node) phrase.Phrase {
	switch {
	case node == nil:
		return phrase.Phrase{}
	case node.Part == event.ThirdPlace:
		return phrase.New("drawn.third_place")
	case node.Part == event.Consolation:
		return phrase.New("knockout.in_consolation", "reached", RoundName(node.Width))
	}
	return RoundName(node.Width)
}

// Awaited says whom a feed stands for: "winner of QF1", "runner-up of A".
func Awaited(feed event.Feed) phrase.Phrase {
	switch {
	case feed.Kind == event.WinnerOf:
		return phrase.New("drawn.winner_of", "match", feed.Match)
	case feed.Kind == event.LoserOf:
		return phrase.New("drawn.loser_of", "match", feed.Match)
	case feed.Kind == event.BestOf:
		return phrase.New("drawn.best_of", "place", feed.Place, "rank", feed.Rank)
	case feed.Group != "" && feed.Place == 1:
		return phrase.New("drawn.group_winner", "group", feed.Group)
	case feed.Group != "" && feed.Place == 2:
		return phrase.New("drawn.runner_up", "group", feed.Group)
	}
	return phrase.New("drawn.place_in", "place", feed.Place, "group", feed.Group)
}
