package badminton

import (
	"cmp"
	"time"
)

// The limits of a [Format].
const (
	MaxGames  = 9
	MaxPoints = 999 // bounds the target, the cap and a handicap

	maxRest = time.Hour
)

// A Format is a way of scoring a match in which every rally wins a point.
// Formats are comparable. The zero Format is not valid; [ParseFormat] is the
// short way to get one.
type Format struct {
	// Games is the most games that a match can have. The match ends as soon
	// as one side has won more than half of them, unless PlayAll is set.
	// With an even number it may end level.
	Games   int
	PlayAll bool

	Target   int     // the points that win a game
	Setting  Setting // how a game goes on when both sides are one short of Target
	Cap      int     // the points that end a setting; 0 if nothing does
	Interval int     // the leader's points that bring the mid-game interval; 0 for none
	Decider  Decider // how the last of an odd number of games differs

	// Start is the score at which every game opens: a handicap, received
	// or, if negative, owed. The interval and the change of ends move with
	// a side's halfway point.
	Start Score

	IntervalRest time.Duration // the longest mid-game interval
	GameRest     time.Duration // the longest rest between games
}

// A Setting says how a game is decided once both sides are one point short of the target.
type Setting int

// The settings, with what each means at 20-20 in a game to 21.
const (
	NoSetting Setting = iota // the next rally wins
	TwoClear                 // a lead of two wins, and so does reaching the cap (Law 7)
	ToCap                    // only reaching the cap wins
)

// A Decider holds the rules of a deciding game. Where Target, Cap or
// Interval is zero, that of the [Format] applies.
type Decider struct {
	Target     int
	Cap        int
	Interval   int
	ChangeEnds int // the leader's points at which the sides change ends; 0 for never
}

// Validate returns a [*FormatError] if no match can be played under f.
func (f Format) Validate() error {
	if reason := f.flaw(); reason != "" {
		return &FormatError{Reason: reason}
	}
	return nil
}

func (f Format) flaw() Reason {
	switch {
	case f.Games < 1 || f.Games > MaxGames:
		return ErrGames
	case f.Games%2 == 0 && f.Decider != Decider{}:
		return ErrNoDecider
	case !validRest(f.IntervalRest) || !validRest(f.GameRest):
		return ErrRest
	}
	return cmp.Or(f.ordinary().flaw(), f.game(f.Games-1).flaw())
}

func validRest(d time.Duration) bool { return 0 <= d && d <= maxRest && d%time.Second == 0 }

// decides reports whether the game with this index is the deciding game.
func (f Format) decides(index int) bool { return f.Games%2 == 1 && index == f.Games-1 }

// over reports whether a match ends when the sides have won these games.
func (f Format) over(won Score) bool {
	return won[Home]+won[Away] >= f.Games || !f.PlayAll && 2*won[won.leader()] > f.Games
}

func (f Format) ordinary() game {
	return game{target: f.Target, setting: f.Setting, cap: f.Cap, interval: f.Interval, start: f.Start}
}

// game returns the rules of the game with this index.
func (f Format) game(index int) game {
	g := f.ordinary()
	if d := f.Decider; f.decides(index) {
		g.target = cmp.Or(d.Target, g.target)
		g.cap = cmp.Or(d.Cap, g.cap)
		g.interval = cmp.Or(d.Interval, g.interval)
		g.changeEnds = d.ChangeEnds
	}
	return g
}
