package tournament

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/stages"
)

// Enter adds entries to an event. Their people are recognised by name and tag,
// so one person can be in several events; ids and names of entries are not read.
// A fault has the line of the entry's Place, or else its position from 1.
//
// After the draw the entries are late, and are given their matches at once or,
// in a Swiss, their start numbers.
type Enter struct {
	Event   EventID
	Entries []event.Entry
	Group   string // for late entries; by default their own, or else the smallest
}

func (c Enter) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		if len(c.Entries) == 0 {
			return fault.New("tournament.no_entries")
		}
		d.enter(e.ID, c.Entries)
		for _, id := range d.Entries {
			group := c.Group
			if group == "" && len(d.faults) == 0 && len(e.Matches) > 0 && e.Matches[0].Group != "" {
				group = d.Event(e.ID).Entry(id).Group
			}
			if err := d.drawLate(e.ID, id, group); err != nil {
				return err
			}
		}
		return nil
	})
}

func (d *decision) enter(id EventID, entries []event.Entry) {
	if len(d.Event(id).Entries)+len(entries) > MaxEntries {
		d.faults.Add(fault.Place{}, "tournament.too_many_entries", "most", MaxEntries)
		return
	}
	// Each row is judged as though the faulty ones before it were not there.
	var faults fault.List
	var listed []event.Person
	for i := range entries {
		listed = append(listed, entries[i].People...)
		listed = append(listed, peopleOf(entries[i].Squad)...)
	}
	people := d.register(listed)
	for i, given := range entries {
		row := cmp.Or(given.Place.Line, i+1)
		record := d.listing(row, given)
		if len(given.People) < 1 || len(given.People) > 2 {
			d.faults.Add(fault.Place{Line: row, Field: "name"}, "tournament.one_or_two")
			given.People = nil
		}
		for _, p := range given.People {
			record.People = append(record.People, d.admit(people, row, p))
		}
		record.Squad = d.admitSquad(people, row, d.partNamesakes(people, id, 0, given.Squad))
		record.ID, record.Number = event.EntryID(len(d.Event(id).Entries)+1), d.number(fault.Place{Line: row, Field: "number"}, given.Number, maxNumber)
		d.checkListing(row, record, entryRecord{})
		d.checkEntryName(d.Event(id), row, record)
		d.setEntry(id, row, record, entered)
		d.Entries = append(d.Entries, record.ID)
		faults, d.faults = append(faults, d.faults...), nil
	}
	d.faults = faults
}

func (d *decision) drawLate(id EventID, entry event.EntryID, group string) error {
	e := d.Event(id)
	if len(d.faults) > 0 || len(e.Matches) == 0 || e.isDrawn(entry) {
		return nil
	}
	if e.IsSwiss() && len(e.Stages) == 1 {
		return d.admitToSwiss(e)
	}
	matches, err := stages.Admit(e.Event, entry, group)
	if err != nil {
		return err
	}
	d.setMatches(id, 1, matches)
	if !slices.ContainsFunc(e.Entries, func(other event.Entry) bool { return other.Number == 0 && other.ID < entry && e.IsFielded(other.ID) }) {
		record := recordOf(e.Entry(entry))
		record.Number = 1 + slices.MaxFunc(e.Entries, func(a, b event.Entry) int { return a.Number - b.Number }).Number
		d.emit(entrySet{id, record, numbered})
	}
	return d.advance(id)
}

// CheckLateEntry returns why the event could take no further entry, or nil.
func (e *Event) CheckLateEntry() error {
	switch {
	case len(e.Matches) == 0:
		return nil
	case e.IsSwiss() && len(e.Stages) == 1:
		return e.checkUnderWay()
	}
	trial := e.Clone()
	_, err := stages.Admit(trial, trial.Enter(event.Entry{}), "")
	return err
}

const (
	maxRating = 4000
	maxNumber = 99_999
)

// listing returns what an entry says of itself, apart from who it is.
func (d *decision) listing(row int, given event.Entry) entryRecord {
	at := func(name string) fault.Place { return fault.Place{Line: row, Field: name} }
	return entryRecord{
		Seed: d.number(at("seed"), given.Seed, MaxEntries), Rating: d.number(at("rating"), given.Rating, maxRating),
		Club: d.label(at("club"), given.Club), Federation: d.label(at("federation"), given.Federation),
		Category: d.label(at("category"), given.Category), Grade: given.Grade, Withdrawn: given.Withdrawn,
		Group: d.label(at("group"), given.Group), Line: d.number(at("line"), given.Line, maxNumber),
	}
}

// setEntry refuses a seed or a person that the event already has.
func (d *decision) setEntry(id EventID, row int, record entryRecord, change entryChange) {
	e := d.Event(id)
	if len(record.People) == 2 && record.People[0] == record.People[1] && record.People[0] != 0 {
		d.faults.Add(fault.Place{Line: row, Field: "name"}, "tournament.own_partner")
	}
	for i := range e.Entries {
		other := &e.Entries[i]
		if other.ID != record.ID {
			d.checkBeside(e, row, record, other, change)
		}
	}
	d.checkLeavers(e, record)
	if change == entered || !sameJSON(record, recordOf(e.Entry(record.ID))) {
		d.emit(entrySet{id, record, change})
	}
}

