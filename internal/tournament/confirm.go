package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/stages"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// Unconfirmed is the code of the first fault of a command that waits to be
// confirmed. The faults after it say what the command would do.
const Unconfirmed = "conflict.unconfirmed"

// confirm refuses, until it is confirmed, a change in a stage that reaches into
// what was drawn from it.
func (d *decision) confirm(id EventID, stage int, confirmed bool) error {
	before, after := d.before.Event(id), d.Event(id)
	if confirmed || len(d.faults) > 0 || len(d.Facts) == 0 {
		return nil
	}
	changes := reseated(before, after)
	if stage >= 1 && stage < len(after.Stages) {
		changes = append(changes, moved(before, after, stage)...)
	}
	if stage < len(after.Stages) || len(changes) > 0 || d.correctsResult() {
		old := disagreements(before)
		for _, f := range disagreements(after) {
			if !slices.ContainsFunc(old, func(known fault.Fault) bool { return known.Error() == f.Error() }) {
				changes = append(changes, f.At(fault.Place{}))
			}
		}
	}
	if len(changes) == 0 {
		return nil
	}
	return append(fault.List{fault.New(Unconfirmed)}, changes...)
}

func (d *decision) correctsResult() bool {
	return slices.ContainsFunc(d.Facts, func(fact Fact) bool {
		set, ok := fact.(resultSet)
		return ok && set.Was.IsFinal()
	})
}

// reseated reports the entries that lose their place in a later round.
func reseated(before, after *Event) (changes fault.List) {
	for i := range before.Matches {
		old := &before.Matches[i]
		now := after.Match(old.Number)
		if now == nil {
			now = new(event.Match)
		}
		for side, id := range old.Sides {
			switch next := now.Sides[side]; {
			case id == event.Nobody || slices.Contains(now.Sides[:], id):
			case next == event.Nobody:
				changes.Add(fault.Place{}, "tournament.leaves_match", "name", before.Entry(id).Name, "match", old.ID)
			default:
				changes.Add(fault.Place{}, "tournament.replaced_in_match", "name", before.Entry(id).Name, "other", after.Entry(next).Name, "match", old.ID)
			}
		}
	}
	return changes
}

// moved reports the places that change in the tables from a stage on.
func moved(before, after *Event, from int) (changes fault.List) {
	for stage := from; stage <= len(after.Stages); stage++ {
		if system := after.Stages[stage-1].System; system == event.Knockout || system == event.PlayOff {
			continue
		}
		old := map[event.EntryID]standings.Row{}
		for _, row := range rowsOf(before, stage) {
			old[row.Entry] = row
		}
		for _, row := range rowsOf(after, stage) {
			name, was := after.Entry(row.Entry).Name, old[row.Entry]
			switch {
			case row.Rank != was.Rank:
				changes.Add(fault.Place{}, "tournament.moves", "name", name, "from", was.Rank, "to", row.Rank, "stage", stage, "group", row.Group)
			case row.Points != was.Points && after.Stages[stage-1].System == event.Split:
				changes.Add(fault.Place{}, "tournament.carries", "name", name, "from", was.Points, "to", row.Points, "stage", stage)
			}
		}
	}
	return changes
}

func rowsOf(e *Event, stage int) (rows []standings.Row) {
	if report, err := standings.Rank(e.Event, &e.Rules.Book, standings.Options{Stage: stage}); err == nil {
		for _, table := range report.Tables {
			rows = append(rows, table.Rows...)
		}
	}
	return rows
}

// disagreements are what the event's standings would warn of, or fail with.
func disagreements(e *Event) fault.List {
	if len(e.Matches) == 0 {
		return nil
	}
	outcome, err := stages.Rank(e.Event, &e.Rules.Book, standings.Options{})
	if err != nil {
		return fault.Of(err)
	}
	return outcome.Warnings
}
