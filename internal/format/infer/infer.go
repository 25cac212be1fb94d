// Package infer finds the system of a stage whose file does not state one, and the
// graph of a bracket. It is the last step of reading: the rules take both as given.
package infer

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/system/split"
	"github.com/drawhall/drawhall/internal/system/swiss"
)

// Systems gives a system to each stage of e that has none, and nodes to the matches of
// each bracket. An event with no matches is left alone.
func Systems(e *event.Event, book *rulebook.Rulebook) {
	if len(e.Matches) == 0 {
		return
	}
	// The rounds after a rulebook's split must not spoil the round robin before it.
	ranked, err := standings.WithSplit(e, book.Split)
	if err != nil {
		ranked = e // whoever asks for the table is told why
	}
	if book.Split.Upper > 0 && len(e.Stages) > 1 && e.Stages[1].System == event.Unstated && !hasSplit(ranked) && !e.Stages[1].KnockoutRounds {
		e.Stages[1].System, e.Stages[1].Basis = split.Name, event.Evident
	}
	for i := range e.Stages {
		within := e
		if i == 0 {
			within = ranked
		}
		if stage := &e.Stages[i]; stage.System == event.Unstated {
			stage.System, stage.Basis = systemOf(within, book, i+1)
		}
	}
	linkBrackets(e)
}

func hasSplit(e *event.Event) bool {
	return slices.ContainsFunc(e.Stages, func(s event.Stage) bool { return s.Traits().CarriesTable })
}

func systemOf(e *event.Event, book *rulebook.Rulebook, stage int) (event.System, event.Basis) {
	switch byIDs := bracketByIDs(e, stage); {
	case byIDs != event.Unstated:
		return byIDs, event.Evident
	case isSplit(e, stage):
		return split.Name, event.Guessed
	case isKnockout(e, stage):
		return bracket.Name, event.Guessed
	}
	basis := event.Evident
	for _, group := range e.Groups(stage) {
		n := len(group.Entries)
		if len(group.Matches) >= n*(n-1)/2 && group.IsAllPlayAll() {
			continue
		}
		if book.Notation.Traits().Swiss && isSwiss(group, book.Rounds) {
			return swiss.Name, event.Guessed
		}
		basis = event.Guessed
	}
	return roundrobin.Name, basis
}

// isSplit reports whether a stage parts all entries of one table into two
// groups, and goes on counting that table's rounds.
func isSplit(e *event.Event, stage int) bool {
	if stage == 1 {
		return false
	}
	league, halves := e.Groups(e.TableBefore(stage)), e.Groups(stage)
	if len(league) != 1 || len(halves) != 2 || len(halves[0].Entries)+len(halves[1].Entries) != len(league[0].Entries) {
		return false
	}
	last := event.LastRound(league[0].Matches)
	return last > 0 && !slices.ContainsFunc(e.MatchesOf(stage), func(m event.Match) bool { return m.Round <= last })
}

// ForPlan guesses again at a last stage that is not stated, now that somebody wants to
// draw on. A first round fits many systems, and the plan tells which one is meant.
func ForPlan(e *event.Event, plan system.Plan) {
	last := len(e.Stages)
	if last == 0 || e.Stages[last-1].IsStated() {
		return
	}
	stage, asked := &e.Stages[last-1], stages.Declared(plan.System)
	switch {
	case asked.PairsRounds && last == 1 && !plan.Has(system.Advance):
		stage.System, stage.Basis = asked.Name, event.Guessed
	case len(e.Matches) == 0 || stage.Traits().Opening != "":
	case (asked.Opening == event.Winners || plan.Count(bracket.Legs) > 1) && !plan.Has(system.Advance) && stage.Basis == event.Guessed:
		stage.System, stage.Basis = cmp.Or(asked.Name, bracket.Name), event.Guessed
		stage.Legs = plan.Count(bracket.Legs)
	case !couldBeKnockout(e, last):
	case asked.Bracket && asked.Opening != event.Page && !plan.Has(system.Advance):
		stage.System, stage.Basis = asked.Name, event.Guessed
	case plan.System == event.Unstated && !stage.Traits().PairsRounds && fitsBracket(e, last):
		stage.System, stage.Basis = bracket.Name, event.Guessed
	}
	linkBrackets(e)
}

func fitsBracket(e *event.Event, stage int) bool {
	_, err := asBracket(e, stage)
	return err == nil
}
