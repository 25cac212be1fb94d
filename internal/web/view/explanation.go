package view

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// maxRivals is how many entries of a step are shown on either side of the one
// that is explained. In a large Swiss, hundreds may be level.
const maxRivals = 4

// A reason is why one entry stands where it does.
type reason struct {
	gaps  []phrase.Phrase // to the nearest entries with more points and with fewer
	tie   phrase.Phrase   // who is level with it, if anybody
	steps []standings.Step
}

func (b *board) reason(id event.EntryID) (r reason) {
	for _, table := range b.Tables {
		at := slices.IndexFunc(table.Rows, func(row standings.Row) bool { return row.Entry == id })
		if at < 0 {
			continue
		}
		r.gaps = b.gaps(table.Rows, at)
		for _, tie := range table.Ties {
			if slices.Contains(tie.Entries, id) {
				r.tie, r.steps = tie.Says, stepsOf(tie, id)
				if len(tie.Entries) > 2*maxRivals {
					r.tie = phrase.New("view.many_level", "count", len(tie.Entries), "points", table.Rows[at].SortKey)
				}
			}
		}
	}
	return r
}

func (b *board) gaps(rows []standings.Row, at int) (gaps []phrase.Phrase) {
	own, unit := rows[at].SortKey, "points"
	if b.Book.RankBy == rulebook.ByWins || b.Book.CountsWins() && len(b.Event.Adjustments) == 0 {
		unit = "wins"
	}
	add := func(code string, other standings.Row, gap event.Points) {
		amount := phrase.New("view.unit."+unit, "amount", gap, "count", 2-oneIf(gap == event.One))
		gaps = append(gaps, phrase.New(code, "gap", amount, "name", b.Event.Entry(other.Entry).Name))
	}
	for _, above := range slices.Backward(rows[:at]) {
		if above.SortKey > own {
			add("view.behind", above, above.SortKey-own)
			break
		}
	}
	for _, below := range rows[at+1:] {
		if below.SortKey < own && below.Rank > 0 {
			add("view.ahead", below, own-below.SortKey)
			break
		}
	}
	return gaps
}

// stepsOf returns the steps of a tie that were tried on an entry, each cut down
// to its nearest rivals.
func stepsOf(tie standings.Tie, id event.EntryID) (steps []standings.Step) {
	for _, step := range tie.Brief(id) {
		at := slices.Index(step.Entries, id)
		if at < 0 {
			continue
		}
		if len(step.Entries) > 2*maxRivals+1 {
			near := step.Entries[max(at-maxRivals, 0):min(at+maxRivals+1, len(step.Entries))]
			step = narrowed(step, near)
		}
		steps = append(steps, step)
	}
	return steps
}

func narrowed(step standings.Step, near []event.EntryID) standings.Step {
	if len(step.Workings) > 1 || step.MiniTable != nil && len(step.MiniTable.Matches) > 0 {
		step.Verdict = phrase.New("view.nearest_of", "count", len(step.Entries))
	}
	step.Title.Args = append(slices.Clone(step.Title.Args), phrase.Arg{Name: "names", Value: ""}) // the last one counts
	step.Workings = slices.DeleteFunc(slices.Clone(step.Workings), func(w standings.Working) bool { return !slices.Contains(near, w.Entry) })
	if table := step.MiniTable; table != nil {
		step.MiniTable = &standings.MiniTable{
			Repeated: table.Repeated,
			Columns:  table.Columns,
			Rows:     slices.DeleteFunc(slices.Clone(table.Rows), func(row standings.MiniRow) bool { return !slices.Contains(near, row.Entry) }),
			Matches: slices.DeleteFunc(slices.Clone(table.Matches), func(m event.Match) bool {
				return !slices.Contains(near, m.Sides[event.Home]) && !slices.Contains(near, m.Sides[event.Away])
			}),
		}
	}
	return step
}
