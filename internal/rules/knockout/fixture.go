package knockout

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// A Fixture is a match of a bracket.
type Fixture struct {
	ID    string // its row's, or else its node's name
	Node  *event.Node
	Round int
	Sides [2]Side      // as far as the results tell
	Row   *event.Match // nil if the sheet does not have it

	rowIndex int     // among the stage's matches
	due      [2]Side // whom its edges send; the row may say otherwise
	refilled bool    // the row gives way to the edges
}

// IsBye reports whether f has fewer than two sides, and so is not played.
func (f *Fixture) IsBye() bool { return slices.Contains(f.Sides[:], Side{}) }

// isReady reports whether both sides are known.
func (f *Fixture) isReady() bool {
	return f.Sides[event.Home].Entry != event.Nobody && f.Sides[event.Away].Entry != event.Nobody
}

func (f *Fixture) isPlayed() bool { return f.isReady() && f.Row != nil && f.Row.Result.IsFinal() }

// Winner returns who goes on from f. If both sides lose, nobody does.
func (f *Fixture) Winner() Side { return f.sends(event.WinnerOf) }

// sends returns who leaves f along an edge of the given kind.
func (f *Fixture) sends(kind event.FeedKind) Side {
	winner, loser := f.outcome()
	if kind == event.LoserOf {
		return loser
	}
	return winner
}

// outcome gives no loser who has withdrawn, since that one plays no more.
func (f *Fixture) outcome() (winner, loser Side) {
	switch {
	case f.Sides[event.Home] == Side{}:
		return f.Sides[event.Away], Side{}
	case f.IsBye():
		return f.Sides[event.Home], Side{}
	case f.isPlayed():
		result := &f.Row.Result
		side, won := result.Winner()
		switch {
		case won && result.Kind == event.Withdrawal:
			return f.Sides[side], Side{}
		case won:
			return f.Sides[side], f.Sides[side.Other()]
		case result.Outcomes[event.Home] == event.Loss:
			return Side{}, Side{}
		}
	}
	winner.Feed = event.Feed{Kind: event.WinnerOf, Match: f.ID}
	loser.Feed = event.Feed{Kind: event.LoserOf, Match: f.ID}
	return winner, loser
}

func (f *Fixture) isDecided() bool { return f.IsBye() || f.Winner().Feed == event.Feed{} }

// SidesOf returns the sides of a match: each its entry or, until that is known, its feed.
func SidesOf(m *event.Match) (sides [2]Side) {
	for i, id := range m.Sides {
		sides[i].Entry = id
		if id == event.Nobody {
			sides[i].Feed = m.Feeds[i]
		}
	}
	return sides
}

// InConsolation reports whether a match is of the consolation bracket.
func InConsolation(m event.Match) bool { return m.Node != nil && m.Node.Part == event.Consolation }
