package web

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// entries lists an event's entries or, while it has none, asks for them.
func (s *Server) entries(v *visit) error {
	if len(v.event.Entries) == 0 {
		return s.entryList(v)
	}
	private, err := s.desk.Private(v.ctx, v.actor, v.tournament.ID)
	if err != nil {
		return err
	}
	var in, out []event.Entry
	for _, entry := range v.event.Entries {
		if entry = completed(entry, private); v.event.IsFielded(entry.ID) {
			in = append(in, entry)
		} else {
			out = append(out, entry)
		}
	}
	return v.show(entriesPage(v, in, out))
}

// completed returns an entry with its people's private details.
func completed(entry event.Entry, private desk.Private) event.Entry {
	entry.People = slices.Clone(entry.People)
	for i, p := range entry.People {
		entry.People[i] = private.Complete(p)
	}
	return entry
}

// entryValues gives the fields of an entry by name, as a form holds them.
func entryValues(entry *event.Entry) map[string]string {
	values := map[string]string{
		"seed": orBlank(entry.Seed), "rating": orBlank(entry.Rating), "grade": entry.Grade.String(),
		"club": entry.Club, "federation": entry.Federation, "category": entry.Category,
	}
	for i, p := range entry.People[:min(len(entry.People), len(personPrefixes))] {
		for name, value := range map[string]string{
			"name": p.Name, "id": p.Tag, "title": p.Title, "fide_id": p.FideID, "sex": p.Sex, "born": p.Born.String(), "phone": p.Phone,
		} {
			values[personPrefixes[i]+name] = value
		}
	}
	return values
}

// personPrefixes begin the names of the fields of an entry's first and second person.
var personPrefixes = [2]string{"", "partner_"}

// entryColumns returns the fields, beside the name, that any of the entries has.
func entryColumns(entries []event.Entry) []string {
	used := map[string]bool{}
	for i := range entries {
		for name, value := range entryValues(&entries[i]) {
			name = strings.TrimPrefix(name, personPrefixes[1])
			used[name] = used[name] || value != ""
		}
	}
	all := []string{"seed", "rating", "grade", "club", "federation", "category", "id", "title", "fide_id", "sex", "born", "phone"}
	return slices.DeleteFunc(all, func(name string) bool { return !used[name] })
}

func readPerson(f *ui.Form, prefix string) event.Person {
	return event.Person{
		Name: f.Text(prefix + "name"), Tag: f.Text(prefix + "id"), Title: f.Text(prefix + "title"), FideID: f.Text(prefix + "fide_id"),
		Sex: f.Text(prefix + "sex"), Born: f.Date(prefix + "born"), Phone: f.Text(prefix + "phone"),
	}
}

func readEntry(f *ui.Form) event.Entry {
	return event.Entry{Seed: f.Int("seed"), Rating: f.Int("rating"), Grade: readGrade(f, "grade"), Club: f.Text("club"), Federation: f.Text("federation"), Category: f.Text("category")}
}

// ofPerson moves the faults of one person to the fields that have a prefix.
func ofPerson(prefix string) func(fault.Place) fault.Place {
	return func(p fault.Place) fault.Place { return fault.Place{Field: prefix + p.Field} }
}

func (s *Server) newEntry(v *visit) error { return v.show(newEntryPage(v)) }

func (s *Server) enter(v *visit) error {
	entry := readEntry(v.form)
	entry.People = []event.Person{readPerson(v.form, "")}
	if partner := readPerson(v.form, personPrefixes[1]); partner != (event.Person{}) {
		entry.People = append(entry.People, partner)
	}
	if _, err := s.do(v, tournament.Enter{Event: v.event.ID, Entries: []event.Entry{entry}, Group: v.form.Text("group")}); err != nil {
		return v.refuse(moved(err, withoutLine), s.newEntry)
	}
	next := v.eventPath("entries")
	if v.form.Checked("again") {
		next = v.eventPath("entries", "new")
	}
	return v.done(next, phrase.New("entry.added", "count", 1))
}

// chosenEntry returns the {entry} of the path.
func (v *visit) chosenEntry() (*event.Entry, error) {
	id, err := v.number("entry")
	if err != nil || !v.event.HasEntry(event.EntryID(id)) {
		return nil, errNotFound
	}
	return v.event.Entry(event.EntryID(id)), nil
}

func (v *visit) entryPath(id event.EntryID, below ...string) string {
	return v.eventPath(append([]string{"entries", strconv.Itoa(int(id))}, below...)...)
}

func (s *Server) entry(v *visit) error {
	entry, err := v.chosenEntry()
	if err != nil {
		return err
	}
	private, err := s.desk.Private(v.ctx, v.actor, v.tournament.ID)
	if err != nil {
		return err
	}
	return v.show(entryPage(v, completed(*entry, private)))
}

func (s *Server) changeEntry(v *visit) error {
	entry, err := v.chosenEntry()
	if err != nil {
		return err
	}
	change := tournament.ChangeEntry{Event: v.event.ID, Entry: readEntry(v.form)}
	change.Entry.ID = entry.ID
	commands := []tournament.Command{change}
	for i, old := range entry.People {
		prefix := personPrefixes[i]
		// After a substitution elsewhere, this form would rename the substitute.
		if v.form.Int(prefix+"person") != int(old.ID) {
			return fault.Conflict.New("conflict.not_in_entry", "entry", entry.Name)
		}
		person := tournament.ChangePerson{Person: readPerson(v.form, prefix)}
		person.Person.ID = old.ID
		_, err := v.tournament.Decide(person) // on its own, to tell whose field is at fault
		v.form.Faults.Take(fault.Place{}, moved(err, ofPerson(prefix)))
		commands = append(commands, person)
	}
	if _, err := s.do(v, commands...); err != nil {
		return v.refuse(err, s.entry)
	}
	return v.done(v.eventPath("entries"), phrase.New("organise.saved"))
}

func (s *Server) substitute(v *visit) error {
	entry, err := v.chosenEntry()
	if err != nil {
		return err
	}
	command := tournament.Substitute{Event: v.event.ID, Entry: entry.ID, Out: event.PersonID(v.form.Int("out")), In: readPerson(v.form, "")}
	if _, err := s.do(v, command); err != nil {
		return v.refuse(err, s.entry)
	}
	out := cmp.Or(v.tournament.Person(command.Out), new(event.Person))
	return v.done(v.eventPath("entries"), phrase.New("entry.substituted", "in", command.In.Name, "out", out.Name))
}

func (s *Server) withdraw(v *visit) error {
	entry, err := v.chosenEntry()
	if err != nil {
		return err
	}
	command := tournament.Withdraw{Event: v.event.ID, Entry: entry.ID, Undo: v.form.Checked("undo")}
	if _, err := s.do(v, command); err != nil {
		return v.refuse(moved(err, func(fault.Place) fault.Place { return fault.Place{} }), s.entry)
	}
	if command.Undo {
		return v.done(v.eventPath("entries"), phrase.New("entry.brought_back", "name", entry.Name))
	}
	return v.done(v.eventPath("entries"), phrase.New("entry.has_withdrawn", "name", entry.Name))
}
