package outlook

import "slices"

// enough finds whether the picks are enough for a place, from the seat's limits.
func (t *trial) enough(top int) Enough {
	if t.isOver() {
		return Unknown // its diagram is there at once
	}
	best, worst := Limit{Reached: t.last() + 1}, Limit{Reached: t.first - 1}
	best.Bound, worst.Bound = t.bounds()
	half := t.left / 2
	t.budget = newBudget(t.ctx, half)
	if worst.Bound > top {
		t.narrow(&worst, down)
	}
	t.budget = newBudget(t.ctx, half)
	if worst.Bound > top && best.Bound <= top {
		t.narrow(&best, up)
	}
	switch {
	case worst.Bound <= top:
		return Always
	case best.Bound > top:
		return Never
	case worst.Reached > top && t.attains(best, top):
		return Sometimes
	}
	return Unknown
}

// attains reports whether the witness of a best place has the seat within top
// even if an open tie goes against it.
func (t *trial) attains(best Limit, top int) (attains bool) {
	if best.witness == nil {
		return false
	}
	before := slices.Clone(t.picks)
	defer t.pickAll(before)
	t.budget = newBudget(t.ctx, glance)
	for _, picks := range [...][]int8{best.witness.picks, t.onPoints(up, everyone).picks} {
		t.pickAll(picks)
		t.places(1, func(_, worst int) bool {
			attains = attains || worst <= top
			return !attains
		})
	}
	return attains
}

// enumerate goes through the other games if it can, or else does so on points.
func (a *advice) enumerate(row *Row, begin func() *trial) {
	if a.isOver() {
		p := a.roughly()[a.seat]
		row.diagram = &diagram{nodes: []node{{leaf: plainLeaf(fateOf(p.Best.Reached, p.Worst.Reached, a.top))}}}
	} else {
		row.diagram = begin().enumerate(a.order, a.top)
	}
	if d := row.diagram; d != nil {
		row.Counts = d.counts(len(a.order))
		switch fates := d.fates(); {
		case fates == within:
			row.Enough = Always
		case fates&within == 0:
			row.Enough = Never
		default:
			row.Enough = Sometimes
		}
	} else if t := begin(); !t.rough && row.Enough != Always {
		t.rough = true
		row.diagram, row.rough = t.enumerate(a.order, a.top), true
	}
}
