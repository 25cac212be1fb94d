package badminton

import "slices"

// A Match is the state of a match at one moment. It is a comparable value
// that never changes: [Match.Apply] returns the next one, so to undo is to
// go back to a value kept from before. The zero Match accepts no action.
type Match struct {
	format  Format
	players int // on each side

	games  [MaxGames]Score // the first played are finished
	played int
	won    Score
	score  Score

	serving Side
	right   [2]int // in doubles, the slot that stands in each side's right court
	left    Side   // the side on the umpire's left

	begun, suspended bool
	rallied          bool // this game has had a rally
	carded           [2]bool
	ending           Kind
	forfeit          Side // the side that gave up or was disqualified, if ending says so

	last Action
	cues Cues
}

// Cues say what an action brought about, for an umpire or a board to announce.
type Cues struct {
	Point       bool // a side scored
	ServiceOver bool // the serve passed to the other side within a game
	Interval    bool // the mid-game interval begins
	ChangeEnds  bool // the sides change ends in mid-game
	GameOver    bool // a game was won

	// GamePoint means that the umpire calls game or match point. That is
	// done as a side reaches 20 or 29 in a game to 21, and not at each of
	// the scores for which [Match.GamePoint] holds.
	GamePoint bool
}

// Singles returns a singles match about to begin. Until an action says
// otherwise, Home serves and is on the umpire's left.
// The error is that of [Format.Validate].
func Singles(f Format) (Match, error) { return open(f, 1) }

// Doubles is like [Singles] for two pairs. Every game opens with the
// players of slot 1 in the right courts, unless a [Serve] action places them.
func Doubles(f Format) (Match, error) { return open(f, 2) }

func open(f Format, players int) (Match, error) {
	if err := f.Validate(); err != nil {
		return Match{}, err
	}
	m := Match{format: f, players: players}
	m.openGame()
	return m, nil
}

// Format returns the format that the match is played under.
func (m Match) Format() Format { return m.format }

// Last returns the action that led to m, or the zero Action if there was none.
func (m Match) Last() Action { return m.last }

// Cues returns what the last action brought about.
func (m Match) Cues() Cues { return m.cues }

// Score returns the score of the game in play. A game opens as the one
// before it ends; once the match is over, this is its last score.
func (m Match) Score() Score { return m.score }

// GamesWon returns how many games each side has won.
func (m Match) GamesWon() Score { return m.won }

// Games returns the result so far: the score of each finished game, then that
// of the game in play if a point has been scored in it.
func (m Match) Games() []Score {
	games := slices.Clone(m.games[:m.played])
	if m.score != m.format.Start && !m.format.over(m.won) {
		games = append(games, m.score)
	}
	return games
}

// GamePoint reports whether side would win the game with the next rally.
func (m Match) GamePoint(side Side) bool {
	m.score[side]++
	return !m.Over() && m.format.game(m.played).wonBy(side, m.score)
}

// MatchPoint reports whether the next rally could end the match with side as its winner.
func (m Match) MatchPoint(side Side) bool {
	won := m.won
	won[side]++
	return m.GamePoint(side) && m.format.over(won) && won[side] > won[side.Other()]
}

// Over reports whether the match has ended.
func (m Match) Over() bool { return m.ending != "" }

// Ending returns the kind of the action that ended the match: [Rally] or [Red]
// if it was played out, else [Retire], [Black] or [Walkover]. Until then it is empty.
func (m Match) Ending() Kind { return m.ending }

// Winner returns the side that won. There is none while the match runs, nor if it ended level.
func (m Match) Winner() (side Side, ok bool) {
	if m.Over() && !m.format.over(m.won) {
		return m.forfeit.Other(), true
	}
	return m.won.leader(), m.Over() && m.won[Home] != m.won[Away]
}

// Server returns the player who serves next.
func (m Match) Server() Player { return m.InCourt(m.serving, m.ServiceCourt()) }

// Receiver returns the player who receives next.
func (m Match) Receiver() Player { return m.InCourt(m.serving.Other(), m.ServiceCourt()) }

// ServiceCourt returns the court from which, and in which, the next serve is
// made: [Right] if the server's score is even, [Left] if odd (Laws 10.1 and 11.1).
func (m Match) ServiceCourt() Court { return Court(m.score[m.serving] & 1) }

// InCourt returns the player of a side who stands in a service court.
// In singles both courts are the one player's.
func (m Match) InCourt(side Side, court Court) Player {
	if m.players == 1 {
		return Player{Side: side}
	}
	return Player{side, m.right[side] ^ int(court)}
}

// OnLeft returns the side that plays at the end on the umpire's left.
func (m Match) OnLeft() Side { return m.left }
