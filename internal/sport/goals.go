package sport

import (
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
)

// Goals is football, and any sport whose result is written as football's is.
var Goals Sport = &goals{Traits{
	Name: "goals", Court: "pitch",
	Goals: true, HomeAndAway: true, Teams: true,
	Minutes: 120, DrawRate: 0.25,
}}

type goals struct{ traits Traits }

func (g *goals) Traits() *Traits { return &g.traits }

func (*goals) example(badminton.Format) string { return "2-1" }

// shorthand takes a second score after a level one for a shoot-out: "1 1 4 3".
func (*goals) shorthand(text string) string {
	paired := pairNumbers(text)
	first, second, _ := strings.Cut(paired, " ")
	score, isScore := readScore(first)
	_, isShootOut := readScore(second)
	if isScore && isShootOut && score[event.Home] == score[event.Away] {
		return first + " (" + second + " pens)"
	}
	return paired
}

// walkoverGoals is what a match that one side gave up counts as.
const walkoverGoals = 3

func (*goals) read(s statement, _ badminton.Format) (event.Result, error) {
	if s.gaveUp() {
		r, err := s.unplayed()
		if winner, ok := r.Winner(); ok {
			r.Score[winner] = walkoverGoals
		}
		return r, err
	}
	full, aside, hasAside := strings.Cut(s.score, " ")
	score, ok := readScore(full)
	if !ok {
		return event.Result{}, errUnreadable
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
		return event.Result{}, errUnreadable
	case other[event.Home] <= score[event.Home] && other[event.Away] <= score[event.Away]:
		return r, nil
	case other[event.Home] == other[event.Away] || s.decider != [2]event.Outcome{}:
		return event.Result{}, errUnreadable
	}
	s.decider, s.shootOut = event.Outcomes(other), other
	return s.withDecider(r)
}

func (*goals) write(r event.Result) string {
	if r.Kind == event.Played || r.Kind == event.Awarded {
		return withRemarks(r, writeScore(r.Score))
	}
	return withRemarks(r)
}

func (*goals) Figures(r *event.Result, side event.Side) []Figure {
	if !r.IsFinal() || r.Outcomes[side] == 0 || r.Kind == event.Bye {
		return nil
	}
	return figures(r, side, r.Score)
}
