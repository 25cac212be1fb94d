package tournament

import (
	"reflect"
	"slices"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

// SetResults enters or corrects results. Whatever follows by itself, such as a
// winner's next match, follows at once. What that alters in a later stage, or
// of who plays a later round, is its [Effect].
type SetResults struct {
	Event   EventID
	Results []NewResult
	Ended   time.Time // when play ended, if that was not just now
}

// A NewResult is a result as it was typed. Empty text opens the match again. In an event of teams,
// Match is a rubber. A whole tie takes only a walkover, "postponed" or, if level, "won:home" or "won:away".
type NewResult struct {
	Match int
	Text  string

	// Seen is the match's Revision.Result that the sender saw. With 0, the
	// sender takes the match to have no result, and never to have had other sides.
	Seen int
}

func (c SetResults) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		stage := len(e.Stages)
		var ties []int // whose rubbers were typed
		for _, typed := range c.Results {
			place := fault.Place{Line: typed.Match, Field: "result"}
			now := d.Event(e.ID)
			if tie, index := now.FindRubber(typed.Match); tie != nil {
				d.faults.Take(place, d.typeRubber(now, tie, index, typed))
				ties = append(ties, tie.Number)
				stage = min(stage, tie.Stage)
				continue
			}
			m := e.Match(typed.Match)
			if m != nil && e.checkSides(m, typed.Seen) != nil {
				d.faults.Take(place, e.resultConflict(m, typed.Seen))
				continue
			}
			result, err := d.Event(e.ID).ReadResult(typed.Match, typed.Text)
			d.faults.Take(place, err)
			if err != nil {
				continue
			}
			if reflect.DeepEqual(result, m.Result) {
				continue
			}
			if typed.Seen != e.Revision(m.Number).Result && (typed.Seen != 0 || m.Result.IsFinal()) {
				d.faults.Take(place, e.resultConflict(m, typed.Seen))
			}
			if len(m.Rubbers) > 0 && m.Result.IsFinal() && !result.IsFinal() {
				d.Effect.Join(e.lossOf([]event.Match{*m}))
			}
			d.setResult(e.ID, m.Number, result)
			stage = min(stage, m.Stage)
		}
		for _, number := range ties {
			d.settleTie(e.ID, number, d.Event(e.ID).Match(number).Result.Decider)
		}
		d.faults.Take(fault.Place{}, d.advance(e.ID))
		d.noteConsequences(e.ID, stage)
		return nil
	})
}

func (e *Event) resultConflict(m *event.Match, seen int) error {
	return fault.Conflict.New("conflict.result", "match", e.Label(m), "result", e.Tell(m.Sides, m.Result), "replaced", e.unseenReplacement(m, seen))
}

// ReadResult checks text as the result of a match, as [SetResults] does. It
// may be in [notation.Notation.Shorthand].
func (e *Event) ReadResult(number int, text string) (event.Result, error) {
	if tie, _ := e.FindRubber(number); tie != nil {
		return e.readRubber(tie, text)
	}
	m := e.Match(number)
	if m == nil {
		return event.Result{}, fault.Conflict.New("conflict.no_such_match")
	}
	if m.Extra == event.Annulled {
		return event.Result{}, fault.New("extra.is_annulled")
	}
	if e.IsOfTeams() && !m.IsBye() {
		return e.readTie(m, text)
	}
	return e.readResult(m, text)
}

func (e *Event) readResult(m *event.Match, text string) (event.Result, error) {
	if !m.IsBye() {
		text = e.Notation(m).Shorthand(text)
	}
	result, err := e.Notation(m).Read(text, m.IsBye())
	_, hasWinner := result.Winner()
	switch {
	case err != nil || !result.IsFinal():
		return result, err
	case m.Sides[event.Home] == event.Nobody || !m.IsBye() && m.Sides[event.Away] == event.Nobody:
		return event.Result{}, fault.New("tournament.sides_unknown")
	case m.Leg() > 0:
		leg := *m
		leg.Result = result
		return result, knockout.CheckLeg(e.Event, &leg)
	case e.NeedsWinner(m) && !hasWinner && slices.Contains(result.Outcomes[:], event.Draw):
		return event.Result{}, fault.New("tournament.needs_decider", "result", e.Notation(m).Write(result))
	}
	return result, nil
}

func (d *decision) setResult(id EventID, number int, result event.Result) {
	if m := d.Event(id).Match(number); len(m.Rubbers) > 0 {
		d.setWholeTie(id, *m, result)
	} else {
		d.storeResult(id, number, result)
	}
}

func (d *decision) storeResult(id EventID, number int, result event.Result) {
	if m := d.Event(id).Match(number); !reflect.DeepEqual(result, m.Result) {
		d.emit(resultSet{Event: id, Match: number, Sides: m.Sides, Result: result, Was: m.Result})
	}
}

type resultSet struct {
	Event  EventID          `json:"event"`
	Match  int              `json:"match"`
	Sides  [2]event.EntryID `json:"sides"` // so that the history outlives the match
	Result event.Result     `json:"result"`
	Was    event.Result     `json:"was,omitzero"`
}

func (f resultSet) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		m := e.Match(f.Match)
		if m == nil || m.Sides != f.Sides || !validResult(&f.Result, m) || !validResult(&f.Was, m) {
			return errStray
		}
		e.noteCorrection(m)
		m.Result, e.revisions[f.Match-1].Result = f.Result, t.Version
		if _, isSealed := e.sealed[m.Number]; isSealed {
			e.putLineUps(m, e.givenLineUps(m))
		}
		return nil
	})
}

func (f resultSet) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		return describeResult(e.label(f.Sides, ""), e.Tell(f.Sides, f.Result), e.Tell(f.Sides, f.Was))
	})
}

func describeResult(match, result, was phrase.Phrase) phrase.Phrase {
	switch {
	case was.IsZero():
		return phrase.New("history.result", "match", match, "result", result)
	case result.IsZero():
		return phrase.New("history.result_cleared", "match", match, "was", was)
	}
	return phrase.New("history.result_corrected", "match", match, "result", result, "was", was)
}
