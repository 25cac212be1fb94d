package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// A peopleIndex tells a fold which entries a change to one person reaches.
type peopleIndex struct {
	bearers map[string][]event.PersonID // by the key of their name
	seats   map[event.PersonID][]seat   // also those that they have since left
}

// A seat is an entry of which somebody is part.
type seat struct {
	event EventID
	entry event.EntryID
}

func (f *fold) peopleIndex() *peopleIndex {
	if f.index != nil {
		return f.index
	}
	f.index = &peopleIndex{map[string][]event.PersonID{}, map[event.PersonID][]seat{}}
	for _, p := range f.People {
		f.index.addBearer(p)
	}
	for _, e := range f.Events {
		for i := range e.Entries {
			f.index.addSeats(e.ID, &e.Entries[i])
		}
	}
	return f.index
}

// addBearer returns whose entries must be named again: p's, and those of
// somebody who had the name alone until now.
func (x *peopleIndex) addBearer(p event.Person) []event.PersonID {
	key := p.NameKey()
	x.bearers[key] = append(x.bearers[key], p.ID)
	if len(x.bearers[key]) == 2 {
		return x.bearers[key]
	}
	return []event.PersonID{p.ID}
}

// removeBearer returns who now has the name alone, if anybody does.
func (x *peopleIndex) removeBearer(p event.Person) []event.PersonID {
	key := p.NameKey()
	x.bearers[key] = slices.DeleteFunc(x.bearers[key], func(id event.PersonID) bool { return id == p.ID })
	if len(x.bearers[key]) == 1 {
		return x.bearers[key]
	}
	return nil
}

func (x *peopleIndex) addSeats(id EventID, entry *event.Entry) {
	s := seat{id, entry.ID}
	for _, p := range slices.Concat(entry.People, peopleOf(entry.Squad)) {
		if !slices.Contains(x.seats[p.ID], s) {
			x.seats[p.ID] = append(x.seats[p.ID], s)
		}
	}
}
