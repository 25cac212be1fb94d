package event

import (
	"slices"

	"github.com/drawhall/drawhall/internal/phrase"
)

// An Extra says why there is a match that no draw has made. Its value is the word in
// sheets, journals and the API.
type Extra string

// The kinds of extra match.
const (
	Friendly Extra = "friendly" // it counts for nothing
	Decider  Extra = "decider"  // it orders two who are level on points in a table
	Annulled Extra = "annulled" // the first playing of a match that is played again; it counts for nothing

	// Replay is only asked for, and no match has it. The match of the draw is open again, so
	// all that follows from it waits for the replay, and its first playing is [Annulled].
	Replay Extra = "replay"
)

// AllMatches returns the matches of the draws, and then the extra ones. They are not to be changed.
func (e *Event) AllMatches() []Match {
	if len(e.Extras) == 0 {
		return e.Matches
	}
	return slices.Concat(e.Matches, e.Extras)
}

// ForCourts returns e with its extra matches after the others, for planning and
// calling. It must not be ranked.
func (e *Event) ForCourts() *Event {
	if len(e.Extras) == 0 {
		return e
	}
	c := *e
	c.Matches, c.Extras = e.AllMatches(), nil
	return &c
}

// CountingMatches returns those of the draws and the deciders. They are not to be changed.
func (e *Event) CountingMatches() []Match {
	if len(e.Extras) == 0 {
		return e.Matches
	}
	return slices.DeleteFunc(e.AllMatches(), func(m Match) bool { return !m.Counts() })
}

// Counts reports whether a match's result can decide anything.
func (m *Match) Counts() bool { return m.Extra == "" || m.Extra == Decider }

// NeedsWinner reports whether a match may not end level.
func (e *Event) NeedsWinner(m *Match) bool {
	return m.Extra == Decider || m.Extra == "" && e.Stages[m.Stage-1].Traits().Bracket && m.Leg() != 1
}

// IsBetween reports whether a match is between two entries, whichever is at home.
func (m *Match) IsBetween(sides [2]EntryID) bool {
	return m.Sides == sides || m.Sides == [2]EntryID{sides[Away], sides[Home]}
}

// Annul returns a match of a draw, as it was played, as an extra one.
func (m *Match) Annul() Match {
	first := *m
	first.Extra, first.Number, first.Node, first.Feeds = Annulled, 0, nil, [2]Feed{}
	return first
}

// Replays reports whether m is the match of a draw whose first playing is given.
func (m *Match) Replays(first *Match) bool {
	return m.Extra == "" && first.Extra == Annulled && m.Stage == first.Stage && m.Round == first.Round && m.IsBetween(first.Sides)
}

// ExtraOf returns a match's own kind or, if it is played again, [Replay].
func (e *Event) ExtraOf(m *Match) Extra {
	for i := range e.Extras {
		if m.Replays(&e.Extras[i]) {
			return Replay
		}
	}
	return m.Extra
}

// Title names the kind, if it is one.
func (x Extra) Title() phrase.Phrase {
	if x == "" {
		return phrase.Phrase{}
	}
	return phrase.New("extra.kind." + string(x))
}
