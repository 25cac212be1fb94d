package tournament

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
)

// noteConsequences carries a change in a stage through to what was drawn from it, and
// adds all that this does to the effect.
func (d *decision) noteConsequences(id EventID, stage int) {
	if len(d.faults) > 0 || len(d.Facts) == 0 && !d.carryAll || d.undone != nil { // an undo carries once, at its end
		return
	}
	asked := len(d.Facts)
	d.carry(id, stage)
	before, after := d.before.Event(id), d.Event(id)
	var effect Effect
	if len(d.Facts) > asked || after.IsOfTeams() { // a tie that is under way gets other sides at once
		effect = lostResults(before, after, d.Facts[:asked])
	}
	effect.Join(reseated(before, after))
	if stage >= 1 && stage < len(after.Stages) {
		effect.Join(moved(before, after, stage))
	}
	if stage < len(after.Stages) || len(effect.Changes) > 0 || d.correctsResult() {
		old := disagreements(before)
		for _, f := range disagreements(after) {
			if !slices.ContainsFunc(old, func(known fault.Fault) bool { return known.Error() == f.Error() }) {
				effect.Add(f.At(fault.Place{}))
			}
		}
	}
	d.Effect.Join(effect)
}

// lostResults names each entered result that an event had and has no longer, but for
// those that the given facts set. After may be nil.
func lostResults(before, after *Event, asked []Fact) (effect Effect) {
	const maxNamed = 30
	typed := map[int]bool{}
	note := func(id EventID, number int, sides [2]event.EntryID) {
		if id == before.ID && before.sameMatch(&event.Match{Number: number, Sides: sides}) != nil {
			typed[number] = true
		}
	}
	for _, fact := range asked {
		// The result of a tie only follows, unless it is a decider that was typed.
		if set, ok := fact.(resultSet); ok && (!set.Was.OfTie || set.Was.TotalOnly || set.Result.Decider != [2]event.Outcome{} && set.Result.Decider != set.Was.Decider) {
			note(set.Event, set.Match, set.Sides)
		}
		if set, ok := fact.(rubberSet); ok {
			note(set.Event, set.Match, set.Sides)
		}
	}
	var lost []event.Match
	matches := before.AllMatches()
	for i := 0; i < len(matches) && before != after; i++ {
		m := &matches[i]
		if isEntered(m) && !typed[m.Number] && !after.stillHas(m) {
			lost = append(lost, *m)
		}
	}
	for i, m := range lost[:min(len(lost), maxNamed)] {
		change := fault.New("tournament.clears_result", "match", before.Label(&m), "result", before.tellMatch(&m))
		if now := after.sameMatch(&m); now != nil && now.Result.IsFinal() {
			change = fault.New("tournament.changes_result", "match", before.Label(&m),
				"was", before.tellMatch(&m), "result", after.Tell(m.Sides, now.Result))
		}
		effect.Add(change, before.resultsAmong(lost[i:i+1]))
	}
	if rest := lost[min(len(lost), maxNamed):]; len(rest) > 0 {
		effect.Add(fault.New("tournament.clears_more", "count", len(rest)), before.resultsAmong(rest))
	}
	return effect
}

// sameMatch returns a match of an earlier version if it still has its sides. The event may be nil.
func (e *Event) sameMatch(old *event.Match) *event.Match {
	if e == nil {
		return nil
	}
	if m := e.Match(old.Number); m != nil && m.Sides == old.Sides {
		return m
	}
	return nil
}

func (e *Event) stillHas(old *event.Match) bool {
	m := e.sameMatch(old)
	if m != nil && len(old.Rubbers) > 0 {
		return keepsRubbers(old, m) && (!old.Result.IsFinal() || reflect.DeepEqual(m.Result, old.Result))
	}
	return m != nil && reflect.DeepEqual(m.Result, old.Result)
}

// isEntered reports whether a match has a result that somebody has entered, if only for one rubber.
func isEntered(m *event.Match) bool {
	if slices.ContainsFunc(m.Rubbers, func(rubber event.Match) bool { return isEnteredResult(&rubber.Result) }) {
		return true
	}
	return !m.IsBye() && isEnteredResult(&m.Result)
}

