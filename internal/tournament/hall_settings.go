package tournament

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/courts"
)

// maxTerms is how many sessions, lengths or reservations a hall may have.
const maxTerms = 400

// SetHall gives a tournament its hall, or changes it. A court with a match on
// it cannot be taken away.
type SetHall struct{ HallSettings }

func (c SetHall) decide(d *decision) error {
	fact := hallSet(c)
	fact.Courts, fact.Lengths = nil, slices.Clone(c.Lengths)
	for _, court := range c.Courts {
		fact.Courts = append(fact.Courts, d.name(field("courts"), court))
	}
	for i, l := range fact.Lengths {
		fact.Lengths[i].Of = d.text(field("minutes"), l.Of)
	}
	fact.Reserved = nil
	for _, r := range c.Reserved {
		own := courts.Reservation{Of: d.text(field("reserve"), r.Of), Round: d.text(field("reserve"), r.Round)}
		for _, court := range r.Courts {
			own.Courts = append(own.Courts, d.text(field("reserve"), court))
		}
		fact.Reserved = append(fact.Reserved, own)
	}
	fact.Zone = d.text(field("zone"), c.Zone)
	d.faults = append(d.faults, fact.check()...)
	for _, court := range d.Hall.Courts {
		if _, busy := d.OnCourt(court); busy && !slices.Contains(fact.Courts, court) {
			d.faults.Add(field("courts"), "courts.court_in_use", "court", court)
		}
	}
	if !sameJSON(fact, d.Hall.HallSettings) {
		d.emit(fact)
	}
	return nil
}

func (s *HallSettings) check() (faults fault.List) {
	if len(s.Courts) == 0 || len(s.Courts) > courts.MaxCourts {
		return fault.List{fault.New("courts.how_many", "most", courts.MaxCourts).At(field("courts"))}
	}
	for i, court := range s.Courts {
		if slices.Contains(s.Courts[:i], court) {
			faults.Add(field("courts"), "plan.court_twice", "name", court)
		}
	}
	if len(s.Sessions) > maxTerms || !courts.InOrder(s.Sessions) || len(s.Sessions) > 0 && s.Sessions[0].Open < courts.Day {
		faults.Add(field("hours"), "courts.bad_hours")
	}
	if len(s.Lengths) > maxTerms {
		faults.Add(field("minutes"), "tournament.out_of_range", "most", maxTerms)
	}
	if len(s.Reserved) > maxTerms {
		faults.Add(field("reserve"), "tournament.out_of_range", "most", maxTerms)
	}
	for _, r := range s.Reserved {
		faults.Take(field("reserve"), r.Check(s.Courts))
	}
	span := func(name string, minutes, least int) {
		if minutes < least || minutes > courts.Day {
			faults.Add(field(name), "plan.bad_number", "text", minutes, "least", least, "most", courts.Day)
		}
	}
	for _, l := range s.Lengths {
		span("minutes", l.Minutes, 1)
	}
	span("rest", s.Rest, 0)
	span("call_ahead", s.CallAhead, 0)
	span("no_show", s.NoShow, 0)
	return faults
}

// followRename lets the lengths and reservations that name an event keep to it.
func (d *decision) followRename(old, name string) {
	s := d.Hall.HallSettings
	s.Lengths, s.Reserved = slices.Clone(s.Lengths), slices.Clone(s.Reserved)
	rename := func(of *string) {
		if strings.EqualFold(*of, old) {
			*of = name
		}
	}
	for i := range s.Lengths {
		rename(&s.Lengths[i].Of)
	}
	for i := range s.Reserved {
		rename(&s.Reserved[i].Of)
	}
	if old != name && !sameJSON(s, d.Hall.HallSettings) {
		d.emit(hallSet{s})
	}
}

type hallSet struct{ HallSettings }

func (f hallSet) apply(t *fold) error {
	if len(f.check()) > 0 {
		return errStray
	}
	h := t.hall()
	h.HallSettings = f.HallSettings
	h.closed = slices.DeleteFunc(h.closed, func(court string) bool { return !slices.Contains(f.Courts, court) })
	return nil
}

func (f hallSet) describe(*Tournament) phrase.Phrase {
	calling := phrase.New("floor.history.by_hand")
	if f.Automatic {
		calling = phrase.New("floor.history.automatic")
	}
	var reserved []string
	for _, r := range f.Reserved {
		reserved = append(reserved, r.String())
	}
	return phrase.New("floor.history.hall", "count", len(f.Courts), "minutes", f.Lengths.General(), "rest", f.Rest, "calling", calling,
		"reserved", strings.Join(reserved, "; "))
}

// CloseCourt gives a court no further match, or opens it again. A match that
// is on it plays on.
type CloseCourt struct {
	Court  string
	Closed bool
}

func (c CloseCourt) decide(d *decision) error {
	d.checkCourt(c.Court)
	if c.Closed != d.Hall.IsClosed(c.Court) {
		d.emit(courtClosed(c))
	}
	return nil
}

func (d *decision) checkCourt(court string) {
	if !slices.Contains(d.Hall.Courts, court) {
		d.faults.Add(field("court"), "courts.no_such_court", "court", d.text(field("court"), court))
	}
}

type courtClosed struct {
	Court  string `json:"court"`
	Closed bool   `json:"closed"`
}

func (f courtClosed) apply(t *fold) error {
	h := t.hall()
	h.closed = slices.DeleteFunc(h.closed, func(court string) bool { return court == f.Court })
	if f.Closed {
		h.closed = append(h.closed, f.Court)
	}
	return nil
}

func (f courtClosed) describe(*Tournament) phrase.Phrase {
	if f.Closed {
		return phrase.New("floor.history.closed", "court", f.Court)
	}
	return phrase.New("floor.history.opened", "court", f.Court)
}
