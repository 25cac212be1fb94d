package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// shortTie is the most entries whose rows are worth listing again at every step.
const shortTie = 3

// Brief returns a tie's steps for people to read. In a long tie, a step that gives
// all the same figure says so once, and keeps only the working of the given entry, if any.
// Matches that an earlier step lists are marked as repeated.
func (t Tie) Brief(own event.EntryID) []Step {
	if len(t.Entries) <= shortTie {
		return t.Steps
	}
	steps := slices.Clone(t.Steps)
	var listed []event.Match
	for i := range steps {
		step := &steps[i]
		if step.isLevel() {
			step.Verdict = phrase.New("explain.all_level", "count", len(step.Entries), "figure", step.Workings[0].Text)
			step.Workings = slices.DeleteFunc(slices.Clone(step.Workings), func(w Working) bool { return w.Entry != own })
		}
		if step.MiniTable != nil {
			table := *step.MiniTable
			table.Repeated = containsAll(listed, table.Matches)
			step.MiniTable = &table
			if !table.Repeated {
				listed = append(listed, table.Matches...)
			}
		}
	}
	return steps
}

// isLevel reports whether more than two have a figure, and all the same.
func (s *Step) isLevel() bool {
	if len(s.Workings) <= 2 || s.Workings[0].Figure == None || s.Criterion.Is(rulebook.ByBoard) || s.Verdict.Code != "explain.level" {
		return false
	}
	return !slices.ContainsFunc(s.Workings, func(w Working) bool { return w.Figure != s.Workings[0].Figure })
}

func containsAll(listed, matches []event.Match) bool {
	type key struct {
		stage, round int
		sides        [2]event.EntryID
	}
	known := map[key]bool{}
	for _, m := range listed {
		known[key{m.Stage, m.Round, m.Sides}] = true
	}
	return !slices.ContainsFunc(matches, func(m event.Match) bool { return !known[key{m.Stage, m.Round, m.Sides}] })
}
