package outlook

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/sport"
)

// An ending is a way for a match to end, short of its tallies: a win, a draw or
// a loss or, in badminton, a score in games. The search tries endings one by
// one, and leaves the tallies, of goals or points, to arithmetic.
type ending struct {
	bare    event.Result // with no tallies
	typical tally
	margins span       // of the home side's tally over the other's
	bases   span       // of the base side's tally
	base    event.Side // the loser, if there is one

	// In badminton: for each margin from the least, the ways to it by rising base.
	ways [][]way
}

// A tally is the goals or the points of a match with a known ending.
type tally struct{ margin, base int }

// A span is the whole numbers from least to most.
type span struct{ least, most int }

func (s span) has(n int) bool { return s.least <= n && n <= s.most }

// maxGoals is what a sheet can hold, and what "any number of goals" comes to.
const maxGoals = 999

// endingsOf returns a notation's endings, the best for the home side first.
// Unless the points scored matter, a sport in sets has one way to each margin.
func endingsOf(n sport.Notation, scoredMatters bool) ([]ending, error) {
	if n.Traits().Sets {
		return setEndings(n.Scoring, scoredMatters)
	}
	var endings []ending
	for _, margin := range [...]int{1, 0, -1} {
		e := endingOf([2]int{margin, 0})
		if n.Traits().Goals {
			widest := margin * (maxGoals + 1) / 2
			e.typical, e.margins, e.bases = tally{margin: margin}, span{min(margin, widest), max(margin, widest)}, span{0, maxGoals / 2}
		}
		endings = append(endings, e)
	}
	return endings, nil
}

func endingOf(score [2]int) ending {
	e := ending{bare: event.Result{Kind: event.Played, Outcomes: event.Outcomes(score)}, base: event.Away}
	if score[event.Home] < score[event.Away] {
		e.base = event.Home
	}
	return e
}

// sides returns the tallies of the home and the away side.
func (e *ending) sides(t tally) [2]int {
	if e.base == event.Home {
		return [2]int{t.base, t.base - t.margin}
	}
	return [2]int{t.base + t.margin, t.base}
}

// result returns the result with a tally, which must be a possible one.
func (e *ending) result(t tally) event.Result {
	r := e.bare
	if e.ways == nil {
		r.Score = e.sides(t)
		return r
	}
	ways := e.ways[t.margin-e.margins.least]
	w := ways[max(slices.IndexFunc(ways, func(w way) bool { return w.rallies[e.base] == t.base }), 0)]
	r.Games, r.Rallies = slices.Clone(w.games), w.rallies
	return r
}
