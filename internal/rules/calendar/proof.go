package calendar

import "slices"

// Impossible reports whether it can prove that no calendar keeps the hard
// rules. With no effort it sees what follows directly, and with more it also
// tries cases, some ten million units a second. False proves nothing.
func (p *Problem) Impossible(effort int) bool {
	g := newProof(p)
	for i := range p.Rules {
		if r := &p.Rules[i]; r.Hard && r.Penalty > 0 && g.terms < maxSize {
			g.rule(r)
		}
	}
	if !g.settle() || !g.hasRoom() {
		return true
	}
	for share := 1 << 15; effort > 0; effort, share = effort-share, 2*share { // each start knows better whom to blame
		g.effort = min(share, effort)
		if g.refute() {
			return true
		} else if g.effort >= 0 { // it found a way
			break
		}
	}
	return false
}

// A proof is a problem in yes-or-no terms. It may leave something out, since
// what is impossible without that is impossible with it.
type proof struct {
	logic
	*Problem
	plays  [][][]literal  // by home, away and round
	venues [2][][]literal // at home and away, by team and round
	shared map[Set][]int  // by teams that share grounds: how many of them may be at home in each round
	groups []Set          // its keys
}

func newProof(p *Problem) *proof {
	g := &proof{Problem: p, shared: map[Set][]int{}}
	for range p.Teams {
		g.venues[0], g.venues[1] = append(g.venues[0], g.variables(p.Rounds())), append(g.venues[1], g.variables(p.Rounds()))
	}
	g.plays = make([][][]literal, p.Teams)
	for home := range p.Teams {
		g.plays[home] = make([][]literal, p.Teams)
		for away := range (Below(p.Teams) &^ one(home)).All() {
			g.plays[home][away] = g.variables(p.Rounds())
		}
	}
	g.seasons()
	for _, m := range Below(p.Teams).Pairs() {
		g.meetings(g.plays[m.Home][m.Away], g.plays[m.Away][m.Home])
	}
	for _, game := range p.Fixed {
		g.between(1, 1, g.plays[game.Home][game.Away][game.Round])
	}
	if p.Renumber {
		g.numbers()
	}
	return g
}

func (g *proof) variables(n int) []literal {
	list := make([]literal, n)
	for i := range list {
		list[i] = g.variable()
	}
	return list
}

// seasons ties the venues to the games.
func (g *proof) seasons() {
	all, rounds, odd := Below(g.Teams), Below(g.Rounds()), g.Teams%2
	for round := range g.Rounds() {
		for team := range g.Teams {
			g.between(1-odd, 1, g.games(one(team), Anywhere, all, one(round))...)
			for side, venue := range []Venue{Home, Away} {
				g.between(1, 1, append(g.each(team, venue, all, one(round)), g.venues[side][team][round].not())...)
			}
		}
		g.between(g.Teams/2, g.Teams/2, g.games(all, Home, all, one(round))...)
		g.between(g.Teams/2, g.Teams/2, g.games(all, Away, all, one(round))...)
	}
	for team := range g.Teams {
		if games := g.Teams - 1; g.Format == Single {
			g.between(games, games, g.games(one(team), Anywhere, all, rounds)...)
		} else {
			g.between(games, games, g.venues[0][team]...)
			g.between(games, games, g.venues[1][team]...)
		}
		for round := 0; g.Format == Mirrored && round < g.Rounds(); round++ {
			g.between(1, 1, g.venues[0][team][round], g.venues[1][team][(round+g.Half())%g.Rounds()].not())
		}
	}
}

// meetings states what the format asks of one pair.
func (g *proof) meetings(there, back []literal) {
	half := g.Half()
	if g.Format != Single {
		g.between(1, 1, there...)
		g.between(1, 1, back...)
	}
	for start := 0; g.Format != Free && start < g.Rounds(); start += half {
		g.between(1, 1, slices.Concat(there[start:start+half], back[start:start+half])...)
	}
	for round := 0; g.Format == Mirrored && round < g.Rounds(); round++ {
		g.between(1, 1, there[round], back[(round+half)%g.Rounds()].not())
	}
}

// numbers gives each team the venues of one place in the table.
func (g *proof) numbers() {
	holders := make([][]literal, g.Teams)
	for team := range g.Teams {
		takes := g.variables(g.Teams)
		g.between(1, 1, takes...)
		var places [2][MaxRounds][]literal
		for _, game := range g.start() {
			places[0][game.Round] = append(places[0][game.Round], takes[game.Home])
			places[1][game.Round] = append(places[1][game.Round], takes[game.Away])
		}
		for side := range places {
			for round, venue := range g.venues[side][team] {
				g.between(1, 1, append(places[side][round], venue.not())...)
			}
		}
		for number, l := range takes {
			holders[number] = append(holders[number], l)
		}
	}
	for _, list := range holders {
		g.between(1, 1, list...)
	}
}

// each lists a literal for each game that a team could play at a venue against some teams in some rounds.
func (g *proof) each(team int, venue Venue, against, rounds Set) (list []literal) {
	for other := range (against & Below(g.Teams) &^ one(team)).All() {
		for round := range (rounds & Below(g.Rounds())).All() {
			if venue&Home != 0 {
				list = append(list, g.plays[team][other][round])
			}
			if venue&Away != 0 {
				list = append(list, g.plays[other][team][round])
			}
		}
	}
	return list
}

// games is like each for several teams, and speaks of venues where those are enough.
func (g *proof) games(teams Set, venue Venue, against, rounds Set) (list []literal) {
	for team := range teams.All() {
		if !g.isAll(against | one(team)) {
			list = append(list, g.each(team, venue, against, rounds)...)
			continue
		}
		for side, v := range []Venue{Home, Away} {
			for round := range (rounds & Below(g.Rounds())).All() {
				if venue&v != 0 {
					list = append(list, g.venues[side][team][round])
				}
			}
		}
	}
	return list
}
