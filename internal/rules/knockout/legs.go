package knockout

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// FirstLeg marks a round as one of first legs, if the stage has them. A final is one match.
func FirstLeg(stage event.Stage, round event.Node) event.Node {
	if stage.Legs > 1 && round.Width > 1 && stage.Traits().Opening == "" {
		round.Leg = 1
	}
	return round
}

func firstLegsOf(round []*Fixture) []*Fixture {
	legs := make([]*Fixture, len(round))
	for i, f := range round {
		legs[i] = f.FirstLeg
	}
	return legs
}

// A Tie is two legs between the same sides. All its figures have the second leg's home side first.
type Tie struct {
	Legs      [2]event.Result
	Aggregate [2]int       // so far
	Result    event.Result // of the whole; pending until both legs are played

	ByAwayGoals bool
	IsLevel     bool // after both legs, and any away goals: only a decider can part the sides
}

// Tie returns the tie that f is the second leg of. It is nil for any other match, and until both sides are known.
func (f *Fixture) Tie() *Tie {
	if f.FirstLeg == nil || !f.isReady() {
		return nil
	}
	return newTie(f.FirstLeg.match(), f.match(), f.awayGoals)
}

func (f *Fixture) match() *event.Match {
	m := &event.Match{Sides: [2]event.EntryID{f.Sides[event.Home].Entry, f.Sides[event.Away].Entry}}
	if f.Row != nil {
		m.Result = f.Row.Result
	}
	return m
}

// TieOf is like [Fixture.Tie], for a match of an event.
func TieOf(e *event.Event, m *event.Match) *Tie {
	if m.Leg() != 2 || slices.Contains(m.Sides[:], event.Nobody) {
		return nil
	}
	for i := range e.Matches {
		if first := &e.Matches[i]; IsFirstLegOf(first, m) {
			return newTie(first, m, e.Stages[m.Stage-1].AwayGoals)
		}
	}
	return nil
}

// IsFirstLegOf reports whether two matches are the legs of one tie.
func IsFirstLegOf(first, second *event.Match) bool {
	return first.Leg() == 1 && second.Leg() == 2 && first.Stage == second.Stage && first.Node.Name == second.Node.From[event.Home].Match
}

var level = [2]event.Outcome{event.Draw, event.Draw}

func newTie(first, second *event.Match, awayGoals bool) *Tie {
	t := &Tie{Legs: [2]event.Result{first.Result, second.Result}}
	switch {
	case first.Sides == [2]event.EntryID{second.Sides[event.Away], second.Sides[event.Home]}:
		t.Legs[0] = first.Result.From(event.Away)
	case first.Sides != second.Sides: // the second was kept as played, between others
		t.Legs[0] = event.Result{Kind: event.Played, Outcomes: level}
	}
	for side := range t.Aggregate {
		t.Aggregate[side] = t.Legs[0].Score[side] + t.Legs[1].Score[side]
	}
	if t.Legs[0].IsFinal() && t.Legs[1].IsFinal() {
		t.decide(awayGoals)
	}
	return t
}

// decide goes by the aggregate, then by away goals, and then by the second leg's decider.
// Whoever gives up the second leg, or leaves the event, has lost the tie.
func (t *Tie) decide(awayGoals bool) {
	first, second := t.Legs[0], t.Legs[1]
	switch {
	case first.Kind == event.Withdrawal:
		t.Result = first
		return
	case second.Kind != event.Played && second.Kind != event.Awarded:
		t.Result = second
		return
	}
	t.Result = event.Result{Kind: event.Played, Score: t.Aggregate, Outcomes: event.Outcomes(t.Aggregate)}
	if first.OfTie && second.OfTie { // between teams
		t.Result = event.TieTotal([2]event.Points{
			first.GamePoints[event.Home] + second.GamePoints[event.Home],
			first.GamePoints[event.Away] + second.GamePoints[event.Away],
		})
	} else if t.Result.Outcomes == level { // chess has no score but its outcomes
		t.Result.Outcomes = event.Outcomes([2]int{
			int(first.Outcomes[event.Home] + second.Outcomes[event.Home]),
			int(first.Outcomes[event.Away] + second.Outcomes[event.Away]),
		})
	}
	byAwayGoals := event.Outcomes([2]int{first.Score[event.Home], second.Score[event.Away]})
	switch {
	case t.Result.Outcomes != level:
	case awayGoals && byAwayGoals != level:
		t.ByAwayGoals = true
		t.Result.Decider = byAwayGoals
	default:
		t.IsLevel = true
		t.Result.Decider, t.Result.ShootOut = second.Decider, second.ShootOut
	}
}

// From returns the tie as one side tells it, with that side first.
func (t *Tie) From(side event.Side) *Tie {
	told := *t
	told.Legs = [2]event.Result{t.Legs[0].From(side), t.Legs[1].From(side)}
	told.Aggregate = [2]int{t.Aggregate[side], t.Aggregate[side.Other()]}
	told.Result = t.Result.From(side)
	return &told
}

// Describe gives the aggregate. It says nothing before the first leg is played, nor of a tie
// that was given up, nor in a sport without goals.
func (t *Tie) Describe(hasGoals bool) phrase.Phrase {
	home, away := t.Aggregate[event.Home], t.Aggregate[event.Away]
	switch {
	case !hasGoals || !t.Legs[0].IsFinal() || t.Result.Kind > event.Awarded:
		return phrase.Phrase{}
	case t.ByAwayGoals:
		return phrase.New("knockout.by_away_goals", "home", home, "away", away)
	}
	return phrase.New("knockout.aggregate", "home", home, "away", away)
}

// CheckLeg refuses a leg's result that lacks the decider that its tie needs, or has one that it does not.
func CheckLeg(e *event.Event, m *event.Match) error { return checkLeg(m, TieOf(e, m)) }

func checkLeg(m *event.Match, tie *Tie) error {
	hasDecider := m.Result.Decider != [2]event.Outcome{}
	switch {
	case m.Leg() == 1 && hasDecider:
		return fault.New("knockout.decider_in_first_leg", "match", m.ID)
	case tie == nil || !tie.Result.IsFinal() || tie.IsLevel == hasDecider:
		return nil
	case hasDecider && tie.ByAwayGoals:
		return fault.New("knockout.decider_after_away_goals", "match", m.ID)
	case hasDecider:
		return fault.New("knockout.needless_decider", "match", m.ID)
	}
	return fault.New("knockout.level_tie", "match", m.ID)
}
