package calendar

// most is the length of the arrays that teams or rounds index. The search
// masks an index with most-1, which spares it the check of bounds.
const most = 64

// A grid is a calendar as the search holds it: in every round, every seat has
// an opponent. It is a round robin once no pair lacks a game.
type grid struct {
	*Problem
	seats, rounds, half int
	byVenue, byHalf     bool      // whether a pair needs a game at each home, and in each half
	halves              [most]Set // by round: those among which a game may move and keep the format
	movable             Set       // the rounds that a move names: mirrored ones follow by themselves

	opponent [most][most]uint8 // by seat and round
	hosts    [most]Set         // the rounds in which a seat is named first
	patterns [most]pattern
	met      [most][most]Set // by home and away: in which rounds

	lacking [most]Set // the opponents with whom a seat lacks a game
	wanting Set       // the seats that lack any
	spare   [most]Set // the rounds in which a seat has a game that is played twice
}

// A game is a [Game] between seats.
type game struct{ home, away, round uint8 }

func (g game) split() (home, away, round int) {
	return int(g.home % most), int(g.away % most), int(g.round % most)
}

func newGrid(p *Problem) *grid {
	g := &grid{Problem: p, seats: p.seats(), rounds: p.Rounds(), half: p.Half(), movable: Below(p.Rounds())}
	g.byVenue, g.byHalf = p.Format == Phased || p.Format == Free, p.Format != Free
	if p.Format == Mirrored {
		g.movable = Below(g.half)
	}
	for round := range g.rounds {
		g.halves[round] = Below(g.rounds)
		if g.byHalf {
			g.halves[round] = Below(g.half) << (round / g.half * g.half)
		}
	}
	return g
}

// seated adds the free rounds to the games of a round robin.
func (p *Problem) seated(games []Game) (all []game) {
	var busy [most]Set
	for _, each := range games {
		all = append(all, game{uint8(each.Home), uint8(each.Away), uint8(each.Round)})
		busy[each.Home] |= one(each.Round)
		busy[each.Away] |= one(each.Round)
	}
	for team := range p.Teams {
		home, away := team, p.Teams
		for round := range (Below(p.Rounds()) &^ busy[team]).All() {
			all = append(all, game{uint8(home), uint8(away), uint8(round)})
			home, away = away, home
		}
	}
	return all
}

// games lists the games by round, in the room of an older list.
func (g *grid) games(list []Game) []Game {
	list = list[:0]
	for round := range g.rounds {
		for team := range g.Teams {
			if g.patterns[team].home.Has(round) {
				list = append(list, Game{team, g.against(team, round), round})
			}
		}
	}
	return list
}

func (g *grid) against(seat, round int) int { return int(g.opponent[seat%most][round%most]) }

// meet returns the rounds in which two seats meet.
func (g *grid) meet(a, b int) Set { return g.met[a][b] | g.met[b][a] }

// review notes what two seats lack, and what they have to spare.
func (g *grid) review(a, b int) {
	there, back := g.met[a][b], g.met[b][a]
	both := there | back
	var lacks bool
	var spare Set
	if g.byVenue {
		lacks, spare = there == 0 || back == 0, several(there)|several(back)
	}
	if g.byHalf {
		first, second := both&Below(g.half), both&^Below(g.half)
		lacks = lacks || first == 0 || second == 0 && g.Format != Single
		spare |= several(first) | several(second)
	}
	for range 2 {
		g.spare[a] = g.spare[a]&^both | spare
		g.lacking[a] &^= one(b)
		if lacks {
			g.lacking[a] |= one(b)
		}
		g.wanting &^= one(a)
		if g.lacking[a] != 0 {
			g.wanting |= one(a)
		}
		a, b = b, a
	}
}

// several returns s unless it holds just one number.
func several(s Set) Set {
	if s&(s-1) == 0 {
		return 0
	}
	return s
}
