// Package hall reads what an organiser says of a hall, such as its courts and
// opening hours, and words the order of play that follows. The command line and
// the desk share it, so that they plan alike.
package hall

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/tournament"
)

// What is assumed unless the organiser says otherwise.
const (
	UsualMinutes = courts.UsualMinutes // of a match
	UsualRest    = 30
	UsualAhead   = 30 // how long before its planned time a match may be called
	UsualNoShow  = 10
	usualOpening = "09:00"
)

// Terms are a hall as it was typed. All but Courts may be left empty.
type Terms struct {
	Courts    string   // how many, or their names: "6", "A,B,C" or "1-4,6"
	Hours     []string // "09:00-18:00" or "2027-01-09 9-12,13-18"
	Minutes   []string // of a match: "20" or, for an event, a stage or a system, "knockout=35"
	Reserve   []string // courts for an event, a sport or a round: "final=1", "XD=5,6"
	Rest      string   // the least minutes between a player's matches
	Again     string   // to plan again a day under way: "13:20", after a date if need be, or "now"
	Cautious  bool     // see [courts.Rules]
	DateOrder dates.Order
	Sports    []string // by event, the name of its sport
	Lasting   bool     // the terms are to be kept, so a length may name what is not drawn yet

	Usual     courts.Lengths       // of the events' sports; they count unless Minutes has a length for all matches
	Notations tournament.Notations // by which a match in another format is longer or shorter
}

// A Hall is terms that have been read.
type Hall struct {
	courts.Hall
	Lengths courts.Lengths

	notations tournament.Notations
}

// Read checks the terms against the events to be planned. Each fault has the
// name of a term, in lower case, as its field.
func (t Terms) Read(events []*event.Event, now time.Time) (*Hall, error) {
	var faults fault.List
	var err error
	h := new(Hall)
	h.Cautious = t.Cautious
	h.Courts, err = readCourts(t.Courts)
	faults.Take(term("courts"), err)
	if err == nil {
		faults.Take(term("reserve"), h.setReserved(t, events))
	}
	faults.Take(term("hours"), h.setTimes(t, daysOf(events), now))
	faults.Take(term("minutes"), h.setLengths(t, events))
	h.Rest, err = ReadNumber(cmp.Or(t.Rest, strconv.Itoa(UsualRest)), 0, courts.Day)
	faults.Take(term("rest"), err)
	return h, faults.Err()
}

func term(name string) fault.Place { return fault.Place{Field: name} }

// setTimes puts hours without a date on the day of Again, or else on the one day
// that the events have.
func (h *Hall) setTimes(t Terms, days []courts.Time, now time.Time) (err error) {
	if t.Again != "" {
		if h.From, err = readPresent(t.Again, now, t.DateOrder); err != nil {
			return fault.Of(err)[0].At(term("again"))
		}
	}
	day := h.From.Midnight()
	if day == 0 && len(days) == 1 {
		day = days[0]
	}
	if len(t.Hours) == 0 {
		t.Hours = []string{usualOpening}
	}
	if h.Sessions, err = readHours(t.Hours, day, t.DateOrder); err != nil {
		return err
	}
	first, last := h.days()
	switch undated := t.Again != "" && h.From < courts.Day; {
	case first == 0 && len(days) > 1:
		return fault.New("plan.which_day")
	case undated && first != last:
		return fault.New("plan.which_day").At(term("again"))
	case undated:
		h.From += first
	}
	return nil
}

// days returns the first and the last day on which the hall opens.
func (h *Hall) days() (first, last courts.Time) {
	return h.Sessions[0].Open.Midnight(), h.Sessions[len(h.Sessions)-1].Open.Midnight()
}

func daysOf(events []*event.Event) (days []courts.Time) {
	for _, e := range events {
		for _, m := range e.Matches {
			if m.Date.Month != 0 {
				days = append(days, courts.At(m.Date, event.Clock{}))
			}
		}
	}
	slices.Sort(days)
	return slices.Compact(days)
}

func (h *Hall) setLengths(t Terms, events []*event.Event) error {
	for _, text := range t.Minutes {
		l, err := readLength(text)
		if err != nil {
			return err
		}
		_, noScope := event.ParseScope(l.Of)
		mayCome := func(e *event.Event) bool {
			return t.Lasting && (strings.EqualFold(l.Of, e.Name) || noScope == nil)
		}
		if l.Of != "" && !slices.ContainsFunc(events, l.AppliesWithin) && !slices.ContainsFunc(events, mayCome) {
			return fault.New("plan.unknown_length", "name", l.Of)
		}
		h.Lengths = append(h.Lengths, l)
	}
	isGeneral := func(l courts.Length) bool { return l.Of == "" }
	if !slices.ContainsFunc(h.Lengths, isGeneral) && !slices.Equal(t.Usual, courts.Lengths{{Minutes: UsualMinutes}}) {
		h.Lengths = slices.Concat(t.Usual, h.Lengths)
	}
	h.Minutes, h.notations = t.Notations.Minutes(h.Lengths), t.Notations
	return nil
}
