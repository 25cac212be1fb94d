package advice

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
)

// These answers rank nobody, so that the queue for the courts can ask every minute.

// PlannedKnockout returns the knockout that an event's groups, or its qualifying, were drawn to lead to, if any.
func PlannedKnockout(e *event.Event, book *rulebook.Rulebook) (system.Plan, bool) {
	if len(e.Stages) > 0 && e.Stages[len(e.Stages)-1].Qualifiers > 0 {
		return system.Plan{System: bracket.Name}, true
	}
	if !endsInGroups(e) {
		return system.Plan{}, false
	}
	lines := book.LinesOf(e, e.LastTable())
	return knockoutOfTop(lines.Advance).With(system.Best, lines.Best), lines.Advance > 0
}

// GoesOn reports whether an event is due more matches than are drawn: a stage after
// its groups or its qualifying, a split, or further rounds of a Swiss.
func GoesOn(e *event.Event, book *rulebook.Rulebook) bool {
	if len(e.Matches) == 0 {
		return false
	}
	last := e.Stages[e.LastTable()-1].Traits()
	awaitsSplit := book.Split.Upper > 0 && last.AllPlayAll && !last.CarriesTable
	return e.Stages[e.LastTable()-1].LeadsOn() || endsInGroups(e) || awaitsSplit || pairing.IsUnderWay(e, book)
}

// endsInGroups reports whether the last stage has several tables, and so no winner.
func endsInGroups(e *event.Event) bool {
	last := e.LastTable()
	first := slices.IndexFunc(e.Matches, func(m event.Match) bool { return m.Stage == last })
	if first < 0 || e.Stages[last-1].Traits().Bracket || e.Stages[last-1].Traits().CarriesTable {
		return false
	}
	return slices.ContainsFunc(e.Matches, func(m event.Match) bool { return m.Stage == last && m.Group != e.Matches[first].Group })
}
