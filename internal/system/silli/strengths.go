package silli

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	berger "github.com/drawhall/drawhall/roundrobin"
)

// strengths follows what each start number is up against. Its slices are
// indexed by number, from 0.
type strengths struct {
	ids       []event.EntryID
	rating    []int
	opponents [][]int
	faced     []int // the sum of the opponents' ratings
}

// strengthsOf returns nil if nobody is rated. Otherwise an unrated entry counts as
// the average.
func strengthsOf(e *event.Event, ids []event.EntryID, pairings []berger.Pairing) *strengths {
	s := &strengths{ids, make([]int, len(ids)), make([][]int, len(ids)), make([]int, len(ids))}
	sum, rated := 0, 0
	for i, id := range ids {
		s.rating[i] = e.Entry(id).Rating
		if s.rating[i] > 0 {
			sum, rated = sum+s.rating[i], rated+1
		}
	}
	if rated == 0 {
		return nil
	}
	for i, rating := range s.rating {
		if rating == 0 {
			s.rating[i] = sum / rated
		}
	}
	for _, p := range pairings {
		if a, b := p.Home-1, p.Away-1; p.Away != 0 {
			s.opponents[a], s.opponents[b] = append(s.opponents[a], b), append(s.opponents[b], a)
			s.faced[a], s.faced[b] = s.faced[a]+s.rating[b], s.faced[b]+s.rating[a]
		}
	}
	return s
}

// even tries exchanges of start numbers by lot, and keeps those that bring the
// sums closer together.
func (s *strengths) even(urn *lot.Urn) {
	const triesEach, maxWork = 2000, 20_000_000
	for range min(triesEach*len(s.ids), maxWork/len(s.opponents[0])) {
		if a, b := urn.Draw(len(s.ids)), urn.Draw(len(s.ids)); s.exchange(a, b) > 0 {
			s.exchange(a, b)
		}
	}
}

// exchange returns by how much the sum of the squares of faced has grown. As
// their total is fixed, that measures how far they lie apart.
func (s *strengths) exchange(a, b int) (growth int64) {
	shift := func(number, by int) {
		for _, opponent := range s.opponents[number] {
			growth += int64(by) * int64(2*s.faced[opponent]+by)
			s.faced[opponent] += by
		}
	}
	shift(a, s.rating[b]-s.rating[a])
	shift(b, s.rating[a]-s.rating[b])
	s.rating[a], s.rating[b] = s.rating[b], s.rating[a]
	s.ids[a], s.ids[b] = s.ids[b], s.ids[a]
	return growth
}
