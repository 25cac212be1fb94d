package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/split"
)

// Draw draws an event's next stage. The same command always gives the same draw
// of the same event, so a preview needs no state: look at it with
// [Tournament.Preview], change the seed or add an exchange, and then send it.
type Draw struct {
	Event     EventID
	Plan      system.Plan // its options for the terminal alone are not read
	Seed      uint64
	Exchanges [][2]event.EntryID
	Positions []event.Position // of some or all entries; by default those of the list of entries
	Seen      int              // the event's version in the preview, if there was one

	public bool
}

// MaxSeed keeps a seed exact in any program that reads JSON.
const MaxSeed = 1<<53 - 1

// A Preview is a draw that is not made yet.
type Preview struct {
	*system.Draw
	Event    *event.Event // as it would be, with all of a knockout's rounds
	Warnings fault.List

	// Waiting says why the stage cannot be drawn yet, if it cannot. The preview
	// is then a projection: a bracket of places, or a stage on today's table.
	Waiting error

	season Season // with a date for each of the stage's rounds
}

// Preview returns what a Draw would give.
func (t *Tournament) Preview(c Draw) (*Preview, error) {
	e := t.Event(c.Event)
	if e == nil {
		return nil, ErrNoSuchEvent
	}
	c.Plan = forTheDesk(c.Plan)
	preview, waiting := c.preview(e)
	declared := stages.Declared(c.Plan.System)
	if !system.IsUnfinished(waiting) || declared.SettlesTie {
		return preview, waiting
	}
	c.Exchanges = nil
	if declared.Takes(system.Ahead) {
		c.Plan = c.Plan.With(system.Ahead, true)
	} else {
		c.Plan = c.Plan.With(system.AfterRound, lastPlayedRound(e))
	}
	preview, err := c.preview(e)
	if err != nil {
		return nil, err
	}
	preview.Waiting = waiting
	return preview, nil
}

// forTheDesk drops the options that draw ahead of the results. The desk only previews such a stage.
func forTheDesk(plan system.Plan) system.Plan {
	return plan.With(system.Ahead, nil).With(system.AfterRound, nil)
}

func lastPlayedRound(e *Event) (round int) {
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == len(e.Stages) && !m.IsBye() && m.Result.IsFinal() {
			round = max(round, m.Round)
		}
	}
	return round
}

func (c Draw) preview(e *Event) (*Preview, error) {
	book := &e.Rules.Book
	switch {
	case c.Plan.System == event.Unstated:
		return nil, fault.New("tournament.needs_system").At(field("system"))
	case c.Seed > MaxSeed:
		return nil, fault.New("tournament.out_of_range", "most", uint64(MaxSeed)).At(field("seed"))
	}
	given := stages.Given{Outline: e.keptLines(c.Plan), Positions: c.Positions}
	draw, err := stages.NextWith(given, e.Event, book, c.Plan, lot.New(c.Seed))
	switch {
	case err != nil:
		return nil, err
	case draw.Step != system.Drawn || draw.Number <= len(e.Stages) && draw.Round != nil:
		return nil, fault.Conflict.New("conflict.already_drawn")
	case len(e.Matches)+len(draw.Matches) > MaxMatches:
		return nil, fault.New("draw.too_many_matches", "most", MaxMatches)
	}
	season := e.fitToSeason(draw)
	var faults fault.List
	for _, pair := range c.Exchanges {
		faults.Take(field("exchanges"), draw.Exchange(pair[0], pair[1]))
	}
	after, err := knockout.Ahead(draw.Apply(e.Event))
	faults.Take(fault.Place{}, err)
	if len(faults) > 0 {
		return nil, faults
	}
	e.takeOverSlots(after.Matches)
	if draw.Number == 1 { // tie-breaks that this system forbids are best found now
		if _, err := standings.Rank(after, book, standings.Options{Show: e.Rules.Show}); err != nil {
			return nil, err
		}
	}
	warnings := slices.Concat(draw.Warnings, stages.Clashes(draw, e.Event), e.unmetGrounds(draw))
	return &Preview{Draw: draw, Event: after, Warnings: warnings, season: season}, nil
}

func (c Draw) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		if c.Seen != 0 && c.Seen != e.Version {
			return fault.Conflict.New("conflict.event_changed")
		}
		if e.PublicDraw != nil && !c.public {
			return errPublicDrawBegun
		}
		c.Plan = forTheDesk(c.Plan)
		preview, err := c.preview(e)
		if err != nil {
			return err
		}
		if !slices.Equal(preview.season.SplitDates, e.Season.SplitDates) {
			d.emit(seasonSet{e.ID, preview.season})
		}
		fact := stageDrawn{Event: e.ID, Number: preview.Number, Stage: preview.Stage}
		fact.Drawing = Drawing{Plan: c.Plan.With(split.Upper, nil), Upper: c.Plan.Count(split.Upper), Seed: c.Seed, Exchanges: c.Exchanges}
		fact.StartList = preview.StartList()
		if preview.Bowl != nil {
			fact.Drawing.Positions, fact.Drawing.Public = preview.Bowl.Drawn, c.public
		}
		d.emit(fact)
		d.setMatches(e.ID, preview.Number, preview.Event.MatchesOf(preview.Number))
		if preview.Round != nil {
			d.emit(roundPaired{Event: e.ID, Stage: preview.Number, Round: 1})
		}
		if seats := stages.Seats(d.Event(e.ID).Event, &e.Rules.Book, preview.Number); seats != nil {
			d.emit(seatsSet{Event: e.ID, Stage: preview.Number, Seats: seats})
		}
		return d.advance(e.ID)
	})
}

