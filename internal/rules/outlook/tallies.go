package outlook

import (
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/rules/linear"
)

// An unknown is the tally of a game that some demand speaks of.
type unknown struct {
	game         int
	margin, base linear.Var
	baseMatters  bool
}

// possible reports whether some tallies of the picked endings meet all demands.
// It prefers ordinary ones, and leaves them in the system or in the search for ratios.
func (m *margins) possible(demands []demand) bool {
	if comparesRatios(demands) {
		return m.ratioSearch.possible(m.trial, demands)
	}
	m.system.Reset()
	m.unknowns = m.unknowns[:0]
	for _, d := range demands {
		if !m.spend(len(d.Swings) * (1 + len(m.unknowns)/32)) {
			return false
		}
		for _, swing := range d.Swings {
			m.unknown(swing.Match)
		}
	}
	for _, d := range demands {
		if !m.state(d) {
			return false
		}
	}
	return m.branch(demands)
}

func (m *margins) unknown(game int) *unknown {
	at := slices.IndexFunc(m.unknowns, func(u unknown) bool { return u.game == game })
	if at < 0 {
		e := m.ending(game)
		narrow := math.Copysign(1, float64(e.typical.margin))
		at, m.unknowns = len(m.unknowns), append(m.unknowns, unknown{
			game:   game,
			margin: m.system.Variable(e.margins.least, e.margins.most, narrow),
			base:   m.system.Variable(e.bases.least, e.bases.most, 1),
		})
	}
	return &m.unknowns[at]
}

// state adds a demand to the system, in its lowest terms: that is what shows
// that twice a margin is never odd.
func (m *margins) state(d demand) bool {
	m.terms = m.terms[:0]
	common := d.stride()
	for _, swing := range d.Swings {
		u := m.unknown(swing.Match)
		margin, base := m.ending(u.game).weigh(swing.Weights)
		m.terms = append(m.terms, linear.Term{Var: u.margin, Times: margin / common}, linear.Term{Var: u.base, Times: base / common})
		u.baseMatters = u.baseMatters || base != 0
	}
	within := d.over(common)
	m.system.Sum(m.terms, within.least, within.most)
	return within.least <= within.most
}

// stride returns the number of which every swing of a demand's lead is a multiple.
func (d demand) stride() (common int) {
	for _, swing := range d.Swings {
		common = gcd(common, gcd(swing.Weights[0], swing.Weights[1]))
	}
	return common
}

// over returns the numbers that are in s when multiplied by n, which is not zero.
func (s span) over(n int) span {
	if n < 0 {
		s, n = span{-s.most, -s.least}, -n
	}
	floor := func(a int) int {
		if a == unbounded || a == -unbounded {
			return a
		}
		return (a - (a%n+n)%n) / n
	}
	return span{-floor(-s.least), floor(s.most)}
}

// branch looks for whole numbers, and in sets for scores that can occur.
func (m *margins) branch(demands []demand) bool {
	if !m.spend(5) || !m.system.Solve() || m.stopped {
		return false
	}
	v, found := m.amiss(demands)
	if found || v < 0 {
		return found
	}
	least, most := m.system.Bounds(v)
	near := m.whole(v)
	for _, s := range [...]span{{near, near}, {near + 1, most}, {least, near - 1}} {
		m.system.Bound(v, s.least, s.most)
		if m.branch(demands) {
			return true
		}
	}
	m.system.Bound(v, least, most)
	return false
}

func (m *margins) whole(v linear.Var) int { return int(math.Round(m.system.Value(v))) }

func (m *margins) tallyOf(u *unknown) tally { return tally{m.whole(u.margin), m.whole(u.base)} }

// amiss rounds the system's solution. If that will not do, it returns the
// variable most to blame among those that can still move, or -1.
func (m *margins) amiss(demands []demand) (culprit linear.Var, found bool) {
	culprit, blame := linear.Var(-1), -1.0
	found = !slices.ContainsFunc(demands, func(d demand) bool { return !d.has(m.swing(d)) })
	for i := range m.unknowns {
		u := &m.unknowns[i]
		occurs := m.ending(u.game).occurs(m.tallyOf(u), u.baseMatters)
		found = found && occurs
		for _, v := range [...]linear.Var{u.margin, u.base} {
			off := math.Abs(m.system.Value(v) - float64(m.whole(v)))
			if !occurs {
				off = 1
			}
			if least, most := m.system.Bounds(v); least < most && off > blame && (v == u.margin || u.baseMatters) {
				culprit, blame = v, off
			}
		}
	}
	return culprit, found
}

// swing returns what the rounded solution adds to a demand's lead.
func (m *margins) swing(d demand) (sum int) {
	for _, swing := range d.Swings {
		sides := m.ending(swing.Match).sides(m.tallyOf(m.unknown(swing.Match)))
		sum += swing.Weights[0]*sides[0] + swing.Weights[1]*sides[1]
	}
	return sum
}

// occurs reports whether a match can end with a tally within the ending's spans.
func (e *ending) occurs(t tally, baseMatters bool) bool {
	switch {
	case e.ways == nil:
		return true
	case baseMatters:
		return e.sums.has(e.bare.Score, e.sides(t))
	}
	return e.ways[t.margin-e.margins.least].games != nil
}
