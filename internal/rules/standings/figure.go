package standings

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A term is what one round adds to a figure: a base times a factor. A figure
// and its explanation are both read from the same terms.
type term struct {
	round        int
	game         *game // nil in a progressive score
	base, factor event.Points
	dummy        bool // the base stands in for an opponent who was not played
	cut          bool
}

func (t *term) value() event.Points { return t.base.Times(t.factor) }

// figure returns p's figure for any criterion but a meeting, and leaves its
// terms in those of the ranker that counts its score.
func (r *Ranker) figure(p *player, c *rulebook.Criterion) event.Points {
	r, p = r.on(p, c)
	r.terms = r.terms[:0]
	switch c.Name {
	case rulebook.Points:
		return p.points()
	case rulebook.MatchPoints, rulebook.GamePoints:
		return r.ownFigure(p, c) + p.bonus
	case rulebook.SecondaryScore:
		return r.ownFigure(p, c) + p.twin.bonus
	case rulebook.BoardCount, rulebook.TopBoards, rulebook.BottomBoards:
		return r.boardFigure(p, c)
	case rulebook.Combined:
		return r.combined(p, c)
	case rulebook.PairingNumber:
		return event.Whole(p.number)
	case rulebook.Rating:
		return p.rating
	case rulebook.RoundedOff:
		return p.roundedOff
	case rulebook.Progressive:
		r.runningScores(p, c.CutLow)
	case rulebook.Koya:
		r.koyaTerms(p, c)
	case rulebook.Buchholz, rulebook.ForeBuchholz, rulebook.SonnebornBerger, rulebook.SimplifiedBerger,
		rulebook.BergerMatchMatch, rulebook.BergerMatchGame, rulebook.BergerGameMatch, rulebook.BergerGameGame:
		r.opponentScores(p, c)
	case rulebook.OpponentsScores:
		r.plainScores(p, c)
	case rulebook.AverageBuchholz:
		return r.meanOver(p, buchholzMemo(c), event.Hundredth)
	case rulebook.AverageRating:
		r.opponentRatings(p, c)
		return r.mean(event.One)
	case rulebook.Performance:
		return r.performance(p, c)
	case rulebook.Perfect:
		return r.perfectPerformance(p, c)
	case rulebook.AveragePerformed:
		return r.meanOver(p, performanceMemo, event.One)
	case rulebook.AveragePerfect:
		return r.meanOver(p, perfectMemo, event.One)
	default:
		return r.ownFigure(p, c)
	}
	return r.sum()
}

// ownFigure returns a ratio, an outside fact, or a sum over p's own record.
func (r *Ranker) ownFigure(p *player, c *rulebook.Criterion) event.Points {
	if c.Is(rulebook.Ratio) {
		return r.ratio(p, c, false).figure(c.Name)
	}
	if c.Is(rulebook.Outside) {
		if fact, ok := p.facts[c.Name]; ok {
			return fact
		}
		return None
	}
	for i := range p.card {
		if g := &p.card[i]; r.counts(g) {
			r.add(g, r.worth(g, c.Name), event.One)
		}
	}
	return r.sum()
}

