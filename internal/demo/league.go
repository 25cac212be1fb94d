package demo

import (
	"fmt"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/tournament"
)

// league has twelve clubs, one of them docked points, two rounds before its split.
func league(now time.Time) *Sample {
	const played, rounds, week = 20, 22, 7
	s := newSample("Sample Football League", event.Details{Start: day(now, -played*week), End: day(now, (rounds+10-played-1)*week)})
	var entries []event.Entry
	for _, kind := range []string{"port", "field", "bridge"} {
		for _, point := range []string{"North", "East", "South", "West"} {
			entries = append(entries, event.Entry{People: []event.Person{{Name: point + kind}}})
		}
	}
	id := s.addEvent("First Division", "rules = austria\nsplit = 6", entries)
	s.do(tournament.Draw{Event: id, Plan: system.Plan{System: roundrobin.Name, Options: system.Options{"cycles": 2, "variant": system.League}}, Seed: 1})
	goals := func(club event.EntryID) (scored int) {
		for range 6 {
			if s.urn.Draw(100) < 30-int(club) {
				scored++
			}
		}
		return scored
	}
	s.playRounds(id, played, week, now, clock(18), func(m *event.Match) string {
		return fmt.Sprintf("%d-%d", goals(m.Sides[event.Home]), goals(m.Sides[event.Away]))
	})
	s.do(tournament.Adjust{Event: id, Adjustment: event.Adjustment{Entry: 4, Points: event.Whole(-3), Round: 12, Reason: "an ineligible player"}})
	return s
}
