package swiss

import "github.com/drawhall/drawhall/internal/event"

const (
	white = event.Home
	black = event.Away
)

// A preference is the colour that a player is due. The zero value is none.
type preference struct {
	strength strength
	black    bool
}

type strength uint8

const (
	mild strength = iota + 1
	strong
	absolute
)

func (p preference) colour() event.Side {
	if p.black {
		return black
	}
	return white
}

// against reports whether only one of two preferences can be granted.
func (p preference) against(q preference) bool {
	return p.black == q.black && p.strength != 0 && q.strength != 0
}

func (x *player) due() preference {
	switch played := len(x.colours); {
	case played == 0:
		return preference{}
	case abs(x.difference) > 1:
		return preference{absolute, x.difference > 0}
	case x.hadTwice(white) || x.hadTwice(black):
		return preference{absolute, x.hadTwice(white)}
	case x.difference != 0:
		return preference{strong, x.difference > 0}
	default:
		return preference{mild, x.colours[played-1] == white}
	}
}

// hadTwice reports whether a player's last two games were with a colour.
func (x *player) hadTwice(colour event.Side) bool {
	n := len(x.colours)
	return n > 1 && x.colours[n-1] == colour && x.colours[n-2] == colour
}

// differenceWith is the colour difference after a game with a colour.
func (x *player) differenceWith(colour event.Side) int { return x.difference + 1 - 2*int(colour) }

func abs(n int) int { return max(n, -n) }

// A colourRule is the step of art. 5.2 that gave a pair its colours.
type colourRule int

const (
	bothGranted colourRule = iota
	strongerWins
	widerWins
	alternation
	higherWins
	byNumber
)

// allocate returns the colour of x against y, who ranks lower.
func allocate(x, y *player, initial event.Side) (event.Side, colourRule) {
	p, q := x.preference, y.preference
	grant := func(first bool) event.Side {
		if first {
			return p.colour()
		}
		return q.colour().Other()
	}
	switch {
	case p.strength == 0 && q.strength == 0 && x.odd:
		return initial, byNumber
	case p.strength == 0 && q.strength == 0:
		return initial.Other(), byNumber
	case !p.against(q):
		return grant(p.strength != 0), bothGranted
	case p.strength != q.strength:
		return grant(p.strength > q.strength), strongerWins
	case p.strength == absolute && abs(x.difference) != abs(y.difference):
		return grant(abs(x.difference) > abs(y.difference)), widerWins
	}
	for i, j := len(x.colours)-1, len(y.colours)-1; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if x.colours[i] != y.colours[j] {
			return y.colours[j], alternation
		}
	}
	return p.colour(), higherWins
}

// seat gives two players their colours.
func (f *field) seat(x, y *player) (Board, colourRule) {
	if byRank(x, y) > 0 {
		x, y = y, x
	}
	var board Board
	colour, rule := allocate(x, y, f.Initial)
	board[colour], board[colour.Other()] = x.id, y.id
	return board, rule
}

// Initial returns the colour that was drawn before round 1, if the event shows
// it: the highest number that was paired then counts as odd.
func Initial(e *event.Event, o Options) (event.Side, bool) {
	turns := map[event.EntryID]*event.Match{}
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == max(o.Stage, 1) && m.Round == 1 && isPaired(m) {
			turns[m.Sides[white]], turns[m.Sides[black]] = m, m
		}
	}
	odd := false
	for _, id := range o.field(e) {
		if m := turns[id]; m != nil {
			odd = !odd
			if !m.IsBye() && !m.NoColours {
				if (m.Sides[white] == id) == odd {
					return white, true
				}
				return black, true
			}
		}
	}
	return white, false
}
