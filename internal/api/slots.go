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
	Slots []newSlot `json:"slots"`
}

func setSlots(c *call, in *struct{ Body newSlots }) (done, error) {
	return c.do(tournament.Schedule{Slots: each(in.Body.Slots, func(s newSlot) tournament.Slot {
		return tournament.Slot{
			Event: s.Event, Match: s.Match, Court: s.Court, Seen: s.Seen,
			Date: c.day(fault.Place{Line: s.Match, Field: "date"}, s.Date), Time: c.clock(fault.Place{Line: s.Match, Field: "time"}, s.Time),
		}
	})})
}

// planTerms are written as the flags of the command plan are.
type planTerms struct {
	Courts   string               `json:"courts" doc:"How many, or their names: 6, or A,B,C."`
	Hours    []string             `json:"hours,omitzero" doc:"Such as 09:00-18:00, or 2027-01-09 9-12,13-18."`
	Minutes  []string             `json:"minutes,omitzero" doc:"Of a match: 20 or, for an event, a stage or a system, knockout=35."`
	Rest     string               `json:"rest,omitzero" doc:"The least minutes between a player's matches."`
	Again    string               `json:"again,omitzero" doc:"To plan again a day under way: 13:20, or now."`
	Cautious bool                 `json:"cautious,omitzero" doc:"Allow no clash, however many results it would take."`
	Events   []tournament.EventID `json:"events,omitzero" doc:"By default, all."`
}

type slotsPreview struct {
	Slots    []newSlot `json:"slots"`
	Summary  []string  `json:"summary"`
	Warnings []remark  `json:"warnings"`
}

func planSlots(c *call, in *struct{ Body planTerms }) (slotsPreview, error) {
	t := in.Body
	terms := hall.Terms{Courts: t.Courts, Hours: t.Hours, Minutes: t.Minutes, Rest: t.Rest, Again: t.Again, Cautious: t.Cautious}
	order, err := c.desk.Plan(c.ctx, c.actor, c.view.ID, terms, t.Events...)
	if err != nil {
		return slotsPreview{}, err
	}
	slots := each(order.Schedule.Slots, func(s tournament.Slot) newSlot {
		return newSlot{s.Event, s.Match, Slot{s.Date.String(), s.Time.String(), s.Court}, s.Seen}
	})
	return slotsPreview{slots, each(order.Summary(), c.language.Word), c.remarks(order.Warnings)}, nil
}
