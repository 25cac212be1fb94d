package calendar

import "slices"

// A book is the ledger of the hard rules, or of the soft ones. Its methods
// enter a move a part at a time, so that a bad one can be dropped early.
type book struct {
	ledger
	index *index

	marks   []Set // by the tally of a window: the rounds of the games that it counts
	toggled []mark
}

type mark struct {
	tally int32
	round Set
}

func newBook(x *index) book {
	b := book{ledger: ledger{tallies: slices.Clone(x.tallies)}, index: x, marks: make([]Set, len(x.tallies))}
	b.cost = b.penalty()
	b.keep()
	return b
}

func (b *book) keep() {
	b.ledger.keep()
	b.toggled = b.toggled[:0]
}

func (b *book) takeBack() {
	b.ledger.takeBack()
	for _, m := range b.toggled {
		b.marks[m.tally] ^= m.round
	}
	b.toggled = b.toggled[:0]
}

// penalty returns the cost by the rules' own penalties.
func (b *book) penalty() (sum int) {
	for i := range b.tallies {
		sum += b.tallies[i].outside() * int(b.index.tallies[i].weight)
	}
	return sum
}

// penalties returns the penalty that is typical of the cost, and the least of all.
func (b *book) penalties() (typical, least float64) {
	sum, squares, least := 0.0, 0.0, float64(MaxPenalty)
	for i := range b.tallies {
		if t := &b.tallies[i]; t.outside() > 0 {
			cost := t.outside() * int(t.weight)
			sum, squares = sum+float64(cost), squares+float64(float64(cost)*float64(t.weight)) // not fused, on any machine
		}
		least = min(least, float64(b.tallies[i].weight))
	}
	return max(squares/max(sum, 1), least), least
}

// enterPatterns enters what depends only on who is at home when.
func (b *book) enterPatterns(g *grid, m *move) {
	for rest := m.turned; rest != 0; rest &= rest - 1 {
		team := rest.First() % most
		was, is := g.patterns[team], m.patterns[team]
		games := (was.home ^ is.home) | (was.away ^ is.away)
		wasBreaks, isBreaks := was.breaks(), is.breaks()
		for _, gauge := range b.index.gauges[team] {
			var before, after Set
			switch {
			case gauge.kind == Breaks:
				before, after = wasBreaks, isBreaks
			case gauge.rounds&games == 0:
				continue
			case gauge.kind == Games:
				before, after = was.at(gauge.venue), is.at(gauge.venue)
			default:
				before, after = was.following(int(gauge.run))&was.at(gauge.venue), is.following(int(gauge.run))&is.at(gauge.venue)
			}
			if (before^after)&gauge.rounds != 0 {
				b.add(gauge.tally, int32((after&gauge.rounds).Len()-(before&gauge.rounds).Len()))
			}
		}
	}
}

// enterGames enters the counts of games that come (+1) or go (-1).
func (b *book) enterGames(games []game, by int32) {
	x := b.index
	for _, g := range games {
		cell := x.cell(g.split())
		for _, id := range x.counted[x.starts[cell]:x.starts[cell+1]] {
			b.add(id, by)
		}
	}
}

// enterWindows enters the same for windows.
func (b *book) enterWindows(games []game, by int) {
	for _, g := range games {
		home, away, round := g.split()
		for i := range b.index.windows[home] {
			if w := &b.index.windows[home][i]; w.against[0].Has(away) {
				b.slide(w, round, by)
			}
		}
		for i := range b.index.windows[away] {
			if w := &b.index.windows[away][i]; w.against[1].Has(home) {
				b.slide(w, round, by)
			}
		}
	}
}

// slide looks at each window that holds a round.
func (b *book) slide(w *window, round, by int) {
	others := b.marks[w.tally] &^ one(round)
	b.marks[w.tally] ^= one(round)
	b.toggled = append(b.toggled, mark{w.tally, one(round)})
	rise, span := 0, Below(w.span)
	for start := max(0, round-w.span+1); start <= min(round, b.index.rounds-w.span); start++ {
		count := (others >> (start & 63) & span).Len()
		if count >= w.max {
			rise++
		}
		if count < w.min {
			rise--
		}
	}
	if rise != 0 {
		b.add(w.tally, int32(rise*by))
	}
}

// enterSeparation enters the pairs of some games. The grid's meetings must be the new ones.
func (b *book) enterSeparation(g *grid, games []game) {
	for _, rule := range b.index.apart {
		for _, each := range games {
			if home, away, _ := each.split(); rule.Teams.Has(home) && rule.Teams.Has(away) {
				between := rule.Min // a pair that lacks a game pays for that alone
				if met := g.meet(home, away); several(met) != 0 {
					between = met.Last() - met.First() - 1
				}
				b.set(rule.tally(home, away), between)
			}
		}
	}
}

// enterFairness is the dearest part, and is entered last.
func (b *book) enterFairness(m *move) {
	if len(b.index.fair) == 0 {
		return
	}
	for team := range m.turned.All() {
		m.swings[team] = m.patterns[team].swing()
	}
	for _, rule := range b.index.fair {
		others := rule.Teams
		for team := range (m.turned & rule.Teams).All() {
			others &^= one(team)
			own := m.swings[team]
			for other := range others.All() {
				gap := 0 // will do for any gap within the limit
				if its := m.swings[other]; max(own.high-its.low, its.high-own.low) > rule.Max {
					gap = widestGap(m.patterns[team].home, m.patterns[other].home, rule.Rounds)
				}
				b.set(rule.tally(team, other), gap)
			}
		}
	}
}
