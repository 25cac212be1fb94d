package pairing

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/swiss"
)

// scoring returns the options that say what a result is worth.
func scoring(book *rulebook.Rulebook) swiss.Options {
	o := swiss.Options{Scale: book.Points}
	if book.Tie != nil {
		o.Teams = book
	}
	return o
}

func optionsOf(e *event.Event, book *rulebook.Rulebook, stage, round int) (o swiss.Options, err error) {
	o = scoring(book)
	o.Stage, o.Round, o.Rounds, o.Field = stage, round, Announced(e, book, stage), Field(e, stage)
	if e.Stages[stage-1].Accelerated > 0 && book.RankBy == rulebook.ByGamePoints {
		return o, fault.New("teamswiss.baku_match_points")
	}
	if e.Stages[stage-1].FirstColour == event.Black {
		o.Initial = event.Away
	}
	for _, apart := range e.Constraints.Apart {
		o.Apart = append(o.Apart, swiss.Apart(apart))
	}
	o.Bonuses, err = Bonuses(e, stage, o.Rounds, o.Scale)
	return o, err
}

// Bonuses returns a Swiss's acceleration: Baku's, and any that is spelled out.
func Bonuses(e *event.Event, stage, rounds int, scale rulebook.Scale) (bonuses []swiss.Bonus, err error) {
	if last := e.Stages[stage-1].Accelerated; last > 0 {
		field := Field(e, stage)
		at := slices.IndexFunc(field, func(id event.EntryID) bool { return e.Entry(id).NumberIn(stage) == last })
		if at < 0 {
			return nil, fault.New("trf.no_such_player", "number", last)
		}
		bonuses, err = swiss.Baku(field, field[at], rounds, scale)
	}
	for _, bonus := range e.Constraints.In(stage).Bonuses {
		bonuses = append(bonuses, swiss.Bonus(bonus))
	}
	return bonuses, err
}

// dutch is the engine of a Swiss, of players or of teams. Its history has been paired from, so it can be
// read again without a fault.
type dutch struct {
	round   *swiss.Round
	event   *event.Event
	options swiss.Options
}

func (d dutch) Explain(id event.EntryID) []phrase.Phrase { return d.round.Explain(d.event, id) }

func (d dutch) Order(boards []Board) []Board {
	ordered, _ := swiss.Order(d.event, d.options, boards)
	return ordered
}

func (d dutch) Check(boards []Board) fault.List {
	breaches, _ := swiss.Check(d.event, d.options, boards)
	return breaches
}

func (dutch) Handicap(Board) int { return 0 }
