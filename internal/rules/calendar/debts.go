package calendar

// Debts are what the search pays for each game that a pair lacks.
type debts struct {
	venue [most][most]int32 // by home and away
	half  [most][most]int32 // the lower seat first for the first half, and last for the second
}

// worth returns what a game spares the search, were it the only one of its kind.
func (s *state) worth(home, away, round int) (sum int) {
	home, away = home%most, away%most
	others := ^one(round)
	if s.byVenue && s.met[home][away]&others == 0 {
		sum = int(s.debts.venue[home][away])
	}
	if s.byHalf && s.meet(home, away)&s.halves[round%most]&others == 0 {
		if (home < away) != (round < s.half) {
			home, away = away, home
		}
		sum += int(s.debts.half[home][away])
	}
	return sum
}

// worthAt is the worth of a seat's game in a round.
func (s *state) worthAt(seat, round int) int {
	if s.hosts[seat%most].Has(round) {
		return s.worth(seat, s.against(seat, round), round)
	}
	return s.worth(s.against(seat, round), seat, round)
}

// adaptDebts does for the pairs what [ledger.adapt] does for tallies.
func (s *state) adaptDebts(p pressure) {
	for a := range s.seats {
		for b := range s.seats {
			lacks, half := s.lacking[a].Has(b), s.halves[0]
			if a > b {
				half = s.halves[s.rounds-1]
			}
			s.debts.venue[a][b] = p.next(s.debts.venue[a][b], lacks && s.met[a][b] == 0)
			s.debts.half[a][b] = p.next(s.debts.half[a][b], lacks && s.meet(a, b)&half == 0)
		}
	}
}
