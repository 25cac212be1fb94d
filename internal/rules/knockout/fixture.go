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

	FirstLeg *Fixture // if this is a second leg

	best, worst int  // the places that it can lead to, if there were no byes
	awayGoals   bool // they count in its tie

	rowIndex int     // among the stage's matches
	due      [2]Side // whom its edges send; the row may say otherwise
	refilled bool    // the row gives way to the edges
}

// IsBye reports whether f has fewer than two sides, and so is not played.
func (f *Fixture) IsBye() bool { return slices.Contains(f.Sides[:], Side{}) }

// IsOptional reports whether f is a second final, and it is not yet known to be needed.
func (f *Fixture) IsOptional() bool { return f.Node.Name == SecondFinal && !f.isReady() }

// Arrival returns who comes by one of f's edges. A row may have its sides the other way round.
func (f *Fixture) Arrival(edge event.Side) Side {
	if slices.Contains(f.Sides[:], f.due[edge]) {
		return f.due[edge]
	}
	return f.Sides[edge]
}

// isReady reports whether both sides are known.
func (f *Fixture) isReady() bool {
	return f.Sides[event.Home].Entry != event.Nobody && f.Sides[event.Away].Entry != event.Nobody
}

func (f *Fixture) isPlayed() bool { return f.isReady() && f.Row != nil && f.Row.Result.IsFinal() }

// Winner returns who goes on from f. If both sides lose, nobody does.
func (f *Fixture) Winner() Side { return f.sends(event.WinnerOf) }

func (f *Fixture) edge(kind event.FeedKind) event.Feed {
	return event.Feed{Kind: kind, Match: f.Node.Name}
}

// sends returns who leaves f along an edge of the given kind.
func (f *Fixture) sends(kind event.FeedKind) Side {
	winner, loser := f.outcome()
	switch kind {
	case event.LoserOf:
		return loser
	case event.HomeIn:
		return f.Sides[event.Home]
	case event.AwayIn:
		return f.Sides[event.Away]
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
		result := f.Row.Result
		if tie := f.Tie(); tie != nil {
			result = tie.Result
		}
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

func (f *Fixture) isDecided() bool {
	if f.Node.Leg == 1 {
		return f.IsBye() || f.isPlayed()
	}
	return f.IsBye() || f.Winner().Feed == event.Feed{}
}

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
func InConsolation(m event.Match) bool {
	return m.Node != nil && m.Node.Part == event.Consolation || m.Lower() > 0
}
