package calendar

// step thinks of a move, and makes it if it meets the terms.
//
// Swaps alone are too coarse for a tight problem: nearly each one breaks some
// rule. So a step may also bring a game into a round at the price of a debt,
// and most steps then try to pay one. The flaw travels through the calendar
// in small moves, each of which can avoid the rules, until it cancels out.
func (w *walk) step(t terms) bool {
	w.come = w.come[:0]
	t.relief = min(w.hard.cost, t.relief)
	switch {
	case w.Renumber:
		w.swapTeams(w.two(w.Teams))
		t.relief = w.hard.cost
	case w.wanting != 0 && w.chance(mending):
		t.allowed -= w.mend()
	default:
		a, b := w.two(w.seats)
		round := w.below(w.movable.Len())
		if len(w.broken) > 0 && w.chance(focusing) {
			at := w.broken[w.below(len(w.broken))]
			a, round, t.relief = w.among(at.teams), w.among(at.rounds)%w.movable.Len(), w.hard.cost
		}
		if a == b {
			return false
		}
		if w.chance(loosening) && !w.swapsOnly {
			t.allowed -= w.loosen(a, b, round)
		} else {
			w.swap(a, b, round)
		}
	}
	return t.allowed+t.relief+t.hope >= 0 && w.try(t)
}

// loosen turns a's game of a round about, or gives it b for an opponent.
func (w *walk) loosen(a, b, round int) (rise int) {
	atHome := w.hosts[a].Has(round)
	if w.chance(50) {
		b, atHome = w.against(a, round), !atHome
	}
	if !atHome {
		a, b = b, a
	}
	return w.bring(a, b, round, w.chance(50))
}

// swap thinks of a swap that leaves every debt as it is.
func (w *walk) swap(a, b, round int) {
	switch lot := w.below(100); {
	case lot < 30:
		other := w.halves[round].First() + w.below(w.halves[round].Len())
		if seats := w.circle(a, round, other); other != round && (seats.Len() <= longestSwap || lot == 0) {
			w.swapRounds(seats, round, other)
		}
	case lot < 70:
		b = w.against(a, round)
		if !w.lacking[a].Has(b) && w.spare[a]&w.meet(a, b) == 0 {
			w.swapVenues(a, b)
		}
	case w.wanting&(one(a)|one(b)) != 0:
	case lot == 70:
		w.swapTeams(a, b)
	default:
		w.swapSomeGames(a, b, round, longestSwap)
	}
}

// mend brings in a game that is missing.
func (w *walk) mend() (rise int) {
	a := w.among(w.wanting)
	b := w.among(w.lacking[a])
	rounds := w.movable
	if met := w.meet(a, b); w.Format == Phased && met != 0 && met&^w.halves[met.First()] == 0 {
		rounds &^= w.halves[met.First()]
	}
	if w.met[a][b] != 0 {
		a, b = b, a
	}
	if w.met[b][a] == 0 && w.chance(50) || w.byHalf && w.chance(12) {
		a, b = b, a
	}
	likely := rounds & w.hosts[a] &^ w.hosts[b]
	if w.chance(sparing) {
		likely = rounds & (w.spare[a] | w.spare[b])
	} else if w.chance(roaming) {
		likely = rounds
	}
	if likely == 0 {
		likely = rounds
	}
	round := w.among(likely)
	if w.met[a][b].Has(round) {
		return endless
	}
	return w.bring(a, b, round, w.chance(50))
}
