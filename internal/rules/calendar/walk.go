package calendar

import "math"

// A walk is one simulated annealing, on one core.
type walk struct {
	*state
	dice
	search *search
	broken []scope // of the hard tallies that were outside their limits when the stride began

	steps  int
	best   Result
	bestAt int // the steps after which it was found
}

// patience is the part of the budget that may go to the hard rules alone.
const patience = 0.9

func (w *walk) run() {
	w.best = Result{Games: w.games(nil), Cost: Cost{w.hard.penalty(), w.soft.cost}}
	w.search.announce(w)
	for w.best.Cost.Hard > 0 && w.search.spent(w.steps) < patience {
		w.stride(terms{}, onRules, onDebts)
	}
	w.reopenSoftBook()
	for w.search.spent(w.steps) < 1 {
		w.cool()
	}
}

// cool anneals once: to the end of the budget or, in a small problem, until
// more would not help and a new start will.
func (w *walk) cool() {
	typical, least := w.soft.penalties()
	first, last := hot*typical, min(cold*typical, least/3)
	begun, from, length := w.search.spent(w.steps), w.steps, 500*w.seats*w.seats*w.rounds*w.rounds
	for done := 0.0; done < 1; {
		weight := heat / (first * math.Pow(last/first, done))
		push := gentle * math.Pow(firm/gentle, done)
		rules, debts := onRules.times(push), onDebts.times(push)
		if w.best.Cost.Hard > 0 { // what has to give must be a rule, and not the round robin
			rules.ceiling = rules.floor + int32(float64(rules.ceiling)*(1-done)*(1-done)) + 8*heat
			debts = onDebts.times(1 + 10*done)
		}
		w.stride(terms{soft: 1 + int(weight*softUnit), hope: int(weight * min(hope*typical, float64(w.soft.cost)))}, rules, debts)
		done = max((w.search.spent(w.steps)-begun)/(1-begun), float64(w.steps-from)/float64(length))
	}
}

// stride adapts the weights, and takes some steps under them.
func (w *walk) stride(t terms, rules, debts pressure) {
	w.adaptDebts(debts)
	w.hard.adapt(rules)
	w.broken = w.broken[:0]
	for i := range w.hard.tallies {
		if w.hard.tallies[i].outside() > 0 {
			w.broken = append(w.broken, w.hard.index.scopes[i])
		}
	}
	w.steps += stride
	table := allowances()
	for range stride {
		t.allowed = w.allowance(table)
		if w.step(t) && w.wanting == 0 {
			w.record(t.soft > 0)
		}
	}
	if w.bestAt == w.steps {
		w.search.announce(w)
	}
}

// record keeps a round robin if it is the best so far.
func (w *walk) record(softIsKept bool) {
	cost := Cost{Soft: w.soft.cost}
	if w.hard.cost > 0 {
		if w.best.Cost.Hard == 0 {
			return
		}
		cost.Hard = w.hard.penalty()
	}
	if !softIsKept {
		if cost.Hard >= w.best.Cost.Hard {
			return
		}
		cost.Soft = w.copy().soft.cost
	}
	if cost.Less(w.best.Cost) {
		w.best, w.bestAt = Result{Games: w.games(w.best.Games), Cost: cost}, w.steps
	}
}

// reopenSoftBook brings it up to date, and keeps what the weights have learnt.
func (w *walk) reopenSoftBook() {
	fresh := w.copy()
	fresh.hard, fresh.debts = w.hard, w.debts
	w.state = fresh
}
