package tournament

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// A register finds people by name.
type register map[string][]event.Person

func (t *Tournament) register() register {
	r := register{}
	for _, p := range t.People {
		r[p.NameKey()] = append(r[p.NameKey()], p)
	}
	return r
}

// find returns who is meant by a name and a tag: whoever has both or, if no tag
// is given, the one bearer of the name. It is unsure where there are several.
func (r register) find(p event.Person) (id event.PersonID, sure bool) {
	bearers := r[p.NameKey()]
	if at := slices.IndexFunc(bearers, func(b event.Person) bool { return b.Tag == p.Tag }); at >= 0 {
		return bearers[at].ID, true
	}
	if p.Tag == "" && len(bearers) == 1 {
		return bearers[0].ID, true
	}
	return 0, p.Tag != "" || len(bearers) == 0
}

// Recognise returns, for each of some people who are about to be entered, the id
// of the person whom they will be taken for, or 0 if they are new.
func (t *Tournament) Recognise(people []event.Person) []event.PersonID {
	r, ids := t.register(), make([]event.PersonID, len(people))
	for i, p := range people {
		ids[i], _ = r.find(p)
	}
	return ids
}

// admit returns the id of somebody who is being entered, after adding what is
// new about them.
func (d *decision) admit(r register, row int, given event.Person) event.PersonID {
	p := d.particulars(row, given)
	id, sure := r.find(p)
	if !sure {
		d.faults.Add(fault.Place{Line: row, Field: "name"}, "tournament.which_namesake", "name", p.Name)
	}
	if id == 0 && hasMark(p.Name) {
		d.faults.Add(fault.Place{Line: row, Field: "name"}, "tournament.name_has_mark")
	}
	if len(d.faults) > 0 {
		return id
	}
	if old := d.Person(id); old == nil {
		p.ID = event.PersonID(len(d.People) + 1)
		r[p.NameKey()] = append(r[p.NameKey()], p)
		d.emit(personSet{Person: p})
	} else {
		p.ID, p.Name, p.Tag = id, old.Name, old.Tag
		p.Title, p.FideID, p.Sex = cmp.Or(p.Title, old.Title), cmp.Or(p.FideID, old.FideID), cmp.Or(p.Sex, old.Sex)
		if p != *old {
			d.emit(personSet{Person: p, Was: old.Tagged()})
		}
	}
	if private := d.private(row, p.ID, given); private.Phone != "" || private.Born != (event.Date{}) {
		private.Merge = true
		d.Private = append(d.Private, private)
	}
	return p.ID
}

// hasMark reports whether a sheet would read a name as a pair, or as having an id.
func hasMark(name string) bool {
	return strings.Count(name, "/") == 1 && strings.Contains(name, " / ") || strings.Contains(name, " #")
}

// particulars returns what the journal may hold of a person.
func (d *decision) particulars(row int, p event.Person) event.Person {
	at := func(name string) fault.Place { return fault.Place{Line: row, Field: name} }
	p = event.Person{
		Name: d.name(at("name"), p.Name), Tag: d.text(at("id"), strings.TrimPrefix(p.Tag, "#")),
		Title: d.text(at("title"), p.Title), FideID: d.text(at("fide_id"), p.FideID), Sex: p.Sex,
	}
	if !slices.Contains([]string{"", "m", "w"}, p.Sex) {
		d.faults.Add(at("sex"), "common.not_a_choice", "value", p.Sex, "choices", "m, w")
	}
	return p
}

func (d *decision) private(row int, id event.PersonID, p event.Person) Private {
	return Private{Person: id, Phone: d.text(fault.Place{Line: row, Field: "phone"}, p.Phone), Born: p.Born}
}

// ChangePerson sets all that is known of a person or a team, private details
// too. A new name changes no result, in any event.
type ChangePerson struct{ Person event.Person }

func (c ChangePerson) decide(d *decision) error {
	old := d.Person(c.Person.ID)
	if old == nil {
		return fault.New("tournament.no_such_person")
	}
	p := d.particulars(0, c.Person)
	p.ID = old.ID
	if slices.ContainsFunc(d.People, func(other event.Person) bool { return other.ID != p.ID && other.Key() == p.Key() }) {
		d.faults.Add(field("name"), "tournament.name_taken", "name", p.Tagged())
	}
	if p.Name != old.Name && hasMark(p.Name) {
		d.faults.Add(field("name"), "tournament.name_has_mark")
	}
	d.Private = append(d.Private, d.private(0, p.ID, c.Person))
	if p != *old {
		d.emit(personSet{Person: p, Was: old.Tagged()})
	}
	return nil
}

type personSet struct {
	Person event.Person `json:"person"`
	Was    string       `json:"was,omitzero"` // the name before, unless the person is new
}

func (f personSet) apply(t *fold) error { return t.setPerson(f.Person) }

func (f personSet) tell(*Tournament) phrase.Phrase {
	switch name := f.Person.Tagged(); f.Was {
	case "":
		return phrase.Phrase{}
	case name:
		return phrase.New("history.person_changed", "name", name)
	default:
		return phrase.New("history.renamed", "was", f.Was, "name", name)
	}
}
