package tournament

import (
	"reflect"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A tie's result always follows from its rubbers. What is said of a whole tie, such as
// a walkover, is said of each rubber that is still to be played.

// IsOfTeams reports whether the event's matches are ties of several rubbers.
func (e *Event) IsOfTeams() bool { return e.Rules.Book.Tie != nil }

// FindRubber returns the tie that has a rubber, and the rubber's index. The tie is nil if there is none.
func (e *Event) FindRubber(number int) (tie *event.Match, index int) {
	if !e.IsOfTeams() {
		return nil, 0
	}
	for _, matches := range [][]event.Match{e.Matches, e.Extras} {
		for i := range matches {
			index = slices.IndexFunc(matches[i].Rubbers, func(rubber event.Match) bool { return rubber.Number == number })
			if index >= 0 {
				return &matches[i], index
			}
		}
	}
	return nil, 0
}

// A TieState is where a tie stands.
type TieState struct {
	rulebook.TieState
	NeedsDecider bool // every rubber is played, and the tie stays open until somebody says who goes through
}

// StateOf works out a tie that has rubbers.
func (e *Event) StateOf(tie *event.Match) TieState {
	format := e.Rules.Book.Tie
	state := TieState{TieState: format.Decide(tie, format.StopsIn(e.Stages[tie.Stage-1].System))}
	decided := *tie
	decided.Result = state.Result
	_, isWon := state.Result.Winner()
	switch {
	case !state.Result.IsFinal():
	case tie.Leg() > 0 && tie.Result.Decider != [2]event.Outcome{} && knockout.CheckLeg(e.Event, &decided) != nil:
		decided.Result.Decider = [2]event.Outcome{} // after a correction, the two legs need none
		return e.StateOf(&decided)
	case tie.Leg() > 0:
		state.NeedsDecider = knockout.CheckLeg(e.Event, &decided) != nil
	default:
		state.NeedsDecider = e.NeedsWinner(tie) && !isWon && state.Result.Outcomes[event.Home] == event.Draw
	}
	if state.NeedsDecider {
		state.Result = event.Result{}
	}
	return state
}

// tellMatch words a match's result, or the score of a tie that is under way.
func (e *Event) tellMatch(m *event.Match) phrase.Phrase {
	if len(m.Rubbers) == 0 || m.Result.IsFinal() {
		return e.Tell(m.Sides, m.Result)
	}
	points := e.StateOf(m).GamePoints
	return phrase.New("tie.so_far", "home", points[event.Home], "away", points[event.Away])
}

// typeRubber takes a result that was typed for a rubber.
func (d *decision) typeRubber(e *Event, tie *event.Match, index int, typed NewResult) error {
	rubber := tie.Rubber(index)
	conflict := fault.Conflict.New("conflict.result", "match", e.rubberLabel(tie.Sides, rubber.Name),
		"result", e.Tell(tie.Sides, rubber.Result), "replaced", e.unseenReplacement(&rubber, typed.Seen))
	if e.checkSides(&rubber, typed.Seen) != nil {
		return conflict
	}
	result, err := e.readRubber(tie, typed.Text)
	if err != nil || reflect.DeepEqual(result, rubber.Result) {
		return err
	}
	if typed.Seen != e.Revision(rubber.Number).Result && (typed.Seen != 0 || rubber.Result.IsFinal()) {
		return conflict
	}
	d.setRubber(e.ID, tie.Number, index, result)
	return nil
}

func (e *Event) readRubber(tie *event.Match, text string) (event.Result, error) {
	notation := e.Notation(tie).ForLeg(0)
	result, err := notation.Read(notation.Shorthand(text), false)
	switch {
	case tie.Extra == event.Annulled:
		return result, fault.New("extra.is_annulled")
	case err == nil && result.IsFinal() && slices.Contains(tie.Sides[:], event.Nobody):
		return result, fault.New("tournament.sides_unknown")
	}
	return result, err
}

// readTie reads what can be said of a whole tie: that it is open, postponed or given up,
// or who goes through after it has ended level.
func (e *Event) readTie(tie *event.Match, text string) (event.Result, error) {
	text = strings.TrimSpace(text)
	if text == e.Notation(tie).Write(tie.Result) {
		return tie.Result, nil
	}
	if side := slices.Index([]string{"won:home", "won:away"}, strings.ToLower(text)); side >= 0 {
		decided := *tie
		decided.Result.Decider = [2]event.Outcome{event.Loss, event.Loss}
		decided.Result.Decider[side] = event.Win
		result := e.StateOf(&decided).Result
		if len(tie.Rubbers) == 0 || result.Decider != decided.Result.Decider {
			return event.Result{}, fault.New("tie.not_level")
		}
		return result, nil
	}
	result, err := e.readRubber(tie, text)
	isUnplayed := !result.IsFinal() || result.Kind == event.Forfeit || result.Kind == event.Withdrawal
	if err != nil && !slices.Contains(tie.Sides[:], event.Nobody) || !isUnplayed {
		return event.Result{}, fault.New("tie.by_rubbers")
	}
	return result, err
}

// setWholeTie gives a result to the rubbers of a tie that nobody has played. Opening a
// tie that is over clears them all.
func (d *decision) setWholeTie(id EventID, tie event.Match, result event.Result) {
	if !result.OfTie {
		clearsAll := !result.IsFinal() && tie.Result.IsFinal()
		for i := range tie.Rubbers {
			was := &tie.Rubbers[i].Result
			isGivenUp := result.IsFinal() && tie.Result.IsFinal() && tie.Result.Kind != event.Played
			if clearsAll || isGivenUp || !was.IsFinal() {
				d.setRubber(id, tie.Number, i, result)
			}
		}
	}
	d.settleTie(id, tie.Number, result.Decider)
}

// settleTie gives a tie the result that follows from its rubbers. The decider counts only if it is level.
func (d *decision) settleTie(id EventID, number int, decider [2]event.Outcome) {
	e := d.Event(id)
	tie := *e.Match(number)
	tie.Result.Decider = decider
	d.storeResult(id, number, e.StateOf(&tie).Result)
}

// settleSecondLegs does so again for the ties that may be level, or no longer, by their first legs.
func (d *decision) settleSecondLegs(id EventID) {
	for _, m := range d.Event(id).Matches {
		if len(m.Rubbers) > 0 && m.Leg() == 2 {
			d.settleTie(id, m.Number, m.Result.Decider)
		}
	}
}

// reopenRubbers takes back those that an entry has lost by its withdrawal, and reports whether there were any.
func (d *decision) reopenRubbers(id EventID, tie event.Match, side event.Side) (found bool) {
	for i, rubber := range tie.Rubbers {
		if rubber.Result.Kind == event.Withdrawal && rubber.Result.Outcomes[side] == event.Loss {
			d.setRubber(id, tie.Number, i, event.Result{})
			found = true
		}
	}
	if found {
		d.settleTie(id, tie.Number, tie.Result.Decider)
	}
	return found
}

// copyPlaying gives a tie the line-ups and the results of another playing, which may be empty.
func (d *decision) copyPlaying(id EventID, tie, playing event.Match) {
	home := event.Home
	if playing.Sides[event.Away] == tie.Sides[event.Home] {
		home = event.Away
	}
	d.setLineUp(id, tie.Number, event.Home, playing.LineUp(home))
	d.setLineUp(id, tie.Number, event.Away, playing.LineUp(home.Other()))
	for i := range tie.Rubbers {
		var result event.Result
		if i < len(playing.Rubbers) {
			result = playing.Rubbers[i].Result.From(home)
		}
		d.setRubber(id, tie.Number, i, result)
	}
	d.settleTie(id, tie.Number, playing.Result.Decider)
}

// setRubber must be followed by settleTie.
func (d *decision) setRubber(id EventID, number, index int, result event.Result) {
	tie := d.Event(id).Match(number)
	if rubber := &tie.Rubbers[index]; !reflect.DeepEqual(result, rubber.Result) {
		d.emit(rubberSet{Event: id, Match: number, Sides: tie.Sides, Rubber: rubber.Number, Name: rubber.Name, Result: result, Was: rubber.Result})
	}
}

func (e *Event) rubberLabel(sides [2]event.EntryID, name string) phrase.Phrase {
	return phrase.New("tie.rubber_of", "match", e.label(sides, ""), "rubber", name)
}

type rubberSet struct {
	Event  EventID          `json:"event"`
	Match  int              `json:"match"` // the tie
	Sides  [2]event.EntryID `json:"sides"`
	Rubber int              `json:"rubber"` // its number
	Name   string           `json:"name"`   // so that the history outlives the rubber
	Result event.Result     `json:"result"`
	Was    event.Result     `json:"was,omitzero"`
}

func (f rubberSet) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		tie := e.Match(f.Match)
		if tie == nil || tie.Sides != f.Sides || !validResult(&f.Result, tie) || !validResult(&f.Was, tie) {
			return errStray
		}
		index := slices.IndexFunc(tie.Rubbers, func(rubber event.Match) bool { return rubber.Number == f.Rubber })
		if index < 0 {
			return errStray
		}
		tie.EditRubber(index).Result = f.Result
		e.revisions[f.Rubber-1].Result = t.Version
		return nil
	})
}

func (f rubberSet) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		return describeResult(e.rubberLabel(f.Sides, f.Name), e.Tell(f.Sides, f.Result), e.Tell(f.Sides, f.Was))
	})
}
