package outlook

import (
	"slices"

	"github.com/drawhall/drawhall/internal/lot"
)

// A search narrows one limit of a seat's place, under the picks already made.
type search struct {
	*trial
	direction
	limit *Limit
	order []int // the games to pick
}

// narrow takes a limit as far as the budget goes. The points
// give a bound, and mostly a witness for it. If a tie goes the wrong way there,
// it looks for better luck nearby, and then tries everything.
func (t *trial) narrow(limit *Limit, d direction) {
	if limit.Proved() || !t.spend(1) {
		return
	}
	s, before := search{trial: t, direction: d, limit: limit}, slices.Clone(t.picks)
	hope := t.onPoints(d, nil)
	if d.beyond(limit.Bound, hope.bound) {
		limit.Bound = hope.bound
	}
	if s.try(hope.picks); limit.Proved() || t.stopped || t.rough {
		return
	}
	s.try(t.onPoints(d, everyone).picks)
	s.order = slices.DeleteFunc(t.byBearing(t.seat), func(game int) bool { return before[game] != unpicked })
	if len(s.order) > many {
		s.roam(before)
	}
	if s.descend(0, &hope); !t.stopped {
		limit.Bound = limit.Reached
	}
}

func (s *search) over() bool { return s.stopped || s.limit.Proved() }

// try judges some picks, and leaves the trial as it was.
func (s *search) try(picks []int8) {
	before := slices.Clone(s.picks)
	s.pickAll(picks)
	s.judge()
	s.pickAll(before)
}

// judge keeps the picks if they take the seat further than any before.
func (s *search) judge() {
	furthest := s.of(s.bounds())
	s.places(-int(s.direction), func(best, worst int) bool {
		if place := s.of(best, worst); s.beyond(place, s.limit.Reached) {
			s.limit.Reached, s.limit.witness = place, &witness{s.race, slices.Clone(s.picks), s.margins.tallies()}
		}
		return s.beyond(furthest, s.limit.Reached)
	})
}

const (
	few  = 7  // games, that are quicker enumerated than reasoned about
	many = 12 // games, that are worth a local search before they are enumerated
)

// roam spends up to half the budget on a local search. It starts again and again
// from picks that avoid ties with some rivals, chosen by lot.
func (s *search) roam(before []int8) {
	const mostStarts = 2000
	var random lot.Stream
	for start, half := 0, s.left/2; start < min(mostStarts, len(s.order)*len(s.order)/8) && s.left > half && !s.over(); start++ {
		s.pickAll(s.onPoints(s.direction, func(int) bool { return random.Draw(8) < start%5 }).picks)
		if s.hopeful() {
			s.judge()
			s.wander(&random)
		}
		s.pickAll(before)
	}
}

// hopeful reports whether the points leave room for a better limit.
func (s *search) hopeful() bool { return s.beyond(s.of(s.bounds()), s.limit.Reached) }

// wander changes one game after another, as long as hope is left, in case a tie
// then goes the other way.
func (s *search) wander(random *lot.Stream) {
	for range 10 * len(s.order) {
		if s.over() || !s.spend(1+len(s.rows)/32) {
			return
		}
		game := s.order[random.Draw(len(s.order))]
		old, level := s.picks[game], s.bears(game)
		s.pick(game, int8((int(old)+1+random.Draw(len(s.endings)-1))%len(s.endings)))
		if !s.hopeful() {
			s.pick(game, old)
		} else if level || s.bears(game) {
			s.judge()
		}
	}
}

// descend tries every ending of the games from the given one on. The guide, if
// there is one, is the extreme of the picks so far.
func (s *search) descend(at int, guide *extreme) {
	best, worst := s.sharpen(s.order[at:])
	if s.over() || !s.spend(1+len(s.rows)/32) || !s.beyond(s.of(best, worst), s.limit.Reached) {
		return
	}
	for at < len(s.order) && (best == worst || !s.bears(s.order[at])) {
		at++
	}
	if at == len(s.order) {
		s.judge()
		return
	}
	if guide == nil && s.manyOf(s.order[at:]) {
		guide = new(s.onPoints(s.direction, nil))
	}
	game, first := s.order[at], 0
	if guide != nil {
		if first = int(guide.picks[game]); !s.beyond(guide.bound, s.limit.Reached) {
			return
		}
	}
	for turn := range s.endings {
		s.pick(game, int8((first+turn)%len(s.endings)))
		s.descend(at+1, guide)
		guide = nil
	}
	s.pick(game, unpicked)
}

// manyOf reports whether more than a few of some games can
// move a rival past the seat.
func (t *trial) manyOf(games []int) bool {
	count := 0
	for _, game := range games {
		if seats := t.games[game].seats; t.inReach(seats[0]) || t.inReach(seats[1]) {
			count++
		}
	}
	return count > few
}
