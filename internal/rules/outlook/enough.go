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

// outline fills a row with what is quickly found: whether the picks are enough
// and, if that depends, how it does so on points.
func (a *advice) outline(row *Row, begin func() *trial) {
	row.Enough = begin().enough(a.top)
	if a.pointsOnly || a.isOver() || row.Enough == Always || row.Enough == Never {
		return
	}
	t := begin()
	t.rough = true
	row.diagram = t.enumerate(a.order, a.top)
	if row.diagram == nil {
		return
	}
	row.rough = true
	if fates := row.diagram.fates(); fates&tied == 0 || fates == within|tied|outside {
		row.Enough = enoughOf(fates)
	}
}

// enumerate goes through all other games, if it can.
func (a *advice) enumerate(row *Row, t *trial) {
	var d *diagram
	if a.isOver() {
		p := a.roughly()[a.seat]
		d = &diagram{nodes: []node{{leaf: plainLeaf(fateOf(p.Best.Reached, p.Worst.Reached, a.top))}}}
	} else if d = t.enumerate(a.order, a.top); d == nil {
		return
	}
	row.diagram, row.rough, row.Counts, row.Enough = d, false, d.counts(len(a.order)), enoughOf(d.fates())
}

func enoughOf(fates fate) Enough {
	switch {
	case fates == within:
		return Always
	case fates&within == 0:
		return Never
	}
	return Sometimes
}
