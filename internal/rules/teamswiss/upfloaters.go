package teamswiss

import (
	"slices"

	"github.com/drawhall/drawhall/internal/rules/matching"
)

// An objection is the criterion that speaks against a set of upfloaters, or a pair.
type objection string

// The objections are the ends of their messages' codes.
const (
	noObjection    objection = ""
	rematch        objection = "rematch"         // C1
	restUnpairable objection = "rest"            // C3
	nextUnpairable objection = "next"            // C6
	floatsUpAgain  objection = "floats_up_again" // C7
	sameWish       objection = "same_wish"       // C8
	sameStrongWish objection = "strong_wish"     // C9
	floatsAgain    objection = "floats_again"    // C10
)

// chooseUpfloaters returns the lower teams that join the residents, by rank.
//
// Nothing beats the empty set or, for an odd number of residents, one team of the
// next scoregroup that meets every criterion. So those are tried first.
func (b *bracket) chooseUpfloaters() []*team {
	if len(b.residents)%2 == 0 {
		if b.objectTo(nil) == noObjection {
			return nil
		}
		return b.searchUpfloaters()
	}
	for _, x := range topGroup(b.lower) {
		if !x.spared && b.objectTo([]*team{x}) == noObjection {
			return []*team{x}
		}
	}
	return b.searchUpfloaters()
}

// objectTo returns the first of C1, C3 and C6 that a set fails. C6 chooses among sets
// of one size, and so says nothing against the empty one.
func (b *bracket) objectTo(set []*team) objection {
	switch {
	case !pairable(slices.Concat(b.residents, set)):
		return rematch
	case !pairable(without(b.lower, set...)):
		return restUnpairable
	case len(set) > 0 && !b.sparesNext(set):
		return nextUnpairable
	}
	return noObjection
}

// sparesNext is C6: what a set leaves of the next scoregroup can be paired with no
// upfloater, or with one if it is odd, and so can the teams below it.
func (b *bracket) sparesNext(set []*team) bool {
	size := len(without(topGroup(b.lower), set...))
	rest := without(b.lower, set...)
	if size%2 == 0 {
		return pairable(rest[:size]) && pairable(rest[size:])
	}
	return slices.ContainsFunc(rest[size:], func(x *team) bool {
		return pairable(append(rest[:size:size], x)) && pairable(without(rest[size:], x))
	})
}

// searchUpfloaters narrows down the pairings of all unpaired teams. The upfloaters
// of each are those who meet a resident: in a smallest set no two meet each other,
// since it would be smaller without both.
func (b *bracket) searchUpfloaters() []*team {
	s := b.newSearch()
	if s.minimiseNeedOfNext() > 1 { // C6 is passed or failed, so if all fail it, it chooses none
		s = b.newSearch()
	}
	s.minimise(func(x *team) int64 { return count(x.spared) }) // C7
	size := s.size()
	var set []*team
	for v := s.residents; len(set) < size; v++ {
		if s.list.Favour(v, func(mate int) bool { return mate < s.residents }) {
			set = append(set, s.teams[v])
		}
	}
	return set
}

// A search holds the pairings whose upfloaters are still in the running.
type search struct {
	teams     []*team // by rank
	residents int
	list      *matching.Shortlist
}

// newSearch lists the pairings that are best on C4 and C5.
func (b *bracket) newSearch() *search {
	teams := slices.Concat(b.residents, b.lower)
	list, _ := matching.NewShortlist(len(teams), func(v, w int) bool { return teams[v].mayMeet(teams[w]) })
	s := &search{teams: teams, residents: len(b.residents), list: list}
	s.minimise(func(*team) int64 { return 1 })
	s.raiseScores()
	return s
}

// minimise keeps the pairings whose upfloaters cost least.
func (s *search) minimise(cost func(upfloater *team) int64) {
	costs := make([]int64, len(s.teams))
	for v, x := range s.teams {
		costs[v] = cost(x)
	}
	s.list.Minimise(func(v, w int) int64 { return count(v < s.residents && w >= s.residents) * costs[w] })
}

// size counts the upfloaters.
func (s *search) size() (size int) {
	for v := range s.residents {
		if s.list.Mate(v) >= s.residents {
			size++
		}
	}
	return size
}

// raiseScores is C5. Of sets of one size, the best has the fewest teams on the lowest
// score, then on the one above it, and so on. As many of those counts as fit are the
// digits of one cost.
func (s *search) raiseScores() {
	base := int64(s.size() + 1)
	for rest := s.teams[s.residents:]; len(rest) > 0 && base > 1; {
		weights := map[*team]int64{}
		start := len(rest)
		for room := matching.MaxTotal / base; room > 0 && start > 0; room /= base {
			score := rest[start-1].Score
			start = slices.IndexFunc(rest, func(x *team) bool { return x.Score == score })
		}
		weight := int64(1)
		for v := start; v < len(rest); v++ {
			if v > start && rest[v].Score != rest[v-1].Score {
				weight *= base
			}
			weights[rest[v]] = weight
		}
		s.minimise(func(x *team) int64 { return weights[x] })
		rest = rest[:start]
	}
}

// minimiseNeedOfNext keeps the pairings in which the next scoregroup takes the fewest
// upfloaters in its turn, and returns how many.
func (s *search) minimiseNeedOfNext() (need int64) {
	end := s.residents + len(topGroup(s.teams[s.residents:]))
	cost := func(v, w int) int64 { return count(s.residents <= v && v < end && w >= end) }
	s.list.Minimise(cost)
	for v := s.residents; v < end; v++ {
		need += cost(v, s.list.Mate(v))
	}
	return need
}
