package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// applyPlayOffs lets play-offs overrule the tie-breaks: first any that are
// given as facts, then deciders, then the play-off stages that follow this one.
func (k *ranking) applyPlayOffs(r *Ranker, players []*player) {
	k.playOff(r, players, k.playOffFacts(), false)
	k.applyDeciders(r, players)
	for stage := k.Stage + 1; stage <= len(k.Event.Stages) && k.Event.Stages[stage-1].Traits().SettlesTie; stage++ {
		for _, group := range k.Event.Groups(stage) {
			if finished(group.Matches) {
				k.playOff(r, players, k.playOffPlaces(stage, group), k.Event.Stages[stage-1].Mixed)
				continue
			}
			for _, p := range r.playersOf(group.Entries) {
				p.reasons.playingOff = true
			}
		}
	}
}

// applyDeciders orders each set of entries that deciders connect, by how many they have won.
func (k *ranking) applyDeciders(r *Ranker, players []*player) {
	deciders := slices.DeleteFunc(slices.Clone(k.Event.Extras), func(m event.Match) bool {
		return m.Extra != event.Decider || m.Stage != k.Stage
	})
	if len(deciders) == 0 {
		return
	}
	for _, set := range event.Linked(ids(players), deciders) {
		own := slices.DeleteFunc(slices.Clone(deciders), func(m event.Match) bool { return !slices.Contains(set, m.Sides[event.Home]) })
		switch {
		case len(own) == 0:
		case finished(own):
			k.playOff(r, players, placesByWins(set, own), false)
		default:
			for _, p := range r.playersOf(set) {
				p.reasons.playingOff = true
			}
		}
	}
}

func placesByWins(entries []event.EntryID, matches []event.Match) map[event.EntryID]event.Points {
	wins := map[event.EntryID]int{}
	for _, m := range matches {
		if side, won := m.Result.Winner(); won {
			wins[m.Sides[side]]++
		}
	}
	places := map[event.EntryID]event.Points{}
	for _, id := range entries {
		places[id] = event.One
		for _, other := range entries {
			if wins[other] > wins[id] {
				places[id] += event.One
			}
		}
	}
	return places
}

func (k *ranking) playOffFacts() map[event.EntryID]event.Points {
	places := map[event.EntryID]event.Points{}
	for _, fact := range k.TieBreakValues() {
		if rulebook.Name(fact.Code) == rulebook.PlayOff {
			places[fact.Entry] = fact.Value
		}
	}
	return places
}

// playOffPlaces ranks a play-off on its points, its deciders and, in a sport
// with scores, the aggregate.
func (k *ranking) playOffPlaces(stage int, group event.Group) map[event.EntryID]event.Points {
	r := newRanker(k.Event, k.book, k.Event.Stages[stage-1].System, group)
	r.criteria = []rulebook.Criterion{rulebook.Plain(rulebook.Deciders)}
	if k.book.Notation.Traits().HasScore() {
		r.criteria = append(r.criteria, rulebook.Plain(rulebook.Difference))
	}
	ranks := make([]int, len(group.Entries))
	r.Order(ranks)
	places := map[event.EntryID]event.Points{}
	for i, id := range group.Entries {
		places[id] = event.Whole(ranks[i])
	}
	return places
}

// playOff orders those who took part among the places that they hold. It
// changes no points, so it moves nobody past an entry with more.
func (k *ranking) playOff(r *Ranker, players []*player, places map[event.EntryID]event.Points, mixed bool) {
	criteria := []rulebook.Criterion{rulebook.Plain(rulebook.PlayOff)}
	if mixed {
		criteria = append(append(criteria, rulebook.Plain(rulebook.SonnebornBerger)), k.TieBreaks...)
	}
	var seats []int
	for i, p := range players {
		if place, ok := places[p.ID]; ok {
			p.setFact(rulebook.PlayOff, place)
			seats = append(seats, i)
		}
	}
	for len(seats) > 0 {
		n, first := 1, players[seats[0]]
		for n < len(seats) && r.sortKey(players[seats[n]]) == r.sortKey(first) {
			n++
		}
		if n > 1 {
			r.reseat(players, seats[:n], withLots(criteria))
		} else if k.opts.Across == 0 {
			k.Warnings.Add(fault.Place{}, "standings.play_off_alone", "name", first.Name)
		}
		seats = seats[n:]
	}
}

// reseat ranks again the players in the given seats, and puts them back in the
// same seats in their new order.
func (r *Ranker) reseat(players []*player, seats []int, criteria []rulebook.Criterion) {
	const apart = -1 << 20 // a rank that no other player has
	first := players[0].rank
	t := make(tie, len(seats))
	for i, seat := range seats {
		t[i] = players[seat]
		t[i].rank, t[i].reasons.playingOff = apart, false
		t[i].reasons.decidedBy, t[i].reasons.awaits = rulebook.Criterion{}, rulebook.PlayOff
	}
	r.record.reopen(t)
	r.settle(t, criteria, 0)
	for i, p := range t {
		players[seats[i]] = p
	}
	above := 0
	for i, p := range players {
		rank := first + i
		if p.rank == above {
			rank = players[i-1].rank
		}
		above, p.rank = p.rank, rank
	}
}
