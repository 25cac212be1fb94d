package desk

import (
	"context"
	"errors"
	"fmt"
	"slices"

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
	Planned  []*tournament.Event // all, as they stand; the order's own events are copies, with their outlines
	Schedule tournament.Schedule // applies it
	SetHall  tournament.SetHall  // keeps its terms
	Overdue  []phrase.Phrase     // the warnings about single matches, of which a late day has many
	Key      string              // the same for plans that give the same times and courts
}

// Plan gives a time and a court to the open matches of some events or, if none
// is named, of all, and to those of their next outlines. Events that are left out keep their times and courts. It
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
	events, unseen := v.WholeDay()
	terms.Lasting, terms.Sports, terms.Usual = true, v.Sports(), v.UsualLengths()
	terms.Notations = v.Notations()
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
	now := d.HallTime(v.Tournament)
	if v.Hall.IsRunning(now) && venue.From.Midnight() == courts.Of(now).Midnight() {
		venue.Status = v.Statuses(events, now)
		venue.Courts = slices.DeleteFunc(slices.Clone(venue.Courts), v.Hall.IsClosed)
	}
	if len(venue.Courts) == 0 {
		return nil, fault.New("courts.all_closed")
	}
	o.Order, err = venue.Plan(events)
	if f, ok := errors.AsType[courts.MatchFault](err); ok {
		return nil, fault.Fault{Phrase: withMatch(events, f)}
	}
	if err != nil {
		return nil, fault.Fault{Phrase: fault.Of(err)[0].Phrase}
	}
	o.Unseen = unseen
	for _, f := range o.Order.Overdue {
		o.Overdue = append(o.Overdue, withMatch(events, f))
	}
	for _, slot := range o.Slots {
		o.schedule(slot.Ref)
	}
	for _, ref := range o.Left {
		o.schedule(ref)
	}
	return o, nil
}

// withMatch words a fault with the title of its match.
func withMatch(events []*event.Event, f courts.MatchFault) phrase.Phrase {
	e := events[f.Match.Event]
	return phrase.New("tournament.about_match", "match", hall.Title(e, &e.Matches[f.Match.Match]), "what", f.Phrase)
}

func (o *OrderOfPlay) schedule(ref courts.Ref) {
	e := o.Planned[ref.Event]
	_, m := o.Match(ref)
	slot := tournament.Slot{Event: e.ID, Match: m.Number, Date: m.Date, Time: m.Time, Court: m.Court}
	if m.Number == 0 {
		slot.Outlined = m.ID
	} else {
		slot.Seen = e.Revision(m.Number).Slot
	}
	o.Schedule.Slots = append(o.Schedule.Slots, slot)
	o.Key = Digest(fmt.Sprintln(o.Key, e.ID, m.Number, m.Feeds, m.Date, m.Time, m.Court))
}