func isEnteredResult(r *event.Result) bool {
	return r.Kind == event.Adjourned || r.IsFinal() && r.Kind != event.Withdrawal
}

// noteBreaches adds to the effect the rules that a pairing by hand breaks.
func (d *decision) noteBreaches(breaches fault.List) {
	for _, breach := range breaches {
		d.Effect.Title = phrase.New("rounds.breaks_a_rule")
		d.Effect.Add(breach)
	}
}

// lossOf is the effect of removing some of the event's matches.
func (e *Event) lossOf(matches []event.Match) (effect Effect) {
	if lost := e.resultsAmong(matches); len(lost) > 0 {
		effect.Add(fault.New("tournament.loses_results", "count", len(lost)), lost)
	}
	return effect
}

// Loss is the effect of deleting the tournament.
func (t *Tournament) Loss() (effect Effect) {
	effect.Destroys(phrase.New("confirm.delete", "name", t.Name), phrase.New("confirm.delete_yes"))
	var entries []int
	var results []string
	for _, e := range t.Events {
		entries = append(entries, int(e.ID), len(e.Entries))
		results = append(results, e.resultsAmong(e.AllMatches())...)
	}
	if len(t.Events) > 0 {
		effect.Add(fault.New("tournament.loses_events", "count", len(t.Events)), entries)
	}
	if len(results) > 0 {
		effect.Add(fault.New("tournament.loses_results", "count", len(results)), results)
	}
	return effect
}

// resultsAmong identifies each result that somebody has entered for the matches.
func (e *Event) resultsAmong(matches []event.Match) (results []string) {
	for i := range matches {
		m := &matches[i]
		if isEntered(m) {
			text := e.Notation(m).Write(m.Result)
			for _, rubber := range m.Rubbers {
				text += ", " + e.Notation(m).Write(rubber.Result)
			}
			results = append(results, fmt.Sprint(e.ID, m.Number, m.Sides, text))
		}
	}
	return results
}

func (d *decision) correctsResult() bool {
	return slices.ContainsFunc(d.Facts, func(fact Fact) bool {
		set, ok := fact.(resultSet)
		return ok && set.Was.IsFinal()
	})
}

// reseated reports the entries that lose their place in a later round of a bracket.
func reseated(before, after *Event) (effect Effect) {
	if before == nil {
		return effect
	}
	for i := range before.Matches {
		old := &before.Matches[i]
		if old.Node == nil || !old.Node.IsFed() {
			continue
		}
		now := after.Match(old.Number)
		if now == nil && !sameDraw(before, after, old.Stage) {
			continue
		}
		now = cmp.Or(now, new(event.Match))
		round := knockout.Title(old.Node)
		for side, id := range old.Sides {
			switch next := now.Sides[side]; {
			case id == event.Nobody || slices.Contains(now.Sides[:], id):
			case next == event.Nobody:
				effect.Add(fault.New("tournament.leaves_match", "name", before.Entry(id).Name, "match", old.ID, "round", round), old.Number, id)
			default:
				change := fault.New("tournament.replaced_in_match", "name", before.Entry(id).Name, "other", after.Entry(next).Name, "match", old.ID, "round", round)
				effect.Add(change, old.Number, id, next)
			}
		}
	}
	return effect
}

// moved reports the places that change in the tables from a stage on.
func moved(before, after *Event, from int) (effect Effect) {
	for stage := from; stage <= len(after.Stages); stage++ {
		if !after.Stages[stage-1].Traits().HasTable() {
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
				change := fault.New("tournament.moves", "name", name, "from", was.Rank, "to", row.Rank, "stage", stage, "group", row.Group)
				effect.Add(change, stage, row.Entry, was.Rank, row.Rank)
			case row.Points != was.Points && after.Stages[stage-1].Traits().CarriesTable:
				change := fault.New("tournament.carries", "name", name, "from", was.Points, "to", row.Points, "stage", stage)
				effect.Add(change, stage, row.Entry, was.Points, row.Points)
			}
		}
	}
	return effect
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
