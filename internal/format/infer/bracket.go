package infer

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/knockout/link"
	"github.com/drawhall/drawhall/internal/stages"
)

// linkBrackets gives the matches of each bracket their nodes.
func linkBrackets(e *event.Event) {
	for i, stage := range e.Stages {
		if stage.Traits().Bracket {
			link.Stage(e, i+1)
		}
	}
}

// bracketByIDs returns the system whose first round has ids such as a stage's, unless that is a plain knockout.
func bracketByIDs(e *event.Event, stage int) event.System {
	for _, declared := range stages.Systems() {
		opens := func(m event.Match) bool { return m.Stage == stage && m.ID != "" && link.Opens(m.ID, declared.Opening) }
		if declared.Opening != "" && slices.ContainsFunc(e.Matches, opens) {
			return declared.Name
		}
	}
	return event.Unstated
}

// asBracket reads a stage as a bracket, and leaves e as it is.
func asBracket(e *event.Event, stage int) (*knockout.Bracket, error) {
	e = e.Clone()
	link.Stage(e, stage)
	return knockout.Read(e, stage)
}

// isKnockout looks for proof in the rows: their ids, a later round in which only the
// winners play, or some of an earlier stage's entries. Otherwise a first round could
// as well be that of a Swiss.
func isKnockout(e *event.Event, stage int) bool {
	if !couldBeKnockout(e, stage) {
		return false
	}
	b, err := asBracket(e, stage)
	if err != nil {
		return false
	}
	rows := e.MatchesOf(stage)
	takesSome := stage > 1 && len(rows) > 1 && len(b.Places()) < len(e.Entries)
	allPlayOn := len(b.Main) == 2 && b.Third() != nil && stage == 1
	winnersPlayOn := len(rows) > len(b.Main[0]) && !allPlayOn && len(b.Disagreements()) == 0
	return link.IsPosition(rows[0].ID) || takesSome || winnersPlayOn
}

// couldBeKnockout reports whether a stage has no groups, and no more matches without a
// bracket's id than a knockout of all entries would have.
func couldBeKnockout(e *event.Event, stage int) bool {
	played := 0
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == stage && !m.IsBye() {
			if !link.IsPosition(m.ID) {
				played++
			}
			if m.Group != "" || played > len(e.Entries) {
				return false
			}
		}
	}
	return true
}
