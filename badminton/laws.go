package badminton

import "time"

// Laws are what a sport says of play, beyond its [Format]. The zero Laws are badminton's.
type Laws struct {
	Service Service `json:"service,omitzero"`
	// Turn is how many points a side serves in a row, with [InTurns]. It is one once
	// both sides are a point short of the target.
	Turn int `json:"turn,omitzero"`
	// Receiver says that in doubles a serve goes to one player, who serves next.
	Receiver bool `json:"receiver,omitzero"`
	// Toss says that the deciding game has a toss of its own.
	Toss bool `json:"toss,omitzero"`

	// The sides change ends after each game, and in the deciding game when the leader
	// has Halfway points. With EndsEvery, they also do after so many points of any game;
	// its second number is for the deciding game.
	Halfway   int    `json:"halfway,omitzero"`
	EndsEvery [2]int `json:"ends_every,omitzero" toml:"ends_every"`

	Rest    int  `json:"rest,omitzero"`    // the seconds between games
	Penalty bool `json:"penalty,omitzero"` // a red card gives the opponents a point
}

// A Service is a way in which the serve passes between the sides.
type Service string

// The ways of serving. But for the first, the sides take turns to open a game, and the
// players of a pair take turns to serve.
const (
	// FromCourts gives the serve to the winner of a rally or a game, from the service
	// court that the score tells (BWF Laws 10 and 11). Its intervals are the format's.
	FromCourts Service = ""
	// ToWinner gives it to the winner of a rally, as in volleyball.
	ToWinner Service = "to-winner"
	// InTurns passes it on whoever wins, as in table tennis and sepak takraw.
	InTurns Service = "in-turns"
	// ByGames is tennis. A side serves until it has won or lost a unit of the score, by
	// four points and a lead of two; see [Match.Points].
	ByGames Service = "by-games"
	// NoService is for goals. No score wins: the match runs until [Finish].
	NoService Service = "none"
)

// fit gives a format the sport's own pauses, in place of badminton's.
func (l Laws) fit(f Format) Format {
	if l.Service == FromCourts {
		return f
	}
	f.Interval, f.Decider.Interval, f.Decider.ChangeEnds = 0, 0, 0
	f.IntervalRest, f.GameRest = 0, time.Duration(l.Rest)*time.Second
	if f.Games%2 == 1 && l.Halfway > 0 {
		last := f.game(f.Games - 1).target
		f.Decider.ChangeEnds = min(l.Halfway, halfway(last), last-1)
	}
	return f
}

func (l Laws) isValid() bool {
	switch l.Service {
	case FromCourts:
		return l == Laws{}
	case ToWinner, InTurns, ByGames, NoService:
		return (l.Service == InTurns) == (l.Turn > 0) && min(l.Turn, l.Halfway, l.EndsEvery[0], l.EndsEvery[1]) >= 0
	}
	return false
}
