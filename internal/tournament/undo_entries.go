package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/stages"
)

// entries leaves their numbers to the stages.
func (u eventUndoing) entries() error {
	for i := len(u.then.Entries) - 1; i >= 0 && len(u.faults) == 0; i-- {
		then, now := &u.then.Entries[i], u.now().Entries[i]
		wasListed := u.was.Lists(then.ID)
		var err error
		switch {
		case wasListed && then.Removed && now.Removed:
			err = u.bringBack(&u.was.Entries[i])
		case now.Removed:
		case !wasListed && !then.Removed:
			err = u.removeAgain(now)
		case wasListed:
			err = u.entry(&u.was.Entries[i], then)
		}
		if err != nil {
			return err
		}
	}
	if u.sameDraw && u.changesList() && len(u.was.Stages) == len(u.then.Stages) {
		u.restoreNumbers()
	}
	return nil
}

// changesList reports whether the change has added or deleted an entry.
func (u eventUndoing) changesList() bool {
	return slices.ContainsFunc(u.then.Entries, func(entry event.Entry) bool { return u.was.Lists(entry.ID) == entry.Removed })
}

// bringBack lists a deleted entry again. If the draw has changed since, it is a late entry.
func (u eventUndoing) bringBack(was *event.Entry) error {
	record := recordOf(was)
	record.Number = 0
	u.setEntry(u.was.ID, 0, record, entered)
	if u.sameDraw || was.Withdrawn {
		return nil
	}
	return u.drawLate(u.was.ID, was.ID, u.was.GroupOf(was.ID))
}

// removeAgain deletes an entry that the change has made, with all that stands in the way.
func (u eventUndoing) removeAgain(entry event.Entry) error {
	id := u.was.ID
	if u.sameDraw { // its matches go when the fixtures are put back
		record := recordOf(&entry)
		record.Number, record.Withdrawn = 0, true
		u.emit(entrySet{id, record, removed})
		return nil
	}
	if !u.now().isDrawn(entry.ID) {
		return u.remove(id, entry)
	}
	_, err := stages.Release(u.now().Event, entry.ID)
	isOneOfMany := len(u.then.Entries) > len(u.was.Entries)+1
	wasDrawnLater := commonStages(u.then, u.now()) == 0
	if wasDrawnLater && (isOneOfMany || err != nil || u.now().HasResults(entry.ID)) {
		u.takeBackFrom(1, false)
		return u.remove(id, *u.now().Entry(entry.ID))
	}
	if err != nil || u.now().HasResults(entry.ID) {
		return errBuiltOn
	}
	return u.remove(id, entry)
}

// restoreNumbers gives the entries their old start numbers, and a Swiss the line of its acceleration.
func (u eventUndoing) restoreNumbers() {
	for i := range u.was.Entries {
		now := &u.now().Entries[i]
		record := recordOf(now)
		record.Number = u.was.Entries[i].Number
		if record.Number != now.Number && !now.Removed {
			u.emit(entrySet{u.was.ID, record, numbered})
		}
	}
	last := len(u.now().Stages)
	if u.now().IsSwiss() && last == len(u.was.Stages) {
		stage := u.was.Stages[last-1]
		stage.Rounds = u.now().Stages[last-1].Rounds
		if !stage.Equal(u.now().Stages[last-1]) {
			u.emit(swissSet{Event: u.was.ID, Stage: stage})
		}
	}
}

func (u eventUndoing) entry(was, then *event.Entry) error {
	now := u.now().Entry(was.ID)
	listing := func(entry *event.Entry) entryRecord {
		record := recordOf(entry)
		record.Number, record.Withdrawn = now.Number, now.Withdrawn
		return record
	}
	if record := listing(was); u.isToRestore(phrase.New("undo.named", "name", now.Name), record, listing(then), listing(now)) {
		change := changed
		if !slices.Equal(record.Squad, listing(now).Squad) {
			change = squadChanged
		}
		for i, person := range listing(now).People {
			if !slices.Contains(record.People, person) && i < len(record.People) {
				change, record.Replaces = substituted, person
			}
		}
		u.setEntry(u.was.ID, 0, record, change)
	}
	if was.Withdrawn == then.Withdrawn {
		return nil
	}
	return Withdraw{Event: u.was.ID, Entry: was.ID, Undo: !was.Withdrawn}.decide(u.decision)
}
