package intake

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// enrol makes events of an entries file's rows.
func enrol(list []entrant, r *report) []*event.Event {
	byEvent := groupBy(list, func(e *entrant) string { return strings.ToLower(e.event) })
	if r.stopAt(r.limits.checkEvents(len(byEvent), fault.Place{})) {
		return nil
	}
	reg := register{people: newPeople(false), report: r, tags: map[string][]string{}}
	for _, row := range list {
		for _, p := range row.members() {
			if key := p.NameKey(); p.Tag != "" && !slices.Contains(reg.tags[key], p.Tag) && len(reg.tags[key]) < 2 {
				reg.tags[key] = append(reg.tags[key], p.Tag)
			}
		}
	}
	var events []*event.Event
	for _, rows := range byEvent {
		e := reg.event(rows)
		if r.stopped {
			return nil
		}
		uniteListedGroups(e)
		warnOfSpellings(e, r)
		events = append(events, e)
	}
	return events
}

// members returns the people of a row, the first with the row's particulars.
func (e *entrant) members() []event.Person {
	members := event.SplitName(e.name, e.tightPair)
	typed := members[0].Tag
	describePerson(&members[0], e.person)
	over(&members[0].Tag, typed)
	giveContacts(members, e.contacts)
	if e.partner != "" {
		partners := event.SplitName(e.partner, false)
		describePerson(&partners[0], e.partnerPerson)
		giveContacts(partners, e.partnerContacts)
		return append(members, partners...)
	}
	giveContacts(members, e.partnerContacts)
	giveContacts(members, []string{"", e.partnerPerson.Phone}) // alone, "Phone 2" is one's own
	if len(members) > 1 {
		over(&members[1].Sex, e.partnerPerson.Sex)
		over(&members[1].Born, e.partnerPerson.Born)
	}
	return members
}

// A register knows who is who across the events of an entries file.
type register struct {
	*people
	*report
	tags map[string][]string // the first two under each name
}

func (reg register) event(rows []*entrant) *event.Event {
	e := &event.Event{Name: rows[0].event}
	roll := reg.roll(e, reg.report)
	entryOf := map[event.PersonID]event.EntryID{}
	seeds, numbers := map[int]event.EntryID{}, map[int]event.EntryID{}
	written := writtenIDs(rows)
	for _, row := range rows {
		if reg.hasStopped(row.place) {
			break
		}
		entry := reg.entry(row, written)
		if p, found := placeholderIn(&entry); found && (row.needsWholePair || entryOf[p.ID] != event.Nobody) {
			if !event.IsReserved(entry.Name) { // which is a fault already
				reg.faults.Add(row.place, "intake.reserved_partner", "name", p.Name)
			}
			roll.admit(entry) // for a preview to show
			continue
		}
		at := slices.IndexFunc(entry.People, func(p event.Person) bool { return entryOf[p.ID] != event.Nobody })
		if at >= 0 {
			first := e.Entry(entryOf[entry.People[at].ID])
			if isMirror(first, &entry) {
				describePerson(&first.People[1], entry.People[0])
			} else {
				reg.faults.Add(row.place, "intake.person_twice", "name", entry.People[at].Name, "line", first.Place.Line)
			}
			continue
		}
		id := roll.admit(entry)
		for _, p := range entry.People {
			if entryOf[p.ID] == id {
				reg.faults.Add(row.place, "intake.own_partner", "name", p.Name)
			}
			entryOf[p.ID] = id
		}
		if other := seeds[entry.Seed]; entry.Seed > 0 && other != event.Nobody {
			reg.faults.Add(row.place, "intake.seed_twice", "seed", entry.Seed, "name", e.Entry(other).Name, "line", e.Entry(other).Place.Line)
		}
		if other := numbers[entry.Number]; entry.Number > 0 && other != event.Nobody {
			reg.faults.Add(row.place, "intake.number_twice", "number", entry.Number, "line", e.Entry(other).Place.Line)
		}
		seeds[entry.Seed], numbers[entry.Number] = id, id
	}
	return e
}

// placeholderIn finds a "TBD" or a "Bye" among an entry's people.
func placeholderIn(entry *event.Entry) (event.Person, bool) {
	for _, p := range entry.People {
		if event.IsReserved(p.Tagged()) {
			return p, true
		}
	}
	return event.Person{}, false
}

// writtenIDs returns the keys of the people whom some rows name with their id.
func writtenIDs(rows []*entrant) map[string]bool {
	written := map[string]bool{}
	for _, row := range rows {
		for _, p := range event.SplitName(row.name, row.tightPair) {
			if p.Tag != "" {
				written[p.Key()] = true
			}
		}
	}
	return written
}

// isMirror recognises a pair of which each has a row that names the other.
func isMirror(a, b *event.Entry) bool {
	return len(a.People) == 2 && len(b.People) == 2 && a.People[0].ID == b.People[1].ID && a.People[1].ID == b.People[0].ID
}

// entry names a row as a sheet will: only namesakes carry their id.
func (reg register) entry(row *entrant, written map[string]bool) event.Entry {
	entry := row.entry
	entry.People, entry.Place = row.members(), row.place
	names := make([]string, len(entry.People))
	for i := range entry.People {
		p := &entry.People[i]
		tags := reg.tags[p.NameKey()]
		typed := p.Tag != "" && strings.Contains(row.name+" "+row.partner, p.Tagged())
		names[i] = p.Name
		if typed || len(tags) > 1 {
			names[i] = p.Tagged()
		}
		isElsewhere := func(tag string) bool { return !written[event.Person{Name: p.Name, Tag: tag}.Key()] }
		switch {
		case row.partner == "" && !slices.ContainsFunc(tags, isElsewhere):
			// Nobody is in an event twice, so Anan beside Anan #2 is a namesake.
		case p.Tag == "" && len(tags) > 1:
			reg.faults.Add(row.place, "intake.which_namesake", "name", p.Name, "id", tags[0])
		case p.Tag == "" && len(tags) == 1:
			p.Tag = tags[0]
		}
		reg.identify(p)
	}
	entry.Name = strings.Join(names, " / ")
	if len(names) > 2 {
		reg.faults.Add(row.place, "intake.more_than_pair", "name", excerpt(entry.Name))
	}
	if event.IsReserved(entry.Name) {
		reg.faults.Add(row.place, "intake.reserved_name", "name", entry.Name)
	}
	return entry
}
