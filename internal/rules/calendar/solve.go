package calendar

import (
	"cmp"
	"context"
	"math"
	"sync"
	"sync/atomic"

	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/panics"
)

// A Budget says how long to search: for some steps, or by a clock of the caller's.
type Budget struct {
	// Steps is for each walk. With the same lots they give the same calendar
	// on any machine, however many cores it has.
	Steps int
	// Spent, if there are no Steps, returns the part of the time that has
	// passed, from 0 to 1. It is called often, and from every walk.
	Spent func() float64
	// Walks is how many searches run side by side; 2 if it is 0.
	Walks int
	// Found, if set, hears of each better calendar, one at a time.
	Found func(Cost)
	// Yield, if set, is called some thousand times a second, and may hold the search up.
	Yield func()
}

// A Result is a round robin of the problem's format, by round, with its cost.
type Result struct {
	Games []Game
	Cost  Cost
	Steps int // of the walk that found it, in all
}

// A search is what its walks share.
type search struct {
	Budget
	cancelled func() bool
	perfectAt atomic.Int64 // the fewest steps in which a walk has found a calendar without cost

	mu   sync.Mutex
	best Cost
}

// Solve returns the best calendar that it finds before the budget is spent,
// the context ends or one has no cost. The problem must pass its Check.
//
// Each walk first seeks a calendar that keeps the hard rules, and then cools
// under all of them.
func (p *Problem) Solve(ctx context.Context, budget Budget, urn *lot.Urn) Result {
	s := &search{Budget: budget, cancelled: func() bool { return ctx.Err() != nil }, best: Cost{Hard: math.MaxInt}}
	s.perfectAt.Store(math.MaxInt64)
	hard, soft := newIndex(p, true), newIndex(p, false)
	walks := make([]*walk, cmp.Or(budget.Walks, 2))
	var running panics.Group
	for i := range walks {
		seed := dice(urn.Draw(1<<30))<<32 | dice(urn.Draw(1<<30))
		running.Go(func() {
			walks[i] = &walk{state: newState(p, hard, soft, p.seated(p.start())), dice: seed, search: s, steady: i%2 == 1}
			walks[i].run()
		})
	}
	running.Wait()
	best := walks[0]
	for _, w := range walks {
		if w.best.Cost.Less(best.best.Cost) || w.best.Cost == best.best.Cost && w.bestAt < best.bestAt {
			best = w
		}
	}
	best.best.Steps = best.steps
	return best.best
}

// spent returns the part of its budget that a walk has used. After a perfect
// find the others catch up first, so that it is steps and not cores that decide whose counts.
func (s *search) spent(steps int) float64 {
	switch {
	case s.cancelled() || int64(steps) >= s.perfectAt.Load():
		return 1
	case s.Steps > 0 || s.Spent == nil:
		return float64(steps+1) / float64(s.Steps+1)
	}
	return s.Spent()
}

func (s *search) announce(w *walk) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if w.best.Cost == (Cost{}) {
		s.perfectAt.Store(min(s.perfectAt.Load(), int64(w.bestAt)))
	}
	if w.best.Cost.Less(s.best) {
		s.best = w.best.Cost
		if s.Found != nil {
			s.Found(s.best)
		}
	}
}
