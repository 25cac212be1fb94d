package notation

import (
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// walkoverGoals is what a match that one side gave up counts as.
const walkoverGoals = 3

func (n Notation) readGoals(s statement) (event.Result, error) {
	if s.gaveUp() {
		r := s.givenUp()
		if winner, ok := r.Winner(); ok {
			r.Score[winner] = walkoverGoals
		}
		return r, nil
	}
	full, aside, hasAside := strings.Cut(s.score, " ")
	score, ok := readScore(full)
	if !ok {
		return event.Result{}, n.unknown(s.text)
	}
	r := event.Result{Kind: s.kind, Score: score, Outcomes: event.Outcomes(score)}
	if !hasAside {
		return r, nil
	}

	// Brackets hold the half-time score wherever they can: only "pens", or a
	// number that no half-time could show, makes them a shoot-out.
	inner, opens := strings.CutPrefix(aside, "(")
	inner, closes := strings.CutSuffix(inner, ")")
	other, ok := readScore(inner)
	switch {
	case !ok || !opens || !closes:
		return event.Result{}, n.unknown(s.text)
	case other[event.Home] <= score[event.Home] && other[event.Away] <= score[event.Away]:
		return r, nil
	case other[event.Home] == other[event.Away] || s.decider != [2]event.Outcome{}:
		return event.Result{}, n.unknown(s.text)
	}
	s.decider, s.shootOut = event.Outcomes(other), other
	err := s.decide(&r)
	return r, err
}
