package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// An Inspection reads a journal from elsewhere, record by record, and holds it to
// what commands can produce. The fold alone asks less, since it must load
// whatever a desk has stored. After an error an Inspection is of no more use.
type Inspection struct {
	f *fold

	// Of what there has ever been, though it may have been removed since.
	courts  map[string]bool
	matches map[EventID]int // the highest number
}

// Inspect begins with a journal's first record.
func Inspect() *Inspection {
	return &Inspection{f: new(Tournament).fold(), courts: map[string]bool{}, matches: map[EventID]int{}}
}

// Add takes the facts of the next record, and returns them with their text cleaned.
func (in *Inspection) Add(facts []Fact) ([]Fact, error) {
	if len(facts) == 0 {
		return nil, errors.New("it has no facts")
	}
	in.f.Version++
	cleaned := make([]Fact, len(facts))
	for i, fact := range facts {
		value := reflect.New(reflect.TypeOf(fact))
		value.Elem().Set(reflect.ValueOf(fact))
		err := Clean(value.Interface())
		cleaned[i] = value.Elem().Interface().(Fact)
		if err == nil {
			err = in.add(cleaned[i])
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", KindOf(fact), err)
		}
	}
	in.f.refresh()
	return cleaned, nil
}

func (in *Inspection) add(fact Fact) error {
	if err := in.check(fact); err != nil {
		return err
	}
	if err := fact.apply(in.f); err != nil {
		return err
	}
	switch f := fact.(type) {
	case hallSet:
		for _, court := range f.Courts {
			in.courts[court] = true
		}
	case matchesSet:
		in.matches[f.Event] = len(in.f.Event(f.Event).revisions)
	}
	return nil
}

// HadCourt reports whether the hall has ever had a court.
func (in *Inspection) HadCourt(court string) bool { return in.courts[court] }

// HadMatch reports whether the tournament has ever had a match.
func (in *Inspection) HadMatch(id MatchID) bool {
	return id.Match >= 1 && id.Match <= in.matches[id.Event]
}

// check holds a fact to the state before it, in all that its apply does not.
func (in *Inspection) check(fact Fact) error {
	hall := &in.f.Hall
	switch f := fact.(type) {
	case described:
		return require(f.Name != "" && len(f.Details.Deputies) <= maxDeputies, "it has no name, or over %d deputies", maxDeputies)
	case eventSet:
		taken := slices.ContainsFunc(in.f.Events, func(e *Event) bool { return e.ID != f.Event && strings.EqualFold(e.Name, f.Name) })
		return require(f.Name != "" && !taken, "the event has no name of its own")
	case eventRestored:
		return cmp.Or(in.check(eventSet{Event: f.Event, Name: f.Name}), require(f.Matches == in.matches[f.Event], "it had other matches"))
	case personSet:
		return require(f.Person.Name != "" && slices.Contains([]string{"", "m", "w"}, f.Person.Sex), "the person has no name, or an unknown sex")
	case entrySet:
		return in.checkEntry(f)
	case separationSet:
		e := in.f.Event(f.Event)
		return require(len(f.Entries) >= 2 && e != nil && (f.Undone || len(e.Constraints.Apart) < maxSeparations), "it keeps nobody apart, or too many")
	case matchesSet:
		gone := slices.ContainsFunc(f.Removed, func(number int) bool { return !in.HadMatch(MatchID{f.Event, number}) })
		return require(!gone, "it removes a match that does not exist")
	case wishesSet:
		e := in.f.Event(f.Event)
		gone := e == nil || slices.ContainsFunc(f.Removed, func(id int) bool { return e.Wish(id) == nil })
		return require(!gone, "its event, or a wish that it removes, does not exist")
	case pointsAdjusted:
		return require(f.Adjustment.Round >= 0, "its round is negative")
	case hallSet:
		return require(!slices.Contains(f.Courts, ""), "a court has no name")
	case courtClosed:
		return in.checkCourt(f.Court)
	case matchCalled:
		_, m := in.f.Find(f.MatchID)
		if m == nil || slices.Contains(m.Sides[:], event.Nobody) || f.At.IsZero() {
			return fmt.Errorf("event %d has no match %d that could be called then", f.Event, f.Match)
		}
		return in.checkCourt(f.Court)
	case matchStarted:
		return require(hall.Call(f.MatchID).IsOnCourt(), "match %d of event %d is not on a court", f.Match, f.Event)
	case matchPutFirst:
		if f.Court != "" {
			return errors.Join(in.checkMatch(f.MatchID), in.checkCourt(f.Court))
		}
		return in.checkMatch(f.MatchID)
	case matchEnded:
		return in.checkMatch(f.MatchID)
	case matchHeld:
		return in.checkMatch(f.MatchID)
	case callTakenBack:
		return in.checkMatch(f.MatchID)
	}
	return nil
}

