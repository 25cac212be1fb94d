package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/advice"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
)

// An Outline is a knockout before it is drawn: a bracket of places, such as "winner of
// group A", which can be timed and printed. It stands beside its event, so the stage
// before it is still the last, and takes late entries, play-offs and corrections.
//
// Once it is kept, the draw gives each qualifier the line of its place, and each match
// the time of its outline.
type Outline struct {
	After   int           `json:"after"` // the stage whose tables fill it
	Plan    system.Plan   `json:"plan"`
	Stage   event.Stage   `json:"stage"`
	Matches []event.Match `json:"matches"` // known by their ids: they have no numbers
}

// KeptOutline returns the outline that is kept for the event's next stage, or nil. It
// rests while that stage is drawn, and holds again if the draw is taken back.
func (e *Event) KeptOutline() *Outline {
	if e.Kept == nil || e.Kept.After != e.LastTable() {
		return nil
	}
	groups := map[string]bool{"": true}
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == e.Kept.After {
			groups[m.Group] = true
		}
	}
	hasLostAGroup := func(m event.Match) bool {
		return !groups[m.Feeds[event.Home].Group] || !groups[m.Feeds[event.Away].Group]
	}
	if e.Stages[e.Kept.After-1].Qualifiers == 0 && slices.ContainsFunc(e.Kept.Matches, hasLostAGroup) {
		return nil
	}
	return e.Kept
}

// KeptPlan returns the plan of [Event.KeptOutline], or the zero plan.
func (e *Event) KeptPlan() system.Plan {
	if kept := e.KeptOutline(); kept != nil {
		return kept.Plan
	}
	return system.Plan{}
}

// NextOutline returns the outline that is kept or, failing that, one of the knockout
// that the groups were drawn to lead to. It is nil if there is neither.
func (e *Event) NextOutline() *Outline {
	if kept := e.KeptOutline(); kept != nil {
		return kept
	}
	plan, isPlanned := advice.PlannedKnockout(e.Event, &e.Rules.Book)
	if !isPlanned {
		return nil
	}
	outline, _ := e.outline(plan, e.Draws[e.LastTable()-1].Seed) // whoever draws it is told why that fails
	return outline
}

// With returns the event with an outline, if there is one, as its last stage.
func (e *Event) With(outline *Outline) *event.Event {
	if outline == nil {
		return e.Event
	}
	number, matches := len(e.Stages)+1, slices.Clone(outline.Matches)
	for i := range matches {
		matches[i].Stage = number // a play-off may have come between
	}
	return e.WithStage(number, outline.Stage, matches)
}

// CanOutline reports whether a plan's stage can be kept ahead. Only a bracket has lines
// for places, and nothing can be timed after a Swiss, whose own rounds are not known.
func (e *Event) CanOutline(plan system.Plan) bool {
	if len(e.Stages) == 0 || !stages.Declared(plan.System).Bracket {
		return false
	}
	before := e.Stages[e.LastTable()-1]
	isLast := before.Traits().Bracket && before.Qualifiers == 0 // only its end tells who shares a place
	return !isLast && !before.Traits().PairsRounds && before.Projection == 0
}

func (e *Event) outline(plan system.Plan, seed uint64) (*Outline, error) {
	if !e.CanOutline(plan) {
		return nil, fault.New("outline.only_knockout").At(field("system"))
	}
	draw, err := stages.Outline(e.Event, &e.Rules.Book, plan, e.keptLines(plan), lot.New(seed))
	if err != nil {
		return nil, err
	}
	e.takeOverSlots(draw.Matches)
	plan = forTheDesk(draw.Plan).With(bracket.NewLots, nil)
	return &Outline{After: e.LastTable(), Plan: plan, Stage: draw.Stage, Matches: draw.Matches}, nil
}

// keptLines returns the matches whose lines a draw is to keep, unless its plan asks for others.
func (e *Event) keptLines(plan system.Plan) []event.Match {
	kept := e.KeptOutline()
	if kept == nil || plan.Has(bracket.NewLots) {
		return nil
	}
	for _, order := range []system.Option{system.InOrder, bracket.SeparateClubs} {
		if plan.Has(order) != kept.Plan.Has(order) {
			return nil
		}
	}
	return kept.Matches
}

