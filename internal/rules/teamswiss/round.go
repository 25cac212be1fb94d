// Package teamswiss pairs a round by FIDE's Swiss system for teams (C.04.6, edition
// of 1 February 2026), and says why.
//
// After the bye (bye.go), each scoregroup from the top takes its upfloaters
// (upfloaters.go) and is paired with them (bracket.go). Colours come last, and
// never forbid a pair. docs/dev/engines.md has the outline.
package teamswiss

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/matching"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// Options are what a pairing depends on, apart from the teams.
type Options struct {
	Round   int
	Rounds  int        // as announced; with 0, no round is taken for one of the last
	Initial event.Side // the colour drawn before round 1: Home is White
	Wishes  rulebook.ColourWishes
}

func (o Options) isLastTwo() bool { return o.Rounds > 0 && o.Round >= o.Rounds-1 }

// A Round is a pairing.
type Round struct {
	// Matches hold White and Black, bracket by bracket, and last the team with the
	// bye and Nobody.
	Matches [][2]event.EntryID

	options  Options
	teams    []*team // by rank
	bye      *team
	brackets []*bracket
}

// Pair pairs a round, and reports whether it has a legal pairing.
func Pair(teams []Team, o Options) (*Round, bool) {
	r := &Round{options: o, teams: rank(teams, o)}
	if !pairable(r.teams) {
		return nil, false
	}
	r.bye = chooseBye(r.teams)
	for unpaired := without(r.teams, r.bye); len(unpaired) > 0; {
		b := newBracket(unpaired)
		for v, w := range b.mates {
			if v < w {
				match, _ := seat(b.teams[v], b.teams[w], o)
				r.Matches = append(r.Matches, match)
			}
		}
		r.brackets = append(r.brackets, b)
		unpaired = without(b.lower, b.upfloaters...)
	}
	if r.bye != nil {
		r.Matches = append(r.Matches, [2]event.EntryID{r.bye.ID})
	}
	return r, true
}

// pairable reports whether all of some teams can be paired among themselves, with the
// bye for one of an odd number.
func pairable(teams []*team) bool {
	n := len(teams)
	_, obstacle := matching.Perfect(n+n%2, func(v, w int) bool {
		if w == n {
			return !teams[v].NoBye
		}
		return teams[v].mayMeet(teams[w])
	})
	return obstacle == nil
}
