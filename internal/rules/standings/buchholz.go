package standings

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// opponentScores lists the terms of the tie-breaks that weigh the opponents'
// scores: Buchholz and Fore Buchholz (art. 8), Sonneborn-Berger (art. 9.1) and
// Dvoretsky's simplified Berger. In a Swiss, a round that p did not play counts
// as one against a dummy (art. 16.4).
func (r *Ranker) opponentScores(p *player, c *rulebook.Criterion) {
	fore, scores := c.Name == rulebook.ForeBuchholz, adjustedMemo
	if fore {
		scores = foreAdjustedMemo
	}
	r.recall(scores)
	for i := range p.card {
		switch g := &p.card[i]; {
		case r.met(g, c.Forfeits) || fore && r.foreseen(g):
			r.add(g, g.opponent.memo[scores], weight(g, c.Name))
		case r.swiss && r.counts(g):
			r.add(g, r.dummy(p, g, fore, scores), weight(g, c.Name)).dummy = true
		}
	}
	r.cut(c)
}

// plainScores lists the terms of SOS, which takes the opponents' scores as they
// stand. A round with no opponent counts as one against p's own starting score.
func (r *Ranker) plainScores(p *player, c *rulebook.Criterion) {
	for i := range p.card {
		switch g := &p.card[i]; {
		case r.met(g, true):
			r.add(g, g.opponent.start+g.opponent.earned, event.One)
		case r.swiss && r.counts(g):
			r.add(g, p.start, event.One)
		}
	}
	r.cut(c)
}

func weight(g *game, name rulebook.Name) event.Points {
	switch name {
	case rulebook.SonnebornBerger, rulebook.BergerMatchMatch, rulebook.BergerGameGame:
		return g.points
	case rulebook.BergerMatchGame, rulebook.BergerGameMatch:
		return g.twin.points
	case rulebook.SimplifiedBerger:
		return event.Whole(int(g.outcome) - int(event.Draw))
	}
	return event.One
}

// foreseen reports whether Fore Buchholz takes g as a draw: any pairing of the
// final round, once that round is the next or has begun.
func (r *Ranker) foreseen(g *game) bool {
	return g.opponent != nil && g.round == r.finalRound && g.round <= r.rounds+1
}

// adjusted returns p's score as its opponents count it. A requested bye that is
// followed only by voluntary unplayed rounds is a draw (art. 16.3).
func (r *Ranker) adjusted(p *player, fore bool) event.Points {
	if !r.swiss && !fore {
		return p.earned
	}
	var score event.Points
	gone := r.swiss
	for i := range slices.Backward(p.card) {
		switch g := &p.card[i]; {
		case fore && r.foreseen(g):
			score += r.draw
			gone = false
		case r.swiss && g.round > r.rounds:
		case gone && g.voluntary() && g.opponent == nil:
			score += r.draw
		default:
			score += g.points
			gone = gone && g.voluntary()
		}
	}
	return score
}

// dummy returns the score that stands in for the opponent of an unplayed round:
// p's own. Since 2026 it is capped by the scheduled opponent's or, for a bye,
// by a draw in every round.
func (r *Ranker) dummy(p *player, g *game, fore bool, scores memo) event.Points {
	own := p.earned
	for i := range p.card {
		if last := &p.card[i]; fore && r.foreseen(last) {
			own += r.draw - last.points
		}
	}
	switch {
	case r.book.Edition < 2026:
		return own
	case g.opponent != nil:
		return min(own, g.opponent.memo[scores])
	}
	return min(own, r.draw*event.Points(r.rounds))
}

// cut drops the least significant terms, then the most significant (art. 14).
// A low cut takes a voluntary unplayed round instead, unless that would take
// less away (art. 16.5).
func (r *Ranker) cut(c *rulebook.Criterion) {
	for range c.CutLow {
		least, voluntary := r.pick(lessSignificant, false), r.pick(smaller, true)
		switch {
		case c.CutBye:
			least = cmp.Or(r.allocatedBye(), least)
		case voluntary != nil && voluntary.value() >= least.value():
			least = voluntary
		}
		if least != nil {
			least.cut = true
		}
	}
	for range c.CutHigh {
		if most := r.pick(moreSignificant, false); most != nil {
			most.cut = true
		}
	}
}

// allocatedBye returns its term, unless there is none or it is cut.
func (r *Ranker) allocatedBye() *term {
	for i := range r.terms {
		if t := &r.terms[i]; !t.cut && t.game.Result.Kind == event.Bye {
			return t
		}
	}
	return nil
}

// The least significant term is that of the lowest opponent, which under
// Sonneborn-Berger need not be the smallest.
func lessSignificant(a, b *term) bool {
	return cmp.Or(cmp.Compare(a.base, b.base), cmp.Compare(a.value(), b.value())) < 0
}

func moreSignificant(a, b *term) bool { return lessSignificant(b, a) }

func smaller(a, b *term) bool {
	return cmp.Or(cmp.Compare(a.value(), b.value()), cmp.Compare(a.base, b.base)) < 0
}

// pick returns the first in the given order of the terms not yet cut, or nil.
func (r *Ranker) pick(before func(a, b *term) bool, voluntaryOnly bool) (first *term) {
	for i := range r.terms {
		t := &r.terms[i]
		if t.cut || voluntaryOnly && (!t.dummy || !t.game.voluntary()) {
			continue
		}
		if first == nil || before(t, first) {
			first = t
		}
	}
	return first
}
