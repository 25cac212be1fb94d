package intake

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// people gives each person of a file one id, whichever events they are in.
type people struct {
	ids map[string]event.PersonID

	// tightPairs makes "Anan/Boon" a pair without its spaces. Outside
	// badminton that would halve clubs such as Bodø/Glimt.
	tightPairs bool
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
			if pair := splitName(entry.Name, true); len(pair) > len(entry.People) {
				entry.People = pair
			}
			for k := range entry.People {
				all.identify(&entry.People[k])
			}
		}
	}
}

// splitName returns the people of an entry's name: "Anan #12 / Boon".
func splitName(name string, tightPairs bool) []event.Person {
	names := []string{name}
	if first, second, ok := strings.Cut(name, "/"); ok && !strings.Contains(second, "/") {
		spaced := strings.HasSuffix(first, " ") || strings.HasPrefix(second, " ")
		if first, second = strings.TrimSpace(first), strings.TrimSpace(second); first != "" && second != "" && (spaced || tightPairs) {
			names = []string{first, second}
		}
	}
	found := make([]event.Person, len(names))
	for i, name := range names {
		found[i].Name = name
		if at := strings.LastIndex(name, " #"); at > 0 && at+2 < len(name) {
			found[i].Name, found[i].Tag = name[:at], name[at+2:]
		}
	}
	return found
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
	return sheet.ReadFeed(text)
}

// enter returns the entry of that name, which it adds if it is new.
func (r *roll) enter(name string, place fault.Place) event.EntryID {
	if id, ok := r.byText[name]; ok {
		return id
	}
	members := splitName(name, r.tightPairs)
	key := entryKey(members)
	if r.byKey[key] == event.Nobody {
		for i := range members {
			r.identify(&members[i])
		}
		r.byKey[key] = r.admit(event.Entry{Name: name, People: members, Place: place})
	}
	r.byText[name] = r.byKey[key]
	return r.byKey[key]
}

// admit adds an entry, and reports it if it is past a limit.
func (r *roll) admit(entry event.Entry) event.EntryID {
	if utf8.RuneCountInString(entry.Name) > maxName {
		r.faults.Add(entry.Place, "intake.long_name", "text", excerpt(entry.Name), "most", maxName)
	}
	if len(r.event.Entries) == MaxEntries {
		r.faults.Add(entry.Place, "intake.too_many_entries", "most", MaxEntries)
	}
	return r.event.Enter(entry)
}