// worth returns what one game adds to a [rulebook.PerMatchSum].
func (r *Ranker) worth(g *game, name rulebook.Name) event.Points {
	result, own, other := &g.Result, g.side, g.side.Other()
	won, away := g.outcome == event.Win, own == event.Away
	switch name {
	case rulebook.Points, rulebook.MatchPoints, rulebook.GamePoints:
		return g.points
	case rulebook.SecondaryScore:
		return g.twin.points
	case rulebook.RubberDifference:
		return r.book.Tie.GamePoints(result, own) - r.book.Tie.GamePoints(result, other)
	case rulebook.Wins:
		if r.twin != nil {
			return count(won && r.book.Points.Of(result, own) == r.book.Points.Win)
		}
		return count(won && (g.points == r.book.Points.Win || r.book.Points.IsClose(result)))
	case rulebook.Played:
		return count(g.opponent != nil)
	case rulebook.GamesWon:
		return count(won && r.overTheBoard(g))
	case rulebook.BlackGames:
		return count(away && r.overTheBoard(g))
	case rulebook.BlackWins:
		return count(away && won && r.overTheBoard(g))
	case rulebook.RoundsElected:
		return count(!g.voluntary() || r.overTheBoard(g))
	case rulebook.StandardPoints:
		return r.standardPoints(g)
	case rulebook.Difference:
		return event.Whole(result.Score[own] - result.Score[other])
	case rulebook.Scored:
		return event.Whole(result.Score[own])
	case rulebook.Conceded:
		return event.Whole(result.Score[other])
	case rulebook.AwayScored:
		return count(away).Times(event.Whole(result.Score[own]))
	case rulebook.AwayWins:
		return count(away && won)
	case rulebook.RallyDifference:
		return event.Whole(result.Rallies[own] - result.Rallies[other])
	case rulebook.RalliesWon:
		return event.Whole(result.Rallies[own])
	case rulebook.Deciders:
		return count(result.Decider[own] == event.Win)
	}
	panic("standings: no figure for " + name)
}

func count(counted bool) event.Points {
	if counted {
		return event.One
	}
	return 0
}

// standardPoints compares a game's points with the opponent's, and an unplayed
// round's with a draw's (art. 7.7).
func (r *Ranker) standardPoints(g *game) event.Points {
	against := r.draw
	if g.opponent != nil && !g.forfeited() {
		against = r.book.PrimaryPoints(&g.Result, g.side.Other())
	}
	switch {
	case g.points > against:
		return event.One
	case g.points == against:
		return event.Half
	}
	return 0
}

// runningScores lists p's score after every round, free ones too (art. 7.5).
func (r *Ranker) runningScores(p *player, cut int) {
	var score event.Points
	card := p.card
	for round := 1; round <= r.rounds; round++ {
		for ; len(card) > 0 && card[0].round <= round; card = card[1:] {
			score += card[0].points
		}
		r.terms = append(r.terms, term{round: round, base: score, factor: event.One, cut: round <= cut})
	}
}

// koyaTerms lists the points taken from each opponent, cutting those who are
// below the threshold (art. 9.2).
func (r *Ranker) koyaTerms(p *player, c *rulebook.Criterion) {
	for i := range p.card {
		if g := &p.card[i]; r.met(g, true) {
			r.add(g, g.points, event.One).cut = g.opponent.earned < r.koyaThreshold(c)
		}
	}
}

func (r *Ranker) koyaThreshold(c *rulebook.Criterion) event.Points {
	return r.win*event.Points(r.mostGames)/2 + event.Points(c.Shift)*event.Half
}

func (r *Ranker) add(g *game, base, factor event.Points) *term {
	// Filling the term where it lies is thrice as quick as copying one in.
	r.terms = append(r.terms, term{})
	t := &r.terms[len(r.terms)-1]
	t.round, t.game, t.base, t.factor = g.round, g, base, factor
	return t
}

func (r *Ranker) sum() event.Points {
	sum, _ := r.sumAndCount()
	return sum
}

func (r *Ranker) sumAndCount() (sum event.Points, n int) {
	for i := range r.terms {
		if t := &r.terms[i]; !t.cut {
			sum += t.value()
			n++
		}
	}
	return sum, n
}

// mean returns the average of the terms, rounded half up to a unit.
func (r *Ranker) mean(unit event.Points) event.Points {
	sum, n := r.sumAndCount()
	if n == 0 {
		return None
	}
	return divide(sum, n, unit)
}

// divide returns sum/n, rounded half away from zero to a unit.
func divide(sum event.Points, n int, unit event.Points) event.Points {
	if sum < 0 {
		return -divide(-sum, n, unit)
	}
	divisor := event.Points(n) * unit
	return (sum + divisor/2) / divisor * unit
}
