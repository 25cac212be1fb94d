// Package swiss has the systems that pair each round from the results before it.
package swiss

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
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
		Name:    Name,
		Traits:  event.Traits{PairsRounds: true, Partial: true, Keeps: []string{"rounds", "first-colour", "accelerated"}},
		Options: system.WithLines(system.Advance, system.Best, Rounds, system.InOrder, FirstColour, Baku),
		Grows:   true,
	}
}

// Suggest implements [system.System].
func (s Swiss) Suggest(entries int, book *rulebook.Rulebook, later bool) system.Options {
	if later { // the rounds depend on how many go on
		return s.Table.Suggest(entries, book, later)
	}
	return system.Options{Rounds.Name: pairing.UsualRounds(entries)}
}

// Draw pairs the first round. After another stage, the start numbers follow its table.
func (Swiss) Draw(d *system.Drawer) error {
	if d.Number == 1 {
		return pairRound(d, d.Event)
	}
	ids, err := d.Listed()
	if err != nil {
		return err
	}
	d.Note(phrase.New("pairing.after_stage"))
	e := d.Event.WithStage(d.Number, d.Stage, nil)
	e.SetStartList(d.Number, ids)
	return pairRound(d, e)
}

// Continue pairs the next round.
func (s Swiss) Continue(d *system.Drawer) error {
	if d.Number > 1 && !d.Stage.IsStated() { // a guess is too little to pair on
		return s.Table.Continue(d)
	}
	return pairRound(d, d.Event)
}

// McMahon is a Swiss for Go, in which each starts on the score of a grade.
type McMahon struct{ Swiss }

// Declare implements [system.System].
func (m McMahon) Declare() system.Declaration {
	declared := m.Swiss.Declare()
	declared.Name = McMahonName
	declared.Graded = true
	declared.Keeps = []string{"rounds", "bar", "floor", "no-handicap"}
	declared.Options = system.WithLines(system.Advance, system.Best, Rounds, Bar, Floor, system.InOrder, NoHandicap)
	return declared
}
