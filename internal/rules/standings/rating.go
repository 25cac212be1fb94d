package standings

import (
	"slices"
	"sort"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// The two tables of FIDE's rating regulations (B.02, 8.1), from 50% upwards.
var (
	// The rating difference that a percentage stands for.
	differences = [51]int{
		0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
		72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
		149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
		240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
		366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
		800,
	}
	// The largest rating difference at which a percentage is expected.
	expectedUpTo = [50]int{
		3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
		76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
		153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
		245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
		374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
	}
)

// widest is the difference that a score of nothing or everything stands for.
const widest = 800

func difference(percent int) int {
	if percent < 50 {
		return -differences[50-percent]
	}
	return differences[percent-50]
}

// expectations spreads expectedUpTo out, by rating difference from -widest up.
var expectations = sync.OnceValue(func() *[2*widest + 1]int8 {
	var percent [2*widest + 1]int8
	for lead := range widest + 1 {
		above, _ := slices.BinarySearch(expectedUpTo[:], lead)
		percent[widest+lead], percent[widest-lead] = int8(50+above), int8(50-above)
	}
	return &percent
})

// opponentRatings lists the ratings of the opponents that p has played.
func (r *Ranker) opponentRatings(p *player, c *rulebook.Criterion) {
	for i := range p.card {
		if g := &p.card[i]; r.overTheBoard(g) {
			r.add(g, g.opponent.rating, event.One)
		}
	}
	r.cut(c)
}

// ratedScore returns the score in the games of the terms, at 1, ½ and 0
// whatever the event's points.
func (r *Ranker) ratedScore() event.Points {
	var score event.Points
	for i := range r.terms {
		score += event.Points(r.terms[i].game.outcome-event.Loss) * event.Half
	}
	return score
}

func (r *Ranker) percentage() int {
	return int(divide(r.ratedScore(), len(r.terms), event.Hundredth) / event.Hundredth)
}

// performance is the tournament performance rating (art. 10.2).
func (r *Ranker) performance(p *player, c *rulebook.Criterion) event.Points {
	r.opponentRatings(p, c)
	if len(r.terms) == 0 {
		return None
	}
	return r.mean(event.One) + event.Whole(difference(r.percentage()))
}

// perfectPerformance is the lowest rating at which p's score, or more, is the
// expected one (art. 10.3).
func (r *Ranker) perfectPerformance(p *player, c *rulebook.Criterion) event.Points {
	r.opponentRatings(p, c)
	if len(r.terms) == 0 {
		return None
	}
	lowest, highest := r.pick(lessSignificant, false).base, r.pick(moreSignificant, false).base
	floor, score := int(lowest/event.One)-widest, r.ratedScore()
	above := sort.Search(int((highest-lowest)/event.One)+2*widest, func(above int) bool {
		return r.expectedScore(floor+above) >= score
	})
	return event.Whole(floor + above)
}

// expectedScore returns what a rating should score in the games of the terms.
func (r *Ranker) expectedScore(rating int) event.Points {
	percent, expected := 0, expectations()
	for i := range r.terms {
		lead := rating - int(r.terms[i].base/event.One)
		percent += int(expected[widest+min(max(lead, -widest), widest)])
	}
	return event.Points(percent) * event.Hundredth
}
