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
	stale     bool // the details that the events repeat may have changed

	index   *peopleIndex     // nil until a fact needs it
	renamed []event.PersonID // whose entries may show them as they no longer are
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
	index := f.peopleIndex()
	if old := f.Person(p.ID); old != nil {
		f.renamed = append(f.renamed, index.removeBearer(*old)...)
		*old = p
	} else {
		f.People = append(f.People, p)
	}
	f.renamed = append(f.renamed, index.addBearer(p)...)
	return nil
}

func (f *fold) finish() *Tournament {
	f.refresh()
	t := f.Tournament
	return &t
}

// refresh writes into the events what they repeat of the tournament. It follows
// every record, so it must visit only what that record has changed.
func (f *fold) refresh() {
	if f.stale {
		f.refreshDetails()
	}
	for _, id := range f.renamed {
		for _, s := range f.index.seats[id] {
			f.refreshEntry(s)
		}
	}
	f.stale, f.renamed = false, nil
}

func (f *fold) refreshDetails() {
	details := f.Details
	details.Title = f.Name
	for at, e := range f.Events {
		if !sameJSON(e.Details, details) {
			f.claim(at).Details = details
		}
	}
}

func (f *fold) refreshEntry(s seat) {
	at := f.indexOf(s.event)
	if at < 0 { // the event has been removed
		return
	}
	old := f.Events[at].Entry(s.entry)
	people, name := f.current(old.People)
	squad := f.squadOf(recordsOf(old.Squad))
	if name != old.Name || !slices.Equal(people, old.People) || !slices.Equal(squad, old.Squad) {
		entry := f.claim(at).Entry(s.entry)
		entry.People, entry.Name, entry.Squad = people, name, squad
	}
}

// current returns an entry's people as they are now, and the name that they give
// it. Namesakes carry their tags.
func (f *fold) current(old []event.Person) (people []event.Person, name string) {
	names := make([]string, len(old))
	for i := range old {
		p := *f.Person(old[i].ID)
		people = append(people, p)
		names[i] = p.Name
		if p.Tag != "" && len(f.peopleIndex().bearers[p.NameKey()]) > 1 {
			names[i] = p.Tagged()
		}
	}
	return people, strings.Join(names, " / ")
}
