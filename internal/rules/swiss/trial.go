package swiss

// A trial asks how a bracket would be paired if one thing were given. The zero
// value gives nothing.
type trial struct {
	who    *player
	meets  *player // this is its opponent
	floats bool    // or it moves down
	bye    bool    // or it has the bye
}

// allows reports whether the trial leaves room for a game of x and y, who ranks lower.
func (b *bracket) allows(x, y *player) bool {
	switch t := b.trial; {
	case t.floats:
		return x != t.who && y != t.who || y.score < b.score
	case t.binds(x) || t.binds(y):
		return t.binds(x) && t.binds(y)
	}
	return true
}

// binds reports whether the trial leaves a player no choice of opponent.
func (t trial) binds(x *player) bool { return x == t.meets || x == t.who && !t.floats }

// An objection is the first criterion on which a trial does worse than what was
// chosen. The zero value is none.
type objection struct {
	criterion criterion
	count     count
	excess    int64
	floaters  []*player // of the trial's best candidate
}

// object pairs the bracket again within a trial, and compares the best that can
// then be done with the chosen candidate.
func (b *bracket) object(chosen partners, given trial) objection {
	tried := *b
	tried.trial = given
	other, ok := tried.decide()
	if !ok {
		return objection{criterion: tried.obstacle()}
	}
	for _, tier := range b.tiers() {
		if tier.criterion == byeUnplayed && len(b.floaters(chosen)) != 1 {
			continue
		}
		if excess := tried.total(tier.count, other) - b.total(tier.count, chosen); excess != 0 {
			return objection{tier.criterion, tier.count, excess, b.floaters(other)}
		}
	}
	return objection{}
}

// total returns one count of a candidate.
func (b *bracket) total(c count, p partners) (total int64) {
	cost := b.cost(map[count]int64{c: 1}, b.next)
	for v, w := range p {
		if v < w {
			total += cost(v, w)
		}
	}
	return total
}

// obstacle finds why a trial cannot be completed, by asking less and less of the bye.
func (b *bracket) obstacle() criterion {
	free := func(x *player) bool { return b.trial.bye || !b.trial.binds(x) }
	switch {
	case complete(b.players, b.meet, func(x *player) bool { return free(x) && x.barredIn == 0 }) == nil:
		return byeLowest
	case complete(b.players, b.meet, free) == nil:
		return byeAllowed
	}
	return completion
}

// after returns what is left of the bracket once the games of those above a
// place are settled, and the same of a candidate.
func (b *bracket) after(p partners, place int) (*bracket, partners) {
	rest := *b
	rest.players = nil
	moved := make([]int, b.below()+1)
	for v := range moved {
		moved[v] = len(rest.players) + max(v-b.bye(), 0)
		if settled := v < b.size && p[v] < b.size && min(v, p[v]) < place; !settled && v < b.bye() {
			rest.players = append(rest.players, b.players[v])
		}
	}
	rest.movers, rest.size, rest.next = moved[b.movers], moved[b.size], moved[b.next]
	var q partners
	for v, w := range p {
		if moved[v] < moved[v+1] {
			q = append(q, moved[w])
		}
	}
	return &rest, q
}
