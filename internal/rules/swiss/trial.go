package swiss

import (
	"strconv"

	"github.com/drawhall/drawhall/internal/phrase"
)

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

// against says why the bracket was not paired as in a trial. It pairs the bracket
// again with that given, and names the first criterion on which the best that can
// then be done is worse than what was chosen.
func (t *teller) against(b *bracket, chosen partners, given trial) {
	if given.meets != nil {
		if ban := ban(t.e, given.who, given.meets); !ban.IsZero() {
			t.say("dutch.against.ban", "ban", ban)
			return
		}
	}
	tried := *b
	tried.trial = given
	other, ok := tried.decide()
	if !ok {
		t.said = append(t.said, tried.obstacle())
		return
	}
	for _, tier := range b.tiers() {
		if tier.criterion == byeUnplayed && b.floaters(chosen) != 1 {
			continue
		}
		if is, would := b.total(tier.count, chosen), tried.total(tier.count, other); is != would {
			t.say("dutch.criterion."+strconv.Itoa(int(tier.criterion)), "is", is, "would", would)
			return
		}
	}
	t.say("dutch.against.order")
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

// obstacle says why a trial cannot be completed, by asking less and less of the bye.
func (b *bracket) obstacle() phrase.Phrase {
	free := func(x *player) bool { return b.trial.bye || !b.trial.binds(x) }
	switch {
	case complete(b.players, b.meet, func(x *player) bool { return free(x) && x.barredIn == 0 }) == nil:
		return phrase.New("dutch.against.bye_score")
	case complete(b.players, b.meet, free) == nil:
		return phrase.New("dutch.against.bye_barred")
	}
	return phrase.New("dutch.against.completion")
}
