package roundrobin

// The printed table seats all numbers but the last around a circle. In each
// round one of them, the pivot, meets the last number, and the others meet
// across the circle: the pivot's two neighbours on board 2, and so on.

// last is the number of entries, rounded up to even. In an odd field, to meet
// it is to be free.
func (t Table) last() int { return t.entries + t.entries%2 }

// cycleLength is the number of rounds in a cycle, and of seats in the circle.
func (t Table) cycleLength() int { return t.last() - 1 }

// wrap brings a seat or a round into 1 to cycleLength.
func (t Table) wrap(n int) int {
	length := t.cycleLength()
	return ((n-1)%length+length)%length + 1
}

func (t Table) pivot(round int) int {
	if round%2 == 1 {
		return (round + 1) / 2
	}
	return (round + t.last()) / 2
}

// berger returns a pairing of the printed table.
func (t Table) berger(round, board int) (home, away int) {
	switch pivot := t.pivot(round); {
	case board > 1:
		return t.wrap(pivot + board - 1), t.wrap(pivot - board + 1)
	case round%2 == 1:
		return pivot, t.last()
	default:
		return t.last(), pivot
	}
}

// locate is the inverse of berger.
func (t Table) locate(a, b int) (round, board int) {
	if max(a, b) == t.last() {
		return t.wrap(2*min(a, b) - 1), 1
	}
	round = t.wrap(a + b - 1)
	distance := t.wrap(a - t.pivot(round))
	return round, min(distance, t.cycleLength()-distance) + 1
}

// renumber exchanges the first number and the last where the league does: in
// every round of the printed table but the first.
func (t Table) renumber(round, number int) int {
	if t.variant == League && round > 1 && (number == 1 || number == t.last()) {
		return t.last() + 1 - number
	}
	return number
}

// printedRound returns the round of the printed table that is played at a
// position in a cycle.
func (t Table) printedRound(cycle, position int) int {
	if t.variant == League {
		return t.wrap(position + cycle - 1)
	}
	return t.exchange(cycle, position)
}

// position is the inverse of printedRound.
func (t Table) position(cycle, printed int) int {
	if t.variant == League {
		return t.wrap(printed - cycle + 1)
	}
	return t.exchange(cycle, printed)
}

// exchange lets the last two rounds change places in the cycles that need it.
func (t Table) exchange(cycle, round int) int {
	needed := cycle < t.cycles
	if t.entries == 4 && t.cycles > 2 {
		needed = cycle%2 == 0
	}
	if length := t.cycleLength(); t.variant == FIDE && needed && length > 1 && round >= length-1 {
		return 2*length - 1 - round
	}
	return round
}
