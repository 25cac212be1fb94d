package badminton

import "fmt"

// A Reason says why something is refused. Every error of this package is a
// Reason or wraps one, so a program can word it in any language.
type Reason string

func (r Reason) Error() string { return string(r) }

// Reasons in a [FormatError].
const (
	ErrClause    Reason = "neither the name of a format nor a rule"
	ErrRepeated  Reason = "this rule is stated twice"
	ErrAmbiguous Reason = `say "best of N" or "all N games"`
	ErrSetting   Reason = `say "cap N", "no cap", "set to N" or "no setting"`
	ErrGames     Reason = "a match has 1 to 9 games"
	ErrTarget    Reason = "a game needs a target of 1 to 999 points"
	ErrCap       Reason = "a cap goes with a setting, and lies above the target and below 1000"
	ErrMidGame   Reason = "the interval and the change of ends come before the target"
	ErrNoDecider Reason = "an even number of games has no decider"
	ErrStart     Reason = "a handicap lies between -999 and one short of the target"
	ErrRest      Reason = "a rest is whole seconds, up to an hour"
	ErrLaws      Reason = "no match can be played under these laws"
)

// Reasons in a [ResultError].
const (
	ErrBelowStart Reason = "a side has fewer points than it starts with"
	ErrGameShort  Reason = "the game is not over"
	ErrGameLong   Reason = "the game would have ended earlier"
	ErrMatchShort Reason = "the match is not over"
	ErrMatchLong  Reason = "the match would have ended earlier"
	ErrComplete   Reason = "the match was played to its end"
)

// Reasons for which [Match.Apply] refuses an action.
const (
	ErrAction      Reason = "no such action or player"
	ErrOver        Reason = "the match is over"
	ErrBegun       Reason = "play has begun"
	ErrSuspended   Reason = "play is suspended"
	ErrServingSide Reason = "the other side has the right to serve"
	ErrWarned      Reason = "the side has had a card, so its next breach is a fault"
)

// A FormatError says why a [Format], or the statement of one, is not valid.
type FormatError struct {
	Reason Reason
	Clause string // the words at fault, if they can be singled out
}

func (e *FormatError) Error() string {
	if e.Clause == "" {
		return "badminton: " + e.Reason.Error()
	}
	return fmt.Sprintf("badminton: %q: %v", e.Clause, e.Reason)
}

// Unwrap returns the [Reason].
func (e *FormatError) Unwrap() error { return e.Reason }

// A ResultError says why a written result cannot have happened.
type ResultError struct {
	Reason Reason
	Game   int   // the game at fault, counting from 1; 0 if there are no games
	Score  Score // its score

	// Limit is the points that the score is held against: those that win
	// the game (ErrGameShort, ErrGameLong) or open it (ErrBelowStart).
	Limit int
}

func (e *ResultError) Error() string {
	if e.Game == 0 {
		return "badminton: " + e.Reason.Error()
	}
	return fmt.Sprintf("badminton: game %d, %v: %v", e.Game, e.Score, e.Reason)
}

// Unwrap returns the [Reason].
func (e *ResultError) Unwrap() error { return e.Reason }
