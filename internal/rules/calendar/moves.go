package calendar

// The swaps turn a round robin into a round robin of the same format.

// swapVenues turns round every game of two seats.
func (s *state) swapVenues(a, b int) {
	for round := range (s.meet(a, b) & s.movable).All() {
		s.putAs(!s.hosts[a].Has(round), a, b, round)
	}
}

func (s *state) putAs(atHome bool, seat, opponent, round int) {
	if !atHome {
		seat, opponent = opponent, seat
	}
	s.put(seat, opponent, round)
}

// swapTeams gives each of two seats the other's season.
func (s *state) swapTeams(a, b int) {
	s.swapVenues(a, b)
	s.swapGames(a, b, s.movable&^s.meet(a, b))
}

func (s *state) swapGames(a, b int, rounds Set) {
	for round := range rounds.All() {
		s.putAs(s.hosts[b].Has(round), a, s.against(b, round), round)
		s.putAs(s.hosts[a].Has(round), b, s.against(a, round), round)
	}
}

// swapSomeGames lets two seats exchange their games in a round, and in as few
// others as it takes, unless that is more than longest. Each has the same
// games afterwards, and their opponents play where they did.
func (s *state) swapSomeGames(a, b, round, longest int) {
	var rounds Set
	for open := one(round); open != 0; open &^= rounds {
		round := open.First()
		rounds |= one(round)
		other := s.against(b, round)
		if other == a || rounds.Len() > longest {
			return
		}
		if s.byHalf {
			open |= s.meet(a, other) & s.halves[round]
		}
		if s.byVenue {
			open |= s.at(s.hosts[b].Has(round), a, other)
		}
	}
	s.swapGames(a, b, rounds)
}

func (s *state) at(home bool, seat, opponent int) Set {
	if home {
		return s.met[seat][opponent]
	}
	return s.met[opponent][seat]
}

// swapRounds lets some seats exchange their games of two rounds.
func (s *state) swapRounds(seats Set, first, second int) {
	for seat := range seats.All() {
		if s.hosts[seat].Has(first) {
			s.put(seat, s.against(seat, first), second)
		}
		if s.hosts[seat].Has(second) {
			s.put(seat, s.against(seat, second), first)
		}
	}
}

// circle returns the fewest seats, one given, that play among themselves in two rounds.
func (s *state) circle(seat, first, second int) (seats Set) {
	for !seats.Has(seat) {
		other := s.against(seat, first)
		seats |= one(seat) | one(other)
		seat = s.against(other, second)
	}
	return seats
}

// bring puts a game into a round, and pairs the two opponents who are left
// over. They play where they did if they can, and else as the toss says.
// Unlike a swap, this may leave a game missing and another played twice, so it
// returns what it adds to the debts.
func (s *state) bring(home, away, round int, toss bool) (rise int) {
	s.put(home, away, round)
	rise = s.worthAt(home, round) - s.worth(home, away, round)
	x, y := s.against(home, round), s.against(away, round)
	if x == away {
		return rise
	}
	if first, second := s.hosts[x].Has(round), s.hosts[y].Has(round); first == second && toss || second && !first {
		x, y = y, x
	}
	s.put(x, y, round)
	return rise + s.worthAt(away, round) - s.worth(x, y, round)
}
