package scoresheet

import (
	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/sport"
)

// Result writes a match's result as it would be typed, or nothing while the match runs.
func Result(m badminton.Match) string {
	if !m.Over() {
		return ""
	}
	r := event.Result{Kind: event.Played, Disqualified: m.Ending() == badminton.Black}
	for i, game := range m.Games() {
		points, _ := m.TieBreak(i)
		r.Games, r.TieBreaks = append(r.Games, game), append(r.TieBreaks, points)
	}
	if winner, ok := m.Winner(); ok {
		r.Outcomes[winner], r.Outcomes[winner.Other()] = event.Win, event.Loss
	}
	switch m.Ending() {
	case badminton.Retire, badminton.Black:
		r.Kind = event.Retired
	case badminton.Walkover:
		r.Kind = event.Forfeit
	}
	return sport.WriteSets(r)
}
