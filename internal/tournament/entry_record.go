package tournament

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// An entryRecord is an entry as the journal has it: its people by id.
type entryRecord struct {
	ID         event.EntryID    `json:"id"`
	People     []event.PersonID `json:"people"`
	Replaces   event.PersonID   `json:"replaces,omitzero"` // who was substituted
	Number     int              `json:"number,omitzero"`
	Seed       int              `json:"seed,omitzero"`
	Rating     int              `json:"rating,omitzero"`
	Grade      event.Grade      `json:"grade,omitzero"`
	Club       string           `json:"club,omitzero"`
	Federation string           `json:"federation,omitzero"`
	Category   string           `json:"category,omitzero"`
	Withdrawn  bool             `json:"withdrawn,omitzero"`
	Group      string           `json:"group,omitzero"`
	Line       int              `json:"line,omitzero"`
	Squad      []memberRecord   `json:"squad,omitzero"`
}

func recordOf(entry *event.Entry) entryRecord {
	record := entryRecord{
		ID: entry.ID, Number: entry.Number, Seed: entry.Seed, Rating: entry.Rating, Grade: entry.Grade,
		Club: entry.Club, Federation: entry.Federation, Category: entry.Category, Withdrawn: entry.Withdrawn,
		Group: entry.Group, Line: entry.Line, Squad: recordsOf(entry.Squad),
	}
	for _, p := range entry.People {
		record.People = append(record.People, p.ID)
	}
	return record
}

// An entryChange says why an entry was set, for the history.
type entryChange string

const (
	entered      entryChange = "entered"
	numbered     entryChange = "numbered"
	changed      entryChange = "changed"
	substituted  entryChange = "substituted"
	withdrew     entryChange = "withdrew"
	returned     entryChange = "returned"
	regrouped    entryChange = "regrouped"
	removed      entryChange = "removed"
	squadChanged entryChange = "squad"
)

type entrySet struct {
	Event  EventID     `json:"event"`
	Entry  entryRecord `json:"entry"`
	Change entryChange `json:"change"`
}

func (f entrySet) apply(t *fold) error {
	r := f.Entry
	if len(r.People) < 1 || len(r.People) > 2 || r.Rating < 0 || r.Rating > maxRating || f.Change == removed && !r.Withdrawn ||
		!t.validSquad(r.Squad) || slices.ContainsFunc(r.People, func(id event.PersonID) bool { return t.Person(id) == nil }) {
		return errStray
	}
	entry := event.Entry{
		ID: r.ID, Number: r.Number, Seed: r.Seed, Rating: r.Rating, Grade: r.Grade,
		Club: r.Club, Federation: r.Federation, Category: r.Category, Withdrawn: r.Withdrawn,
		Removed: f.Change == removed, Group: r.Group, Line: r.Line, Squad: t.squadOf(r.Squad),
	}
	for _, id := range r.People {
		entry.People = append(entry.People, event.Person{ID: id})
	}
	entry.People, entry.Name = t.current(entry.People)
	return t.edit(f.Event, func(e *Event) error {
		switch {
		case e.HasEntry(r.ID):
			entry.LaterNumbers = e.Entry(r.ID).LaterNumbers
			*e.Entry(r.ID) = entry
			if f.Change == substituted {
				e.noteSubstitution(r.ID, t.Version)
			}
			if f.Change == removed && e.IsSwiss() {
				e.notePairingChange(e.LastPaired(), true)
			}
		case int(r.ID) == len(e.Entries)+1 && r.ID <= MaxEntries:
			e.Enter(entry)
		default:
			return errStray
		}
		if t.index != nil { // one that is built later finds the entry by itself
			t.index.addSeats(e.ID, &entry)
		}
		return nil
	})
}

func (f entrySet) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(*Event) phrase.Phrase {
		if f.Change == numbered {
			return phrase.Phrase{}
		}
		var names []string
		for _, id := range f.Entry.People {
			names = append(names, t.Person(id).Name)
		}
		out := cmp.Or(t.Person(f.Entry.Replaces), new(event.Person))
		return phrase.New("history.entry."+string(f.Change), "names", names, "out", out.Name)
	})
}
