package laws

import (
	"strings"
	"time"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/phrase"
)

// The times of the warm-up (BWF's Instructions to Technical Officials 5.2.2.1)
// and of the warning before a rest ends.
const (
	warmUp      = 2 * time.Minute
	readyToPlay = 90 * time.Second
	notice      = 20 * time.Second
)

// A Call is one sentence for the umpire to say.
type Call struct {
	After  time.Duration // how far into the warm-up or rest it is due; 0 for at once
	Phrase phrase.Phrase
}

// An Umpire knows the names that the calls need.
type Umpire struct {
	Players [2][]string // by side and slot
	Court   string      // may be empty
}

// Name returns a player's name.
func (u Umpire) Name(p badminton.Player) string { return u.Players[p.Side][p.Slot] }

// Calls returns what is said after the last action of m, in order.
func (u Umpire) Calls(m badminton.Match) []Call {
	if m.Laws() != (badminton.Laws{}) {
		return nil // the calls are the BWF's
	}
	s := speech{Umpire: u, m: m}
	last := m.Last()
	switch last.Kind {
	case "", badminton.Serve, badminton.Ends:
		s.choices()
	case badminton.Let:
		s.say("call.let")
		s.say("call.score", "score", s.score())
	case badminton.Play:
		s.play()
	case badminton.Suspend:
		s.say("call.suspend")
	case badminton.Yellow, badminton.Red, badminton.Black, badminton.Retire:
		s.say("call.player."+string(last.Kind), "name", u.Players[last.Side][last.Slot])
	}

	switch cues := m.Cues(); {
	case cues.GameOver:
		s.gameOver()
	case cues.Point:
		s.point(cues)
	case last.Kind == m.Ending() && m.Over() && last.Kind != badminton.Red:
		s.matchOver()
	}
	return s.calls
}

// A speech gathers the calls for one state of a match.
type speech struct {
	Umpire
	m     badminton.Match
	after time.Duration // when the next call is due
	calls []Call
}

func (s *speech) say(code string, args ...any) {
	s.calls = append(s.calls, Call{s.after, phrase.New(code, args...)})
}

// choices announces who stands where and who serves, as far as that is news.
func (s *speech) choices() {
	if len(s.m.Games()) == 0 {
		s.after = readyToPlay
		s.say("call.ready")
		s.after = warmUp
		left := s.m.OnLeft()
		s.say("call.sides", "right", s.Players[left.Other()], "left", s.Players[left])
	} else if s.m.Last().Kind == badminton.Ends {
		return
	}
	if server := s.Name(s.m.Server()); len(s.Players[badminton.Home]) == 1 {
		s.say("call.serve", "server", server)
	} else {
		s.say("call.serve_to", "server", server, "receiver", s.Name(s.m.Receiver()))
	}
	s.play()
}

// play starts a game, or resumes it.
func (s *speech) play() {
	f, won := s.m.Format(), s.m.GamesWon()
	if played := won[0] + won[1]; played > 0 && s.m.Score() == f.Start {
		name := ordinal(played + 1)
		if played+1 == f.Games && f.Games%2 == 1 {
			name = phrase.New("call.final")
		}
		s.say("call.next_game", "game", name)
	}
	s.say("call.play", "score", s.score())
}

func (s *speech) point(cues badminton.Cues) {
	if cues.ServiceOver {
		s.say("call.service_over")
	}
	s.say("call.score", "score", s.score())
	if cues.Interval {
		s.say("call.interval")
	}
	if cues.ChangeEnds {
		s.say("call.change_ends")
	}
	if cues.Interval {
		s.rest(s.m.Format().IntervalRest)
	}
}

func (s *speech) gameOver() {
	s.say("call.game")
	if s.m.Over() {
		s.matchOver()
		return
	}
	games, winner, won := s.m.Games(), s.m.Server().Side, s.m.GamesWon()
	s.say("call.game_won", "game", ordinal(len(games)), "names", s.Players[winner], "score", scores(games[len(games)-1:], winner))
	if won[0] == won[1] {
		s.say("call.games_all", "count", won[0])
	}
	s.rest(s.m.Format().GameRest)
}

func (s *speech) matchOver() {
	if winner, ok := s.m.Winner(); ok {
		s.say("call.match_won", "names", s.Players[winner], "scores", scores(s.m.Games(), winner))
	} else {
		s.say("call.games_all", "count", s.m.GamesWon()[0])
		s.say("call.match_drawn")
	}
}

// rest warns twice that the rest is ending, and then resumes play.
func (s *speech) rest(length time.Duration) {
	if length > notice {
		s.after = length - notice
		for range 2 {
			s.say("call.twenty_seconds", "court", s.Court)
		}
	}
	s.after = length
	s.play()
}

// score is the score as it is spoken, with the server's points first.
func (s *speech) score() phrase.Phrase {
	side := s.m.Server().Side
	own, other := points(s.m.Score()[side]), points(s.m.Score()[side.Other()])
	form := "apart"
	switch called := s.m.Cues().GamePoint; {
	case called && s.m.MatchPoint(side):
		form = "match_point"
	case called:
		form = "game_point"
	}
	if s.m.Score()[side] == s.m.Score()[side.Other()] {
		other = phrase.New("call.all")
		if form == "apart" {
			form = "level"
		}
	}
	return phrase.New("call.form."+form, "own", own, "other", other)
}

func points(n int) phrase.Phrase {
	switch {
	case n == 0:
		return phrase.New("call.love")
	case n < 0:
		return phrase.New("call.owed", "points", -n)
	}
	return phrase.New("call.points", "points", n)
}

func ordinal(game int) phrase.Phrase {
	if names := []string{"first", "second", "third", "fourth"}; game <= len(names) {
		return phrase.New("call.ordinal." + names[game-1])
	}
	return phrase.New("call.numbered", "number", game)
}

// scores writes games with the points of one side first.
func scores(games []badminton.Score, first badminton.Side) string {
	words := make([]string, len(games))
	for i, game := range games {
		words[i] = badminton.Score{game[first], game[first.Other()]}.String()
	}
	return strings.Join(words, ", ")
}