// checkBeside holds an entry against another of its event. Whoever is in a pair that has
// withdrawn may play in another, but not with the same partner: files tell entries by their names.
func (d *decision) checkBeside(e *Event, row int, record entryRecord, other *event.Entry, change entryChange) {
	bothPlay := !record.Withdrawn && !other.Withdrawn
	if bothPlay && record.Seed != 0 && other.Seed == record.Seed {
		d.faults.Add(fault.Place{Line: row, Field: "seed"}, "tournament.seed_taken", "seed", record.Seed, "other", other.Name)
	}
	place, shared := fault.Place{Line: row, Field: "name"}, 0
	for _, person := range record.People {
		if !hasPerson(other, person) {
			continue
		}
		shared++
		if bothPlay && change == returned {
			d.faults.Add(place, "tournament.plays_elsewhere", "name", d.Person(person).Name, "other", other.Name)
		} else if bothPlay {
			d.faults.Add(place, "tournament.person_twice", "name", d.Person(person).Name, "other", other.Name)
		}
	}
	isSame := shared == len(record.People) && shared == len(other.People)
	if isSame && !bothPlay && change != withdrew && change != changed && e.IsFielded(other.ID) {
		d.faults.Add(place, "tournament.entry_twice", "name", other.Name)
	}
}

// ChangeEntry sets an entry's seed, rating, grade, club, federation and category and,
// until the draw, its group and line.
type ChangeEntry struct {
	Event EventID
	Entry event.Entry
}

func (c ChangeEntry) decide(d *decision) error {
	return d.withEntry(c.Event, c.Entry.ID, func(e *Event, old event.Entry) error {
		record, was := d.listing(0, c.Entry), recordOf(&old)
		record.ID, record.People, record.Number, record.Withdrawn = was.ID, was.People, was.Number, was.Withdrawn
		record.Squad = was.Squad
		if len(e.Stages) > 0 {
			record.Group, record.Line = was.Group, was.Line
		}
		d.checkListing(0, record, was)
		d.setEntry(e.ID, 0, record, changed)
		return nil
	})
}

// Substitute puts somebody in the place of one of an entry's people. The entry
// keeps its matches and its results.
type Substitute struct {
	Event EventID
	Entry event.EntryID
	Out   event.PersonID
	In    event.Person // recognised as in [Enter]
}

func (c Substitute) decide(d *decision) error {
	return d.withEntry(c.Event, c.Entry, func(e *Event, old event.Entry) error {
		record := recordOf(&old)
		at := slices.Index(record.People, c.Out)
		if at < 0 {
			return fault.Conflict.New("conflict.not_in_entry", "entry", old.Name).At(field("out"))
		}
		record.People[at], record.Replaces = d.admit(d.register(nil), 0, c.In), c.Out
		if record.People[at] != c.Out {
			d.checkEntryName(e, 0, record)
			d.setEntry(e.ID, 0, record, substituted)
		}
		return nil
	})
}

// Withdraw takes an entry out of its event: out of the draw, if that is still to
// come, and otherwise its opponents win every match that it has left. The rules may
// strike its results out. With Undo it comes back, and those matches are open again.
type Withdraw struct {
	Event EventID
	Entry event.EntryID
	Undo  bool
}

func (c Withdraw) decide(d *decision) error {
	return d.withEntry(c.Event, c.Entry, func(e *Event, old event.Entry) error {
		record, change, stage := recordOf(&old), withdrew, len(e.Stages)
		record.Withdrawn = !c.Undo
		if record.Withdrawn == old.Withdrawn {
			return nil
		}
		if c.Undo {
			change = returned
		}
		d.setEntry(e.ID, 0, record, change)
		if c.Undo {
			for _, m := range e.AllMatches() {
				if m.Result.Left && m.Sides[event.Home] == old.ID {
					m.Result.Left = false
					d.setResult(e.ID, m.Number, m.Result)
				}
				side := slices.Index(m.Sides[:], old.ID)
				isCurrent := !e.IsSwiss() || m.Extra != "" || m.Stage == len(e.Stages) && m.Round == e.LastPaired()
				if side >= 0 && isCurrent && d.reopenRubbers(e.ID, m, event.Side(side)) {
					stage = min(stage, m.Stage)
				} else if side >= 0 && isCurrent && m.Result.Kind == event.Withdrawal && m.Result.Outcomes[side] == event.Loss {
					d.setResult(e.ID, m.Number, event.Result{})
					stage = min(stage, m.Stage)
				}
			}
			d.faults.Take(fault.Place{}, d.drawLate(e.ID, old.ID, ""))
		}
		d.faults.Take(fault.Place{}, d.advance(e.ID))
		d.noteStrike(e.ID, old.ID)
		d.noteConsequences(e.ID, stage)
		return nil
	})
}
