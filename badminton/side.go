package badminton

import "fmt"

// A Side is one of the two sides of a match: a player, or a pair.
// It indexes a [Score] and every other two-slot array of the package.
type Side int

// The sides. Home is the one whose points are written first.
const (
	Home Side = iota
	Away
)

// Other returns the opponents of s.
func (s Side) Other() Side { return 1 - s }

// A Player is one of the people on court.
type Player struct {
	Side Side
	Slot int // 0, or 1 for the second player of a pair
}

// A Court is one of a side's two service courts, as seen when facing the net.
type Court int

// The service courts.
const (
	Right Court = iota
	Left
)

// A Score is a count for each side: the points of a game, or the games of a match.
type Score [2]int

// String writes the score with Home first, as in "21-18".
func (s Score) String() string { return fmt.Sprintf("%d-%d", s[Home], s[Away]) }

func (s Score) total() int { return s[Home] + s[Away] }

// leader returns the side that is ahead, or Home when they are level.
func (s Score) leader() Side {
	if s[Away] > s[Home] {
		return Away
	}
	return Home
}
