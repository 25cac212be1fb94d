package knockout

import (
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// The names of the matches that there is only one of.
const (
	FirstFinal   = "GF"
	SecondFinal  = "GF2"
	OneVersusTwo = "1V2"
	ThreeVsFour  = "3V4"
	PageSemi     = "SF"
)

// FirstLegSuffix marks a first leg. The second has the tie's own name, since the winner goes on from there.
const FirstLegSuffix = "-LEG1"

// NewNode returns a node with no edges yet. Its index is from 0 at the top of its round.
func NewNode(part event.Part, width, index int) *event.Node {
	return NodeAt(event.Node{Part: part, Width: width}, index)
}

// NodeAt is like [NewNode], for a round that takes more than its part and width to describe.
func NodeAt(round event.Node, index int) *event.Node {
	switch round.Part {
	case event.Losers:
		round.Name = "L" + strconv.Itoa(round.Round) + "-" + strconv.Itoa(index+1)
	case event.GrandFinal:
		round.Name = FirstFinal
		if round.Round > 1 {
			round.Name = SecondFinal
		}
	case event.Placement:
		round.Name = "P" + strconv.Itoa(round.Place) + "-" + NodeName(event.MainDraw, round.Width, index)
	case event.Qualifying:
		round.Name = "Q" + strconv.Itoa(index+1)
		if round.Round > 0 {
			round.Name = "QR" + strconv.Itoa(round.Round) + "-" + strconv.Itoa(index+1)
		}
	default:
		round.Name = NodeName(round.Part, round.Width, index)
	}
	round.Name = lowerPrefix(round.Lower()) + round.Name
	if round.Leg == 1 {
		round.Name += FirstLegSuffix
	}
	return &round
}

// NodeName names a match by the width of its round and its index there, from 0 at
// the top: "F", "SF1", "QF4", "R16-8", "3RD", "C-SF2", "W-QF1".
func NodeName(part event.Part, width, index int) string {
	number := strconv.Itoa(index + 1)
	switch {
	case part == event.ThirdPlace:
		return "3RD"
	case part == event.Consolation:
		return "C-" + NodeName(event.MainDraw, width, index)
	case part == event.Winners:
		return "W-" + NodeName(event.MainDraw, width, index)
	case part == event.Page && width == 1:
		return PageSemi
	case part == event.Page && index == 0:
		return OneVersusTwo
	case part == event.Page:
		return ThreeVsFour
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

// Title names the round of a node, and its leg. Of none it says nothing.
func Title(node *event.Node) phrase.Phrase {
	switch {
	case node == nil:
		return phrase.Phrase{}
	case node.Leg == 1:
		return phrase.New("knockout.first_leg", "round", tieTitle(node))
	case node.Leg == 2:
		return phrase.New("knockout.second_leg", "round", tieTitle(node))
	}
	return tieTitle(node)
}

func tieTitle(node *event.Node) phrase.Phrase {
	switch node.Part {
	case event.ThirdPlace:
		return inBracket(node.Bracket, phrase.New("drawn.third_place"))
	case event.Consolation:
		return phrase.New("knockout.in_consolation", "reached", RoundName(node.Width))
	}
	return inBracket(node.Bracket, roundName(node))
}

// roundName names the round of a node within its own tree.
func roundName(node *event.Node) phrase.Phrase {
	switch {
	case node.Part == event.Placement && node.Width == 1:
		return phrase.New("knockout.match_for_place", "place", node.Place)
	case node.Part == event.Placement:
		return phrase.New("knockout.round_for_place", "round", RoundName(node.Width), "place", node.Place)
	case node.Part == event.Qualifying && node.Round == 0:
		return phrase.New("knockout.last_qualifying")
	case node.Part == event.Qualifying:
		return phrase.New("knockout.qualifying_round", "round", node.Round)
	case node.Part == event.Winners:
		return phrase.New("knockout.winners_round", "round", RoundName(node.Width))
	case node.Part == event.Losers && node.Width == 1 && node.Round%2 == 0:
		return phrase.New("knockout.losers_final")
	case node.Part == event.Losers:
		return phrase.New("knockout.losers_round", "round", node.Round)
	case node.Name == FirstFinal:
		return phrase.New("knockout.grand_final")
	case node.Name == SecondFinal:
		return phrase.New("knockout.second_final")
	case node.Name == OneVersusTwo:
		return phrase.New("knockout.one_v_two")
	case node.Name == ThreeVsFour:
		return phrase.New("knockout.three_v_four")
	case node.Name == PageSemi:
		return phrase.New("knockout.semi_final")
	}
	return RoundName(node.Width)
}

// Heading names the column of a tree that f stands in.
func (f *Fixture) Heading() phrase.Phrase {
	switch {
	case f.Node.Part == event.ThirdPlace:
		return phrase.New("drawn.third_place")
	case f.IsOptional():
		return phrase.New("knockout.if_needed", "round", roundName(f.Node))
	}
	return roundName(f.Node)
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
