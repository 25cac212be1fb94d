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
type register struct {
	bearers map[string][]event.Person
	tagged  map[string]bool // the names that come with a tag in the list being entered
}

// register returns one for entering the given people into an event.
func (t *Tournament) register(given []event.Person) register {
	r := register{map[string][]event.Person{}, map[string]bool{}}
	for _, p := range t.People {
		r.add(p)
	}
	for _, p := range given {
		if p.Tag != "" {
			r.tagged[nameKey(p)] = true
		}
	}
	return r
}

// nameKey also serves for a name that was stored before names were cleaned.
func nameKey(p event.Person) string { return event.Person{Name: event.CleanText(p.Name)}.NameKey() }

func tagKey(p event.Person) string { return event.Person{Name: p.Tag}.NameKey() }

func (r register) add(p event.Person) {
	key := nameKey(p)
	r.bearers[key] = append(r.bearers[key], p)
}

// find returns who is meant by a name and a tag: whoever has both or, if no tag
// is given, the one bearer of the name. It is unsure where there are several.
// A list with both Anan and Anan #2 means two people.
func (r register) find(p event.Person) (id event.PersonID, sure bool) {
	key := nameKey(p)
	bearers, tag := r.bearers[key], tagKey(p)
	if at := slices.IndexFunc(bearers, func(b event.Person) bool { return tagKey(b) == tag }); at >= 0 {
		return bearers[at].ID, true
	}
	switch {
	case p.Tag != "" || len(bearers) == 0 || r.tagged[key]:
		return 0, true
	case len(bearers) == 1:
		return bearers[0].ID, true
	}
	return 0, false
}

// Recognise returns, for each of some people who are about to be entered, the id
// of the person whom they will be taken for, or 0 if they are new.
func (t *Tournament) Recognise(people []event.Person) []event.PersonID {
	r, ids := t.register(people), make([]event.PersonID, len(people))
	for i, p := range people {
		ids[i], _ = r.find(p)
	}
	return ids
}

// admit returns the id of somebody who is being entered, after adding what is
// new about them.
func (d *decision) admit(r register, row int, given event.Person) event.PersonID {
	p := d.cleanPerson(row, given)
	id, sure := r.find(p)
	if !sure {
		d.faults.Add(fault.Place{Line: row, Field: "name"}, "tournament.which_namesake", "name", p.Name)
	}
	d.checkPerson(row, p, event.Person{})
	if len(d.faults) > 0 {
		return id
	}
	if old := d.Person(id); old == nil {
		p.ID = event.PersonID(len(d.People) + 1)
		r.add(p)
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

// cleanPerson returns what the journal may hold of a person.
func (d *decision) cleanPerson(row int, p event.Person) event.Person {
	at := func(name string) fault.Place { return fault.Place{Line: row, Field: name} }
	p = event.Person{
		Name: d.label(at("name"), p.Name), Tag: strings.TrimLeft(d.label(at("id"), p.Tag), "# "),
		Title: d.label(at("title"), p.Title), FideID: d.label(at("fide_id"), p.FideID), Sex: p.Sex,
	}
	if !isVisible(p.Name) {
		d.faults.Add(at("name"), "tournament.needs_name")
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
		return ErrNoSuchPerson
	}
	p := d.cleanPerson(0, c.Person)
	p.ID = old.ID
	d.checkPerson(0, p, *old)
	if p.Name != old.Name || p.Tag != old.Tag {
		isSame := func(other event.Person) bool { return other.ID != p.ID && tagKey(other) == tagKey(p) }
		if slices.ContainsFunc(d.register(nil).bearers[nameKey(p)], isSame) {
			d.faults.Add(field("name"), "tournament.name_taken", "name", p.Tagged())
		}
		if len(d.faults) == 0 {
			d.faults.Take(field("name"), d.checkNewName(p))
		}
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

func (f personSet) describe(*Tournament) phrase.Phrase {
	switch name := f.Person.Tagged(); f.Was {
	case "":
		return phrase.Phrase{}
	case name:
		return phrase.New("history.person_changed", "name", name)
	default:
		return phrase.New("history.renamed", "was", f.Was, "name", name)
	}
}
