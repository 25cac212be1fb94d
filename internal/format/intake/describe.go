package intake

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// Describe lays the particulars of an entries file over the entries that a sheet
// names. It returns a warning for each that the file does not have.
func Describe(events, entries []*event.Event) (warnings fault.List) {
	type key struct{ event, entry string }
	const anyEvent = "\x00"
	known := map[key]*event.Entry{}
	for _, list := range entries {
		for i := range list.Entries {
			entry := &list.Entries[i]
			for _, name := range []string{entryKey(entry.People), entryKey(event.SplitName(entry.Name, true))} {
				known[key{strings.ToLower(list.Name), name}], known[key{anyEvent, name}] = entry, entry
			}
		}
	}
	for _, e := range events {
		otherwise := "" // a list that names no event serves all, and all serve a sheet that names none
		if e.Name == "" {
			otherwise = anyEvent
		}
		for i := range e.Entries {
			entry := &e.Entries[i]
			name := entryKey(event.SplitName(entry.Name, true))
			asPair := entryKey(event.SplitName(strings.Join(joinedPair(entry.Name), " / "), true)) // the list's "Ek & Fah" has become one
			from := cmp.Or(known[key{strings.ToLower(e.Name), name}], known[key{otherwise, name}],
				known[key{strings.ToLower(e.Name), asPair}], known[key{otherwise, asPair}])
			if from != nil {
				describe(entry, from)
				warnings = append(warnings, describeSquad(entry, from.Squad)...)
			} else {
				warnings.Add(entry.Place, "intake.not_entered", "name", entry.Name)
			}
		}
	}
	identifySquads(events)
	return warnings
}

func describe(entry, from *event.Entry) {
	over(&entry.Number, from.Number)
	over(&entry.Seed, from.Seed)
	over(&entry.Rating, from.Rating)
	over(&entry.Grade, from.Grade)
	over(&entry.Club, from.Club)
	over(&entry.Federation, from.Federation)
	over(&entry.Category, from.Category)
	for i := range entry.People {
		p := &entry.People[i]
		at := slices.IndexFunc(from.People, func(q event.Person) bool { return q.Key() == p.Key() })
		if at < 0 && p.Tag == "" { // only namesakes carry their id on a sheet
			at = slices.IndexFunc(from.People, func(q event.Person) bool { return q.NameKey() == p.NameKey() })
		}
		if len(entry.People) == 1 && len(from.People) == 1 {
			at = 0
		}
		if at >= 0 {
			describePerson(p, from.People[at])
		}
	}
}

func describePerson(p *event.Person, from event.Person) {
	over(&p.Tag, from.Tag)
	over(&p.Title, from.Title)
	over(&p.FideID, from.FideID)
	over(&p.Sex, from.Sex)
	over(&p.Born, from.Born)
	over(&p.Phone, from.Phone)
}

// over sets a field to value, unless value is unknown.
func over[T comparable](field *T, value T) { *field = cmp.Or(value, *field) }
