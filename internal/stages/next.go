package stages

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system"
)

// Next takes an event one step on, and changes nothing: its draw can be looked at,
// altered by hand or thrown away before it is applied.
//
// An event with no matches gets its first stage, for which book may be nil. A stage
// under way gets the matches that its results call for. Otherwise the plan's system
// follows the last stage, or takes the place of a projection.
func Next(e *event.Event, book *rulebook.Rulebook, plan system.Plan, urn *lot.Urn) (*system.Draw, error) {
	return NextWith(Given{}, e, book, plan, urn)
}

// Outline draws the bracket that is to follow an event's tables, with all its rounds
// and with places for its sides. It keeps the lines of an earlier outline, if they fit.
func Outline(e *event.Event, book *rulebook.Rulebook, plan system.Plan, earlier []event.Match, urn *lot.Urn) (*system.Draw, error) {
	plan = plan.With(system.Ahead, true)
	return step(&system.Drawer{Draw: system.Draw{Plan: plan}, Event: e, Book: book, Urn: urn, ByPlaces: true, Outline: earlier})
}

// Given is what is settled of a new stage before its lots are drawn.
type Given struct {
	Outline   []event.Match    // whose lines a bracket keeps, if they fit
	Positions []event.Position // of some or all entries; by default those of the list of entries
}

// NextWith is like [Next], for a stage of which something is given.
func NextWith(given Given, e *event.Event, book *rulebook.Rulebook, plan system.Plan, urn *lot.Urn) (*system.Draw, error) {
	d := &system.Drawer{Event: e, Book: book, Urn: urn, Outline: given.Outline, Given: given.Positions}
	d.Plan = AsListed(e, plan)
	if len(given.Positions) == 0 {
		d.Given = listed(e, plan)
	}
	draw, err := step(d)
	switch {
	case err != nil:
		return nil, err
	case len(d.Given) == 0, d.Bowl != nil && len(d.Bowl.Drawn) == len(d.Given):
	case len(given.Positions) > 0:
		return nil, fault.New("bowl.not_for_system")
	default:
		draw.Warnings.Add(fault.Place{}, "bowl.list_unused")
	}
	return draw, nil
}

func step(d *system.Drawer) (*system.Draw, error) {
	e, book, plan := d.Event, d.Book, d.Plan
	if err := CheckPlan(plan); err != nil {
		return nil, err
	}
	var err error
	switch number := Number(e, book, plan); {
	case continues(e, book, plan):
		err = continueStage(d)
	case isProjection(e, len(e.Stages)):
		err = replaceProjection(d)
	default:
		err = drawStage(d, number)
	}
	if err != nil {
		return nil, err
	}
	return &d.Draw, nil
}

// Number returns that of the stage which [Next] would draw or continue.
func Number(e *event.Event, book *rulebook.Rulebook, plan system.Plan) int {
	last := len(e.Stages)
	switch {
	case continues(e, book, plan), isProjection(e, last):
		return last
	case len(e.Matches) == 0:
		return 1
	}
	return last + 1
}

// continues reports whether the plan asks for more of the last stage.
func continues(e *event.Event, book *rulebook.Rulebook, plan system.Plan) bool {
	last := len(e.Stages)
	if last == 0 || isProjection(e, last) {
		return false
	}
	own := Declared(e.Stages[last-1].System)
	if own.PairsRounds && plan.Has(system.Advance) && book != nil && !pairing.IsUnderWay(e, book) {
		return false // a second Swiss, for the best of the first
	}
	if own.Bracket && plan.System != event.Unstated && followsBracket(e, plan) {
		return false
	}
	hasBegun := len(e.Matches) > 0 || own.PairsRounds // whose stage may be stated before its first round
	return hasBegun && (plan.System == event.Unstated || plan.System == own.Name && own.Grows)
}

// followsBracket reports whether a plan that names a system asks for a stage after the last, which is a bracket.
func followsBracket(e *event.Event, plan system.Plan) bool {
	last := len(e.Stages)
	if e.Stages[last-1].Qualifiers > 0 {
		return true
	}
	if !plan.Has(system.Advance) {
		return false
	}
	b, err := knockout.Read(e, last)
	return err == nil && b.IsFinished()
}

func drawStage(d *system.Drawer, number int) error {
	s := Find(cmp.Or(d.Plan.System, Usual))
	declared := s.Declare()
	if number == 1 && declared.LaterOnly {
		return fault.New("draw.needs_table", "system", declared.Name)
	}
	if err := s.Check(d.Plan); err != nil {
		return err
	}
	d.Number = number
	d.Step = system.Drawn
	d.Stage.System = cmp.Or(declared.VariantOf, declared.Name)
	if err := s.Draw(d); err != nil {
		return err
	}
	return d.KeepLines(declared)
}

func continueStage(d *system.Drawer) error {
	d.Number = len(d.Event.Stages)
	d.Stage = d.Event.Stages[d.Number-1]
	d.Matches = d.Event.MatchesOf(d.Number)
	for _, option := range Options() {
		if own := Declared(d.Stage.System); own.Bracket && option.Continuing && d.Plan.Has(option) && !own.Takes(option) {
			return fault.New("draw.not_for_stage", "flag", "--"+option.FlagName(), "system", own.Name)
		}
	}
	if err := of(d.Event, d.Number).Continue(d); err != nil {
		return err
	}
	if d.Step != 0 { // the system has said what it did
		return nil
	}
	d.Warnings = append(d.Warnings, Review(d.Apply(d.Event), d.Book)...)
	switch {
	case hasChanged(d):
		d.Step = system.Continued
	case system.Unfinished(d.Matches) != nil:
		d.Step = system.Waiting
		d.Warnings.Take(fault.Place{}, system.Unfinished(d.Event.Matches))
	default:
		d.Step = system.Finished
	}
	return nil
}

// hasChanged reports whether the stage has other options, matches or sides than it had.
func hasChanged(d *system.Drawer) bool {
	hasOtherOptions := d.Stage.String() != d.Event.Stages[d.Number-1].String()
	return hasOtherOptions || d.Before != nil || !system.SameSides(d.Event.MatchesOf(d.Number), d.Matches)
}

// isProjection reports whether a stage was drawn ahead of its table, and has
// not been taken for real since by playing in it.
func isProjection(e *event.Event, stage int) bool {
	return stage > 1 && e.Stages[stage-1].Projection > 0 &&
		!slices.ContainsFunc(e.MatchesOf(stage), func(m event.Match) bool { return !m.IsBye() && m.Result.IsFinal() })
}

// replaceProjection draws the last stage again. Its rows keep what was planned
// for them, whoever now plays.
func replaceProjection(d *system.Drawer) error {
	number := len(d.Event.Stages)
	stage, old := d.Event.Stages[number-1], d.Event.MatchesOf(number)
	if d.Plan.System == event.Unstated {
		return fault.New("draw.is_projection", "stage", number, "round", stage.Projection, "system", stage.System)
	}
	d.Event = d.Event.WithStage(number, stage, nil)
	d.Event.Stages = d.Event.Stages[:number-1]
	d.Stage.Name = stage.Name
	err := drawStage(d, number)
	for i := range min(len(old), len(d.Matches)) {
		if m := &d.Matches[i]; m.Round == old[i].Round {
			m.Date, m.Time, m.Court, m.Notes = old[i].Date, old[i].Time, old[i].Court, old[i].Notes
		}
	}
	d.Note(phrase.New("draw.projection_replaced", "round", stage.Projection))
	return err
}
