package badminton

import "slices"

// A Match is the state of a match at one moment. It is a comparable value
// that never changes: [Match.Apply] returns the next one, so to undo is to
// go back to a value kept from before. The zero Match accepts no action.
type Match struct {
	format  Format
	laws    Laws
	players int // on each side

	games  [MaxGames]Score // the first played are finished
	played int
	won    Score
	score  Score

	points    Score           // of a game of tennis
	tieBreaks [MaxGames]Score // likewise, of each set that had one

	serving Side
	opener  Side   // that served first in this game; in tennis, in these points
	right   [2]int // in doubles, the slot in each side's right court; outside badminton, whose turn it is
	left    Side   // the side on the umpire's left

	begun, suspended bool
	expedited        bool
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
	TennisGame  bool // the [Match.Points] came to a game of tennis

	// GamePoint means that the umpire calls game or match point. That is
	// done as a side reaches 20 or 29 in a game to 21, and not at each of
	// the scores for which [Match.GamePoint] holds.
	GamePoint bool
}

// Singles returns a singles match about to begin. Until an action says
// otherwise, Home serves and is on the umpire's left.
// The error is that of [Format.Validate].
func Singles(f Format) (Match, error) { return Open(f, Laws{}, false) }

// Doubles is like [Singles] for two pairs. Every game opens with the
// players of slot 1 in the right courts, unless a [Serve] action places them.
func Doubles(f Format) (Match, error) { return Open(f, Laws{}, true) }

// Open is like [Singles] and [Doubles] under the laws of any sport. A team plays singles.
func Open(f Format, laws Laws, doubles bool) (Match, error) {
	if err := f.Validate(); err != nil {
		return Match{}, err
	}
	if !laws.isValid() || laws.fit(f).Validate() != nil {
		return Match{}, &FormatError{Reason: ErrLaws}
	}
	m := Match{format: laws.fit(f), laws: laws, players: 1, score: f.Start}
	if doubles {
		m.players = 2
	}
	if laws.Service == FromCourts {
		m.right = [2]int{1, 1}
	}
	return m, nil
}

// Laws returns the laws that the match is played under.
func (m Match) Laws() Laws { return m.laws }

// Format returns the format that the match is played under, with the pauses of its laws.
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
	if m.score != m.format.Start && !m.isPlayedOut() {
		games = append(games, m.score)
	}
	return games
}

func (m Match) isPlayedOut() bool { return m.format.over(m.won) || m.ending == Finish }

// Points returns the points of the game of tennis that is in play, counted from 0. There,
// [Match.Score] has the games of a set, and [Match.Games] the sets.
func (m Match) Points() Score { return m.points }

// IsTieBreak reports whether the game of tennis in play decides its set, whoever wins it.
func (m Match) IsTieBreak() bool {
	g := m.format.game(m.played)
	decides := func(side Side) bool { return m.score[side]+1 >= g.toWin(m.score[side.Other()]) }
	return m.laws.Service == ByGames && !m.Over() && decides(Home) && decides(Away)
}

// TieBreak returns the points of the tie-break in one of the [Match.Games], if it had one.
func (m Match) TieBreak(index int) (Score, bool) {
	return m.tieBreaks[index], m.tieBreaks[index] != Score{}
}

// GamePoint reports whether side would win the game with the next rally.
func (m Match) GamePoint(side Side) bool {
	if m.laws.Service == NoService || m.laws.Service == ByGames && !m.winsTennisGame(side) {
		return false
	}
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
// if it was played out, [Finish] if its time was up, else [Retire], [Black] or [Walkover]. Until then it is empty.
func (m Match) Ending() Kind { return m.ending }

// Winner returns the side that won. There is none while the match runs, nor if it ended level.
func (m Match) Winner() (side Side, ok bool) {
	if m.Over() && !m.isPlayedOut() {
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
// In tennis it goes by the points of both sides. In other sports it is always Right.
func (m Match) ServiceCourt() Court {
	if m.laws.Service == FromCourts {
		return Court(m.score[m.serving] & 1)
	}
	return Court(m.points.total() & 1)
}

// InCourt returns the player of a side who stands in a service court.
// In singles both courts are the one player's.
func (m Match) InCourt(side Side, court Court) Player {
	if m.players == 1 {
		return Player{Side: side}
	}
	if m.laws.Service != FromCourts {
		court ^= m.ServiceCourt()
	}
	return Player{side, m.right[side] ^ int(court)}
}

// OnLeft returns the side that plays at the end on the umpire's left.
func (m Match) OnLeft() Side { return m.left }
