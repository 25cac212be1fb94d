package outlook

import (
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/linear"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// margins finds what the tallies can make of a tie, without trying them one by
// one. The ranker orders the tie, and asks here wherever it would compare goals
// or points. Each answer is an inequality; the ranker is run again for every
// chain of answers that some tallies satisfy.
type margins struct {
	*trial
	path  []fork
	depth int // how much of the path the ranker has asked for
	wish  int // the answer that is tried first

	demands  []demand
	system   linear.System
	unknowns []unknown
	terms    []linear.Term

	ratioSearch ratioSearch
}

// A demand is that the open matches add so much to a lead. Its swings are by
// game, and not by the ranker's numbers.
type demand struct {
	*standings.Lead
	span
}

// unbounded is either end of a span that has none.
const unbounded = math.MaxInt32

// A fork is a question of the ranker's, with the answer that is being tried.
type fork struct {
	demand
	turn, answer int
}

// explore calls visit for each chain of answers, which is then the path.
func (m *margins) explore(wish int, visit func(best, worst int) bool) {
	m.wish = wish
	for referee := m.refer; ; {
		m.depth = 0
		best, worst := m.ranker.Place(m.seat, referee)
		if !m.spend(4*m.depth) || !visit(best, worst) {
			return
		}
		for len(m.path) > 0 && !m.turn() {
			m.path = m.path[:len(m.path)-1]
		}
		if len(m.path) == 0 {
			return
		}
	}
}

func (m *margins) refer(lead *standings.Lead) int {
	swings := lead.Swings[:0]
	for _, swing := range lead.Swings {
		swing.Match, _ = slices.BinarySearchFunc(m.games, swing.Match, func(g game, number int) int { return g.number - number })
		// A football draw adds nothing to a difference.
		if w := swing.Weights; lead.IsRatio || w[0]+w[1] != 0 || w[0] != 0 && m.ending(swing.Match).margins != (span{}) {
			swings = append(swings, swing)
		}
	}
	if len(swings) == 0 && lead.IsRatio {
		return lead.Ratios[0].Compare(lead.Ratios[1])
	}
	if len(swings) == 0 {
		return min(max(lead.Known, -1), 1)
	}
	m.depth++
	if m.depth > len(m.path) {
		own := *lead
		own.Among, own.Swings = slices.Clone(lead.Among), slices.Clone(swings)
		m.path = append(m.path, fork{demand: demand{Lead: &own}})
		m.turn()
	}
	return m.path[m.depth-1].answer
}

func (t *trial) ending(game int) *ending { return &t.endings[t.picks[game]] }

// turn gives the last fork its next answer that is possible, if it has one.
func (m *margins) turn() bool {
	for f := &m.path[len(m.path)-1]; f.turn < 3; {
		f.answer = m.wish * (1 - f.turn)
		f.turn++
		f.span = [...]span{{-unbounded, -f.Known - 1}, {-f.Known, -f.Known}, {1 - f.Known, unbounded}}[f.answer+1]
		if m.possible(m.demanded()) {
			return true
		}
	}
	return false
}

// demanded returns the demands of the path. They are valid until the next call.
func (m *margins) demanded() []demand {
	m.demands = m.demands[:0]
	for _, f := range m.path {
		m.demands = append(m.demands, f.demand)
	}
	return m.demands
}

// tallies returns, by game, tallies that lead down the path.
func (m *margins) tallies() map[int]tally {
	if len(m.path) == 0 {
		return nil
	}
	// They were found once, so they are found again, whatever budget is left.
	spent := m.budget
	m.budget = budget{left: math.MaxInt}
	m.possible(m.demanded())
	m.budget = spent
	if comparesRatios(m.demanded()) {
		return m.ratioSearch.tallies()
	}
	tallies := map[int]tally{}
	for i := range m.unknowns {
		tallies[m.unknowns[i].game] = m.tallyOf(&m.unknowns[i])
	}
	return tallies
}

// weigh returns what a swing makes of a game's margin and of its base.
func (e *ending) weigh(weights [2]int) (margin, base int) {
	if e.base == event.Home {
		return -weights[event.Away], weights[event.Home] + weights[event.Away]
	}
	return weights[event.Home], weights[event.Home] + weights[event.Away]
}
