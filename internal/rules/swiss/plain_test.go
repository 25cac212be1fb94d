package swiss

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/matching"
)

// pairPlainly is the engine with no shortcut. Every bracket is a matching of all
// who are still unpaired, and every count and every step of the generation order
// is minimised on its own.
func pairPlainly(f *field) (boards []Board, ok bool) {
	var movers []*player
	for rest := f.present; len(rest) > 0; {
		residents, lower := scoregroup(rest)
		next, _ := scoregroup(lower)
		p := &plain{field: f, players: slices.Concat(movers, rest), movers: len(movers), size: len(movers) + len(residents)}
		p.next = p.size + len(next)
		p.list, ok = matching.NewShortlist(even(len(p.players)), func(v, w int) bool {
			if w == len(p.players) {
				return p.players[v].barredIn == 0
			}
			return legal(p.players[v], p.players[w])
		})
		if !ok {
			return nil, false
		}
		p.complete()
		p.improve()
		p.generate()
		movers, rest = nil, lower
		for v, x := range p.players[:p.size] {
			if w := p.list.Mate(v); p.isGame(v, w) {
				board, _ := f.seat(x, p.players[w])
				boards = append(boards, board)
			} else if !p.isGame(w, v) {
				movers = append(movers, x)
			}
		}
	}
	for _, x := range movers {
		boards = append(boards, Board{x.id})
	}
	return f.order(boards), true
}

type plain struct {
	*field
	players            []*player
	movers, size, next int
	list               *matching.Shortlist
}

func (p *plain) isGame(v, w int) bool { return v < w && p.movers <= w && w < p.size }

func one(holds bool) int64 {
	if holds {
		return 1
	}
	return 0
}

// fewest minimises the vertices of which something holds.
func (p *plain) fewest(holds func(v, mate int) bool) {
	p.list.Minimise(func(v, w int) int64 { return one(holds(v, w)) + one(holds(w, v)) })
}

func (p *plain) ofBye(value func(*player) int64) {
	p.list.Minimise(func(v, w int) int64 {
		if w < len(p.players) {
			return 0
		}
		return value(p.players[v])
	})
}

// complete is C5 to C9.
func (p *plain) complete() {
	lowest := p.players[len(p.players)-1].score
	p.ofBye(func(x *player) int64 { return int64(x.score - lowest) })
	for _, end := range []int{p.size, p.next} {
		floats := func(v, mate int) bool { return v < end && (mate >= end || max(v, mate) < p.movers) }
		p.fewest(floats)
		for _, score := range slices.Compact(scoresOf(p.players[:end])) {
			p.fewest(func(v, mate int) bool { return floats(v, mate) && p.players[v].score == score })
		}
	}
	var beyond []int
	for v := range p.size {
		if w := p.list.Mate(v); !p.isGame(v, w) && !p.isGame(w, v) {
			beyond = append(beyond, w)
		}
	}
	if slices.Equal(beyond, []int{len(p.players)}) {
		p.ofBye(func(x *player) int64 { return int64(x.unplayed()) })
	}
}

// improve is C10 to C21, by the marks of the literal reading.
func (p *plain) improve() {
	score := p.players[p.size-1].score
	games, floaters := make([][]*marks, p.size), make([]marks, p.size)
	var values marks // that occur
	collect := func(m *marks) {
		for c := range m {
			for _, value := range m[c] {
				values.note(c, !slices.Contains(values[c], value), value)
			}
		}
	}
	for v := range p.size {
		markFloater(&floaters[v], p.players[v], score)
		collect(&floaters[v])
		games[v] = make([]*marks, p.size)
		for w := max(v+1, p.movers); w < p.size; w++ {
			games[v][w] = &marks{}
			markGame(games[v][w], p.field, game{p.players[v], p.players[w]})
			collect(games[v][w])
		}
	}
	for c := range values {
		for _, value := range falling(values[c]) {
			times := func(list []event.Points) (n int64) {
				for _, listed := range list {
					n += one(listed == value)
				}
				return n
			}
			p.list.Minimise(func(v, w int) (n int64) {
				if p.isGame(v, w) {
					return times(games[v][w][c])
				}
				for _, end := range [...]int{v, w} {
					if end < p.size {
						n += times(floaters[end][c])
					}
				}
				return n
			})
		}
	}
}

// generate is the order of art. 4. S1 holds the higher player of each game.
func (p *plain) generate() {
	inS1 := func(v int, wanted bool) {
		p.fewest(func(u, mate int) bool { return u == v && p.isGame(v, mate) != wanted })
	}
	transpose := func(v int) {
		if p.isGame(v, p.list.Mate(v)) {
			p.list.Minimise(func(a, b int) int64 { return one(a == v) * int64(b) })
		}
	}
	for v := range p.movers {
		inS1(v, true)
	}
	for v := range p.movers {
		transpose(v)
	}
	var remainder []int
	pairs := 0
	for v := p.movers; v < p.size; v++ {
		if p.list.Mate(v) >= p.movers {
			remainder = append(remainder, v)
			pairs += int(one(p.isGame(v, p.list.Mate(v))))
		}
	}
	if pairs == 0 {
		return
	}
	p.fewest(func(v, mate int) bool { return v >= remainder[pairs] && p.isGame(v, mate) })
	p.list.Minimise(func(v, w int) int64 {
		number, found := slices.BinarySearch(remainder, v)
		return one(found && p.isGame(v, w)) * int64(number)
	})
	for _, v := range slices.Backward(remainder[:pairs]) {
		inS1(v, false)
	}
	for _, v := range remainder[pairs:] {
		inS1(v, true)
	}
	for _, v := range remainder {
		transpose(v)
	}
}
