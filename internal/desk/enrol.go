package desk

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/tournament"
)

// An Enrolment is a list of entries, each judged against a tournament.
type Enrolment struct {
	Parts            []Part     // one for each event of the list
	Faults, Warnings fault.List // of lines that gave no entry, or of the whole list

	Commands []tournament.Command // enter every row that is neither faulty nor known
}

// A Part holds the rows of a list that go into one event.
type Part struct {
	Name   string // as the list has it; may be empty
	Into   tournament.EventID
	Rows   []Row
	Faults fault.List // that keep all of its rows out
}

// A part may also go into a new event of its own name, or nowhere.
const (
	NewEvent tournament.EventID = -1
	LeaveOut tournament.EventID = -2
)

// A Row is an entry of a list.
type Row struct {
	event.Entry
	Faults, Warnings fault.List
	Known            bool                    // its event has this very entry already
	Elsewhere        []tournament.Appearance // of those whom its people are taken for
}

// Valid reports whether the row will be entered.
func (r *Row) Valid() bool { return !r.Known && len(r.Faults) == 0 }

// FindEntries reads a list that was given to an event, as [intake.FindEntries]
// does, and stops at what the desk can hold.
func FindEntries(given *tournament.Event, name string, data []byte, opts intake.Options) intake.Found {
	opts.Limits, opts.Teams = fileLimits, given.IsOfTeams()
	return intake.FindEntries(name, data, opts, given.Rules.Book.Notation)
}

// Enrol judges a list that was given to one of v's events, and changes nothing.
// into may say where each part goes, and group where late entries do. Otherwise
// a part goes into the event of its name; failing that, into the given event if
// it is the only part, or else into a new one with the same rules.
func (v *View) Enrol(given *tournament.Event, found intake.Found, into []tournament.EventID, group string) (*Enrolment, error) {
	rows := 0
	for _, e := range found.Events {
		rows += len(e.Entries)
	}
	switch {
	case len(found.Events) > tournament.MaxEvents:
		return nil, fault.New("tournament.too_many_events", "most", tournament.MaxEvents)
	case rows > tournament.MaxEntries:
		return nil, fault.New("list.too_long", "most", tournament.MaxEntries)
	}
	n := new(Enrolment)
	faults, warnings := byLine(found.Faults), byLine(found.Warnings)
	t := v.Tournament
	for i, e := range found.Events {
		part := Part{Name: e.Name, Into: v.destination(given, e.Name, len(found.Events) == 1)}
		if len(into) == len(found.Events) {
			part.Into = into[i]
		}
		for _, entry := range e.Entries {
			part.Rows = append(part.Rows, Row{Entry: entry, Faults: faults.take(entry.Place), Warnings: warnings.take(entry.Place)})
		}
		if part.Into != LeaveOut {
			t = n.try(t, &part, given, group)
		}
		n.Parts = append(n.Parts, part)
	}
	n.Faults, n.Warnings = faults.left(found.Faults), warnings.left(found.Warnings)
	return n, nil
}

func (v *View) destination(given *tournament.Event, name string, alone bool) tournament.EventID {
	if at := slices.IndexFunc(v.Events, func(e *tournament.Event) bool { return strings.EqualFold(e.Name, name) }); at >= 0 {
		return v.Events[at].ID
	}
	if alone || name == "" {
		return given.ID
	}
	return NewEvent
}

// lineFaults holds the faults of each line, until a row takes them.
type lineFaults map[fileLine]fault.List

// A fileLine is known by its worksheet too, since a workbook may have one for each event.
type fileLine struct {
	worksheet string
	number    int
}

func lineOf(place fault.Place) fileLine {
	return fileLine{place.Field[:max(strings.LastIndex(place.Field, "!"), 0)], place.Line}
}

func byLine(all fault.List) lineFaults {
	lines := lineFaults{}
	for _, f := range all {
		at := lineOf(f.Place)
		lines[at] = append(lines[at], fault.Fault{Phrase: f.Phrase})
	}
	return lines
}

func (lines lineFaults) take(place fault.Place) fault.List {
	own := lines[lineOf(place)]
	delete(lines, lineOf(place))
	return own
}

