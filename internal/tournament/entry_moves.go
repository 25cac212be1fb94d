package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/stages"
)

// RemoveEntry deletes an entry that has no results, with its matches. Its id is not given again.
type RemoveEntry struct {
	Event EventID
	Entry event.EntryID
}

func (c RemoveEntry) decide(d *decision) error {
	return d.withEntry(c.Event, c.Entry, func(e *Event, entry event.Entry) error {
		d.Effect.Destroys(phrase.New("confirm.remove_entry", "name", entry.Name), phrase.New("confirm.remove_entry_yes"))
		d.Effect.Add(fault.New("tournament.loses_entry", "name", entry.Name), e.ID, entry.ID)
		return d.remove(e.ID, entry)
	})
}

// MoveEntry takes an entry that has no results to another group, or to another
// event. There it is a new entry, without a seed, and a late one after the draw.
type MoveEntry struct {
	Event EventID
	Entry event.EntryID
	To    EventID // 0 for the same event
	Group string  // by default the smallest of another event
}

func (c MoveEntry) decide(d *decision) error {
	return d.withEntry(c.Event, c.Entry, func(e *Event, entry event.Entry) error {
		if c.To == 0 || c.To == e.ID {
			return d.regroup(e, entry, c.Group)
		}
		if d.Event(c.To) == nil {
			return ErrNoSuchEvent.At(field("event"))
		}
		if err := d.remove(e.ID, entry); err != nil {
			return err
		}
		entry.Number, entry.Seed, entry.Withdrawn = 0, 0, false
		entry.Group, entry.Line = "", 0
		err := Enter{Event: c.To, Entries: []event.Entry{entry}, Group: c.Group}.decide(d)
		if err == nil && len(d.faults) == 0 {
			to := d.Event(c.To)
			d.noteArrival(to, event.EntryID(len(to.Entries)), to.Name)
		}
		return err
	})
}

// noteArrival adds to the effect whom a moved entry now meets. The event's name is empty if it stays there.
func (d *decision) noteArrival(e *Event, id event.EntryID, eventName string) {
	opponents := e.opponents(id, func(*event.Match) bool { return true })
	if len(opponents) > 0 {
		arrival := fault.New("tournament.joins", "name", e.Entry(id).Name, "event", eventName, "group", e.GroupOf(id), "opponents", e.Names(opponents))
		d.Effect.Add(arrival, e.ID, opponents)
	}
}

func (d *decision) regroup(e *Event, entry event.Entry, group string) error {
	switch {
	case group == "" || !e.isDrawn(entry.ID):
		return fault.New("late.move_where").At(field("group"))
	case !slices.ContainsFunc(e.Matches, func(m event.Match) bool { return m.Group == group }):
		return fault.New("late.no_such_group", "group", group).At(field("group"))
	case group == e.GroupOf(entry.ID):
		return nil
	}
	if err := d.release(e.ID, entry); err != nil {
		return err
	}
	matches, err := stages.Admit(d.Event(e.ID).Event, entry.ID, group)
	if err != nil {
		return err
	}
	d.setMatches(e.ID, 1, matches)
	d.emit(entrySet{e.ID, recordOf(&entry), regrouped})
	d.noteArrival(d.Event(e.ID), entry.ID, "")
	return d.advance(e.ID)
}

func (d *decision) remove(id EventID, entry event.Entry) error {
	if d.Event(id).hasExtra(entry.ID) {
		return fault.New("extra.in_the_way", "name", entry.Name)
	}
	if err := d.release(id, entry); err != nil {
		return err
	}
	record := recordOf(&entry)
	record.Number, record.Withdrawn = 0, true
	if entry.Number > 0 && len(d.Event(id).Stages) == 1 {
		d.closeNumbers(id, entry)
	}
	d.emit(entrySet{id, record, removed})
	return d.advance(id)
}

// release takes an entry's matches out of the draw, and adds them to the effect.
func (d *decision) release(id EventID, entry event.Entry) error {
	e := d.Event(id)
	if !e.isDrawn(entry.ID) {
		return nil
	}
	if e.HasResults(entry.ID) {
		return fault.New("late.has_results", "name", entry.Name)
	}
	matches, err := stages.Release(e.Event, entry.ID)
	if err != nil {
		return err
	}
	if opponents := e.opponents(entry.ID, func(*event.Match) bool { return true }); len(opponents) > 0 {
		d.Effect.Add(fault.New("tournament.loses_matches", "name", entry.Name, "opponents", e.Names(opponents)), id, entry.ID, opponents)
	}
	d.setMatches(id, 1, matches)
	return nil
}

// closeNumbers moves up the start numbers after that of an entry which is gone.
func (d *decision) closeNumbers(id EventID, gone event.Entry) {
	e := d.Event(id)
	after := e.Clone()
	after.Entry(gone.ID).Number = 0
	for i := range after.Entries {
		if entry := &after.Entries[i]; entry.Number > gone.Number {
			entry.Number--
			if !e.IsSwiss() {
				d.emit(entrySet{id, recordOf(entry), numbered})
			}
		}
	}
	if !e.IsSwiss() {
		return
	}
	after.Constraints.Ranked = nil
	if stage := &after.Stages[0]; stage.Accelerated >= gone.Number {
		stage.Accelerated--
	}
	d.setSwiss(id, after)
}

// HasResults reports whether somebody has entered a result for a match of the entry.
// The walkovers of a withdrawal follow by themselves, and do not count.
func (e *Event) HasResults(id event.EntryID) bool { return len(e.opponents(id, isEntered)) > 0 }

// opponents returns whom an entry meets in the matches that pass a test, each once.
func (e *Event) opponents(id event.EntryID, counts func(*event.Match) bool) (ids []event.EntryID) {
	for i := range e.Matches {
		m := &e.Matches[i]
		side := slices.Index(m.Sides[:], id)
		if side < 0 || !counts(m) {
			continue
		}
		other := m.Sides[event.Side(side).Other()]
		if other != event.Nobody && !slices.Contains(ids, other) {
			ids = append(ids, other)
		}
	}
	return ids
}

// GroupOf returns the name of the group into which an entry was first drawn, if any.
func (e *Event) GroupOf(id event.EntryID) string {
	for i := range e.Matches {
		if slices.Contains(e.Matches[i].Sides[:], id) {
			return e.Matches[i].Group
		}
	}
	return ""
}
