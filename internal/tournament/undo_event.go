package tournament

import (
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// An eventUndoing is an undoing within one event.
type eventUndoing struct {
	undoing
	was, then *Event
	sameDraw  bool // no later change has altered who meets whom
}

func (u eventUndoing) now() *Event { return u.Event(u.was.ID) }

func (u eventUndoing) undo() error {
	u.sameDraw = len(u.then.Stages) == len(u.now().Stages)
	for stage := 1; stage <= len(u.then.Stages); stage++ {
		u.sameDraw = u.sameDraw && maps.Equal(fixturesOf(u.then, stage), fixturesOf(u.now(), stage))
	}
	steps := []func() error{u.settings, u.entries, u.stages, u.publicDraw, u.fixtures, u.extras, u.penalties, u.constraints, u.season, u.results, u.slots, u.outline}
	for _, step := range steps {
		if err := step(); err != nil || len(u.faults) > 0 {
			return err
		}
	}
	if slices.ContainsFunc(u.now().Entries, func(entry event.Entry) bool { return entry.Removed && u.now().IsFielded(entry.ID) }) {
		return errBuiltOn // its match was kept as played, or added by hand
	}
	return nil
}

func (u eventUndoing) settings() error {
	of := func(e *Event) ChangeEvent { return ChangeEvent{e.ID, e.Name, e.Rules} }
	if !u.isToRestore(phrase.New("undo.settings", "event", u.now().Name), of(u.was), of(u.then), of(u.now())) {
		return nil
	}
	return of(u.was).decide(u.decision)
}

// differences returns what a change has added to a list and is still there, and what
// it has removed and is still missing.
func differences[T any](was, then, now []T) (added, removed []T) {
	has := func(list []T, item T) bool {
		return slices.ContainsFunc(list, func(other T) bool { return sameJSON(other, item) })
	}
	if sameJSON(was, then) {
		return nil, nil
	}
	for _, item := range then {
		if !has(was, item) && has(now, item) {
			added = append(added, item)
		}
	}
	for _, item := range was {
		if !has(then, item) && !has(now, item) {
			removed = append(removed, item)
		}
	}
	return added, removed
}

// penalties are the adjustments, and the values for tie-breaks such as cards and lots.
func (u eventUndoing) penalties() error {
	id := u.was.ID
	added, removed := differences(u.was.Adjustments, u.then.Adjustments, u.now().Adjustments)
	if len(u.then.Adjustments) == len(u.was.Adjustments)+1 && added == nil { // the same one again
		last := u.then.Adjustments[len(u.was.Adjustments)]
		if slices.Contains(u.was.Adjustments, last) && slices.Contains(u.now().Adjustments, last) {
			added = append(added, last)
		}
	}
	for _, a := range added {
		u.emit(pointsAdjusted{id, a, true})
	}
	for _, a := range removed {
		u.emit(pointsAdjusted{id, a, false})
	}
	given, taken := differences(u.was.TieBreakValues, u.then.TieBreakValues, u.now().TieBreakValues)
	for _, v := range given {
		u.emit(factSupplied{id, rulebook.Name(v.Code), v.Stage, Supplied{Entry: v.Entry}})
	}
	for _, v := range taken {
		u.emit(factSupplied{id, rulebook.Name(v.Code), v.Stage, Supplied{v.Entry, &v.Value}})
	}
	return nil
}

func (u eventUndoing) constraints() error {
	id, was, then := u.was.ID, u.was.Constraints, u.then.Constraints
	if !sameJSON([]any{was.Ranked, was.Bonuses}, []any{then.Ranked, then.Bonuses}) {
		restored := u.now().Constraints
		restored.Ranked, restored.Bonuses = was.Ranked, was.Bonuses
		u.emit(constraintsImported{id, restored, len(was.Refused) > 0})
	}
	added, removed := differences(was.Absences, then.Absences, u.now().Constraints.Absences)
	for _, a := range added {
		a.Worth = 0
		u.setAbsence(id, a)
	}
	for _, a := range removed {
		u.setAbsence(id, a)
	}
	banned, lifted := differences(was.Apart, then.Apart, u.now().Constraints.Apart)
	for _, s := range banned {
		u.emit(separationSet{id, slices.Sorted(slices.Values(s.Entries)), true})
	}
	for _, s := range lifted {
		u.emit(separationSet{id, s.Entries, false})
	}
	return nil
}

func (u eventUndoing) season() error {
	id := u.was.ID
	if u.isToRestore(phrase.New("undo.season"), u.was.Season, u.then.Season, u.now().Season) {
		u.emit(seasonSet{Event: id, Season: u.was.Season})
	}
	added, removed := differences(u.was.Wishes, u.then.Wishes, u.now().Wishes)
	set := SetWishes{Event: id}
	for _, wish := range removed {
		if u.now().Wish(wish.ID) == nil {
			wish.ID = 0 // no id is given twice
		}
		set.Wishes = append(set.Wishes, wish)
	}
	for _, wish := range added {
		if u.was.Wish(wish.ID) == nil {
			set.Removed = append(set.Removed, wish.ID)
		}
	}
	return set.decide(u.decision)
}

// results puts back each result whose match has its old sides. That may give further
// matches theirs, so it goes on until none is left.
func (u eventUndoing) results() error {
	id := u.was.ID
	var waiting []*event.Match
	matches := u.was.AllMatches()
	for i := range matches {
		was := &matches[i]
		then := u.then.Match(was.Number)
		isConceded := was.Result.Kind == event.Withdrawal && slices.ContainsFunc(was.Sides[:], u.was.hasWithdrawn)
		if u.changesCard(was, then) || !isConceded && (then == nil || then.Sides != was.Sides || !sameJSON(then.Result, was.Result)) {
			waiting = append(waiting, was)
		}
	}
	for facts := -1; facts != len(u.Facts) && len(u.faults) == 0; {
		facts = len(u.Facts)
		waiting = slices.DeleteFunc(waiting, func(was *event.Match) bool {
			now := u.now().counterpart(was)
			isBack := now != nil && now.Sides == was.Sides && now.IsBye() == was.IsBye()
			if isBack && len(was.Rubbers) > 0 {
				u.restoreCard(was, *now)
			} else if isBack && (was.Result.Kind != event.Pending || u.then.Match(was.Number) != nil) {
				u.setResult(id, now.Number, u.resultUnderPresentRules(was))
			}
			return isBack
		})
		if err := u.advance(id); err != nil {
			return err
		}
		u.carry(id, 1)
	}
	u.Effect.Join(reseated(u.before.Event(id), u.now()))
	return nil
}

func (e *Event) hasWithdrawn(id event.EntryID) bool {
	return id != event.Nobody && e.Entry(id).Withdrawn
}

// counterpart finds a match of an earlier version. One of a bracket may have been
// dropped since, and written again under another number.
func (e *Event) counterpart(old *event.Match) *event.Match {
	if m := e.Match(old.Number); m != nil || old.Node == nil || !old.Node.IsFed() {
		return m
	}
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == old.Stage && m.Node != nil && m.Node.Name == old.Node.Name {
			return m
		}
	}
	return nil
}