// stageDrawn begins a stage. Its matches follow as a fact of their own.
type stageDrawn struct {
	Event     EventID         `json:"event"`
	Number    int             `json:"number"`
	Stage     event.Stage     `json:"stage"`
	Drawing   Drawing         `json:"drawing"`
	StartList []event.EntryID `json:"start_list,omitzero"` // the entries by start number
}

func (f stageDrawn) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		mentioned := slices.Concat(f.StartList, f.Stage.Direct)
		for _, pair := range f.Drawing.Exchanges {
			mentioned = append(mentioned, pair[:]...)
		}
		for _, p := range f.Drawing.Positions {
			mentioned = append(mentioned, p.Entry)
		}
		_, err := event.ParseStage(f.Stage.String())
		if err != nil || !f.Stage.System.IsKnown() || stages.CheckPlan(f.Drawing.Plan) != nil {
			return errStray
		}
		if f.Number != len(e.Stages)+1 || f.Number > maxStages || !e.hasEntries(mentioned) {
			return errStray
		}
		e.Stages, e.Draws = append(e.Stages, f.Stage), append(e.Draws, f.Drawing)
		e.SetStartList(f.Number, f.StartList)
		e.PublicDraw = nil
		return nil
	})
}

func (f stageDrawn) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		if f.Drawing.Imported {
			return phrase.New("history.stage_imported", "stage", f.Number)
		}
		if f.Drawing.Wished {
			return phrase.New("league.history.drawn")
		}
		if f.Drawing.Public {
			return phrase.New("bowl.history.published", "stage", f.Number)
		}
		var exchanges []phrase.Phrase
		for _, pair := range f.Drawing.Exchanges {
			exchanges = append(exchanges, e.describeExchange(pair))
		}
		return phrase.New("history.stage_drawn", "stage", f.Number, "system", phrase.New("standings.system."+string(f.Stage.System)),
			"seed", f.Drawing.Seed, "exchanges", exchanges, "given", len(f.Drawing.Positions))
	})
}

// TakeBack undoes the draw of an event's last stage.
type TakeBack struct {
	Event EventID
	Stage int // which must be the last
}

func (c TakeBack) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		if c.Stage < 1 || c.Stage != len(e.Stages) {
			return fault.Conflict.New("conflict.not_last_stage", "stage", c.Stage)
		}
		d.Effect.Destroys(phrase.New("confirm.take_back", "name", e.Name, "stage", c.Stage, "later", c.Stage > 1), phrase.New("confirm.take_back_yes"))
		d.Effect.Join(e.lossOf(e.ForCourts().MatchesOf(c.Stage)))
		d.dropPenalties(e, c.Stage)
		d.noteLostLots(e)
		d.emit(stageTakenBack{e.ID, c.Stage})
		return nil
	})
}

// dropPenalties removes the cards and deductions of a stage that is taken back, unless
// they are to be kept. Cards are counted for the whole event, and so go with its first stage.
func (d *decision) dropPenalties(e *Event, stage int) {
	earlier := slices.DeleteFunc(slices.Clone(e.Matches), func(m event.Match) bool { return m.Stage >= stage })
	var facts []Fact
	var effect Effect
	for _, a := range e.Adjustments {
		if stage == 1 || e.Stages[stage-1].Traits().CarriesTable && a.Round > event.LastRound(earlier) {
			facts = append(facts, pointsAdjusted{e.ID, a, true})
			effect.Add(fault.New("tournament.drops_adjustment", "what", standings.AdjustmentNote(a, e.Entry(a.Entry).Name)), a)
		}
	}
	cards := slices.DeleteFunc(slices.Clone(e.TieBreakValues), func(v event.TieBreakValue) bool { return v.Stage != 0 || stage > 1 })
	for _, v := range cards {
		facts = append(facts, factSupplied{e.ID, rulebook.Name(v.Code), 0, Supplied{Entry: v.Entry}})
	}
	if len(cards) > 0 {
		effect.Add(fault.New("tournament.drops_cards", "count", len(cards)), cards)
	}
	if len(facts) == 0 || d.keep {
		return
	}
	effect.Keep = phrase.New("confirm.keep_penalties")
	d.Effect.Join(effect)
	for _, fact := range facts {
		d.emit(fact)
	}
}

type stageTakenBack struct {
	Event  EventID `json:"event"`
	Number int     `json:"number"`
}

func (f stageTakenBack) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		if f.Number < 1 || f.Number != len(e.Stages) {
			return errStray
		}
		e.Stages, e.Draws = e.Stages[:f.Number-1], e.Draws[:f.Number-1]
		isOfStage := func(m event.Match) bool { return m.Stage == f.Number }
		e.Matches, e.Extras = slices.DeleteFunc(e.Matches, isOfStage), slices.DeleteFunc(e.Extras, isOfStage)
		e.TieBreakValues = slices.DeleteFunc(e.TieBreakValues, func(fact event.TieBreakValue) bool { return fact.Stage == f.Number })
		for i := range e.Entries {
			e.Entries[i].SetNumberIn(f.Number, 0)
		}
		e.setPairings(f.Number, nil)
		e.SetSeats(f.Number, nil)
		e.PublicDraw = nil // it was of the stage after
		if e.Kept != nil && e.Kept.After == f.Number {
			e.Kept = nil
		}
		if f.Number == 1 {
			e.Constraints.Ranked = nil
		} else { // nobody could see or cancel them until the stage is drawn again
			e.Constraints.Absences = slices.DeleteFunc(e.Constraints.Absences, func(a event.Absence) bool { return a.Stage == f.Number })
		}
		return nil
	})
}

func (f stageTakenBack) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(*Event) phrase.Phrase { return phrase.New("history.stage_taken_back", "stage", f.Number) })
}
