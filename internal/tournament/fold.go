package tournament

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// errStray is the error of a fact that is about something which is not there.
// No command yields one, but a file from elsewhere can hold anything.
var errStray = errors.New("it does not fit the facts before it")

// A fold is a tournament in the making. It copies each part of the old one the
// first time that it changes it.
type fold struct {
	Tournament
	own       map[*Event]bool
	ownPeople bool
	ownHall   bool
	stale     bool // what the events repeat of the tournament may have changed
}

func (t *Tournament) fold() *fold {
	f := &fold{Tournament: *t, own: map[*Event]bool{}}
	f.Events = slices.Clone(t.Events)
	return f
}

// Replay returns t after further records of its journal, each the facts of one
// command.
func (t *Tournament) Replay(records ...[]Fact) (*Tournament, error) {
	f := t.fold()
	for _, facts := range records {
		f.Version++
		for _, fact := range facts {
			if err := fact.apply(f); err != nil {
				return nil, fmt.Errorf("record %d, %s: %w", f.Version, KindOf(fact), err)
			}
		}
		f.refresh()
	}
	return f.finish(), nil
}

// edit applies a change to an event.
func (f *fold) edit(id EventID, change func(*Event) error) error {
	at := f.indexOf(id)
	if at < 0 {
		return errStray
	}
	return change(f.claim(at))
}

func (f *fold) claim(at int) *Event {
	if e := *f.Events[at]; !f.own[f.Events[at]] {
		e.Event, e.Draws, e.revisions = e.Clone(), slices.Clone(e.Draws), slices.Clone(e.revisions)
		f.Events[at], f.own[&e] = &e, true
	}
	f.Events[at].Version = f.Version
	return f.Events[at]
}

func (f *fold) setPerson(p event.Person) error {
	if p.ID < 1 || int(p.ID) > len(f.People)+1 {
		return errStray
	}
	if !f.ownPeople {
		f.People, f.ownPeople = slices.Clone(f.People), true
	}
	if int(p.ID) > len(f.People) {
		f.People = append(f.People, p)
	}
	f.People[p.ID-1], f.stale = p, true
	return nil
}

func (f *fold) finish() *Tournament {
	f.refresh()
	t := f.Tournament
	return &t
}

// refresh writes into each event what it repeats of the tournament: the details,
// and its people as they are now called. Namesakes carry their tags.
func (f *fold) refresh() {
	if !f.stale {
		return
	}
	f.stale = false
	bearers := map[string]int{}
	for _, p := range f.People {
		bearers[p.NameKey()]++
	}
	details := f.Details
	details.Title = f.Name
	for at, e := range f.Events {
		if !sameJSON(e.Details, details) {
			e = f.claim(at)
			e.Details = details
		}
		for i := range e.Entries {
			if people, name := f.current(e.Entries[i].People, bearers); name != e.Entries[i].Name || !slices.Equal(people, e.Entries[i].People) {
				e = f.claim(at)
				e.Entries[i].People, e.Entries[i].Name = people, name
			}
		}
	}
}

func (f *fold) current(old []event.Person, bearers map[string]int) (people []event.Person, name string) {
	names := make([]string, len(old))
	for i, p := range old {
		p = *f.Person(p.ID)
		if people, names[i] = append(people, p), p.Name; bearers[p.NameKey()] > 1 {
			names[i] = p.Tagged()
		}
	}
	return people, strings.Join(names, " / ")
}
