package tournament

import (
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// Schedule sets the date, time and court of matches, in any events.
// A postponed match that gets another date is no longer postponed.
type Schedule struct{ Slots []Slot }

// A Slot is when and where a match is played. Any part may be unknown.
type Slot struct {
	Event EventID
	Match int
	Date  event.Date
	Time  event.Clock
	Court string // or the venue
	Seen  int    // the match's Revision.Slot that the sender saw; 0 overrules anybody, unless a side was replaced

	Outlined string // in the place of Match: the id of a match of [Event.NextOutline], which is then kept
}

func (c Schedule) decide(d *decision) error {
	outlined := map[EventID][]Slot{}
	for _, slot := range c.Slots {
		if slot.Outlined != "" {
			outlined[slot.Event] = append(outlined[slot.Event], slot)
			continue
		}
		place := fault.Place{Line: slot.Match, Field: "court"}
		d.faults.Take(place, d.within(slot.Event, func(e *Event) error {
			m := e.Match(slot.Match)
			if m == nil {
				return fault.Conflict.New("conflict.no_such_match")
			}
			old := matchScheduled{e.ID, m.Number, m.Date, m.Time, m.Court}
			replaced := e.unseenReplacement(m, slot.Seen)
			switch fact := (matchScheduled{e.ID, m.Number, slot.Date, slot.Time, d.text(place, slot.Court)}); {
			case fact == old:
			case slot.Seen != e.Revision(m.Number).Slot && (slot.Seen != 0 || !replaced.IsZero()):
				return fault.Conflict.New("conflict.slot", "match", e.Label(m), "slot", old.slot(), "replaced", replaced)
			default:
				d.schedule(fact)
			}
			return nil
		}))
	}
	for _, id := range slices.Sorted(maps.Keys(outlined)) {
		d.faults.Take(fault.Place{}, d.within(id, func(e *Event) error { return d.scheduleOutline(e, outlined[id]) }))
	}
	return nil
}

// AskAndSchedule is a [Schedule] whose effect names the clubs of a league that would play twice on one day.
type AskAndSchedule struct{ Slots []Slot }

func (c AskAndSchedule) decide(d *decision) error {
	err := Schedule(c).decide(d)
	for _, fact := range d.Facts {
		moved, ok := fact.(matchScheduled)
		if ok && moved.Date.IsDay() && moved.Date != d.before.Event(moved.Event).Match(moved.Match).Date {
			d.noteDoubleDay(d.Event(moved.Event), moved.Match)
		}
	}
	return err
}

func (d *decision) noteDoubleDay(e *Event, number int) {
	if len(e.Season.Dates) == 0 {
		return
	}
	m := e.Match(number)
	isThatDay := func(other *event.Match) bool { return other.Number != number && other.Date == m.Date }
	for _, id := range m.Sides {
		if opponents := e.opponents(id, isThatDay); id != event.Nobody && len(opponents) > 0 {
			d.Effect.Add(fault.New("tournament.twice_a_day", "name", e.Entry(id).Name, "opponents", e.Names(opponents), "date", m.Date), number, id)
		}
	}
}

func (d *decision) schedule(fact matchScheduled) {
	was := *d.Event(fact.Event).Match(fact.Match)
	d.emit(fact)
	if was.Result.Kind == event.Postponed && fact.Date.IsDay() && fact.Date != was.Date {
		d.setResult(fact.Event, fact.Match, event.Result{})
	}
}

type matchScheduled struct {
	Event EventID     `json:"event"`
	Match int         `json:"match"`
	Date  event.Date  `json:"date,omitzero"`
	Time  event.Clock `json:"time,omitzero"`
	Court string      `json:"court,omitzero"`
}

func (f matchScheduled) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		m := e.Match(f.Match)
		if m == nil {
			return errStray
		}
		m.Date, m.Time, m.Court, e.revisions[f.Match-1].Slot = f.Date, f.Time, f.Court, t.Version
		return nil
	})
}

func (f matchScheduled) slot() phrase.Phrase {
	return phrase.New("tournament.slot", "when", phrase.New("tournament.when", "date", f.Date, "time", f.Time), "court", f.Court)
}

func (f matchScheduled) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		if m := e.Match(f.Match); m != nil {
			return phrase.New("history.scheduled", "match", e.Label(m), "slot", f.slot())
		}
		return phrase.Phrase{}
	})
}
