package report

import (
	"slices"

	"github.com/drawhall/drawhall/internal/advice"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/system"
)

// A Choice is a ready-made plan for an event's next stage.
type Choice struct {
	Name    phrase.Phrase
	Plan    system.Plan
	Usual   bool          // most organisers would take it
	Figures advice.Option // of a first stage
}

// Choices returns the sensible ways to draw the event, or to go on from its last stage.
func (e Event) Choices() []Choice {
	var choices []Choice
	if len(e.Stages) > 0 {
		next := e.NextStages()
		for i, stage := range next {
			choices = append(choices, Choice{Name: stage.Name, Plan: stage.Plan, Usual: i == advice.Due(next)})
		}
		return choices
	}
	options, usual := advice.First(e.field(), e.Book.Notation.Traits())
	if listed, ok := advice.Listed(e.Event); ok {
		options = slices.DeleteFunc(options, func(o advice.Option) bool { return advice.IsAlike(o.Plan(), listed.Plan()) })
		options, usual = slices.Insert(options, 0, listed), 0
	}
	for i, option := range options {
		plan := option.Plan()
		if e.Book.Lines.Advance > 0 { // the rules have drawn the line already
			plan = plan.With(system.Through, nil)
		}
		choices = append(choices, Choice{Name: option.Name, Plan: plan, Usual: i == usual, Figures: option})
	}
	return choices
}

// NextStages is like [advice.Next]. A stage that is kept comes first, and is the one that is due.
func (e Event) NextStages() []advice.NextStage {
	usual := advice.Next(e.Event, e.Book)
	if e.Kept.System == event.Unstated {
		return usual
	}
	next := []advice.NextStage{{Name: phrase.New("sequel.kept"), Plan: e.Kept, Due: true}}
	for _, stage := range usual {
		if !advice.IsAlike(stage.Plan, e.Kept) {
			stage.Due = false
			next = append(next, stage)
		}
	}
	return next
}

// field returns those who would be drawn now.
func (e Event) field() []*event.Entry {
	var field []*event.Entry
	for i := range e.Entries {
		if !e.Entries[i].Withdrawn {
			field = append(field, &e.Entries[i])
		}
	}
	return field
}
