package sport

import (
	"strings"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// Goals is football. Other sports whose results are written as its are have a file in goals/.
var Goals Sport = &goals{Traits{
	Name: "goals", Court: "pitch", Point: "goal",
	Goals: true, Pad: true, Laws: badminton.Laws{Service: badminton.NoService}, HomeAndAway: true, Teams: true,
	WalkoverGoals: 3, GoalsPerMatch: 2.7,
	Minutes: 120, HallMinutes: 30, DrawRate: 0.25,
}}

type goals struct{ traits Traits }

func (g *goals) Traits() *Traits { return &g.traits }

func (g *goals) example(badminton.Format) string {
	low := g.traits.LowScore()
	return writeScore([2]int{low + 2, low + 1})
}

func (*goals) spellOut(text string, _ badminton.Format) string { return text }

// shorthand takes a second score after a level one for a shoot-out: "1 1 4 3".
func (*goals) shorthand(text string, _ badminton.Format) string {
	paired := pairNumbers(text)
	first, _, _ := strings.Cut(paired, " ")
	if score, _ := readScore(first); score[event.Home] == score[event.Away] {
		return withShootOut(paired)
	}
	return paired
}

// withShootOut takes the second of two scores for a shoot-out, and leaves any other text.
func withShootOut(text string) string {
	first, second, _ := strings.Cut(text, " ")
	_, isScore := readScore(first)
	_, isShootOut := readScore(second)
	if isScore && isShootOut {
		return first + " (" + second + " pens)"
	}
	return text
}

func (g *goals) read(s statement, _ badminton.Format) (event.Result, error) {
	if s.gaveUp() {
		r, err := s.unplayed()
		if winner, ok := r.Winner(); ok {
			r.Score[winner] = g.traits.WalkoverGoals
		}
		return r, err
	}
	full, aside, hasAside := strings.Cut(s.score, " ")
	score, ok := readScore(full)
	if !ok {
		return event.Result{}, errUnreadable
	}
	if g.traits.NoDraws && score[event.Home] == score[event.Away] {
		return event.Result{}, fault.New("notation.level", "score", writeScore(score))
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
