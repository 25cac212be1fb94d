package standings

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// Where direct encounter keeps its figures among a player's keys. They are
// scaled by fine.
const (
	encounterScore = iota
	encounterCeiling
)

// directEncounter follows C.07 art. 6. If all the tied have met, their games
// order them (6.2). Otherwise it places, from the top, those whom nobody could
// catch by winning every missing game (6.3).
func (r *Ranker) directEncounter(t tie, c *rulebook.Criterion) verdict {
	allMet := true
	on, _ := r.on(t[0], c)
	for _, p := range t {
		score, opponents := r.encounters(p, c)
		unmet := len(t) - 1 - opponents
		p.keys = append(p.keys[:0], score, score+event.Points(unmet)*on.win*fine)
		allMet = allMet && unmet == 0
	}
	r.record.encounter(r, t, c, allMet)
	if allMet {
		return compared
	}

	slices.SortFunc(t, func(a, b *player) int { return cmp.Compare(b.keys[encounterScore], a.keys[encounterScore]) })
	placed := 0
	for placed < len(t) && outOfReach(t[placed], t[placed+1:]) {
		placed++
	}
	for i, p := range t {
		p.keys = append(p.keys[:0], event.Points(max(placed-i, 0)))
	}
	return compared
}

func outOfReach(leader *player, rest []*player) bool {
	return !slices.ContainsFunc(rest, func(p *player) bool {
		return p.keys[encounterCeiling] >= leader.keys[encounterScore]
	})
}

// encounters returns p's score against the rest of its tie, in which repeated
// meetings count as their average (6.1.2), and how many of them it has met.
func (r *Ranker) encounters(p *player, c *rulebook.Criterion) (score event.Points, opponents int) {
	for i := range p.card {
		if g := &p.card[i]; r.met(g, c.Forfeits) && g.opponent.rank == p.rank {
			g.opponent.meetings++
			g.opponent.taken += r.scored(g, c).points
		}
	}
	for i := range p.card {
		if o := p.card[i].opponent; o != nil && o.meetings > 0 {
			score += o.taken * fine / event.Points(o.meetings)
			opponents++
			o.meetings, o.taken = 0, 0
		}
	}
	return score, opponents
}
