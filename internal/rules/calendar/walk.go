package calendar

import (
	"math"
	"slices"
)

// A walk is one simulated annealing, on one core.
type walk struct {
	*state
	dice
	search    *search
	steady    bool    // after the first few tides its debts stay cheap, which suits the tightest problems
	swapsOnly bool    // it runs up no debts
	broken    []scope // of the hard tallies that were outside their limits when the stride began

	steps  int
	best   Result
	bestAt int // the steps after which it was found
}

// patience is the part of the budget that may go to the hard rules alone, and
// credit the part in which they may be sought through debts.
const patience, credit = 0.92, 0.85

func (w *walk) run() {
	w.best = Result{Games: w.games(nil), Cost: Cost{w.hard.penalty(), w.soft.cost}}
	w.search.announce(w)
	length := max(math.Pow(float64(w.seats*w.rounds/2), 4)/coolingSpeed, 20_000)
	if w.Near {
		w.cool(1, 0.25, length)
	}
	w.seek(credit)
	if w.best.Cost.Hard > 0 {
		// Where the rules cannot be kept, the debts may never all be paid, and leave no calendar to show.
		w.restart()
		w.swapsOnly = true
		w.seek(patience)
	}
	// A quick cooling comes first, for whoever stops the search early.
	w.cool(1, 0.05, min(length, 3e6))
	for again := 0; w.search.spent(w.steps) < 1; again++ {
		w.cool(fires[again%len(fires)], 1, length) // fiercer now and then, to get away from the best so far
	}
}

// seek walks under the hard rules alone, until a calendar keeps them or a part of the budget is spent.
func (w *walk) seek(part float64) {
	for w.best.Cost.Hard > 0 && w.search.spent(w.steps) < part {
		// Cheap debts let the walk roam, and dear ones make it pay up. So they rise, again and again.
		debts := onDebts
		if !w.steady || w.steps < 4*tideLength {
			debts.floor = int32(float64(debts.floor) * between(1, tide, float64(w.steps%tideLength)/float64(tideLength)))
		}
		w.stride(terms{relief: relief}, onRules, debts)
	}
}

// cool anneals once from the best calendar so far, for a part of the budget
// that is left, or some steps if those are fewer. A fire of more than 1 makes it
// hotter throughout, and flaws dearer still, or it would meet no sound calendar.
func (w *walk) cool(fire, part, length float64) {
	begun, from := w.search.spent(w.steps), w.steps
	if begun >= 1 {
		return
	}
	done := func() float64 {
		return max((w.search.spent(w.steps)-begun)/(1-begun)/part, float64(w.steps-from)/length)
	}
	w.restart()
	typical, least := w.soft.penalties()
	hot, cold, firstPrice := hot*fire, cold*fire, firstPrice*fire*fire

	// The walk settles far better among flawed calendars than among sound ones. So
	// the price of a flaw rises only until a sound one turns up, and then falls again.
	now, price := 0.0, firstPrice
	settle := func(until float64) {
		for now < until {
			w.strideAt(between(hot, cold, now/polish), typical, price)
			before, rate := now, inflation
			now = done()
			if w.wanting == 0 && w.hard.penalty() <= w.best.Cost.Hard {
				rate = -deflation
			}
			price = min(max(price*math.Exp(rate*(now-before)), firstPrice), lastPrice)
		}
	}
	settle(polish / 2)
	restore := w.setBestAside()
	defer restore()
	settle(polish)

	w.restart()
	for now := done(); now < 1; now = done() {
		w.strideAt(between(cold, min(cold, least/typical)/5, (now-polish)/(1-polish)), typical, lastPrice)
	}
}

// setBestAside has the walk find a best calendar anew. Else every cooling would
// polish the same one, which no unpolished calendar can beat.
func (w *walk) setBestAside() (restore func()) {
	best, at := w.best, w.bestAt
	w.best.Games, w.best.Cost.Soft = slices.Clone(best.Games), math.MaxInt
	return func() {
		if !w.best.Cost.Less(best.Cost) {
			w.best, w.bestAt = best, at
		}
	}
}

// between goes geometrically from one number to another.
func between(first, last, part float64) float64 { return first * math.Pow(last/first, part) }

// strideAt takes a stride under all rules. The temperature and the price of flaws are in typical penalties.
func (w *walk) strideAt(temperature, typical, price float64) {
	if w.Near {
		temperature *= chill
	}
	weight, scale := heat/(temperature*typical), min(price/temperature, 100)
	w.stride(terms{
		soft:   1 + int(weight*softUnit),
		relief: int(float64(relief) * max(1, scale)),
		hope:   int(weight * min(hope*typical, float64(w.soft.cost))),
	}, softRules.times(scale), softDebts.times(scale))
}

// restart sets the walk down at its best calendar, and forgets its weights: they
// were learnt at another temperature.
func (w *walk) restart() {
	w.state = newState(w.Problem, w.hard.index, w.soft.index, w.seated(w.best.Games))
	for i := range w.hard.tallies {
		w.hard.tallies[i].weight = 0 // the next stride lifts them to the floor
	}
}

// stride adapts the weights, and takes some steps under them.
func (w *walk) stride(t terms, rules, debts pressure) {
	if w.search.Yield != nil {
		w.search.Yield()
	}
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
