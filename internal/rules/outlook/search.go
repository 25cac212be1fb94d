package outlook

import (
	"slices"

	"github.com/drawhall/drawhall/internal/lot"
)

// A search narrows one limit of a seat's place, under the picks already made.
type search struct {
	*trial
	direction
	limit  *Limit
	before []int8 // the picks already made
	order  []int  // the games to pick
}

const (
	few  = 7  // games, that are quicker enumerated than reasoned about
	many = 12 // games, that are worth a local search before they are enumerated
)

// narrow takes a limit as far as the budget goes. The points give a bound, and
// mostly a witness for it. If a tie goes the wrong way there, it looks for better
// luck nearby, and then rules out one place after another by trying everything.
func (t *trial) narrow(limit *Limit, d direction) {
	if limit.Proved() || !t.spend(1) {
		return
	}
	s := search{trial: t, direction: d, limit: limit, before: slices.Clone(t.picks)}
	hope := t.onPoints(d, nil)
	if d.beyond(limit.Bound, hope.bound) {
		limit.Bound = hope.bound
	}
	if !t.rough { // a way with no ties needs no margins
		s.try(t.onPoints(d, everyone).picks)
	}
	s.try(hope.picks)
	if s.over() || t.rough && !t.byScore { // the packer has said all there is to say on points
		return
	}
	s.order = slices.DeleteFunc(t.byBearing(t.seat), func(game int) bool { return s.before[game] != unpicked })
	if len(s.order) > many {
		s.roam()
	}
	for !s.over() {
		s.descend(0, &hope)
		if !s.over() {
			limit.Bound -= int(d)
		}
	}
}

func (s *search) over() bool { return s.stopped || s.limit.Proved() }

// try judges some picks, and leaves the trial as it was.
func (s *search) try(picks []int8) {
	if !s.limit.Proved() {
		s.pickAll(picks)
		s.judge()
		s.pickAll(s.before)
	}
}

// judge returns how far the picks can take the seat, and keeps them if that is
// further than any before.
func (s *search) judge() int {
	best, worst := s.bounds()
	furthest, reached := s.of(best, worst), s.of(worst, best)
	s.places(-int(s.direction), func(best, worst int) bool {
		place := s.of(best, worst)
		if s.beyond(place, reached) {
			reached = place
		}
		if s.beyond(place, s.limit.Reached) {
			s.limit.Reached, s.limit.witness = place, &witness{s.race, slices.Clone(s.picks), s.margins.tallies()}
		}
		return s.beyond(furthest, s.limit.Reached) && !s.limit.Proved()
	})
	return reached
}

// roam spends up to half the budget on a local search. It starts again and again
// from picks that avoid ties with some rivals, chosen by lot.
func (s *search) roam() {
	var random lot.Stream
	for start, half := 0, s.left/2; start < len(s.order)*len(s.order)/16 && s.left > half && !s.over(); start++ {
		s.pickAll(s.onPoints(s.direction, func(int) bool { return random.Draw(8) < start%5 }).picks)
		if s.hopeful() {
			s.climb(&random)
		}
		s.pickAll(s.before)
	}
}

// hopeful reports whether the points leave room for a better limit.
func (s *search) hopeful() bool { return s.beyond(s.of(s.bounds()), s.limit.Reached) }

// climb changes one game after another, and keeps each change that costs neither
// the hope nor a place.
func (s *search) climb(random *lot.Stream) {
	place := s.judge()
	for idle := 0; idle < 10*len(s.order) && !s.over() && s.spend(1+len(s.rows)/32); idle++ {
		game := s.order[random.Draw(len(s.order))]
		old, bore := s.picks[game], s.bears(game)
		s.pick(game, int8((int(old)+1+random.Draw(len(s.endings)-1))%len(s.endings)))
		now, hopeful := place, s.hopeful()
		if hopeful && (bore || s.bears(game)) {
			now = s.judge()
		}
		if !hopeful || s.beyond(place, now) {
			s.pick(game, old)
		} else if now != place {
			place, idle = now, 0
		}
	}
}

// descend tries every ending of the games from the given one on, in search of the
// limit's bound. The guide, if there is one, is the extreme of the picks so far.
func (s *search) descend(at int, guide *extreme) {
	if s.over() || !s.spend(1+len(s.rows)/32) {
		return
	}
	best, worst := s.sharpen(s.order[at:])
	if s.beyond(s.limit.Bound, s.of(best, worst)) {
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
		first = int(guide.picks[game])
		if s.beyond(s.limit.Bound, guide.bound) {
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

// manyOf reports whether more than a few of some games can move a rival past the seat.
func (t *trial) manyOf(games []int) bool {
	count := 0
	for _, game := range games {
		if seats := t.games[game].seats; t.inReach(seats[0]) || t.inReach(seats[1]) {
			count++
		}
	}
	return count > few
}
