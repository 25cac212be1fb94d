package tournament

import (
	"cmp"
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// Undo takes back one change of the history, and leaves later changes as far as it can.
// Whatever the change has made different is put back by ordinary facts, so an undo
// can be undone too. Its effect names every later result that is lost with it.
type Undo struct {
	Before *Tournament // as it was just before the change
	Facts  []Fact      // of the change
}

// An undoing compares three versions: was, before the change; then, just after it;
// and the decision's own, now.
type undoing struct {
	*decision
	was, then *Tournament
}

var errNothingToUndo = fault.Conflict.New("conflict.nothing_to_undo")

// errBuiltOn refuses an undo that would break what a later change has built.
var errBuiltOn = fault.Conflict.New("conflict.built_on")

func (c Undo) decide(d *decision) error {
	then, err := c.Before.Replay(c.Facts)
	if err != nil {
		return err
	}
	if c.Before.Version == 0 {
		return fault.New("undo.first")
	}
	u := undoing{d, c.Before, then}
	d.undone = c.Before
	u.describeChange(c.Facts)
	for _, step := range []func() error{u.details, u.people, u.hall, u.events, u.calls} {
		if err := step(); err != nil || len(d.faults) > 0 {
			return err
		}
	}
	if len(d.Facts) == 0 {
		return errNothingToUndo
	}
	d.Facts = slices.Insert(d.Facts, 0, Fact(undone{then.Version, u.noteReturningResults()}))
	return nil
}

// noteReturningResults adds to the effect the results of matches that had none, and counts them.
func (u undoing) noteReturningResults() (count int) {
	const maxNamed = 10
	for _, after := range u.Events {
		before := u.before.Event(after.ID)
		matches := after.AllMatches()
		for i := 0; i < len(matches) && before != after; i++ {
			m := &matches[i]
			old := before.sameMatch(m)
			if !isEntered(m) || old != nil && isEntered(old) {
				continue
			}
			count++
			if count <= maxNamed {
				u.Effect.Add(fault.New("undo.result_back", "match", after.Label(m), "result", after.tellMatch(m)), after.ID, m.Number)
			}
		}
	}
	if count > maxNamed {
		u.Effect.Add(fault.New("undo.results_back", "count", count-maxNamed))
	}
	return count
}

// describeChange makes the change itself a part of the question, so that an undo is always asked about.
func (u undoing) describeChange(facts []Fact) {
	const maxLines = 5
	u.Effect.Destroys(phrase.New("undo.question", "version", u.then.Version), phrase.New("undo.yes"))
	var lines []phrase.Phrase
	for _, fact := range facts {
		if line := u.then.Describe(fact); !line.IsZero() {
			lines = append(lines, line)
		}
	}
	for i, line := range lines[:min(len(lines), maxLines)] {
		u.Effect.Add(fault.New("undo.line", "what", line), u.then.Version, i)
	}
	if len(lines) > maxLines || len(lines) == 0 {
		u.Effect.Add(fault.New("undo.more", "count", max(len(lines)-maxLines, 1)), u.then.Version)
	}
}

// isToRestore reports whether the change has altered a value that is not yet back.
// If a later change has altered it again, the effect says so.
func (u undoing) isToRestore(what phrase.Phrase, was, then, now any) bool {
	if sameJSON(was, then) || sameJSON(was, now) {
		return false
	}
	if !sameJSON(then, now) {
		u.Effect.Add(fault.New("undo.changed_since", "what", what))
	}
	return true
}

func (u undoing) details() error {
	of := func(t *Tournament) described { return described{t.Name, t.Details} }
	if u.isToRestore(phrase.New("undo.details"), of(u.was), of(u.then), of(&u.Tournament)) {
		u.emit(of(u.was))
	}
	if u.was.Published != u.then.Published {
		return Publish{u.was.Published}.decide(u.decision)
	}
	return nil
}

func (u undoing) people() error {
	for i, was := range u.was.People {
		now := u.People[i]
		if was == u.then.People[i] || !u.isToRestore(phrase.New("undo.named", "name", now.Name), was, u.then.People[i], now) {
			continue
		}
		isSame := func(other event.Person) bool { return other.ID != was.ID && tagKey(other) == tagKey(was) }
		if slices.ContainsFunc(u.register(nil).bearers[nameKey(was)], isSame) {
			return fault.Conflict.New("tournament.name_taken", "name", was.Tagged())
		}
		u.emit(personSet{Person: was, Was: now.Tagged()})
	}
	return nil
}

func (u undoing) hall() error {
	was, then := &u.was.Hall, &u.then.Hall
	if u.isToRestore(phrase.New("undo.hall"), was.HallSettings, then.HallSettings, u.Hall.HallSettings) {
		if !was.IsSet() {
			return fault.New("undo.first_hall")
		}
		if err := (SetHall{was.HallSettings}).decide(u.decision); err != nil {
			return err
		}
	}
	for _, court := range u.Hall.Courts {
		if closed := was.IsClosed(court); closed != then.IsClosed(court) && closed != u.Hall.IsClosed(court) {
			u.emit(courtClosed{court, closed})
		}
	}
	return nil
}

// calls undoes a change that was about calls alone. Those that follow from results
// follow again by themselves.
func (u undoing) calls() error {
	if !slices.Equal(u.was.Events, u.then.Events) {
		return nil
	}
	ids := slices.SortedFunc(maps.Keys(u.then.Hall.calls), func(a, b MatchID) int { return cmp.Or(int(a.Event-b.Event), a.Match-b.Match) })
	for _, id := range ids {
		was, then := u.was.Hall.Call(id), u.then.Hall.Call(id)
		if was == then || was == u.Hall.Call(id) {
			continue
		}
		e, m := u.Find(id)
		if m == nil || !m.IsOpen() || then != u.Hall.Call(id) {
			return errBuiltOn
		}
		if err := u.restoreCall(id, e, m, was); err != nil {
			return err
		}
	}
	return nil
}

func (u undoing) restoreCall(id MatchID, e *Event, m *event.Match, was CourtCall) error {
	if was.Called.IsZero() {
		u.noteInterruption(e, m, u.Hall.Call(id))
		if was.Held || was.First > 0 {
			u.emit(callTakenBack{id})
		} else {
			u.requeue(id)
		}
		if was.First > 0 {
			u.emit(matchPutFirst{MatchID: id, Court: was.Court})
		}
		if was.Held {
			u.emit(matchHeld{id, true})
		}
		return nil
	}
	u.checkCourt(was.Court)
	if err := u.obstacle(e, m, was.Court); err != nil {
		return err
	}
	u.emit(callTakenBack{id})
	u.emit(matchCalled{id, was.Court, was.Called})
	if !was.Started.IsZero() {
		u.emit(matchStarted{id, was.Started})
	}
	if !was.Ended.IsZero() {
		u.emit(matchEnded{id, was.Ended, true})
	}
	return nil
}

func (u undoing) events() error {
	for _, then := range u.then.Events {
		var err error
		switch was := u.was.Event(then.ID); {
		case was == then, u.Event(then.ID) == nil:
		case was == nil:
			u.emit(eventRemoved{then.ID, u.Event(then.ID).Name})
		default:
			err = eventUndoing{undoing: u, was: was, then: then}.undo()
		}
		if err != nil {
			return err
		}
	}
	for _, was := range u.was.Events {
		if u.then.Event(was.ID) == nil && u.Event(was.ID) == nil {
			if err := u.restoreEvent(was); err != nil {
				return err
			}
		}
	}
	for _, before := range u.before.Events {
		u.Effect.Join(lostResults(before, u.Event(before.ID), nil))
	}
	return nil
}

// restoreEvent brings back an event that was removed, with its old id and match numbers.
func (u undoing) restoreEvent(was *Event) error {
	if len(u.Events) >= MaxEvents {
		return fault.New("tournament.too_many_events", "most", MaxEvents)
	}
	u.emit(eventRestored{was.ID, u.eventName(was.ID, was.Name), was.Rules, len(was.revisions), was.lastWish})
	for i := range was.Entries {
		change := entered
		if was.Entries[i].Removed {
			change = removed
		}
		u.emit(entrySet{was.ID, recordOf(&was.Entries[i]), change})
	}
	if len(u.faults) > 0 {
		return nil
	}
	u.Effect.Add(fault.New("undo.private_gone", "event", was.Name))
	empty := *u.Event(was.ID)
	empty.Event = empty.Clone()
	return eventUndoing{undoing: u, was: was, then: &empty}.undo()
}

// undone is for the history. The facts that put things back follow it.
type undone struct {
	Version int `json:"version"`
	Results int `json:"results,omitzero"` // how many came back
}

func (f undone) apply(t *fold) error {
	if f.Version < 1 || f.Version >= t.Version {
		return errStray
	}
	return nil
}

func (f undone) describe(*Tournament) phrase.Phrase {
	return phrase.New("undo.history", "version", f.Version, "results", f.Results)
}

// eventRestored brings back an event that was removed, as yet with nothing in it.
type eventRestored struct {
	Event   EventID `json:"event"`
	Name    string  `json:"name"`
	Rules   Rules   `json:"rules"`
	Matches int     `json:"matches,omitzero"` // how many numbers it had given
	Wishes  int     `json:"wishes,omitzero"`  // likewise
}

func (f eventRestored) apply(t *fold) error {
	const maxNumbers = 100 * MaxMatches
	wasThere := f.Event >= 1 && f.Event <= t.lastEvent && t.Event(f.Event) == nil
	if !wasThere || !validRulebook(&f.Rules.Book) || len(t.Events) >= MaxEvents || !inRange(maxNumbers, f.Matches, f.Wishes) {
		return errStray
	}
	e := &Event{ID: f.Event, Event: &event.Event{Name: f.Name}, Rules: f.Rules, revisions: make([]Revision, f.Matches), lastWish: f.Wishes}
	at, _ := slices.BinarySearchFunc(t.Events, f.Event, func(e *Event, id EventID) int { return int(e.ID - id) })
	t.Events = slices.Insert(t.Events, at, e)
	t.claim(at)
	t.stale = true
	return nil
}

func (f eventRestored) describe(*Tournament) phrase.Phrase {
	return phrase.New("undo.event_back", "event", f.Name)
}
