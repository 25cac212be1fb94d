package scoring

import (
	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
	"github.com/drawhall/drawhall/internal/sport/laws"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A Play is a match with all that the journal and the pads say of it. The desk, the
// boards and the public pages show a match on a court from this alone, so they agree.
type Play struct {
	Event *tournament.Event
	Match *event.Match
	Call  tournament.CourtCall
	Sheet *scoresheet.Sheet // the one that counts, if a pad has scored the match
}

// A Phase is a step in the life of a match.
type Phase string

// The phases, in their order. Taking back a call, or clearing a result, leads back to the first.
const (
	Queued  Phase = "queued"
	Called  Phase = "called"
	Playing Phase = "playing" // from the warm-up
	Over    Phase = "over"    // its result has yet to be confirmed, approved or typed
	Decided Phase = "decided"
)

// PlayOf returns a match with its sheet, which may be nil. The match must exist.
func PlayOf(v *desk.View, id tournament.MatchID, counting *Scoresheet) Play {
	p := Play{Call: v.Hall.Call(id)}
	p.Event, p.Match = v.Find(id)
	if counting != nil {
		p.Sheet = &counting.Sheet
	}
	return p
}

// ID identifies the match.
func (p Play) ID() tournament.MatchID {
	return tournament.MatchID{Event: p.Event.ID, Match: p.Match.Number}
}

// Phase says how far the match has got.
func (p Play) Phase() Phase {
	switch {
	case p.Match.Result.IsFinal():
		return Decided
	case p.Call.Called.IsZero():
		return Queued
	case !p.Call.Ended.IsZero(), p.Sheet != nil && p.Sheet.Match().Over():
		return Over
	case p.Call.Started.IsZero():
		return Called
	}
	return Playing
}

// HasBegun reports whether a pad has noted any play. Who stays away after that retires,
// and gives no walkover.
func (p Play) HasBegun() bool { return p.Sheet != nil && p.Sheet.Played() }

// Games returns the score of each game so far, with the one in play even at love all.
func (p Play) Games() (games [][2]int) {
	switch {
	case p.Match == nil:
		return nil
	case p.Phase() == Decided || p.Sheet == nil:
		return p.Match.Result.Games
	}
	m := p.Sheet.Match()
	for _, game := range m.Games() {
		games = append(games, game)
	}
	if won := m.GamesWon(); !m.Over() && len(games) == won[0]+won[1] {
		games = append(games, m.Score())
	}
	return games
}

// Points returns the points of a game of tennis in play, beside which [Play.Games] are sets.
func (p Play) Points() (_ [2]string, ok bool) {
	if p.Phase() != Playing || p.Sheet == nil {
		return [2]string{}, false
	}
	return laws.Points(p.Sheet.Match())
}

// Winner returns the side that has won, by the result or else by the pad.
func (p Play) Winner() (event.Side, bool) {
	if p.Sheet == nil || p.Phase() == Decided {
		return p.Match.Result.Winner()
	}
	side, ok := p.Sheet.Match().Winner()
	return event.Side(side), ok
}

// HasWonGame reports whether a side has won one of [Play.Games]. To lead in the game
// that is in play, or in which one retires, is not to win it.
func (p Play) HasWonGame(index int, side event.Side) bool {
	games := p.Games()
	if index == len(games)-1 {
		winner, isWon := p.Winner()
		isLevel := !isWon && (p.Phase() == Over || p.Phase() == Decided)
		if !isLevel && (!isWon || winner != side) {
			return false
		}
	}
	return games[index][side] > games[index][side.Other()]
}

// Server returns who serves next, from the toss to the end of the match.
func (p Play) Server() (badminton.Player, bool) {
	if p.Phase() != Playing || p.Sheet == nil || !p.Sheet.Tossed() {
		return badminton.Player{}, false
	}
	return p.Sheet.Match().Server(), true
}

// Serves reports whether the server is of a side.
func (p Play) Serves(side event.Side) bool {
	server, ok := p.Server()
	return ok && event.Side(server.Side) == side
}
