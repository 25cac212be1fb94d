package swiss

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/event"
)

// A player is an entry as the rules see it before a round (C.04.3 art. 1).
type player struct {
	avoids     []uint64 // a bit for each pairing number that it has played or is kept apart from
	number     int      // the pairing number, from 0
	preference preference
	topscorer  bool
	floats     [2]float // one and two rounds ago

	id     event.EntryID
	points event.Points // as in the standings
	score  event.Points // with the round's bonus
	absent bool
	odd    bool // its number, once those are skipped who have never been paired

	turns      []turn
	colours    []event.Side // of the games that it played
	difference int          // Whites less Blacks
	barredIn   int          // the round that bars it from the bye, or 0
}

// A turn is a player's round.
type turn struct {
	opponent  *player // nil unless a game was played
	points    event.Points
	secondary event.Points // a team's other score
	colour    event.Side
	won       bool // without a game, this bars the bye (C2)
	listed    bool // the event has a row for it
	paired    bool // with an opponent or the allocated bye
	bye       bool // the allocated one
}

// A float marks a round in which a player did not meet an equal.
type float uint8

const (
	downfloat float = iota + 1
	upfloat
)

// byRank orders players by score and pairing number (art. 1.2).
func byRank(x, y *player) int { return cmp.Or(cmp.Compare(y.score, x.score), x.number-y.number) }

func (x *player) unplayed() int { return len(x.turns) - len(x.colours) }

// mayMeet applies the absolute criteria C1 and C3, and the event's own bans.
func (x *player) mayMeet(y *player) bool {
	return x.avoids[y.number>>6]>>(y.number&63)&1 == 0 && !x.clashes(y)
}

// clashes is C3.
func (x *player) clashes(y *player) bool {
	return x.preference == y.preference && x.preference.strength == absolute && !x.topscorer && !y.topscorer
}

// metIn returns the round in which two players played, or 0.
func (x *player) metIn(y *player) int {
	for i, t := range x.turns {
		if t.opponent == y {
			return i + 1
		}
	}
	return 0
}
