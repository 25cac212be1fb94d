package tournament

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// AddEvent adds an event with no entries.
type AddEvent struct {
	Name  string
	Rules Rules
}

func (c AddEvent) decide(d *decision) error {
	if len(d.Events) >= MaxEvents {
		return fault.New("tournament.too_many_events", "most", MaxEvents)
	}
	d.Added = d.lastEvent + 1
	d.emit(eventSet{Event: d.Added, Name: d.eventName(0, c.Name), Rules: c.Rules, New: true})
	return nil
}

func (d *decision) eventName(id EventID, typed string) string {
	name := d.name(field("name"), typed)
	if slices.ContainsFunc(d.Events, func(e *Event) bool { return e.ID != id && strings.EqualFold(e.Name, name) }) {
		d.faults.Add(field("name"), "tournament.event_twice", "name", name)
	}
	return name
}

// ChangeEvent renames an event or changes its rules. The results so far must be
// possible under the new ones.
type ChangeEvent struct {
	Event EventID
	Name  string
	Rules Rules
}

func (c ChangeEvent) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		name := d.eventName(e.ID, c.Name)
		if name == e.Name && sameJSON(c.Rules, e.Rules) {
			return nil
		}
		d.checkNamesUnder(e, &c.Rules)
		d.followRename(e.Name, name)
		hasOtherRubbers := !sameJSON(rubbersOf(&e.Rules), rubbersOf(&c.Rules))
		if hasOtherRubbers {
			if err := d.dropRubbers(e); err != nil {
				return err
			}
		}
		was := *d.Event(e.ID)
		e = &was
		d.emit(eventSet{Event: e.ID, Name: name, Rules: c.Rules})
		if len(d.faults) > 0 {
			return nil
		}
		for _, m := range e.AllMatches() {
			if len(m.Rubbers) > 0 {
				d.faults.Take(fault.Place{}, d.rereadTie(e, &m))
				continue
			}
			if m.Result.OfTie { // a file gave only its total
				continue
			}
			// A walkover's score depends on the format, so each result is read anew.
			text := e.Notation(&m).Write(m.Result)
			result, err := d.Event(e.ID).Notation(&m).Read(text, m.IsBye())
			if err != nil {
				return fault.New("tournament.result_does_not_fit", "match", e.Label(&m), "result", text).At(field("rules"))
			}
			d.setResult(e.ID, m.Number, result)
		}
		if hasOtherRubbers {
			d.supplyRubbers(e.ID)
			d.faults.Take(fault.Place{}, d.advance(e.ID))
		}
		if after := d.Event(e.ID); len(after.Matches) > 0 {
			_, err := standings.Rank(after.Event, &after.Rules.Book, standings.Options{Stage: 1, Show: after.Rules.Show})
			d.faults.Take(field("rules"), err)
		}
		d.noteConsequences(e.ID, 1)
		return nil
	})
}

type eventSet struct {
	Event EventID `json:"event"`
	New   bool    `json:"new,omitzero"`
	Name  string  `json:"name"`
	Rules Rules   `json:"rules"`
}

func (f eventSet) apply(t *fold) error {
	if f.New != (f.Event == t.lastEvent+1) || !validRulebook(&f.Rules.Book) || f.New && len(t.Events) >= MaxEvents {
		return errStray
	}
	if f.New {
		t.Events, t.lastEvent = append(t.Events, &Event{ID: f.Event, Event: new(event.Event)}), f.Event
		t.stale = true
	}
	return t.edit(f.Event, func(e *Event) error {
		e.Name, e.Rules = f.Name, f.Rules
		if slices.ContainsFunc(e.AllMatches(), func(m event.Match) bool { return !e.validRubbers(&m) }) {
			return errStray
		}
		return nil
	})
}

func (f eventSet) describe(*Tournament) phrase.Phrase {
	settings := strings.Join(strings.Split(strings.TrimSpace(f.Rules.Settings), "\n"), "; ")
	if f.New {
		return phrase.New("history.event_added", "event", f.Name, "settings", settings)
	}
	return phrase.New("history.event_changed", "event", f.Name, "settings", settings)
}

// RemoveEvent removes an event, with its results.
type RemoveEvent struct {
	Event EventID
}

func (c RemoveEvent) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		d.Effect.Destroys(phrase.New("confirm.remove_event", "name", e.Name), phrase.New("confirm.remove_event_yes"))
		d.Effect.Join(e.lossOf(e.AllMatches()))
		d.emit(eventRemoved{e.ID, e.Name})
		return nil
	})
}

type eventRemoved struct {
	Event EventID `json:"event"`
	Name  string  `json:"name"`
}

func (f eventRemoved) apply(t *fold) error {
	at := t.indexOf(f.Event)
	if at < 0 {
		return errStray
	}
	t.Events = slices.Delete(t.Events, at, at+1)
	return nil
}

func (f eventRemoved) describe(*Tournament) phrase.Phrase {
	return phrase.New("history.event_removed", "event", f.Name)
}

// about words a fact of an event, unless that has since been removed.
func (t *Tournament) about(id EventID, tell func(*Event) phrase.Phrase) phrase.Phrase {
	e := t.Event(id)
	if e == nil {
		return phrase.Phrase{}
	}
	what := tell(e)
	if what.IsZero() {
		return what
	}
	return phrase.New("history.in_event", "event", e.Name, "what", what)
}
