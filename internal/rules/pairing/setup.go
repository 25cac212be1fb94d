package pairing

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/mcmahon"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/swiss"
)

// MaxRounds bounds a Swiss.
const MaxRounds = 99

// A Setup is what an organiser decides before the first round. Only the number
// of rounds can be changed later.
type Setup struct {
	Rounds  int
	InOrder bool // new entries are numbered as they stand, and not by strength

	FirstColour event.Colour // Swiss: by lot, unless given
	Baku        bool

	Bar        event.Grade // McMahon: the suggested one, unless given
	Floor      event.Grade
	NoHandicap bool
}

// Announced returns the number of rounds that a Swiss is to have, or 0.
func Announced(e *event.Event, book *rulebook.Rulebook, stage int) int {
	if len(e.Stages) < stage {
		return book.Rounds
	}
	return cmp.Or(e.Stages[stage-1].Rounds, book.Rounds)
}

// IsUnderWay reports whether an event's last stage is a Swiss that has a round still to pair.
func IsUnderWay(e *event.Event, book *rulebook.Rulebook) bool {
	last := len(e.Stages)
	if last == 0 || !e.Stages[last-1].Traits().PairsRounds {
		return false
	}
	rounds := Announced(e, book, last)
	return rounds == 0 || e.RoundsPaired(last) < rounds
}

// UsualRounds is one more than it takes to leave a single entry unbeaten.
func UsualRounds(entries int) int { return max(min(bits.Len(uint(entries-1))+1, entries-1), 1) }

// A Prepared event has all that a pairing needs: a stage with its options, and
// start numbers.
type Prepared struct {
	*event.Event
	Stage     int
	StartList []event.EntryID // if any number is new
	Notes     []phrase.Phrase
	Warnings  fault.List
}

func (p *Prepared) options() *event.Stage { return &p.Stages[p.Stage-1] }

// Prepare returns a copy of an event in which a stage, an old one or the next, is ready
// to be paired by a system. The urn is needed only while nothing tells the first colour.
func Prepare(e *event.Event, book *rulebook.Rulebook, number int, system event.System, setup Setup, urn *lot.Urn) (*Prepared, error) {
	p := &Prepared{Event: e.Clone(), Stage: number}
	if len(p.Stages) < number {
		p.Stages = append(p.Stages, event.Stage{})
	}
	stage, begun := p.options(), e.RoundsPaired(number) > 0
	constraints := e.Constraints.In(number)
	if stage.IsStated() && stage.System != system && len(constraints.Refused) == 0 {
		return nil, fault.New("pairing.no_swiss")
	}
	for _, err := range []error{constraints.Refused.Err(), checkRows(e, number), setup.layOver(stage, begun && stage.IsStated())} {
		if err != nil {
			return nil, err
		}
	}
	stage.System, stage.Basis = system, event.Stated
	if err := p.number(setup.InOrder, begun); err != nil {
		return nil, err
	}
	field := Field(p.Event, number)
	if len(field) < 2 {
		return nil, fault.New("draw.too_few", "count", len(field))
	}
	switch rounds := Announced(p.Event, book, number); {
	case rounds == 0:
		p.Warnings.Add(fault.Place{}, "pairing.rounds_unknown")
	case !begun && rounds > len(field)-1+len(field)%2:
		p.Warnings.Add(fault.Place{}, "pairing.too_many_rounds", "rounds", rounds, "entries", len(field))
	}
	if hasOnlyForfeits(e, number) {
		p.Warnings.Add(fault.Place{}, "pairing.only_forfeits")
	}
	if system.Traits().Graded {
		return p, p.settleBar(field, max(Announced(p.Event, book, number), 1), begun)
	}
	if setup.Baku && len(constraints.Bonuses) > 0 {
		return nil, fault.New("pairing.accelerated_twice")
	}
	if setup.Baku && stage.Accelerated == 0 {
		stage.Accelerated = p.Entry(field[min((len(field)+3)/4*2, len(field))-1]).NumberIn(number)
	}
	if stage.FirstColour == "" {
		side, shown := swiss.Initial(p.Event, swiss.Options{Stage: number, Field: field})
		if !shown {
			side = event.Side(urn.Draw(2))
			p.Notes = append(p.Notes, phrase.New("pairing.first_colour."+string(event.Colours[side])))
		}
		stage.FirstColour = event.Colours[side]
	}
	return p, nil
}

