package outlook

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/sport"
)

// An ending is a way for a match to end, short of its tallies: a win, a draw or
// a loss or, in a sport in sets, the sets that each side wins. The search tries endings one by
// one, and leaves the tallies, of goals or points, to arithmetic.
type ending struct {
	bare    event.Result // with no tallies
	typical tally
	margins span       // of the home side's tally over the other's
	bases   span       // of the base side's tally
	base    event.Side // the loser, if there is one

	// Only in a sport in sets.
	ways      []way      // for each margin from the least, the most ordinary way to it, if any
	sums      *rallySums // if more than the margins matter
	cloud     *cloud     // the same, as a search for ratios needs them
	tieBreaks bool       // a match tie-break may replace the deciding set
}

// A tally is the goals or the points of a match with a known ending.
type tally struct{ margin, base int }

// A span is the whole numbers from least to most.
type span struct{ least, most int }

func (s span) has(n int) bool { return s.least <= n && n <= s.most }

// maxGoals is what a sheet can hold, and what "any number of goals" comes to.
const maxGoals = 999

// endingsOf returns a notation's endings, the best for the home side first.
// Unless the rallies won matter, a sport in sets knows only its margins.
func endingsOf(n sport.Notation, scoredMatters bool) ([]ending, error) {
	if n.Traits().Sets {
		return setEndings(n, scoredMatters)
	}
	var endings []ending
	for _, margin := range [...]int{1, 0, -1} {
		if margin == 0 && !n.CanDraw() {
			continue
		}
		e := endingOf([2]int{margin, 0})
		if n.Traits().Goals {
			widest := margin * (maxGoals + 1) / 2
			e.typical, e.margins, e.bases = tally{margin, n.Traits().LowScore()}, span{min(margin, widest), max(margin, widest)}, span{0, maxGoals / 2}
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
	if r.OfTie {
		return r
	}
	if e.ways == nil {
		r.Score = e.sides(t)
		return r
	}
	w := e.ways[t.margin-e.margins.least]
	r.Games, r.Rallies = slices.Clone(w.games), w.rallies
	if rallies := e.sides(t); rallies != w.rallies && e.sums != nil && e.sums.has(r.Score, rallies) {
		r.Games, r.Rallies = e.sums.sets(r.Score, rallies), rallies
	}
	if last := len(r.Games) - 1; e.tieBreaks && isOneGame(r.Games[last]) {
		r.TieBreaks = make([][2]int, len(r.Games))
		r.TieBreaks[last] = [2]int{7 + 3*r.Games[last][event.Home], 7 + 3*r.Games[last][event.Away]} // 10-7
	}
	return r
}

// isOneGame reports whether a set is what a match tie-break counts as.
func isOneGame(set [2]int) bool { return set[event.Home]+set[event.Away] == 1 }
