package tournament

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
)

// Excuse lets an entry sit out a round of a Swiss for what a result is worth or,
// with no worth, lets it play after all. For a round that is already paired and
// that the entry missed, as a late one does, it sets the points.
type Excuse struct {
	Event   EventID
	Absence event.Absence // its stage is not read: it is the last
}

func (c Excuse) decide(d *decision) error {
	return d.withEntry(c.Event, c.Absence.Entry, func(e *Event, entry event.Entry) error {
		a, last := c.Absence, cmp.Or(e.AnnouncedRounds(), pairing.MaxRounds)
		a.Stage = e.LastSwiss()
		switch {
		case len(e.Stages) > 0 && !e.IsSwiss():
			return errNoSwiss
		case a.Stage > 1 && entry.NumberIn(a.Stage) == 0:
			return fault.New("tournament.not_in_stage", "name", entry.Name).At(field("entry"))
		case a.Round < 1 || a.Round > last:
			return fault.New("tournament.no_such_round", "count", last).At(field("round"))
		}
		row := a.Row()
		if a.Worth == 0 {
			row.Result.Outcomes[event.Home] = event.Loss
		}
		at := slices.IndexFunc(e.Matches, func(m event.Match) bool {
			return m.Stage == a.Stage && m.Round == a.Round && slices.Contains(m.Sides[:], a.Entry)
		})
		switch isPaired := a.Round <= e.LastPaired(); {
		case at >= 0 && e.Matches[at].IsPairing():
			return fault.New("tournament.is_paired", "name", entry.Name, "round", a.Round)
		case at >= 0:
			row.Result.Left = e.Matches[at].Result.Left && a.Worth <= event.Loss
			d.setResult(e.ID, e.Matches[at].Number, row.Result)
		case isPaired && a.Worth != 0:
			d.setMatches(e.ID, a.Stage, append(e.MatchesOf(a.Stage), row))
		}
		d.setAbsence(e.ID, a)
		return nil
	})
}

// ComingAbsences returns those from the rounds that are not paired yet, by round.
func (e *Event) ComingAbsences() []event.Absence {
	all, paired := e.Constraints.In(e.LastSwiss()).Absences, e.LastPaired()
	slices.SortStableFunc(all, func(a, b event.Absence) int { return a.Round - b.Round })
	return slices.DeleteFunc(all, func(a event.Absence) bool { return a.Round <= paired || e.Entry(a.Entry).Withdrawn })
}

func (d *decision) setAbsence(id EventID, a event.Absence) {
	absences := d.Event(id).Constraints.Absences
	if at := absenceAt(absences, a); at < 0 && a.Worth != 0 || at >= 0 && absences[at] != a {
		d.emit(absenceSet{id, a})
	}
}

func absenceAt(absences []event.Absence, a event.Absence) int {
	return slices.IndexFunc(absences, func(other event.Absence) bool {
		return other.Entry == a.Entry && other.Stage == a.Stage && other.Round == a.Round
	})
}

type absenceSet struct {
	Event   EventID       `json:"event"`
	Absence event.Absence `json:"absence"`
}

func (f absenceSet) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		d := &e.Constraints
		f.Absence.Stage = max(f.Absence.Stage, 1)
		if !e.HasEntry(f.Absence.Entry) || f.Absence.Round < 1 || f.Absence.Round > maxRounds || f.Absence.Worth > event.Win {
			return errStray
		}
		if at := absenceAt(d.Absences, f.Absence); at >= 0 {
			d.Absences = slices.Delete(d.Absences, at, at+1)
		}
		if f.Absence.Worth != 0 {
			d.Absences = append(d.Absences, f.Absence)
		}
		return nil
	})
}

func (f absenceSet) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		a := f.Absence
		if a.Worth == 0 {
			return phrase.New("history.absence_cancelled", "name", e.Entry(a.Entry).Name, "round", a.Round)
		}
		return phrase.New("history.absence", "name", e.Entry(a.Entry).Name, "round", a.Round, "what", pairing.DescribeAbsence(a.Worth))
	})
}

// KeepApart forbids a Swiss to pair any two of some entries. With Undo it lifts
// that same ban.
type KeepApart struct {
	Event   EventID
	Entries []event.EntryID
	Undo    bool
}

const maxSeparations = 1000

func (c KeepApart) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		ids := slices.Compact(slices.Sorted(slices.Values(c.Entries)))
		switch exists := separationAt(e, ids) >= 0; {
		case len(e.Stages) > 0 && !e.IsSwiss():
			return errNoSwiss
		case len(ids) < 2 || !e.hasEntries(ids):
			return fault.New("tournament.apart_needs_two").At(field("entries"))
		case exists == c.Undo:
			d.emit(separationSet{e.ID, ids, c.Undo})
		}
		d.number(field("entries"), len(d.Event(e.ID).Constraints.Apart), maxSeparations)
		return nil
	})
}

func separationAt(e *Event, ids []event.EntryID) int {
	return slices.IndexFunc(e.Constraints.Apart, func(s event.Separation) bool { return slices.Equal(slices.Sorted(slices.Values(s.Entries)), ids) })
}

type separationSet struct {
	Event   EventID         `json:"event"`
	Entries []event.EntryID `json:"entries"`
	Undone  bool            `json:"undone,omitzero"`
}

func (f separationSet) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		switch at := separationAt(e, f.Entries); {
		case !e.hasEntries(f.Entries) || f.Undone && at < 0:
			return errStray
		case f.Undone:
			e.Constraints.Apart = slices.Delete(e.Constraints.Apart, at, at+1)
		default:
			e.Constraints.Apart = append(e.Constraints.Apart, event.Separation{Entries: f.Entries})
		}
		return nil
	})
}

func (f separationSet) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		if f.Undone {
			return phrase.New("history.may_meet", "names", e.Names(f.Entries))
		}
		return phrase.New("history.kept_apart", "names", e.Names(f.Entries))
	})
}

// constraintsImported holds what a file lays down for the pairing of its Swiss.
type constraintsImported struct {
	Event       EventID                  `json:"event"`
	Constraints event.PairingConstraints `json:"directions"`
	Refused     bool                     `json:"refused,omitzero"` // it has others too, which cannot be followed
}

func (f constraintsImported) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		d := f.Constraints
		sound := e.hasEntries(d.Ranked) && len(slices.Compact(slices.Sorted(slices.Values(d.Ranked)))) == len(d.Ranked) &&
			!slices.ContainsFunc(d.Absences, func(a event.Absence) bool { return !e.HasEntry(a.Entry) || a.Worth == 0 }) &&
			!slices.ContainsFunc(d.Apart, func(s event.Separation) bool { return !e.hasEntries(s.Entries) }) &&
			!slices.ContainsFunc(d.Bonuses, func(b event.Bonus) bool {
				return !e.hasEntries(b.Entries) || b.From < 1 || !inRange(maxRounds, b.To) || b.Points < 0 || b.Points > maxPoints
			})
		if !sound {
			return errStray
		}
		d.Absences, d.Apart, d.Refused = slices.Clone(d.Absences), slices.Clone(d.Apart), nil
		for i := range d.Absences {
			d.Absences[i].Stage = max(d.Absences[i].Stage, 1)
		}
		if f.Refused {
			d.Refused.Add(fault.Place{}, "tournament.foreign_pairing")
		}
		e.Constraints = d
		return nil
	})
}

func (constraintsImported) describe(*Tournament) phrase.Phrase { return phrase.Phrase{} }
