package teamswiss

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// A Team is all that the rules read of one that takes part in a round. A match is
// played if one of its games was.
type Team struct {
	ID     event.EntryID
	Name   string
	Number int  // the pairing number
	Odd    bool // its number counts as odd for the first colour

	Score     event.Points // the primary one, with any bonus of an acceleration
	Bonus     event.Points
	Secondary event.Points // 0 if the event uses none for colours

	Colours   []event.Side    // on board 1, in the matches that it played
	Opponents []event.EntryID // by round; Nobody where it played no match
	Apart     []event.EntryID // those whom the event keeps it from
	Floated   bool            // it played a team on another score in the round just before
	NoBye     bool            // it has had the bye, a forfeit win or a full-point bye (C2)
}

// A team is a [Team] with what follows from its history.
type team struct {
	*Team
	avoids     []bool // by id
	difference int    // Whites less Blacks
	wish       wish
	spared     bool // it floated, and C7 and C10 hold in this round
}

// rank returns the teams by score and pairing number.
func rank(teams []Team, o Options) []*team {
	var lastID event.EntryID
	for i := range teams {
		lastID = max(lastID, teams[i].ID)
	}
	ranked := make([]*team, len(teams))
	for i := range teams {
		x := &team{Team: &teams[i], avoids: make([]bool, lastID+1)}
		for _, id := range slices.Concat(x.Opponents, x.Apart) {
			if id <= lastID {
				x.avoids[id] = true
			}
		}
		for _, colour := range x.Colours {
			x.difference += [...]int{white: 1, black: -1}[colour]
		}
		x.wish = x.wishIn(o)
		x.spared = x.Floated && !o.isLastTwo()
		ranked[i] = x
	}
	slices.SortFunc(ranked, func(x, y *team) int { return cmp.Or(cmp.Compare(y.Score, x.Score), byNumber(x, y)) })
	return ranked
}

func byNumber(x, y *team) int { return x.Number - y.Number }

func (x *team) mayMeet(y *team) bool { return !x.avoids[y.ID] }

// topGroup returns the first of some ranked teams, and those on the same score.
func topGroup(ranked []*team) []*team {
	size := 0
	for size < len(ranked) && ranked[size].Score == ranked[0].Score {
		size++
	}
	return ranked[:size]
}

// without returns a copy of teams that lacks some of them.
func without(teams []*team, gone ...*team) []*team {
	return slices.DeleteFunc(slices.Clone(teams), func(x *team) bool { return slices.Contains(gone, x) })
}

func count(is bool) int64 {
	if is {
		return 1
	}
	return 0
}
