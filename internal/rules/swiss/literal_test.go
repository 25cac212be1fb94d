package swiss

import (
	"cmp"
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// This file reads C.04.3 word for word: it generates every candidate in order and
// marks each by the criteria. It knows nothing of matchings.

type game = [2]*player // the higher player first

type candidate struct {
	games    []game
	floaters []*player
	marks    *marks
}

// marks has what each criterion counts or lists, by its number. Less is better.
type marks [22][]event.Points

// differ returns the first criterion on which two candidates differ, and how.
func (m *marks) differ(other *marks) (criterion, order int) {
	for c := range m {
		if order := slices.Compare(m[c], other[c]); order != 0 {
			return c, order
		}
	}
	return 0, 0
}

type literal struct {
	*field
	byes  map[uint64]event.Points
	nexts map[uint64][]event.Points
}

const incomplete = event.Points(math.MaxInt64)

func newLiteral(f *field) *literal {
	return &literal{f, map[uint64]event.Points{}, map[uint64][]event.Points{}}
}

func (l *literal) pair() (boards []Board, ok bool) {
	var movers []*player
	for rest := l.present; len(rest) > 0; {
		best := firstBest(l.list(movers, rest), anyCandidate)
		if best.marks == nil {
			return nil, false
		}
		for _, g := range best.games {
			board, _ := l.seat(g[0], g[1])
			boards = append(boards, board)
		}
		movers = best.floaters
		_, rest = scoregroup(rest)
	}
	for _, x := range movers {
		boards = append(boards, Board{x.id})
	}
	return l.order(boards), true
}

func scoregroup(players []*player) (first, rest []*player) {
	n := 0
	for n < len(players) && players[n].score == players[0].score {
		n++
	}
	return players[:n], players[n:]
}

// list returns the candidates of a bracket that can be completed, in order and with their marks.
func (l *literal) list(movers, rest []*player) (all []candidate) {
	residents, lower := scoregroup(rest)
	generate(movers, residents, func(c candidate) {
		if bye := l.lowestBye(c.floaters, lower); bye != incomplete {
			c.marks = l.mark(c, bye, residents[0].score, lower)
			all = append(all, c)
		}
	})
	return all
}

// firstBest chooses among the wanted candidates. Without any, the marks are nil.
func firstBest(all []candidate, wanted func(candidate) bool) (best candidate) {
	for _, c := range all {
		if !wanted(c) {
			continue
		}
		if best.marks == nil {
			best = c
		} else if _, order := c.marks.differ(best.marks); order < 0 {
			best = c
		}
	}
	return best
}

func anyCandidate(candidate) bool { return true }

func legal(x, y *player) bool {
	sameAbsolute := x.preference.strength == absolute && y.preference.strength == absolute && x.preference.colour() == y.preference.colour()
	apart := x.avoids[y.number/64]&(1<<(y.number%64)) != 0
	return x.metIn(y) == 0 && !apart && (!sameAbsolute || x.topscorer || y.topscorer)
}

func key(players []*player) (k uint64) {
	for _, x := range players {
		k |= 1 << x.number
	}
	return k
}

func without(players []*player, gone ...*player) []*player {
	return slices.DeleteFunc(slices.Clone(players), func(x *player) bool { return slices.Contains(gone, x) })
}

// lowestBye is C4 and C5: the lowest score that is left with the bye when the others
// are paired. Floaters do not meet each other.
func (l *literal) lowestBye(floaters, lower []*player) event.Points {
	k, odd := key(floaters)<<32|key(lower), (len(floaters)+len(lower))%2 == 1
	lowest, known := l.byes[k]
	if known || k == 0 {
		return lowest
	}
	var x *player
	if len(floaters) > 0 {
		x, floaters = floaters[0], floaters[1:]
	} else {
		x, lower = lower[0], lower[1:]
	}
	lowest = incomplete
	if odd && x.barredIn == 0 && l.lowestBye(floaters, lower) != incomplete {
		lowest = x.score
	}
	for _, y := range lower {
		if legal(x, y) {
			lowest = min(lowest, l.lowestBye(floaters, without(lower, y)))
		}
	}
	l.byes[k] = lowest
	return lowest
}

func falling(scores []event.Points) []event.Points {
	slices.Sort(scores)
	slices.Reverse(scores)
	return scores
}

func scoresOf(players []*player) (scores []event.Points) {
	for _, x := range players {
		scores = append(scores, x.score)
	}
	return falling(scores)
}

// next is C8: the best that the next bracket can do on C5 to C7.
func (l *literal) next(movers, rest []*player) []event.Points {
	k := key(slices.Concat(movers, rest))
	best, known := l.nexts[k]
	if known || len(rest) == 0 {
		return best
	}
	residents, lower := scoregroup(rest)
	var try func(undecided, floaters []*player)
	try = func(undecided, floaters []*player) {
		if len(undecided) == 0 {
			m := append([]event.Points{l.lowestBye(floaters, lower), event.Points(len(floaters))}, scoresOf(floaters)...)
			if best == nil || slices.Compare(m, best) < 0 {
				best = m
			}
			return
		}
		x := undecided[0]
		try(undecided[1:], append(slices.Clip(floaters), x))
		for _, y := range undecided[1:] {
			if slices.Contains(residents, y) && legal(x, y) {
				try(without(undecided, x, y), floaters)
			}
		}
	}
	try(slices.Concat(movers, residents), nil)
	l.nexts[k] = best
	return best
}

func (l *literal) mark(c candidate, bye, score event.Points, lower []*player) *marks {
	m := &marks{5: {bye}, 6: {event.Points(len(c.floaters))}, 7: scoresOf(c.floaters), 8: l.next(c.floaters, lower)}
	if len(c.floaters) == 1 && len(lower)%2 == 0 && c.floaters[0].score == bye {
		m[9] = []event.Points{event.Points(c.floaters[0].unplayed())}
	}
	for _, g := range c.games {
		markGame(m, l.field, g)
	}
	for _, x := range c.floaters {
		markFloater(m, x, score)
	}
	for c := 18; c <= 21; c++ {
		falling(m[c])
	}
	return m
}

// note adds to a criterion's list. Where the rules count, the length is the count.
func (m *marks) note(criterion int, applies bool, value event.Points) {
	if applies {
		m[criterion] = append(m[criterion], value)
	}
}

func markGame(m *marks, f *field, g game) {
	board, _ := f.seat(g[0], g[1])
	top, gap := g[0].topscorer || g[1].topscorer, g[0].score-g[1].score
	for side, id := range board {
		x, colour := f.byID[id], event.Side(side)
		denied := x.preference.strength != 0 && x.preference.colour() != colour
		m.note(10, top && abs(x.differenceWith(colour)) > 2, 1)
		m.note(11, top && x.hadTwice(colour), 1)
		m.note(12, denied, 1)
		m.note(13, denied && x.preference.strength == strong, 1)
	}
	for ago := range 2 {
		m.note(15+2*ago, gap > 0 && g[1].floats[ago] == upfloat, 1)
		m.note(18+2*ago, gap > 0 && g[0].floats[ago] == downfloat, gap)
		m.note(19+2*ago, gap > 0 && g[1].floats[ago] == upfloat, gap)
	}
}

func markFloater(m *marks, x *player, score event.Points) {
	for ago := range 2 {
		m.note(14+2*ago, x.score == score && x.floats[ago] == downfloat, 1)
		m.note(18+2*ago, x.score > score && x.floats[ago] == downfloat, x.score-score+event.Whole(1000))
	}
}

// generate visits the legal candidates in the order of art. 3 and 4, for every number
// of pairs. Those that are equal on C6 and C7 have the same numbers.
func generate(movers, residents []*player, visit func(candidate)) {
	for paired := min(len(movers), len(residents)); paired >= 0; paired-- {
		for _, s1 := range subsets(movers, paired) {
			transpose(s1, residents, nil, func(upper []game, remainder []*player) {
				for pairs := len(remainder) / 2; pairs >= 0; pairs-- {
					homogeneous(remainder, pairs, upper, func(games []game, left []*player) {
						visit(candidate{games: slices.Clone(games), floaters: slices.Concat(without(movers, s1...), left)})
					})
				}
			})
		}
	}
}

// subsets returns those of a size in dictionary order.
func subsets[T any](items []T, size int) (all [][]T) {
	if size == 0 {
		return [][]T{nil}
	}
	for i, first := range items {
		for _, rest := range subsets(items[i+1:], size-1) {
			all = append(all, append([]T{first}, rest...))
		}
	}
	return all
}

func transpose(s1, s2 []*player, games []game, visit func(games []game, left []*player)) {
	if len(s1) == 0 {
		visit(games, s2)
		return
	}
	for _, y := range s2 {
		if g := (game{s1[0], y}); legal(s1[0], y) {
			slices.SortFunc(g[:], byRank)
			transpose(s1[1:], without(s2, y), append(games, g), visit)
		}
	}
}

func homogeneous(players []*player, pairs int, games []game, visit func([]game, []*player)) {
	numbers := make([]int, len(players))
	for i := range numbers {
		numbers[i] = i
	}
	type exchange struct{ down, up []int }
	var exchanges []exchange
	for size := range pairs + 1 {
		for _, down := range subsets(numbers[:pairs], size) {
			slices.Reverse(down)
			for _, up := range subsets(numbers[pairs:], size) {
				exchanges = append(exchanges, exchange{down, up})
			}
		}
	}
	difference := func(x exchange) (d int) {
		for i := range x.up {
			d += x.up[i] - x.down[i]
		}
		return d
	}
	slices.SortFunc(exchanges, func(a, b exchange) int {
		return cmp.Or(len(a.up)-len(b.up), difference(a)-difference(b), slices.Compare(b.down, a.down), slices.Compare(a.up, b.up))
	})
	for _, x := range exchanges {
		var s1, s2 []*player
		for i, p := range players {
			if i < pairs && !slices.Contains(x.down, i) || slices.Contains(x.up, i) {
				s1 = append(s1, p)
			} else {
				s2 = append(s2, p)
			}
		}
		transpose(s1, s2, games, visit)
	}
}
