package knockout

import (
	"fmt"
	"math/bits"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// The id of the match for third place, and what the ids of a consolation
// bracket begin with.
const (
	thirdPlaceID      = "3RD"
	consolationPrefix = "C-"
)

// A position is a match's place in a bracket.
type position struct {
	consolation bool
	width       int // the matches in its round
	index       int // from 0 at the top
}

// id gives "F", "SF1", "QF4", "R16-8" and so on.
func (p position) id() string {
	var id string
	switch p.width {
	case 1:
		id = "F"
	case 2:
		id = fmt.Sprint("SF", p.index+1)
	case 4:
		id = fmt.Sprint("QF", p.index+1)
	default:
		id = fmt.Sprintf("R%d-%d", 2*p.width, p.index+1)
	}
	if p.consolation {
		return consolationPrefix + id
	}
	return id
}

// locate is the inverse of [position.id].
func locate(id string) (p position, ok bool) {
	id = strings.ToUpper(id)
	rest, consolation := strings.CutPrefix(id, consolationPrefix)
	round := strings.TrimRight(rest, "0123456789")
	number, _ := strconv.Atoi(rest[len(round):])
	p = position{consolation: consolation, index: max(number-1, 0)}
	switch round {
	case "F":
		p.width = 1
	case "SF":
		p.width = 2
	case "QF":
		p.width = 4
	default:
		lines, _ := strconv.Atoi(strings.Trim(round, "R-"))
		p.width = lines / 2
	}
	return p, p.index < p.width && bits.OnesCount(uint(p.width)) == 1 && p.id() == id
}

// IsPosition reports whether an id names a place in a bracket, such as "QF1".
func IsPosition(id string) bool {
	_, ok := locate(id)
	return ok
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

// Title names the round of a match by its id, and says nothing for an id that
// no bracket gives.
func Title(id string) phrase.Phrase {
	switch p, ok := locate(id); {
	case strings.EqualFold(id, thirdPlaceID):
		return phrase.New("drawn.third_place")
	case !ok:
		return phrase.Phrase{}
	case p.consolation:
		return phrase.New("knockout.in_consolation", "reached", RoundName(p.width))
	default:
		return RoundName(p.width)
	}
}

// InConsolation reports whether a match is of the consolation bracket.
func InConsolation(m event.Match) bool {
	p, ok := locate(m.ID)
	return ok && p.consolation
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