// left returns those of all that no row has taken.
func (lines lineFaults) left(all fault.List) fault.List {
	return slices.DeleteFunc(slices.Clone(all), func(f fault.Fault) bool { return lines[lineOf(f.Place)] == nil })
}

// try adds a part's command, and returns t as that would leave it.
func (n *Enrolment) try(t *tournament.Tournament, part *Part, given *tournament.Event, group string) *tournament.Tournament {
	part.recognise(t)
	for range 2 { // the second time without the rows that the first has faulted
		entries := part.validEntries()
		if len(entries) == 0 {
			break
		}
		var command tournament.Command = tournament.Enter{Event: part.Into, Entries: entries}
		switch part.Into {
		case NewEvent:
			command = tournament.Import{Events: []*event.Event{{Name: part.Name, Entries: entries}}, Rules: given.Rules}
		case given.ID:
			command = tournament.Enter{Event: part.Into, Entries: entries, Group: group}
		}
		decision, err := t.Decide(command)
		if err == nil {
			n.Commands = append(n.Commands, command)
			return decision.After
		}
		part.blame(err)
		if len(part.Faults) > 0 {
			break
		}
	}
	return t
}

func (p *Part) recognise(t *tournament.Tournament) {
	var people []event.Person
	for _, row := range p.Rows {
		people = append(people, row.People...)
	}
	ids := t.Recognise(people)
	for i := range p.Rows {
		row, here := &p.Rows[i], map[*event.Entry]int{}
		for _, id := range ids[:len(row.People)] {
			if id == 0 {
				continue
			}
			for _, a := range t.Appearances(id) {
				if a.Entry.SquadIndex(id) >= 0 && a.Event.ID == p.Into {
					continue
				}
				if a.Event.ID == p.Into {
					here[a.Entry]++
					row.Known = here[a.Entry] == len(row.People) && len(a.Entry.People) == len(row.People)
				} else if !slices.Contains(row.Elsewhere, a) {
					row.Elsewhere = append(row.Elsewhere, a)
				}
			}
		}
		ids = ids[len(row.People):]
	}
}

// validEntries gives each its row for a line, since a sheet has two on one.
func (p *Part) validEntries() (entries []event.Entry) {
	for i := range p.Rows {
		if row := &p.Rows[i]; row.Valid() {
			entry := row.Entry
			entry.ID, entry.Place = event.EntryID(len(entries)+1), fault.Place{Line: i + 1}
			entries = append(entries, entry)
		}
	}
	return entries
}

func (p *Part) blame(err error) {
	for _, f := range fault.Of(err) {
		if line := f.Place.Line; line >= 1 && line <= len(p.Rows) {
			p.Rows[line-1].Faults = append(p.Rows[line-1].Faults, fault.Fault{Phrase: f.Phrase})
		} else {
			p.Faults = append(p.Faults, fault.Fault{Phrase: f.Phrase})
		}
	}
}

// TakeOver lets the list's first new event take the place of an event that would
// otherwise stay behind with no entries.
func (n *Enrolment) TakeOver(spare *tournament.Event) {
	if len(spare.Entries) > 0 || slices.ContainsFunc(n.Parts, func(p Part) bool { return p.Into == spare.ID }) {
		return
	}
	for i, command := range n.Commands {
		if added, ok := command.(tournament.Import); ok {
			rename := tournament.ChangeEvent{Event: spare.ID, Name: added.Events[0].Name, Rules: spare.Rules}
			enter := tournament.Enter{Event: spare.ID, Entries: added.Events[0].Entries}
			n.Commands = slices.Replace(n.Commands, i, i+1, tournament.Command(rename), tournament.Command(enter))
			return
		}
	}
}

// Count returns how many entries will be made, and how many problems keep others out.
func (n *Enrolment) Count() (entries, problems int) {
	problems = len(n.Faults)
	for _, part := range n.Parts {
		for i := 0; i < len(part.Rows) && part.Into != LeaveOut; i++ {
			switch row := &part.Rows[i]; {
			case row.Known:
			case row.Valid() && len(part.Faults) == 0:
				entries++
			default:
				problems++
			}
		}
	}
	return entries, problems
}
