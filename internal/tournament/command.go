package tournament

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// A Command asks for a change. It happens whole or not at all.
//
// A fault about one of its fields has the field's name, in lower case with
// underscores, as its Place.Field. In a command with a list, Place.Line is the
// entry's row or the match's number. A [fault.Conflict]
// says that the state is not what the sender took it for.
type Command interface {
	decide(*decision) error
}

// Keeping is a command whose sender has chosen the [Effect.Keep] of its effect.
type Keeping struct{ Command }

// The faults of a command that names what the tournament does not have.
var (
	ErrNoSuchEvent  = fault.New("tournament.no_such_event")
	ErrNoSuchEntry  = fault.New("tournament.no_such_entry")
	ErrNoSuchPerson = fault.New("tournament.no_such_person")
)

// A Decision is what a command comes to. It has no facts if nothing changes.
type Decision struct {
	After   *Tournament
	Facts   []Fact
	Private []Private // to be kept beside the journal
	Effect  Effect    // to be confirmed before the facts are stored

	Added   EventID         // the last event that it added
	Entries []event.EntryID // the entries that it added
}

// Private holds what must be erasable, and so stays out of the journal.
type Private struct {
	Person event.PersonID `json:"person"`
	Phone  string         `json:"phone,omitzero"`
	Born   event.Date     `json:"born,omitzero"`
	Merge  bool           `json:"-"` // contacts are added to those known, and an empty date leaves the old one
}

// A decision is a Decision in the making. Its fold shows each fact at once, so
// ask again for an event after an emit.
type decision struct {
	Decision
	*fold
	before *Tournament
	now    time.Time
	faults fault.List

	keep     bool        // the organiser has taken the effect's offer to keep something
	undone   *Tournament // as it was before the change that is being undone, if one is
	carryAll bool        // also what was kept before is brought into line
}

// Decide is [Tournament.DecideAt] for a preview, or a tournament with no hall,
// to which the time does not matter.
func (t *Tournament) Decide(command Command) (*Decision, error) {
	return t.DecideAt(command, time.Unix(0, 0).UTC())
}

// DecideAt checks a command against t, which it leaves as it is. Now must be
// in the hall's zone.
func (t *Tournament) DecideAt(command Command, now time.Time) (*Decision, error) {
	d := &decision{fold: t.fold(), before: t, now: now}
	if keeping, ok := command.(Keeping); ok {
		command, d.keep = keeping.Command, true
	}
	d.Version++
	d.faults.Take(fault.Place{}, command.decide(d))
	d.clearCourts(command)
	d.keepPeopleApart()
	if len(d.faults) > 0 {
		return nil, d.faults
	}
	d.After = t
	if len(d.Facts) > 0 {
		d.After = d.finish()
	}
	return &d.Decision, nil
}

// emit records a fact, unless the command is already refused.
func (d *decision) emit(fact Fact) {
	if len(d.faults) == 0 {
		d.faults.Take(fault.Place{}, fact.apply(d.fold))
		d.Facts = append(d.Facts, fact)
	}
}

// within runs the rest of a command, if its event exists.
func (d *decision) within(id EventID, rest func(*Event) error) error {
	if e := d.Event(id); e != nil {
		return rest(e)
	}
	return ErrNoSuchEvent
}

// withEntry runs the rest of a command, if its event and its entry exist.
func (d *decision) withEntry(id EventID, entry event.EntryID, rest func(*Event, event.Entry) error) error {
	return d.within(id, func(e *Event) error {
		if !e.Lists(entry) {
			return ErrNoSuchEntry.At(field("entry"))
		}
		return rest(e, *e.Entry(entry))
	})
}

func field(name string) fault.Place { return fault.Place{Field: name} }

// text returns what somebody typed as one line, and refuses too much of it.
func (d *decision) text(place fault.Place, typed string) string {
	text := strings.Join(strings.FieldsFunc(strings.ToValidUTF8(typed, "\ufffd"), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
	if utf8.RuneCountInString(text) > MaxText {
		d.faults.Add(place, "tournament.too_long", "most", MaxText)
	}
	return text
}

// name is like text, for what may not be empty.
func (d *decision) name(place fault.Place, typed string) string {
	name := d.text(place, typed)
	if name == "" {
		d.faults.Add(place, "tournament.needs_name")
	}
	return name
}

// number refuses a number outside 0 to most.
func (d *decision) number(place fault.Place, n, most int) int {
	if n < 0 || n > most {
		d.faults.Add(place, "tournament.out_of_range", "most", most)
	}
	return n
}
