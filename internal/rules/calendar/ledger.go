package calendar

import "slices"

// A tally is one count of a rule.
type tally struct {
	count, min, max int32
	weight          int32 // what the search pays for each step outside
}

func (t *tally) outside() int { return int(max(0, t.count-t.max) + max(0, t.min-t.count)) }

// A ledger keeps tallies and their weighted cost, and can take back what has
// changed since it was last told to keep it.
type ledger struct {
	tallies []tally
	cost    int
	kept    int // the cost before the changes
	journal []entry
}

type entry struct{ tally, count int32 }

func (l *ledger) add(id, by int32) {
	t := &l.tallies[id]
	l.journal = append(l.journal, entry{id, t.count})
	before := t.outside()
	t.count += by
	l.cost += (t.outside() - before) * int(t.weight)
}

func (l *ledger) set(id int32, count int) {
	if by := int32(count) - l.tallies[id].count; by != 0 {
		l.add(id, by)
	}
}

// rise returns what the changes have added to the cost.
func (l *ledger) rise() int { return l.cost - l.kept }

func (l *ledger) keep() { l.kept, l.journal = l.cost, l.journal[:0] }

func (l *ledger) takeBack() {
	for _, e := range slices.Backward(l.journal) {
		l.tallies[e.tally].count = e.count
	}
	l.cost, l.journal = l.kept, l.journal[:0]
}

// A pressure moves a weight: up by a step while its rule is broken, and always
// a little towards a floor. The rules that are hardest to keep come to weigh most.
type pressure struct {
	floor, step, ceiling int32
	fade                 int64 // in parts of 2¹⁶
}

func (p pressure) next(weight int32, broken bool) int32 {
	weight = p.floor + int32(int64(max(0, weight-p.floor))*(1<<16-p.fade)>>16)
	if broken {
		return min(weight+p.step, p.ceiling)
	}
	return weight
}

// times returns p with its floor and step scaled.
func (p pressure) times(factor float64) pressure {
	p.floor, p.step = int32(float64(p.floor)*factor), int32(float64(p.step)*factor)
	return p
}

// adapt gives every tally its next weight.
func (l *ledger) adapt(p pressure) {
	l.cost = 0
	for i := range l.tallies {
		t := &l.tallies[i]
		t.weight = p.next(t.weight, t.outside() > 0)
		l.cost += t.outside() * int(t.weight)
	}
	l.keep()
}
