// Package laws gives a voice to package badminton, which has none: it turns
// that package's errors into faults, and a match into the umpire's calls.
package laws

import (
	"errors"
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/fault"
)

// Fault returns an error of package badminton as a [fault.Fault] with no
// place. Any other error, and nil, is returned as it is.
func Fault(err error) error {
	reason, ok := errors.AsType[badminton.Reason](err)
	if !ok {
		return err
	}
	code := "laws." + codeOf(reason)
	if e, ok := errors.AsType[*badminton.ResultError](err); ok {
		if e.Game == 0 {
			return fault.New("laws.no_games")
		}
		return fault.New(code, "game", e.Game, "score", e.Score, "limit", e.Limit)
	}
	if e, ok := errors.AsType[*badminton.FormatError](err); ok {
		return fault.New(code, "clause", e.Clause, "names", strings.Join(badminton.FormatNames(), ", "),
			"games", badminton.MaxGames, "points", badminton.MaxPoints)
	}
	return fault.New(code)
}

func codeOf(reason badminton.Reason) string {
	return map[badminton.Reason]string{
		badminton.ErrClause:    "clause",
		badminton.ErrRepeated:  "repeated",
		badminton.ErrAmbiguous: "ambiguous",
		badminton.ErrSetting:   "setting",
		badminton.ErrGames:     "games",
		badminton.ErrTarget:    "target",
		badminton.ErrCap:       "cap",
		badminton.ErrMidGame:   "mid_game",
		badminton.ErrNoDecider: "no_decider",
		badminton.ErrStart:     "start",
		badminton.ErrRest:      "rest",
		badminton.ErrLaws:      "laws",

		badminton.ErrBelowStart: "below_start",
		badminton.ErrGameShort:  "game_short",
		badminton.ErrGameLong:   "game_long",
		badminton.ErrMatchShort: "match_short",
		badminton.ErrMatchLong:  "match_long",
		badminton.ErrComplete:   "complete",

		badminton.ErrAction:      "action",
		badminton.ErrOver:        "over",
		badminton.ErrBegun:       "begun",
		badminton.ErrSuspended:   "suspended",
		badminton.ErrServingSide: "serving_side",
		badminton.ErrWarned:      "warned",
	}[reason]
}
