package advice

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/system/playoff"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/system/split"
)

// A NextStage is one that may follow an event's last.
type NextStage struct {
	Name phrase.Phrase
	Plan system.Plan
	Due  bool // without it, or another, the event has no winner or is cut short
}

// Next returns the sensible ways for a drawn event to go on, the usual one first.
func Next(e *event.Event, book *rulebook.Rulebook) []NextStage {
	last := e.LastTable()
	if last == 0 {
		return nil
	}
	if e.Stages[last-1].Traits().Bracket {
		return afterBracket(e, last)
	}
	report, err := standings.Rank(e, book, standings.Options{Stage: last})
	if err != nil {
		return nil
	}
	lines := book.LinesOf(e, last)
	if e.Stages[last-1].LeadsOn() {
		advance := cmp.Or(lines.Advance, 1)
		return []NextStage{mainDraw(e, last, len(report.Tables)*advance+lines.Best, knockoutOfTop(advance).With(system.Best, lines.Best))}
	}
	if len(report.Tables) > 1 && !report.Traits().CarriesTable {
		return plannedFirst(afterGroups(report.Tables), lines, len(report.Tables))
	}
	return afterTable(report, book, lines)
}

// plannedFirst makes the knockout that the groups' line stands for the one that is due.
func plannedFirst(next []NextStage, lines event.Lines, groups int) []NextStage {
	if lines.Advance == 0 {
		return next
	}
	planned := NextStage{
		Name: phrase.New("sequel.planned", "count", groups*lines.Advance+lines.Best, "advance", lines.Advance, "best", lines.Best),
		Plan: knockoutOfTop(lines.Advance).With(system.Best, lines.Best),
	}
	next[0].Due = false
	if at := slices.IndexFunc(next, func(s NextStage) bool { return IsAlike(s.Plan, planned.Plan) }); at >= 0 {
		planned = next[at]
		next = slices.Delete(next, at, at+1)
	}
	planned.Due = true
	return slices.Insert(next, 0, planned)
}

func afterGroups(tables []standings.Table) []NextStage {
	const advance = system.UsualAdvance
	groups := len(tables)
	through := groups * advance
	next := []NextStage{{Name: phrase.New("sequel.top_two", "count", through), Plan: knockoutOfTop(advance), Due: true}}

	thirds := len(slices.DeleteFunc(slices.Clone(tables), func(t standings.Table) bool { return len(t.Rows) <= advance }))
	if best := knockout.Size(through) - through; best > 0 && best <= thirds {
		next = append(next, NextStage{
			Name: phrase.New("sequel.best_thirds", "count", through+best, "best", best),
			Plan: knockoutOfTop(advance).With(system.Best, best),
		})
	}
	next = append(next, NextStage{Name: phrase.New("sequel.winners", "count", groups), Plan: knockoutOfTop(1)})

	rest := 0
	for _, table := range tables {
		rest += max(len(table.Rows)-advance, 0)
	}
	if rest > 1 {
		name := phrase.New("sequel.two_brackets", "lower", rest)
		next = append(next, NextStage{Name: name, Plan: knockoutOfTop(advance).With(bracket.Brackets, 2)})
	}

	if further := ceil(through, 4); further > 1 {
		plan := system.Plan{System: roundrobin.GroupsName}.With(system.Advance, advance).With(roundrobin.GroupCount, further)
		plan = plan.With(system.Through, advance)
		return append(next, NextStage{Name: phrase.New("sequel.groups", "count", further), Plan: plan})
	}
	plan := system.Plan{System: roundrobin.Name}.With(system.Advance, advance)
	return append(next, NextStage{Name: phrase.New("sequel.final_group", "count", through), Plan: plan})
}

func afterTable(report *standings.Report, book *rulebook.Rulebook, lines event.Lines) (next []NextStage) {
	table := report.Tables[0]
	rows, entries := table.Rows, len(table.Rows)
	if report.Traits().AllPlayAll && !report.Traits().CarriesTable && entries >= 4 {
		upper := cmp.Or(book.Split.Upper, entries/2)
		next = append(next, NextStage{
			Name: phrase.New("sequel.split", "upper", upper, "lower", entries-upper),
			Plan: system.Plan{System: split.Name}.With(split.Upper, upper),
			Due:  book.Split.Upper > 0,
		})
	}
	if entries > 2 {
		through := min(4, knockout.Size(entries)/2)
		if lines.Advance > 1 {
			through = min(lines.Advance+lines.Best, entries)
		}
		next = append(next, NextStage{Name: phrase.New("sequel.top", "count", through), Plan: knockoutOfTop(through)})
	}
	levelAtTop := table.Finished && entries > 1 && rows[0].SortKey == rows[1].SortKey
	playedOff := len(report.Event.Stages) > report.Stage
	if !levelAtTop || playedOff && !rows[0].Shared {
		return next
	}
	playOff := NextStage{
		Name: phrase.New("sequel.play_off"),
		Plan: system.Plan{System: playoff.Name}.With(playoff.Places, [2]int{1}),
		Due:  rows[0].Shared,
	}
	if len(next) > 0 && next[0].Due {
		return append(next, playOff)
	}
	return slices.Insert(next, 0, playOff)
}

// Due returns the index of the stage that is due, or -1 if the event may end here.
func Due(next []NextStage) int {
	return slices.IndexFunc(next, func(s NextStage) bool { return s.Due })
}