// resultUnderPresentRules reads an old result again, since the rules may have changed.
func (u eventUndoing) resultUnderPresentRules(was *event.Match) event.Result {
	if was.Result.OfTie || sameJSON(u.was.Rules.Book.Notation, u.now().Rules.Book.Notation) {
		return was.Result
	}
	text := u.was.Notation(was).Write(was.Result)
	result, err := u.now().Rules.Book.Notation.For(u.was.Event, was).Read(text, was.IsBye())
	if err != nil {
		u.faults.Add(fault.Place{}, "tournament.result_does_not_fit", "match", u.was.Label(was), "result", text)
	}
	return result
}

func (u eventUndoing) slots() error {
	of := func(m *event.Match) matchScheduled {
		return matchScheduled{u.was.ID, m.Number, m.Date, m.Time, m.Court}
	}
	moved := 0
	matches := u.was.AllMatches()
	for i := range matches {
		was := &matches[i]
		then, now := u.then.Match(was.Number), u.now().Match(was.Number)
		if then == nil || now == nil || of(was) == of(then) || of(was) == of(now) {
			continue
		}
		if of(now) != of(then) {
			moved++
		}
		u.emit(of(was))
	}
	if moved > 0 {
		u.Effect.Add(fault.New("undo.moved_since", "event", u.was.Name, "count", moved))
	}
	return nil
}