// hasOnlyForfeits reports whether a stage has several results, and each is a forfeit.
// Some programs write "+" and "-" for games that were played.
func hasOnlyForfeits(e *event.Event, stage int) bool {
	forfeits := 0
	for i := range e.Matches {
		switch m := &e.Matches[i]; {
		case m.Stage != stage || m.IsBye() || !m.Result.IsFinal():
		case m.Result.Kind == event.Forfeit:
			forfeits++
		default:
			return false
		}
	}
	return forfeits > 1
}

// layOver gives a stage the options that are set.
func (s Setup) layOver(stage *event.Stage, fixed bool) error {
	if fixed && stage.Accelerated > 0 && stage.Rounds > 0 && cmp.Or(s.Rounds, stage.Rounds) != stage.Rounds {
		return fault.New("pairing.baku_fixed")
	}
	stage.Rounds = cmp.Or(s.Rounds, stage.Rounds)
	was := *stage
	stage.FirstColour, stage.NoHandicap = cmp.Or(s.FirstColour, was.FirstColour), s.NoHandicap || was.NoHandicap
	stage.Bar, stage.Floor = cmp.Or(s.Bar, was.Bar), cmp.Or(s.Floor, was.Floor)
	was.FirstColour = cmp.Or(was.FirstColour, s.FirstColour) // a file need not state it
	switch {
	case stage.Rounds < 0 || s.Rounds > MaxRounds:
		return fault.New("pairing.most_rounds", "most", MaxRounds).At(fault.Place{Field: "rounds"})
	case s.FirstColour != "" && !slices.Contains(event.Colours[:], s.FirstColour):
		return fault.New("draw.unknown", "text", s.FirstColour)
	case fixed && (!stage.Equal(was) || s.Baku && was.Accelerated == 0):
		return fault.New("pairing.fixed")
	}
	return nil
}

// checkRows refuses a stage that no Swiss could have made.
func checkRows(e *event.Event, stage int) error {
	paired := e.RoundsPaired(stage)
	for i := range e.Matches {
		switch m := &e.Matches[i]; {
		case m.Stage != stage:
		case m.Group != "":
			return fault.New("pairing.groups").At(m.Place)
		case m.Sides[event.Home] == event.Nobody || m.Sides[event.Away] == event.Nobody && !m.IsBye():
			return fault.New("tournament.sides_unknown").At(m.Place)
		case m.Round == 0:
			return fault.New("pairing.no_round").At(m.Place)
		case m.Result.Kind == event.Bye && m.Round > paired:
			return fault.New("pairing.bye_ahead", "name", e.Entry(m.Sides[event.Home]).Name, "round", m.Round).At(m.Place)
		}
	}
	return nil
}

// settleBar suggests a bar before the first round, or judges the one given.
func (p *Prepared) settleBar(field []event.EntryID, rounds int, begun bool) error {
	var grades []event.Grade
	for _, id := range field {
		if grade := p.Entry(id).Grade; grade != 0 {
			grades = append(grades, grade)
		}
	}
	stage, suggested := p.options(), mcmahon.SuggestBar(grades, rounds)
	least, most := mcmahon.AboveBar(rounds)
	switch above := mcmahon.CountFrom(grades, cmp.Or(stage.Bar, suggested)); {
	case begun:
	case stage.Bar == 0:
		stage.Bar = suggested
		p.Notes = append(p.Notes, phrase.New("mcmahon.bar_suggested", "bar", suggested, "above", above, "least", least, "most", most, "rounds", rounds))
	case (above < least || above > most) && above != mcmahon.CountFrom(grades, suggested):
		p.Warnings.Add(fault.Place{}, "mcmahon.bar_unsuited", "bar", stage.Bar, "above", above,
			"least", least, "most", most, "rounds", rounds, "suggested", suggested)
	}
	if stage.Floor != 0 && stage.Bar != 0 && stage.Floor >= stage.Bar {
		return fault.New("mcmahon.floor_above_bar", "floor", stage.Floor, "bar", stage.Bar)
	}
	return nil
}
