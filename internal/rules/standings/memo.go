package standings

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A memo is a figure that opponents look up, so it is worked out for all
// players at once, the first time that an ordering needs it.
type memo uint8

const (
	adjustedMemo memo = iota
	foreAdjustedMemo
	plainBuchholzMemo
	foreBuchholzMemo
	performanceMemo
	perfectMemo
	memoCount
)

// memos is a set of memos.
type memos uint8

var memoCriteria = [memoCount]rulebook.Criterion{
	plainBuchholzMemo: {Name: rulebook.Buchholz},
	foreBuchholzMemo:  {Name: rulebook.ForeBuchholz},
	performanceMemo:   {Name: rulebook.Performance},
	perfectMemo:       {Name: rulebook.Perfect},
}

func buchholzMemo(c *rulebook.Criterion) memo {
	if c.Fore {
		return foreBuchholzMemo
	}
	return plainBuchholzMemo
}

// recall brings a memo up to date. It empties r.terms.
func (r *Ranker) recall(m memo) {
	if r.known&(1<<m) == 0 {
		for i := range r.players {
			if p := &r.players[i]; m <= foreAdjustedMemo {
				p.memo[m] = r.adjusted(p, m == foreAdjustedMemo)
			} else {
				p.memo[m] = r.figure(p, &memoCriteria[m])
			}
		}
		r.known |= 1 << m
	}
	r.terms = r.terms[:0]
}

// meanOver returns the average of a figure of the opponents that p has played.
func (r *Ranker) meanOver(p *player, m memo, unit event.Points) event.Points {
	r.recall(m)
	for i := range p.card {
		if g := &p.card[i]; r.overTheBoard(g) {
			r.add(g, g.opponent.memo[m], event.One)
		}
	}
	return r.mean(unit)
}
