package demo

import (
	"strings"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
	"github.com/drawhall/drawhall/internal/tournament"
)

// chess is a round robin of ten with a Varma draw, two rounds from its end,
// beside an open Swiss.
func chess(now time.Time) *Sample {
	const played, rounds = 7, 9
	s := newSample("Sample Chess Masters", event.Details{
		City: "Sampleton", Start: day(now, -played), End: day(now, rounds-played), Arbiter: "Sample Arbiter", TimeControl: "90 min + 30 s a move",
	})
	var entries []event.Entry
	for i, tree := range strings.Fields("Alder Birch Cedar Elm Hazel Juniper Larch Maple Rowan Willow") {
		entry := event.Entry{People: []event.Person{{Name: tree}}, Rating: 2380 - 35*i, Club: []string{"Bishops", "Knights", "Pawns", "Rooks"}[i%4]}
		if i%3 == 2 {
			entry.Category = "Junior"
		}
		entries = append(entries, entry)
	}
	id := s.addEvent("Masters", "rules = chess", entries)
	s.do(tournament.Draw{Event: id, Plan: system.Plan{System: roundrobin.Name, Options: system.Options{"varma": true}}, Seed: 1})
	s.playRounds(id, played, 1, now, clock(15), func(m *event.Match) string {
		return s.chessResult(int(m.Sides[event.Away] - m.Sides[event.Home])) // the entries stand in order of strength
	})
	s.addSwiss(now)
	return s
}

// chessResult draws a result by lot, for a White who is stronger by some steps.
func (s *Sample) chessResult(steps int) string {
	switch edge := steps + s.urn.Draw(21) - 10; {
	case edge > 3:
		return "1-0"
	case edge < -4:
		return "0-1"
	}
	return "½-½"
}
