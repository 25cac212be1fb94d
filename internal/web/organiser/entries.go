package organiser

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
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// entries lists an event's entries or, while it has none, asks for them.
func (s *pages) entries(req *site.Request) error {
	if len(req.Event.Listed()) == 0 {
		return s.entryList(req)
	}
	private, err := s.Desk.Private(req.Ctx, req.Actor, req.Tournament.ID)
	if err != nil {
		return err
	}
	var in, out []event.Entry
	for _, entry := range req.Event.Listed() {
		entry = completed(entry, private)
		if len(req.Event.Stages) > 0 { // the draw says where it is by now
			entry.Group, entry.Line = "", 0
		}
		if req.Event.IsFielded(entry.ID) {
			in = append(in, entry)
		} else {
			out = append(out, entry)
		}
	}
	return req.Show(entriesPage(req, in, out))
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
		"group": entry.Group, "line": orBlank(entry.Line),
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
	all := []string{"group", "line", "seed", "rating", "grade", "club", "federation", "category", "id", "title", "fide_id", "sex", "born", "phone"}
	return slices.DeleteFunc(all, func(name string) bool { return !used[name] })
}

func readPerson(f *ui.Form, prefix string) event.Person {
	return event.Person{
		Name: f.Text(prefix + "name"), Tag: f.Text(prefix + "id"), Title: f.Text(prefix + "title"), FideID: f.Text(prefix + "fide_id"),
		Sex: f.Text(prefix + "sex"), Born: f.Date(prefix + "born"), Phone: f.Text(prefix + "phone"),
	}
}

func readEntry(f *ui.Form) event.Entry {
	return event.Entry{Seed: f.Int("seed"), Rating: f.Int("rating"), Grade: readGrade(f, "grade"),
		Club: f.Text("club"), Federation: f.Text("federation"), Category: f.Text("category"),
		Group: f.Text("group"), Line: f.Int("line")}
}

// ofPerson moves the faults of one person to the fields that have a prefix.
func ofPerson(prefix string) func(fault.Place) fault.Place {
	return func(p fault.Place) fault.Place { return fault.Place{Field: prefix + p.Field} }
}

func (s *pages) newEntry(req *site.Request) error { return req.Show(newEntryPage(req)) }

func (s *pages) enter(req *site.Request) error {
	entry := readEntry(req.Form)
	entry.People = []event.Person{readPerson(req.Form, "")}
	if partner := readPerson(req.Form, personPrefixes[1]); partner != (event.Person{}) {
		entry.People = append(entry.People, partner)
	}
	if _, err := s.Do(req, tournament.Enter{Event: req.Event.ID, Entries: []event.Entry{entry}, Group: req.Form.Text("group")}); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), s.newEntry)
	}
	next := req.EventPath("entries")
	if req.Form.Checked("again") {
		next = req.EventPath("entries", "new")
	}
	return req.Done(next, phrase.New("entry.added", "count", 1))
}

// chosenEntry returns the {entry} of the path.
func chosenEntry(req *site.Request) (*event.Entry, error) {
	id, err := req.Number("entry")
	if err != nil || !req.Event.Lists(event.EntryID(id)) {
		return nil, site.ErrNotFound
	}
	return req.Event.Entry(event.EntryID(id)), nil
}

func entryPath(req *site.Request, id event.EntryID, below ...string) string {
	return req.EventPath(append([]string{"entries", strconv.Itoa(int(id))}, below...)...)
}

func (s *pages) entry(req *site.Request) error {
	entry, err := chosenEntry(req)
	if err != nil {
		return err
	}
	private, err := s.Desk.Private(req.Ctx, req.Actor, req.Tournament.ID)
	if err != nil {
		return err
	}
	return req.Show(entryPage(req, completed(*entry, private)))
}

func (s *pages) changeEntry(req *site.Request) error {
	entry, err := chosenEntry(req)
	if err != nil {
		return err
	}
	change := tournament.ChangeEntry{Event: req.Event.ID, Entry: readEntry(req.Form)}
	change.Entry.ID = entry.ID
	commands := []tournament.Command{change}
	for i, old := range entry.People {
		prefix := personPrefixes[i]
		// After a substitution elsewhere, this form would rename the substitute.
		if req.Form.Int(prefix+"person") != int(old.ID) {
			return fault.Conflict.New("conflict.not_in_entry", "entry", entry.Name)
		}
		person := tournament.ChangePerson{Person: readPerson(req.Form, prefix)}
		person.Person.ID = old.ID
		_, err := req.Tournament.Decide(person) // on its own, to tell whose field is at fault
		req.Form.Faults.Take(fault.Place{}, site.MoveFaults(err, ofPerson(prefix)))
		commands = append(commands, person)
	}
	if _, err := s.Do(req, commands...); err != nil {
		return req.Refuse(err, s.entry)
	}
	return req.Done(req.EventPath("entries"), phrase.New("organise.saved"))
}

func (s *pages) substitute(req *site.Request) error {
	entry, err := chosenEntry(req)
	if err != nil {
		return err
	}
	command := tournament.Substitute{Event: req.Event.ID, Entry: entry.ID, Out: event.PersonID(req.Form.Int("out")), In: readPerson(req.Form, "")}
	if _, err := s.Do(req, command); err != nil {
		return req.Refuse(err, s.entry)
	}
	out := cmp.Or(req.Tournament.Person(command.Out), new(event.Person))
	return req.Done(req.EventPath("entries"), phrase.New("entry.substituted", "in", command.In.Name, "out", out.Name))
}

func (s *pages) withdraw(req *site.Request) error {
	entry, err := chosenEntry(req)
	if err != nil {
		return err
	}
	var command tournament.Command = tournament.AskAndWithdraw{Event: req.Event.ID, Entry: entry.ID}
	done := phrase.New("entry.has_withdrawn", "name", entry.Name)
	if req.Form.Checked("undo") {
		command = tournament.Withdraw{Event: req.Event.ID, Entry: entry.ID, Undo: true}
		done = phrase.New("entry.brought_back", "name", entry.Name)
	}
	return s.changeField(req, command, done)
}

func (s *pages) removeEntry(req *site.Request) error {
	entry, err := chosenEntry(req)
	if err != nil {
		return err
	}
	return s.changeField(req, tournament.RemoveEntry{Event: req.Event.ID, Entry: entry.ID}, phrase.New("entry.removed", "name", entry.Name))
}

func (s *pages) moveEntry(req *site.Request) error {
	entry, err := chosenEntry(req)
	if err != nil {
		return err
	}
	to, group, _ := strings.Cut(req.Form.Text("to"), ":")
	id, _ := strconv.Atoi(to) // with none, the rules ask where to
	command := tournament.MoveEntry{Event: req.Event.ID, Entry: entry.ID, To: tournament.EventID(id), Group: group}
	return s.changeField(req, command, phrase.New("entry.moved", "name", entry.Name))
}

// changeField carries out a command by which an entry comes or goes. It leads to the
// list of entries, unless the form names the page that it stands on.
func (s *pages) changeField(req *site.Request, command tournament.Command, done phrase.Phrase) error {
	if _, err := s.Do(req, command); err != nil {
		return req.Refuse(site.MoveFaults(err, func(fault.Place) fault.Place { return fault.Place{} }), s.entry)
	}
	if back := req.Form.Text("back"); back != "" {
		return req.Done(site.LocalPath(back), done)
	}
	return req.Done(req.EventPath("entries"), done)
}
