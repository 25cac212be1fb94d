package teamswiss

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

const (
	white = event.Home
	black = event.Away
)

// A wish is the colour that a team wants. The zero value is none.
type wish struct {
	strength strength
	colour   event.Side
}

type strength uint8

const (
	mild strength = iota + 1
	strong
)

// clashes reports whether only one of two wishes can be granted.
func (p wish) clashes(q wish) bool {
	return p.strength != 0 && q.strength != 0 && p.colour == q.colour
}

func (x *team) wishIn(o Options) wish {
	switch {
	case o.Wishes == rulebook.NoWishes || len(x.Colours) == 0:
		return wish{}
	case x.difference < -1 || x.difference <= 0 && x.hadTwice(black):
		return wish{strong, white}
	case x.difference > 1 || x.difference >= 0 && x.hadTwice(white):
		return wish{strong, black}
	case o.Wishes != rulebook.TypeB:
		return wish{}
	case x.difference < 0:
		return wish{mild, white}
	case x.difference > 0:
		return wish{mild, black}
	case o.Round == o.Rounds:
		return wish{}
	}
	return wish{mild, x.lastColour().Other()}
}

// hadTwice reports whether a team's last two matches were with a colour.
func (x *team) hadTwice(colour event.Side) bool {
	n := len(x.Colours)
	return n > 1 && x.Colours[n-1] == colour && x.Colours[n-2] == colour
}

func (x *team) lastColour() event.Side { return x.Colours[len(x.Colours)-1] }

// A colourRule is the step that gave a pair its colours, and the team that it looked at.
type colourRule struct {
	step string // the end of its message's code
	team *team
}

// seat gives two teams their colours.
func seat(x, y *team, o Options) (match [2]event.EntryID, rule colourRule) {
	if cmp.Or(cmp.Compare(y.Score, x.Score), cmp.Compare(y.Secondary, x.Secondary), byNumber(x, y)) > 0 {
		x, y = y, x
	}
	colour, rule := allocate(x, y, o.Initial)
	if rule.team == y {
		colour = colour.Other()
	}
	match[colour], match[colour.Other()] = x.ID, y.ID
	return match, rule
}

// allocate returns the first rule that decides between the first team of a pair
// and the other, and the colour of that rule's team.
func allocate(first, other *team, initial event.Side) (event.Side, colourRule) {
	isNew := len(first.Colours)+len(other.Colours) == 0
	keener := first
	if other.wish.strength > first.wish.strength {
		keener = other
	}
	switch {
	case isNew && first.Odd:
		return initial, colourRule{"odd", first}
	case isNew:
		return initial.Other(), colourRule{"even", first}
	case keener.wish.strength != 0 && !first.wish.clashes(other.wish):
		return keener.wish.colour, colourRule{"granted", keener}
	case first.wish.strength != other.wish.strength:
		return keener.wish.colour, colourRule{"stronger", keener}
	case first.difference < other.difference:
		return white, colourRule{"difference", first}
	case other.difference < first.difference:
		return white, colourRule{"difference", other}
	}
	for i, j := len(first.Colours)-1, len(other.Colours)-1; i >= 0 && j >= 0; i, j = i-1, j-1 {
		if first.Colours[i] != other.Colours[j] {
			return first.Colours[i].Other(), colourRule{"alternation", first}
		}
	}
	switch {
	case first.wish.strength != 0:
		return first.wish.colour, colourRule{"first", first}
	case len(first.Colours) > 0:
		return first.lastColour().Other(), colourRule{"last", first}
	}
	return other.lastColour().Other(), colourRule{"last", other}
}
