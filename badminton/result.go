package badminton

import "slices"

// Check returns nil if games is a possible result of a match played to its
// end. Otherwise it returns a [*ResultError] for the first game at fault, or
// the error of [Format.Validate].
func (f Format) Check(games []Score) error {
	won, err := f.count(games, false)
	if err == nil && !f.over(won) {
		return atLastGame(ErrMatchShort, games)
	}
	return err
}

// CheckUnfinished is like [Format.Check] for the score at a retirement or a
// disqualification: the last game may be in play, and the match must be.
func (f Format) CheckUnfinished(games []Score) error {
	won, err := f.count(games, true)
	if err == nil && f.over(won) {
		return atLastGame(ErrComplete, games)
	}
	return err
}

// Concede returns the result as though loser never scored again after games,
// which it leaves unchanged. With no games that is the score of a walkover.
// If games do not pass [Format.CheckUnfinished], they are returned as they are.
func (f Format) Concede(games []Score, loser Side) []Score {
	games = slices.Clone(games)
	won, err := f.count(games, true)
	if err != nil {
		return games
	}
	winner := loser.Other()
	for ; !f.over(won); won[winner]++ {
		index := won[Home] + won[Away]
		if index == len(games) {
			games = append(games, f.Start)
		}
		games[index][winner] = f.game(index).toWin(games[index][loser])
	}
	return games
}

// count checks each game and returns how many each side has won.
func (f Format) count(games []Score, lastMayBeInPlay bool) (won Score, err error) {
	if err := f.Validate(); err != nil {
		return won, err
	}
	for i, score := range games {
		if f.over(won) {
			return won, &ResultError{Reason: ErrMatchLong, Game: i + 1, Score: score}
		}
		reason, limit := f.game(i).judge(score)
		switch {
		case reason == "":
			won[score.leader()]++
		case reason != ErrGameShort || !lastMayBeInPlay || i < len(games)-1:
			return won, &ResultError{Reason: reason, Game: i + 1, Score: score, Limit: limit}
		}
	}
	return won, nil
}

// judge says why a game cannot end at this score, if it cannot.
func (g game) judge(score Score) (reason Reason, limit int) {
	for side, points := range score {
		if points < g.start[side] {
			return ErrBelowStart, g.start[side]
		}
	}
	high, low := score[score.leader()], score[score.leader().Other()]
	switch toWin := g.toWin(low); {
	case high < toWin:
		return ErrGameShort, toWin
	case high > toWin || high == low:
		return ErrGameLong, toWin
	}
	return "", 0
}

func atLastGame(reason Reason, games []Score) error {
	err := &ResultError{Reason: reason, Game: len(games)}
	if len(games) > 0 {
		err.Score = games[len(games)-1]
	}
	return err
}
