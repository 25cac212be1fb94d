package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/courts"
)

// An objection is a reason not to call a match yet, which the desk may overrule.
type objection struct {
	Reason courts.Reason  `json:"reason"`
	Person event.PersonID `json:"person,omitzero"` // who is owed rest
	Rested int            `json:"rested,omitzero"` // the minutes that they have had
	Rest   int            `json:"rest,omitzero"`   // and are owed
	At     courts.Time    `json:"at,omitzero"`     // when the match is planned, or the hall opens
	Round  int            `json:"round,omitzero"`  // that is to come first
	Rubber string         `json:"rubber,omitzero"` // of the same tie, that is to come first
	Court  string         `json:"court,omitzero"`  // that the reservations keep it off
}

// noteObjections asks about every reason that there is not to call a match to a court,
// and records that they were overruled.
func (d *decision) noteObjections(e *Event, m *event.Match, court string) {
	id := MatchID{e.ID, m.Number}
	objections := d.objections(e, m, court)
	if len(objections) == 0 {
		return
	}
	d.Effect.Destroys(phrase.New("floor.call_anyway", "match", e.Label(m), "court", court), phrase.New("floor.call_yes"))
	for _, o := range objections {
		d.Effect.Add(fault.New("courts.must_wait", "why", o.describe(&d.Tournament)), id, m.Sides, o.Reason, o.Person)
	}
	d.emit(waitOverruled{id, objections})
}

func (d *decision) objections(e *Event, m *event.Match, court string) (all []objection) {
	events := d.byRubbers(d.Drawn())
	at := slices.IndexFunc(events[d.indexOf(e.ID)].Matches, func(other event.Match) bool { return other.Number == m.Number })
	floor := d.floor(events, d.now)
	waits, _ := floor.Objections(events, courts.Ref{Event: d.indexOf(e.ID), Match: at}, court) // the queue tells of its fault
	people := e.peopleOf(m)
	for _, w := range waits {
		o := objection{Reason: w.Reason}
		switch w.Reason {
		case courts.Resting:
			who := slices.IndexFunc(people, func(p event.Person) bool { return p.Name == w.Person })
			o.Person, o.Rest = people[who].ID, d.Hall.Rest
			rested := d.now.Sub(d.Hall.Call(d.idOf(events, w.For)).Ended)
			o.Rested = max(0, min(int(rested.Minutes()), o.Rest-1)) // a rest ends on a full minute
			people = slices.Delete(people, who, who+1)              // a namesake may be next
		case courts.Early:
			o.At = courts.At(m.Date, m.Time)
			if !m.Date.IsDay() {
				o.At += floor.From.Midnight()
			}
		case courts.Shut:
			o.At = w.Until
		case courts.Feeder:
			earlier := &events[w.For.Event].Matches[w.For.Match]
			o.Round = earlier.Round
			if m.Parent != 0 && earlier.Parent == m.Parent {
				o.Rubber = earlier.Name
			}
		case courts.NoCourt:
			o.Court = court
		}
		all = append(all, o)
	}
	return all
}

func (o objection) describe(t *Tournament) phrase.Phrase {
	when := phrase.New("tournament.when", "date", o.At.Date(), "time", o.At.Clock())
	switch o.Reason {
	case courts.Resting:
		return phrase.New("floor.objection.resting", "name", t.Person(o.Person).Name, "rested", o.Rested, "rest", o.Rest)
	case courts.Early:
		return phrase.New("floor.objection.early", "when", when)
	case courts.Shut:
		return phrase.New("floor.objection.shut", "when", when)
	case courts.NoLineUp:
		return phrase.New("floor.objection.line_up")
	case courts.Feeder:
		if o.Rubber != "" {
			return phrase.New("floor.objection.rubber", "rubber", o.Rubber)
		}
		return phrase.New("floor.objection.round", "round", o.Round)
	case courts.NoCourt:
		return phrase.New("floor.objection.reserved", "court", o.Court)
	}
	return phrase.New("floor.objection.held")
}

// waitOverruled is for the history. The call follows it.
type waitOverruled struct {
	MatchID
	Objections []objection `json:"objections"`
}

func (f waitOverruled) apply(t *fold) error {
	isStray := func(o objection) bool { return o.Reason == courts.Resting && t.Person(o.Person) == nil }
	if _, m := t.Find(f.MatchID); m == nil || slices.ContainsFunc(f.Objections, isStray) {
		return errStray
	}
	return nil
}

func (f waitOverruled) describe(t *Tournament) phrase.Phrase {
	reasons := make([]phrase.Phrase, len(f.Objections))
	for i, o := range f.Objections {
		reasons[i] = o.describe(t)
	}
	return t.aboutMatch(f.MatchID, phrase.New("floor.history.overruled", "reasons", reasons))
}

// keepPeopleApart refuses any command that would leave somebody on two courts, such as
// a substitution or its undo. Where stored data has that already, the desk must go on.
func (d *decision) keepPeopleApart() {
	if len(d.faults) > 0 || len(d.Hall.onCourt) < 2 {
		return
	}
	twice := d.onTwoCourts()
	if len(twice) == 0 {
		return
	}
	already := d.before.onTwoCourts()
	for _, c := range twice {
		if !slices.ContainsFunc(already, func(old doubleCall) bool { return old.person == c.person }) {
			d.faults.Take(fault.Place{}, fault.Conflict.New("conflict.two_courts", "name", d.Person(c.person).Name, "court", c.first, "other", c.second))
		}
	}
}

// A doubleCall is a person on two courts.
type doubleCall struct {
	person        event.PersonID
	first, second string
}

func (t *Tournament) onTwoCourts() (found []doubleCall) {
	where := map[event.PersonID]string{}
	for _, court := range t.Hall.Courts {
		id, isBusy := t.OnCourt(court)
		if !isBusy {
			continue
		}
		e, m := t.Find(id)
		for _, p := range e.peopleOf(m) {
			if first := where[p.ID]; first != "" && first != court {
				found = append(found, doubleCall{p.ID, first, court})
			}
			where[p.ID] = court
		}
	}
	return found
}
