package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// pairUp gives a ranker of teams its twin: one over the same matches that counts the
// secondary score. Any tie-break can then be worked out on either score.
func (r *Ranker) pairUp(twin *Ranker) {
	r.twin, twin.twin = twin, r
	for i := range r.players {
		p, q := &r.players[i], &twin.players[i]
		p.twin, q.twin = q, p
		for j := range p.card {
			p.card[j].twin, q.card[j].twin = &q.card[j], &p.card[j]
		}
	}
}

// isOther reports whether a score is a team's, and not the one that r counts.
func (r *Ranker) isOther(score event.TeamScore) bool {
	return score != "" && r.twin != nil && score != r.book.Primary()
}

// on returns the ranker that counts a criterion's score, and p in it.
func (r *Ranker) on(p *player, c *rulebook.Criterion) (*Ranker, *player) {
	if r.isOther(c.Score) {
		return r.twin, p.twin
	}
	return r, p
}

// scored returns g as it counts in a criterion's score.
func (r *Ranker) scored(g *game, c *rulebook.Criterion) *game {
	if r.isOther(c.Score) {
		return g.twin
	}
	return g
}

// combined is the scores and schedule strength combination (art. 13.4). It leaves the terms of Buchholz.
func (r *Ranker) combined(p *player, c *rulebook.Criterion) event.Points {
	r.opponentScores(p, c)
	return p.twin.points() + divide(r.sum(), r.normaliser(), event.Hundredth)
}

// normaliser is the highest primary score of the event over the highest secondary score of a tie.
func (r *Ranker) normaliser() int {
	rounds := r.mostGames
	if r.swiss {
		rounds = r.rounds
	}
	return max(int(r.win*event.Points(rounds)/r.twin.win), 1)
}

// extendedEncounter follows art. 13.3 for the criterion at a position, and reports whether it
// separated anybody. Teams that one score has parted stay on it until it parts no more.
func (r *Ranker) extendedEncounter(t tie, criteria []rulebook.Criterion, at int, first *Ranker) bool {
	for _, on := range [...]*Ranker{first, first.twin} {
		step := criteria[at]
		step.Score = on.book.Primary()
		if r.try(t, &step) != separated {
			continue
		}
		for level := range ties(t) {
			if r.focus.concerns(level) && !r.extendedEncounter(level, criteria, at, on) {
				r.settle(level, criteria, at+1)
			}
		}
		return true
	}
	if len(t) > 2 {
		return false
	}
	for _, step := range criteria[at].Figures {
		step.Code = criteria[at].Code
		if v := r.try(t, &step); v == separated || v == noRubbers {
			return true
		}
	}
	return false
}

// lacksRubbers reports whether c looks into the rubbers of a tie of which only the total is known.
func (r *Ranker) lacksRubbers(t tie, c *rulebook.Criterion, amongThem bool) bool {
	if r.twin == nil || !c.Is(rulebook.ByBoard|rulebook.NeedsScores|rulebook.NeedsRallies) {
		return false
	}
	return slices.ContainsFunc(t, func(p *player) bool {
		return slices.ContainsFunc(p.card, func(g game) bool {
			return g.final && g.opponent != nil && g.Result.TotalOnly && (!amongThem || g.opponent.rank == p.rank)
		})
	})
}

// byBoards compares teams on their boards (art. 12): in the whole event or, after
// an extended direct encounter, in their own tie.
func (r *Ranker) byBoards(t tie, c *rulebook.Criterion) verdict {
	ownTie := c.Is(rulebook.Meeting)
	differs := func(p *player) bool { return p.twin.points() != t[0].twin.points() }
	switch {
	case c.Name == rulebook.BoardCount && !ownTie && slices.ContainsFunc(t, differs):
		return unequal
	case r.lacksRubbers(t, c, ownTie):
		return noRubbers
	}
	for _, p := range t {
		p.keys = r.boardPoints(p.keys[:0], p, ownTie)
		switch c.Name {
		case rulebook.BoardCount:
			p.keys = append(p.keys[:0], -boardCount(p.keys))
		case rulebook.BottomBoards:
			p.keys = withoutBottomBoards(p.keys)
		}
	}
	return compared
}

// boardPoints appends p's game points on each board, whoever sat there.
func (r *Ranker) boardPoints(sums []event.Points, p *player, amongTied bool) []event.Points {
	format := r.book.Tie
	for board := range format.Rubbers {
		var sum event.Points
		for i := range p.card {
			g := &p.card[i]
			switch {
			case !r.counts(g), amongTied && (!r.met(g, false) || g.opponent.rank != p.rank):
			case g.Result.Kind == event.Bye: // whatever it paid
				sum += format.Points.Win
			case !g.Result.OfTie:
				sum += format.GamePoints(&g.Result, g.side) / event.Points(len(format.Rubbers))
			case board < len(g.Rubbers):
				sum += format.Points.Of(&g.Rubbers[board].Result, g.side)
			}
		}
		sums = append(sums, sum)
	}
	return sums
}

func boardCount(points []event.Points) (count event.Points) {
	for i, p := range points {
		count += event.Points(i+1) * p
	}
	return count
}

// withoutBottomBoards turns the points by board into the totals without the last
// board, without the last two, and so on.
func withoutBottomBoards(points []event.Points) []event.Points {
	points = points[:max(len(points)-1, 1)]
	for i := 1; i < len(points); i++ {
		points[i] += points[i-1]
	}
	slices.Reverse(points)
	return points
}

// boardFigure is what a table shows of a tie-break by boards: the first figure that it compares.
func (r *Ranker) boardFigure(p *player, c *rulebook.Criterion) event.Points {
	points := r.boardPoints(nil, p, false)
	switch {
	case r.lacksRubbers(tie{p}, c, false):
		return None
	case c.Name == rulebook.BoardCount:
		return boardCount(points)
	case c.Name == rulebook.BottomBoards:
		return withoutBottomBoards(points)[0]
	}
	return points[0]
}