func (in *Inspection) checkEntry(f entrySet) error {
	r := f.Entry
	switch {
	case !slices.Contains([]entryChange{entered, numbered, changed, substituted, withdrew, returned, regrouped, removed, squadChanged}, f.Change):
		return errors.New("its change is of no known kind")
	case !inRange(MaxEntries, r.Seed) || !inRange(maxNumber+MaxEntries, r.Number): // late entries are numbered on
		return errors.New("its seed or its number is out of range")
	case r.Replaces != 0 && in.f.Person(r.Replaces) == nil:
		return fmt.Errorf("there is no person %d", r.Replaces)
	}
	return require(len(r.People) != 2 || r.People[0] != r.People[1], "somebody is their own partner")
}

// checkMatch allows a match that is gone, whose call is taken back after it.
func (in *Inspection) checkMatch(id MatchID) error {
	return require(in.HadMatch(id), "event %d has no match %d", id.Event, id.Match)
}

func (in *Inspection) checkCourt(court string) error {
	return require(slices.Contains(in.f.Hall.Courts, court), "the hall has no court %q", court)
}

// Finish checks what the records add up to, and returns it.
func (in *Inspection) Finish() (*Tournament, error) {
	t := in.f.finish()
	if t.Name == "" {
		return nil, errors.New("the tournament has no name")
	}
	named := map[[2]string]bool{}
	for _, p := range t.People {
		if named[[2]string{p.Name, p.Tag}] {
			return nil, fmt.Errorf("two people are called %q", p.Tagged())
		}
		named[[2]string{p.Name, p.Tag}] = true
	}
	for _, e := range t.Events {
		if err := checkEvent(e); err != nil {
			return nil, fmt.Errorf("event %d: %w", e.ID, err)
		}
	}
	for _, court := range slices.Sorted(maps.Keys(t.Hall.onCourt)) {
		_, m := t.Find(t.Hall.onCourt[court])
		if m == nil || slices.Contains(m.Sides[:], event.Nobody) || !slices.Contains(t.Hall.Courts, court) {
			return nil, fmt.Errorf("the match on court %q has lost its court, a side or its place in the draw", court)
		}
	}
	return t, nil
}

func checkEvent(e *Event) error {
	if len(e.Stages) > 0 && len(e.Matches) == 0 {
		return errors.New("it is drawn, and has no match")
	}
	people, seeds := map[event.PersonID]bool{}, map[int]bool{}
	for _, entry := range e.Entries {
		if entry.Withdrawn {
			continue
		}
		if entry.Seed != 0 && seeds[entry.Seed] {
			return fmt.Errorf("two entries have seed %d", entry.Seed)
		}
		seeds[entry.Seed] = true
		for _, p := range entry.People {
			if people[p.ID] {
				return fmt.Errorf("%q is entered twice", p.Name)
			}
			people[p.ID] = true
		}
	}
	return nil
}

func require(holds bool, otherwise string, args ...any) error {
	if holds {
		return nil
	}
	return fmt.Errorf(otherwise, args...)
}
