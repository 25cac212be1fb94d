package stages

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// mostMatches bounds the rows of one stage.
const mostMatches = 100_000

// A drawer is the making of one draw.
type drawer struct {
	Draw
	event *event.Event
	book  *rulebook.Rulebook
	urn   *lot.Urn
	field []knockout.Entrant // who plays in the new stage, the strongest first
	rest  []knockout.Entrant // who played in the stage before and does not
}

// Next takes an event one step on. An event with no matches gets its first
// stage, for which book may be nil. A knockout, a match or a Swiss under way gets
// the matches that its results call for. Otherwise the plan's system follows the
// last stage, or takes the place of a projection.
func Next(e *event.Event, book *rulebook.Rulebook, plan Plan, urn *lot.Urn) (*Draw, error) {
	if err := plan.check(); err != nil {
		return nil, err
	}
	d := &drawer{Draw: Draw{Plan: plan, Number: len(e.Stages), Step: Drawn}, event: e, book: book, urn: urn}
	var err error
	switch system, isSwiss := d.swissSystem(); {
	case isSwiss:
		err = d.pairRound(system)
	case plan.System.IsSwiss():
		err = fault.New("pairing.first_stage_only")
	case len(e.Matches) == 0:
		err = d.first()
	case isProjection(e, d.Number):
		err = d.replaceProjection()
	case d.continues():
		err = d.stepOn()
	default:
		d.Number++
		err = d.later()
	}
	if err != nil {
		return nil, err
	}
	return &d.Draw, nil
}

func (d *drawer) first() (err error) {
	d.Number = 1
	switch system := d.Plan.System; {
	case system == event.Split || system == event.PlayOff:
		return fault.New("draw.needs_table", "system", system)
	case d.Plan.Consolation == GroupLosers:
		return fault.New("draw.no_group_losers")
	}
	if d.field, err = entrants(d.event); err != nil {
		return err
	}
	return d.drawField()
}

// later draws a stage from the table of the one before.
func (d *drawer) later() error {
	source, err := d.source()
	switch {
	case err != nil:
		return err
	case d.Plan.System == event.PlayOff:
		return d.playOff(source)
	case d.Plan.System == event.Split:
		return d.split(source)
	}
	if err := d.qualify(source); err != nil {
		return err
	}
	return d.drawField()
}

func (d *drawer) drawField() error {
	if len(d.field) < 2 {
		return fault.New("draw.too_few", "count", len(d.field))
	}
	switch d.Plan.System {
	case event.Unstated, event.RoundRobin:
		return d.roundRobin()
	case MatchTournament:
		d.Plan.Cycles = cmp.Or(d.Plan.Cycles, 4)
		return d.roundRobin()
	case Groups:
		return d.groups()
	case event.Knockout:
		return d.knockout()
	case event.Series:
		return d.series()
	case event.Scheveningen:
		return d.scheveningen()
	case event.Silli:
		return d.silli()
	}
	return fault.New("draw.unknown", "text", d.Plan.System)
}

// continues reports whether the plan asks for more of the last stage. A sheet
// made by hand need not say that it is a knockout.
func (d *drawer) continues() bool {
	switch asked, last := d.Plan.System, d.event.Stages[d.Number-1].System; asked {
	case event.Unstated:
		return true
	case event.Knockout:
		return knockout.Is(d.event, d.Number) || last == event.Unstated && d.Plan.Advance == 0 && knockout.CouldBe(d.event, d.Number)
	default:
		return asked == event.Series && last == event.Series
	}
}

func (d *drawer) stepOn() error {
	d.Stage, d.Matches = d.event.Stages[d.Number-1], d.event.MatchesOf(d.Number)
	stage, old := d.Stage, slices.Clone(d.Matches)
	var err error
	switch {
	case d.Stage.System == event.Series:
		d.addGames()
	case d.Plan.System == event.Knockout || d.isKnockout():
		err = d.advance()
	case !slices.ContainsFunc(old, isOpen):
		return fault.New("draw.what_next", "stage", d.Number)
	}
	switch {
	case d.Stage.ThirdPlace != stage.ThirdPlace, d.Stage.Consolation != stage.Consolation,
		!slices.EqualFunc(old, d.Matches, func(a, b event.Match) bool { return a.Sides == b.Sides && a.Feeds == b.Feeds }):
		d.Step = Continued
	case slices.ContainsFunc(old, isOpen):
		d.Step = Waiting
		d.Warnings.Take(fault.Place{}, unfinished(d.event.Matches))
	default:
		d.Step = Finished
	}
	return err
}

// isKnockout is less strict than [knockout.Is], because only a knockout's first
// round can be taken a step on.
func (d *drawer) isKnockout() bool {
	if d.Stage.System != event.Unstated || !knockout.CouldBe(d.event, d.Number) {
		return d.Stage.System == event.Knockout
	}
	_, err := knockout.Read(d.event, d.Number)
	return err == nil
}

// isProjection reports whether a stage was drawn ahead of its table, and has
// not been taken for real since by playing in it.
func isProjection(e *event.Event, stage int) bool {
	return stage > 1 && e.Stages[stage-1].Projection > 0 &&
		!slices.ContainsFunc(e.MatchesOf(stage), func(m event.Match) bool { return !m.IsBye() && m.Result.IsFinal() })
}

// replaceProjection draws the last stage again. Its rows keep what was planned
// for them, whoever now plays.
func (d *drawer) replaceProjection() error {
	stage, old := d.event.Stages[d.Number-1], d.event.MatchesOf(d.Number)
	if d.Plan.System == event.Unstated {
		return fault.New("draw.is_projection", "stage", d.Number, "round", stage.Projection, "system", stage.System)
	}
	d.event = d.event.WithStage(d.Number, stage, nil)
	d.event.Stages = d.event.Stages[:d.Number-1]
	d.Stage.Name = stage.Name
	err := d.later()
	for i := range min(len(old), len(d.Matches)) {
		if m := &d.Matches[i]; m.Round == old[i].Round {
			m.Date, m.Time, m.Court, m.Notes = old[i].Date, old[i].Time, old[i].Court, old[i].Notes
		}
	}
	d.note(phrase.New("draw.projection_replaced", "round", stage.Projection))
	return err
}

func (d *drawer) note(p phrase.Phrase) { d.Notes = append(d.Notes, p) }

// unfinished is the fault of matches that are yet to be played, or nil. It
// points at the first, and leaves out those that wait for others.
func unfinished(matches []event.Match) error {
	open := slices.DeleteFunc(slices.Clone(matches), func(m event.Match) bool { return !m.IsOpen() })
	if len(open) == 0 {
		return nil
	}
	if ready := slices.DeleteFunc(slices.Clone(open), lacksSide); len(ready) > 0 {
		open = ready
	}
	return fault.New("draw.unfinished", "stage", open[0].Stage, "count", len(open)).At(open[0].Place)
}

func isOpen(m event.Match) bool    { return m.IsOpen() }
func lacksSide(m event.Match) bool { return slices.Contains(m.Sides[:], event.Nobody) }

func lastRound(matches []event.Match) (last int) {
	for _, m := range matches {
		last = max(last, m.Round)
	}
	return last
}
