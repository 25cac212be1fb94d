package tournament

import (
	"slices"
	"strings"
	"unicode"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// A name must be fit to be public, and must read back from every file as what it
// is. Only commands check this, and only what they change: a journal may hold
// names from before these rules.

// label is like text, for what files repeat: it is cleaned as their readers clean it.
func (d *decision) label(place fault.Place, typed string) string {
	return d.text(place, event.CleanText(typed))
}

// isVisible reports whether a name has more than joiners, accents and blank letters.
func isVisible(name string) bool {
	const brailleBlank = '\u2800'
	return strings.ContainsFunc(name, func(r rune) bool {
		return r != brailleBlank && !unicode.In(r, unicode.Z, unicode.Cf, unicode.M, unicode.Other_Default_Ignorable_Code_Point)
	})
}

// checkPublic refuses a phone number or an e-mail address in text that everybody will see.
func (d *decision) checkPublic(place fault.Place, text string) {
	if _, contacts := event.CutContacts(text); len(contacts) > 0 {
		d.faults.Add(place, "tournament.public_contact", "contact", contacts[0])
	}
}

// checkPerson checks what differs from was, which is empty for somebody being entered.
func (d *decision) checkPerson(row int, p, was event.Person) {
	at := func(name string) fault.Place { return fault.Place{Line: row, Field: name} }
	if p.Name != was.Name {
		d.checkPublic(at("name"), p.Name)
	}
	if p.Tag != was.Tag {
		d.checkPublic(at("id"), "#"+p.Tag)
	}
	if p.Title != was.Title {
		d.checkPublic(at("title"), p.Title)
	}
}

// checkListing checks what differs from was, which is empty for a new entry.
func (d *decision) checkListing(row int, record, was entryRecord) {
	at := func(name string) fault.Place { return fault.Place{Line: row, Field: name} }
	if record.Club != was.Club {
		d.checkPublic(at("club"), record.Club)
	}
	if record.Federation != was.Federation {
		d.checkPublic(at("federation"), record.Federation)
	}
	if record.Category != was.Category {
		d.checkPublic(at("category"), record.Category)
	}
}

// misreading says why the name of an entry of these people would not read back.
// Either may get a namesake, and so be written with a tag.
func misreading(people []event.Person, rules *Rules) error {
	tightPairs := rules.Book.Notation.Traits().Pairs
	for withTags := range 1 << len(people) {
		written := make([]event.Person, len(people))
		names := make([]string, len(people))
		for i, p := range people {
			written[i].Name = p.Name
			if withTags>>i&1 == 1 {
				written[i].Tag = p.Tag
			}
			names[i] = written[i].Tagged()
		}
		name := strings.Join(names, " / ")
		switch {
		case event.IsReserved(name):
			return fault.New("intake.reserved_name", "name", name)
		case !slices.Equal(event.SplitName(name, tightPairs), written):
			return fault.New("tournament.name_has_mark", "name", name)
		}
	}
	for _, p := range people {
		if event.IsReserved(p.Name) { // every TBD would be one person
			return fault.New("intake.reserved_partner", "name", p.Name)
		}
	}
	return nil
}

// checkEntryName checks an entry that is new, or has a substitute.
func (d *decision) checkEntryName(e *Event, row int, record entryRecord) {
	if len(d.faults) > 0 { // its people may not have been admitted
		return
	}
	var people []event.Person
	for _, id := range record.People {
		people = append(people, *d.Person(id))
	}
	d.faults.Take(fault.Place{Line: row, Field: "name"}, misreading(people, &e.Rules))
}

// checkNewName checks the entries of somebody who is about to be renamed. A pair
// whose name is unreadable already may mend it a half at a time.
func (d *decision) checkNewName(p event.Person) error {
	for _, e := range d.Events {
		for i := range e.Entries {
			old := e.Entries[i].People
			at := slices.IndexFunc(old, func(q event.Person) bool { return q.ID == p.ID })
			if at < 0 || len(old) == 2 && misreading(old, &e.Rules) != nil {
				continue
			}
			people := slices.Clone(old)
			people[at] = p
			if err := misreading(people, &e.Rules); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkNamesUnder refuses new rules under which an entry's name would be misread.
func (d *decision) checkNamesUnder(e *Event, rules *Rules) {
	for i := range e.Entries {
		if people := e.Entries[i].People; misreading(people, &e.Rules) == nil {
			d.faults.Take(field("rules"), misreading(people, rules))
		}
	}
}
