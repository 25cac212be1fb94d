package wishes

import (
	"context"
	"slices"

	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/calendar"
)

// A Conflict is a small set of musts that were not met together. Leaving out
// any one of them ends the proof or, without one, lets a short search succeed.
type Conflict struct {
	Wishes []int // by index, rising
	Proved bool  // no calendar meets them all; otherwise none was found in the time
}

// How hard to look for conflicts: in the units of [calendar.Problem.Impossible], and in steps.
const (
	plainEffort, deepEffort = 300_000, 5_000_000
	shortest, longest       = 100_000, 1_000_000
	maxConflicts            = 12
)

// Contradictions returns the musts that plainly cannot be met together.
func (l *League) Contradictions(ctx context.Context) (found []Conflict) {
	for effort := 0; len(found) < maxConflicts && ctx.Err() == nil; {
		musts := l.mustsBut(givenUp(found))
		impossible := func(some []int) bool { return ctx.Err() == nil && l.musts(some).Impossible(effort) }
		switch {
		case len(musts) > 0 && impossible(musts):
			found = append(found, Conflict{narrow(musts, impossible), true})
		case effort == 0:
			effort = plainEffort
		default:
			return found
		}
	}
	return found
}

// givenUp returns the last must of each conflict.
func givenUp(conflicts []Conflict) (indexes []int) {
	for _, c := range conflicts {
		indexes = append(indexes, c.Wishes[len(c.Wishes)-1])
	}
	return indexes
}

func (l *League) mustsBut(others []int) (indexes []int) {
	for i := range l.Wishes {
		if l.Wishes[i].IsMust() && !slices.Contains(others, i) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// narrow leaves out of a list that fails whatever it fails without, in ever smaller parts.
func narrow(list []int, fails func([]int) bool) []int {
	for size := len(list); size > 1; {
		size = (size + 1) / 2
		for end := len(list); end > 0; end -= size {
			if rest := slices.Concat(list[:max(0, end-size)], list[end:]); len(rest) > 0 && fails(rest) {
				list = rest
			}
		}
	}
	return list
}

// Plan searches for the best calendar of a league that has passed its Check,
// given its [League.Contradictions]. If further musts stay unmet it looks for
// their conflict, which takes a little more than the budget, unless the
// context has ended.
func (l *League) Plan(ctx context.Context, contradictions []Conflict, budget calendar.Budget, urn *lot.Urn) *Calendar {
	found := l.problem(givenUp(contradictions)).Solve(ctx, budget, urn)
	c := l.Judge(found.Games)
	c.Conflicts = slices.Clone(contradictions)
	if found.Cost.Hard == 0 || ctx.Err() != nil {
		return c
	}
	short := calendar.Budget{Steps: min(max(found.Steps/40, shortest), longest), Walks: 1, Yield: budget.Yield}
	musts := narrow(l.mustsBut(givenUp(contradictions)), func(some []int) bool {
		p := l.musts(some)
		p.Start = found.Games
		return ctx.Err() == nil && p.Solve(ctx, short, urn).Cost.Hard > 0
	})
	if ctx.Err() == nil {
		c.Conflicts = append(c.Conflicts, Conflict{musts, l.musts(musts).Impossible(deepEffort)})
	}
	return c
}
