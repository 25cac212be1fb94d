package api

import (
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/hall"
	"github.com/drawhall/drawhall/internal/tournament"
)

// A Slot is when and where a match is played.
type Slot struct {
	Date  string `json:"date,omitzero" doc:"Such as 2026-03-14."`
	Time  string `json:"time,omitzero" doc:"Such as 14:30, on the hall's own clock."`
	Court string `json:"court,omitzero" doc:"Or the venue."`
}

type newSlot struct {
	Event tournament.EventID `json:"event"`
	Match int                `json:"match"`
	Slot
	Seen int `json:"seen,omitzero" doc:"The match's slot_revision as you saw it. Without it, you overrule anybody, unless a side of the match was replaced."`
}

type newSlots struct {
	Slots    []newSlot      `json:"slots"`
	Outlined []outlinedSlot `json:"outlined,omitzero" doc:"For knockouts that are not drawn yet. An event's outline is kept once it has one."`
}

type outlinedSlot struct {
	Event tournament.EventID `json:"event"`
	Label string             `json:"label" minLength:"1" doc:"Such as QF1."`
	Slot
}

func setSlots(c *call, in *struct{ Body newSlots }) (done, error) {
	slots := each(in.Body.Slots, func(s newSlot) tournament.Slot {
		return tournament.Slot{
			Event: s.Event, Match: s.Match, Court: s.Court, Seen: s.Seen,
			Date: c.day(fault.Place{Line: s.Match, Field: "date"}, s.Date), Time: c.clock(fault.Place{Line: s.Match, Field: "time"}, s.Time),
		}
	})
	for _, s := range in.Body.Outlined {
		place := fault.Place{Field: "outlined"}
		slots = append(slots, tournament.Slot{
			Event: s.Event, Outlined: s.Label, Court: s.Court, Date: c.day(place, s.Date), Time: c.clock(place, s.Time),
		})
	}
	return c.do(tournament.Schedule{Slots: slots})
}

// planTerms are written as the flags of the command plan are.
type planTerms struct {
	Courts   string               `json:"courts" doc:"How many, or their names: 6, or A,B,C."`
	Hours    []string             `json:"hours,omitzero" doc:"Such as 09:00-18:00, or 2027-01-09 9-12,13-18."`
	Minutes  []string             `json:"minutes,omitzero" doc:"Of a match: 20 or, for an event, a stage or a system, knockout=35."`
	Reserve  []string             `json:"reserve,omitzero" doc:"Courts for an event, a sport or a round: XD=5,6, or final=1."`
	Rest     string               `json:"rest,omitzero" doc:"The least minutes between a player's matches."`
	Again    string               `json:"again,omitzero" doc:"To plan again a day under way: 13:20, or now."`
	Cautious bool                 `json:"cautious,omitzero" doc:"Keep the rest between later rounds of two events too, however many results it would take to be in both. Nobody is on two courts either way."`
	Events   []tournament.EventID `json:"events,omitzero" doc:"By default, all."`
}

type slotsPreview struct {
	Slots    []newSlot      `json:"slots"`
	Outlined []outlinedSlot `json:"outlined,omitzero" doc:"The slots of knockouts that are not drawn yet. Post them with the others."`
	Summary  []string       `json:"summary"`
	Warnings []remark       `json:"warnings"`
}

func planSlots(c *call, in *struct{ Body planTerms }) (slotsPreview, error) {
	t := in.Body
	terms := hall.Terms{Courts: t.Courts, Hours: t.Hours, Minutes: t.Minutes, Reserve: t.Reserve, Rest: t.Rest, Again: t.Again, Cautious: t.Cautious}
	order, err := c.desk.Plan(c.ctx, c.actor, c.view.ID, terms, t.Events...)
	if err != nil {
		return slotsPreview{}, err
	}
	preview := slotsPreview{Slots: []newSlot{}, Summary: each(order.Summary(), c.language.Word), Warnings: c.remarks(order.Warnings)}
	for _, s := range order.Schedule.Slots {
		slot := Slot{s.Date.String(), s.Time.String(), s.Court}
		if s.Outlined != "" {
			preview.Outlined = append(preview.Outlined, outlinedSlot{s.Event, s.Outlined, slot})
		} else {
			preview.Slots = append(preview.Slots, newSlot{s.Event, s.Match, slot, s.Seen})
		}
	}
	return preview, nil
}
