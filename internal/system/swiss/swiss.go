// Package swiss has the systems that pair each round from the results before it.
package swiss

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system"
)

// The names of the systems here.
const (
	Name        event.System = "swiss"
	McMahonName event.System = "mcmahon"
)

// The options. Only the number of rounds can be changed after the first.
var (
	Rounds      = system.Option{Name: "rounds", Kind: system.Count, Max: pairing.MaxRounds, Continuing: true}
	FirstColour = system.Option{Name: "first-colour", Kind: system.Choice, Choices: []string{string(event.White), string(event.Black)}}
	Baku        = system.Option{Name: "baku"}
	Bar         = system.Option{Name: "bar", Kind: system.Grade}
	Floor       = system.Option{Name: "floor", Kind: system.Grade}
	NoHandicap  = system.Option{Name: "no-handicap"}
)

// Swiss pairs each round by FIDE's Dutch system.
type Swiss struct{ system.Table }

// Declare implements [system.System].
func (Swiss) Declare() system.Declaration {
	return system.Declaration{
		Name:      Name,
		Traits:    event.Traits{PairsRounds: true, Partial: true, Keeps: []string{"rounds", "first-colour", "accelerated"}},
		Options:   []system.Option{Rounds, system.InOrder, FirstColour, Baku},
		FirstOnly: true,
		Grows:     true,
	}
}

// Suggest implements [system.System].
func (Swiss) Suggest(entries int, _ *rulebook.Rulebook, _ bool) system.Options {
	return system.Options{Rounds.Name: pairing.UsualRounds(entries)}
}

// Draw pairs the first round.
func (Swiss) Draw(d *system.Drawer) error { return pairRound(d) }

// Continue pairs the next round.
func (s Swiss) Continue(d *system.Drawer) error {
	if d.Number > 1 { // a sheet may say so, but only a first stage can be paired
		return s.Table.Continue(d)
	}
	return pairRound(d)
}

// McMahon is a Swiss for Go, in which each starts on the score of a grade.
type McMahon struct{ Swiss }

// Declare implements [system.System].
func (m McMahon) Declare() system.Declaration {
	declared := m.Swiss.Declare()
	declared.Name = McMahonName
	declared.Graded = true
	declared.Keeps = []string{"rounds", "bar", "floor", "no-handicap"}
	declared.Options = []system.Option{Rounds, Bar, Floor, system.InOrder, NoHandicap}
	return declared
}
