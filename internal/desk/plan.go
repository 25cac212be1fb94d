package desk

import (
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/courts"
	"github.com/drawhall/drawhall/internal/tournament"
)

// An OrderOfPlay is a plan that is not applied yet.
type OrderOfPlay struct {
	*hall.Order
	Planned  []*tournament.Event // all, as they stand; the order's own events are their copies
	Schedule tournament.Schedule // applies it
	SetHall  tournament.SetHall  // keeps its terms
	Overdue  []phrase.Phrase     // the warnings about single matches, of which a late day has many
	Key      string              // the same for plans that give the same times and courts
}

// Plan gives a time and a court to the open matches of some events or, if none
// is named, of all. Events that are left out keep their times and courts. It
// stores nothing, and holds up no write while it searches.
func (d *Desk) Plan(ctx context.Context, actor Actor, id TournamentID, terms hall.Terms, only ...tournament.EventID) (*OrderOfPlay, error) {
	v, err := d.TournamentAs(ctx, actor, id, Owner)
	if err != nil {
		return nil, err
	}
	for _, named := range only {
		if _, err := v.FindEvent(named); err != nil {
			return nil, err
		}
	}
	o := &OrderOfPlay{Planned: v.Events}
	var events []*event.Event
	for i, e := range v.Events {
		events = append(events, marked(e, i))
	}
	terms.Lasting = true
	venue, err := terms.Read(events, d.HallTime(v.Tournament))
	if err != nil {
		return nil, err
	}
	o.SetHall.HallSettings = venue.Settings(v.Hall.HallSettings)
	for i, e := range v.Events {
		if len(only) > 0 && !slices.Contains(only, e.ID) {
			venue.Fixed = append(venue.Fixed, i)
		}
	}
	if now := d.HallTime(v.Tournament); v.Hall.IsRunning(now) && venue.From.Midnight() == courts.Of(now).Midnight() {
		venue.Status, venue.Courts = v.Statuses(now), slices.DeleteFunc(slices.Clone(venue.Courts), v.Hall.IsClosed)
	}
	if o.Order, err = venue.Plan(events); err != nil {
		return nil, fault.Fault{Phrase: o.named(fault.Of(err)[0])}
	}
	warnings := o.Warnings
	o.Warnings = nil
	for _, f := range warnings {
		if f.Place == (fault.Place{}) {
			o.Warnings = append(o.Warnings, f)
		} else {
			o.Overdue = append(o.Overdue, o.named(f))
		}
	}
	for _, slot := range o.Slots {
		o.schedule(slot.Ref)
	}
	for _, ref := range o.Left {
		o.schedule(ref)
	}
	return o, nil
}

// marked returns a copy of e in which each match's place says which event it is of.
func marked(e *tournament.Event, index int) *event.Event {
	c := e.Clone()
	for i := range c.Matches {
		c.Matches[i].Place.File = strconv.Itoa(index)
	}
	return c
}

// named words a fault with the match that its place points at, if any.
func (o *OrderOfPlay) named(f fault.Fault) phrase.Phrase {
	index, err := strconv.Atoi(f.Place.File)
	if err != nil {
		return f.Phrase
	}
	e := o.Planned[index]
	return phrase.New("tournament.about_match", "match", hall.Title(e.Event, e.Match(f.Place.Line)), "what", f.Phrase)
}

func (o *OrderOfPlay) schedule(ref courts.Ref) {
	e := o.Planned[ref.Event]
	_, m := o.Match(ref)
	o.Schedule.Slots = append(o.Schedule.Slots, tournament.Slot{
		Event: e.ID, Match: m.Number, Date: m.Date, Time: m.Time, Court: m.Court, Seen: e.Revision(m.Number).Slot,
	})
	o.Key = Digest(fmt.Sprintln(o.Key, e.ID, m.Number, m.Date, m.Time, m.Court))
}
