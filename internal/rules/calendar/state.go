package calendar

// A state is a grid with its books.
type state struct {
	*grid
	move
	debts      debts
	hard, soft book
	fixed      [most]Set // the rounds in which a seat's game may not move
}

// A move puts new games in the place of old ones, among the same seats in the same rounds.
type move struct {
	come, gone []game
	turned     Set           // the teams whose patterns it changes
	patterns   [most]pattern // of all teams, as it leaves them
	swings     [most]swing   // likewise, if a rule asks for fairness
	keptSwings [most]swing
}

func newState(p *Problem, hard, soft *index, games []game) *state {
	s := &state{grid: newGrid(p), hard: newBook(hard), soft: newBook(soft)}
	for _, g := range p.Fixed {
		s.fixed[g.Home] |= one(g.Round)
		s.fixed[g.Away] |= one(g.Round)
	}
	s.come = games
	s.enter(terms{allowed: endless, soft: 1})
	for _, m := range Below(s.seats).Pairs() {
		s.review(m.Home, m.Away)
	}
	return s
}

// copy returns the same grid with new books, in which the weights are the penalties.
func (s *state) copy() *state {
	var games []game
	for seat := range s.seats {
		for round := range s.hosts[seat].All() {
			games = append(games, game{uint8(seat), s.opponent[seat][round], uint8(round)})
		}
	}
	return newState(s.Problem, s.hard.index, s.soft.index, games)
}

// put adds a game to the move, and its return game if the format ties that to it.
func (s *state) put(home, away, round int) {
	s.come = append(s.come, game{uint8(home), uint8(away), uint8(round)})
	if s.Format == Mirrored {
		s.come = append(s.come, game{uint8(away), uint8(home), uint8((round + s.half) % s.rounds)})
	}
}

// endless is more than any move can cost.
const endless = 1 << 60

// softUnit lets the weight of the soft cost be a fraction.
const softUnit = 256

// The terms on which a move is made.
type terms struct {
	allowed int // the most that it may add to the cost
	soft    int // the weight of the soft cost, in softUnits; with 0, that book is not kept
	relief  int // the most that the hard rules are expected to give back
	hope    int // the most that the soft rules are expected to give back
}

// try makes the move if it meets the terms, and reports whether it did.
func (s *state) try(t terms) bool {
	s.gone = s.gone[:0]
	for _, g := range s.come {
		home, away, round := g.split()
		if (s.fixed[home] | s.fixed[away]).Has(round) {
			return false
		}
		if s.hosts[home].Has(round) {
			s.gone = append(s.gone, game{g.home, s.opponent[home][round], g.round})
		}
		if s.hosts[away].Has(round) {
			s.gone = append(s.gone, game{g.away, s.opponent[away][round], g.round})
		}
	}
	return len(s.come) > 0 && s.enter(t)
}

func (s *state) enter(t terms) bool {
	s.turn()
	if !s.enterRules(t) {
		s.takeBack()
		return false
	}
	s.keep()
	return true
}

// turn works out the new patterns, and enters the move among the meetings.
func (s *state) turn() {
	s.toggleMeetings()
	s.turned = 0
	for _, g := range s.come {
		home, away, round := g.split()
		bit := one(round)
		played := bit
		if max(home, away) == s.Teams {
			played = 0
		}
		if p := &s.move.patterns[home]; p.home&bit != played || p.away&bit != 0 {
			p.home, p.away = p.home&^bit|played, p.away&^bit
			s.turned |= one(home)
		}
		if p := &s.move.patterns[away]; p.away&bit != played || p.home&bit != 0 {
			p.home, p.away = p.home&^bit, p.away&^bit|played
			s.turned |= one(away)
		}
	}
}

func (s *state) toggleMeetings() {
	for _, g := range s.gone {
		s.met[g.home%most][g.away%most] ^= one(int(g.round))
	}
	for _, g := range s.come {
		s.met[g.home%most][g.away%most] ^= one(int(g.round))
	}
}

// enterRules goes from the cheap parts to the dear, and gives up as soon as
// the rest is unlikely to make up for the cost so far.
func (s *state) enterRules(t terms) bool {
	hard, soft := &s.hard, &s.soft
	hard.enterPatterns(s.grid, &s.move)
	if hard.rise() > t.allowed+t.relief+t.hope {
		return false
	}
	hard.enterGames(s.gone, -1)
	hard.enterGames(s.come, +1)
	if hard.rise() > t.allowed+t.relief+t.hope {
		return false
	}
	s.enterSequences(hard)
	hard.enterFairness(&s.move)
	t.allowed -= hard.rise()
	if t.soft == 0 || t.allowed+t.hope < 0 {
		return t.allowed >= 0
	}
	soft.enterPatterns(s.grid, &s.move)
	if soft.rise()*t.soft/softUnit > t.allowed+t.hope {
		return false
	}
	soft.enterGames(s.gone, -1)
	soft.enterGames(s.come, +1)
	if soft.rise()*t.soft/softUnit > t.allowed+t.hope {
		return false
	}
	s.enterSequences(soft)
	if soft.rise()*t.soft/softUnit > t.allowed+t.hope/2 {
		return false
	}
	soft.enterFairness(&s.move)
	return soft.rise()*t.soft/softUnit <= t.allowed
}

func (s *state) enterSequences(b *book) {
	b.enterWindows(s.gone, -1)
	b.enterWindows(s.come, +1)
	b.enterSeparation(s.grid, s.gone)
	b.enterSeparation(s.grid, s.come)
}

func (s *state) takeBack() {
	s.toggleMeetings()
	for team := range s.turned.All() {
		s.move.patterns[team], s.swings[team] = s.grid.patterns[team], s.keptSwings[team]
	}
	s.hard.takeBack()
	s.soft.takeBack()
}

func (s *state) keep() {
	for team := range s.turned.All() {
		s.grid.patterns[team], s.keptSwings[team] = s.move.patterns[team], s.swings[team]
	}
	for _, g := range s.come {
		home, away, round := g.split()
		s.opponent[home][round], s.opponent[away][round] = g.away, g.home
		s.hosts[home] |= one(round)
		s.hosts[away] &^= one(round)
		s.review(home, away)
	}
	for _, g := range s.gone {
		s.review(int(g.home), int(g.away))
	}
	s.hard.keep()
	s.soft.keep()
}