// takeOverSlots gives the next stage's matches the times and courts of the kept outline.
func (e *Event) takeOverSlots(matches []event.Match) {
	kept := e.KeptOutline()
	if kept == nil {
		return
	}
	for i := range matches {
		m := &matches[i]
		if m.Stage <= len(e.Stages) || m.Node == nil || m.IsBye() {
			continue
		}
		if planned := kept.match(m.ID); planned != nil {
			m.Date, m.Time, m.Court = planned.Date, planned.Time, planned.Court
		}
	}
}

// match returns the match with an id, or nil.
func (o *Outline) match(id string) *event.Match {
	at := slices.IndexFunc(o.Matches, func(m event.Match) bool { return m.ID == id && !m.IsBye() })
	if at < 0 {
		return nil
	}
	return &o.Matches[at]
}

// KeepOutline keeps the outline of an event's next stage, as [Tournament.Preview] shows
// it. With a plan that names no system, it drops the one that is kept.
type KeepOutline struct {
	Event EventID
	Plan  system.Plan
	Seed  uint64
}

func (c KeepOutline) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		if c.Plan.System == event.Unstated {
			d.setOutline(e.ID, nil)
			return nil
		}
		outline, err := e.outline(forTheDesk(c.Plan), c.Seed)
		if err != nil {
			return err
		}
		d.setOutline(e.ID, outline)
		return nil
	})
}

func (d *decision) setOutline(id EventID, outline *Outline) {
	if !sameJSON(outline, d.Event(id).Kept) {
		d.emit(outlineSet{id, outline})
	}
}

// scheduleOutline times matches of an event's next stage, and so keeps its outline.
func (d *decision) scheduleOutline(e *Event, slots []Slot) error {
	next := e.NextOutline()
	if next == nil {
		return fault.Conflict.New("conflict.no_outline", "event", e.Name)
	}
	outline := *next
	outline.Matches = slices.Clone(next.Matches)
	for _, slot := range slots {
		m := outline.match(slot.Outlined)
		if m == nil {
			return fault.Conflict.New("conflict.no_such_match")
		}
		m.Date, m.Time, m.Court = slot.Date, slot.Time, d.text(field("court"), slot.Court)
	}
	d.setOutline(e.ID, &outline)
	return nil
}

// outlineSet keeps an outline in the place of any before it or, without one, drops that.
type outlineSet struct {
	Event   EventID  `json:"event"`
	Outline *Outline `json:"outline,omitzero"`
}

func (f outlineSet) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		if f.Outline != nil && !e.fitsOutline(f.Outline) {
			return errStray
		}
		e.Kept = f.Outline
		return nil
	})
}

func (e *Event) fitsOutline(o *Outline) bool {
	isStray := func(m event.Match) bool {
		isNamed := func(id event.EntryID) bool {
			return id != event.Nobody && !slices.Contains(e.Stages[o.After-1].Direct, id)
		}
		isBlank := m.Number == 0 && !slices.ContainsFunc(m.Sides[:], isNamed) && m.Result.Kind == event.Pending && m.Notes == nil
		return !isBlank || m.Node == nil || !inRange(maxRounds, m.Round)
	}
	switch {
	case o.After < 1 || o.After > len(e.Stages), !o.Stage.Traits().Bracket, stages.CheckPlan(o.Plan) != nil:
		return false
	case len(o.Matches) > MaxMatches, slices.ContainsFunc(o.Matches, isStray):
		return false
	}
	_, err := knockout.Read(e.With(o), len(e.Stages)+1)
	return err == nil
}

func (f outlineSet) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(*Event) phrase.Phrase {
		if f.Outline == nil {
			return phrase.New("outline.history.dropped")
		}
		count, timed := 0, 0
		for _, m := range f.Outline.Matches {
			if !m.IsBye() {
				count++
			}
			if m.Time.Known {
				timed++
			}
		}
		return phrase.New("outline.history.kept", "matches", count, "timed", timed)
	})
}

// outline puts back the outline that the change has kept, dropped or timed.
func (u eventUndoing) outline() error {
	was := u.was.Kept
	if !u.isToRestore(phrase.New("undo.outline"), was, u.then.Kept, u.now().Kept) {
		return nil
	}
	if was != nil && !sameDraw(u.was, u.now(), was.After) {
		return errBuiltOn
	}
	u.setOutline(u.was.ID, was)
	return nil
}
