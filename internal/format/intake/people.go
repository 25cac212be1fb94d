package intake

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// people gives each person of a file one id, whichever events they are in.
type people struct {
	ids        map[string]event.PersonID
	tightPairs bool // see [event.SplitName]
}

func newPeople(tightPairs bool) *people {
	return &people{ids: map[string]event.PersonID{}, tightPairs: tightPairs}
}

// identify fills in the id of somebody who is known by name and tag.
func (p *people) identify(person *event.Person) {
	key := person.Key()
	if p.ids[key] == 0 {
		p.ids[key] = event.PersonID(len(p.ids) + 1)
	}
	person.ID = p.ids[key]
}

// Unite gives each person one id across events that were read from several
// files. It takes "Anan/Boon" for a pair, whatever the sport.
func Unite(events []*event.Event) {
	all := newPeople(true)
	for _, e := range events {
		for i := range e.Entries {
			entry := &e.Entries[i]
			if pair := event.SplitName(entry.Name, true); len(pair) > len(entry.People) {
				entry.People = pair
			}
			for k := range entry.People {
				all.identify(&entry.People[k])
			}
		}
	}
}

// entryKey is the same for a pair in either order.
func entryKey(members []event.Person) string {
	keys := make([]string, len(members))
	for i, p := range members {
		keys[i] = p.Key()
	}
	slices.Sort(keys)
	return strings.Join(keys, " / ")
}

// A roll holds the entries of one event by name.
type roll struct {
	*people
	*report
	event  *event.Event
	byText map[string]event.EntryID
	byKey  map[string]event.EntryID
}

func (p *people) roll(e *event.Event, r *report) *roll {
	return &roll{p, r, e, map[string]event.EntryID{}, map[string]event.EntryID{}}
}

// feed reads a side that stands for an entry not known yet.
func (r *roll) feed(text string) (event.Feed, bool) {
	if text == "" || r.byText[text] != event.Nobody {
		return event.Feed{}, false
	}
	return event.ParseFeed(text)
}

// enter returns the entry that a cell names, which it adds if it is new.
func (r *roll) enter(cell string, place fault.Place) event.EntryID {
	if id, ok := r.byText[cell]; ok {
		return id
	}
	name, contacts := cell, []string(nil)
	if !isNumericID(cell) {
		name, contacts = r.cutFromName(cell, place)
	}
	members := event.SplitName(name, r.tightPairs)
	giveContacts(members, contacts)
	key := entryKey(members)
	if r.byKey[key] == event.Nobody {
		for i := range members {
			r.identify(&members[i])
		}
		r.byKey[key] = r.admit(event.Entry{Name: name, People: members, Place: place})
	}
	id := r.byKey[key]
	for _, p := range members { // a later row may be the one with a contact
		known := r.event.Entry(id).People
		if at := slices.IndexFunc(known, func(q event.Person) bool { return q.Key() == p.Key() }); at >= 0 {
			known[at].Phone = joinContacts(known[at].Phone, p.Phone)
		}
	}
	r.byText[cell] = id
	return id
}

// isNumericID recognises a side that goes by a number alone, such as a FIDE id.
func isNumericID(cell string) bool {
	return strings.Trim(cell, "0123456789") == "" && !strings.HasPrefix(cell, "0")
}

// admit adds an entry, and reports it if it is past a limit.
func (r *roll) admit(entry event.Entry) event.EntryID {
	isLong := func(p event.Person) bool {
		return max(utf8.RuneCountInString(p.Name), utf8.RuneCountInString(p.Tag)) > maxName
	}
	if slices.ContainsFunc(entry.People, isLong) {
		r.faults.Add(entry.Place, "intake.long_name", "text", excerpt(entry.Name), "most", maxName)
	}
	if !r.stopped {
		r.stopAt(r.limits.checkEvent(len(r.event.Entries)+1, 0, entry.Place))
	}
	return r.event.Enter(entry)
}
