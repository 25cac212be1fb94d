package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// miniLeague compares a tie on the matches among its members. The figures are
// one block over a fixed set of entries: only a rulebook that restarts after
// any separation stops at the first figure that differs.
func (r *Ranker) miniLeague(t tie, c *rulebook.Criterion) verdict {
	if c.OnlyTwo && len(t) != 2 || c.OnlyMany && len(t) == 2 {
		return passedOver
	}
	if r.book.HeadToHead == rulebook.WhenComplete && !r.allPlayed(t) {
		return notYet
	}
	for _, p := range t {
		p.keys = p.keys[:0]
	}
	for i := range c.Figures {
		figure := &c.Figures[i]
		if r.lacksRubbers(t, figure, true) {
			return noRubbers
		}
		for _, p := range t {
			switch {
			case r.focus.refers(figure):
				p.keys = append(p.keys, r.refer(p, figure, t))
			case figure.Is(rulebook.Ratio):
				p.keys = append(p.keys, r.ratio(p, figure, true).key())
			default:
				p.keys = append(p.keys, key(figure, r.among(p, figure, c.OnlyLast)))
			}
		}
		if r.book.Restart == rulebook.AfterAny && slices.ContainsFunc(t, func(p *player) bool { return p.keys[i] != t[0].keys[i] }) {
			break
		}
	}
	return compared
}

// among sums a figure over p's matches with the rest of its tie.
func (r *Ranker) among(p *player, figure *rulebook.Criterion, onlyLast bool) event.Points {
	var sum event.Points
	for i := range p.card {
		if g := &p.card[i]; r.met(g, true) && g.opponent.rank == p.rank && (!onlyLast || p.isLastMeeting(g)) {
			sum += r.worth(r.scored(g, figure), figure.Name)
		}
	}
	return sum
}

// isLastMeeting reports whether p has not met the opponent of one of its games since.
func (p *player) isLastMeeting(g *game) bool {
	for i := range slices.Backward(p.card) {
		if later := &p.card[i]; later.final && later.opponent == g.opponent {
			return later == g
		}
	}
	return false
}

// allPlayed reports whether the members of a tie have played all their matches
// with each other.
func (r *Ranker) allPlayed(t tie) bool {
	for _, p := range t {
		played := 0
		for i := range p.card {
			if g := &p.card[i]; g.opponent != nil && g.opponent.rank == p.rank {
				if !g.final {
					return false
				}
				played++
			}
		}
		if played < r.meetings*(len(t)-1) {
			return false
		}
	}
	return true
}
