package demo

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/tournament"
)

// Brackets has each shape of bracket under way, for trying pages on, and is no part of the demo.
func Brackets() *Sample {
	s := newSample("Sample Brackets", event.Details{})
	games := func(*event.Match) string { return s.games() }
	pairs := longPairs(27)

	double := s.addEvent("Double elimination", "rules = bwf-21", pairs[:13])
	s.do(tournament.Draw{Event: double, Plan: system.Plan{System: bracket.DoubleName}, Seed: 1})
	s.playUpTo(double, 3, games)

	places := s.addEvent("All places", "rules = bwf-21", pairs[13:])
	s.do(tournament.Draw{Event: places, Plan: system.Plan{System: bracket.Name}.With(bracket.DownTo, system.AllPlaces), Seed: 1})
	s.playUpTo(places, 2, games)

	cup := s.addEvent("Two legs", "rules = uefa", singles("Club", 7))
	s.do(tournament.Draw{Event: cup, Plan: system.Plan{System: bracket.Name}.With(bracket.Legs, 2).With(bracket.AwayGoals, true), Seed: 1})
	secondLegs := []string{"2-1 (3-4 pens)", "1-0", "0-2"}
	s.playUpTo(cup, 3, func(m *event.Match) string {
		if m.Leg() == 1 {
			return "2-1"
		}
		return secondLegs[m.Number%len(secondLegs)]
	})

	page := s.addEvent("Page play-off", "rules = chess", singles("Player", 5))
	s.do(tournament.Draw{Event: page, Plan: system.Plan{System: roundrobin.Name}, Seed: 1})
	firstListedWins := func(m *event.Match) string {
		if m.Sides[event.Home] < m.Sides[event.Away] {
			return "1-0"
		}
		return "0-1"
	}
	s.playOut(page, firstListedWins)
	s.do(tournament.Draw{Event: page, Plan: system.Plan{System: bracket.PageName}})
	s.playUpTo(page, 1, firstListedWins)
	return s
}

// playUpTo enters the results of a bracket's first rounds.
func (s *Sample) playUpTo(id tournament.EventID, last int, result func(*event.Match) string) {
	for round := 1; round <= last; round++ {
		command := tournament.SetResults{Event: id}
		for _, m := range s.Event(id).Matches {
			if m.Round == round && m.IsOpen() && !slices.Contains(m.Sides[:], event.Nobody) {
				command.Results = append(command.Results, tournament.NewResult{Match: m.Number, Text: result(&m), Seen: s.Event(id).Revision(m.Number).Result})
			}
		}
		s.do(command)
	}
}
