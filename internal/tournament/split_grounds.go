package tournament

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/system"
)

// A ground is a wish that holds all season, and so after a split too:
// at most so many of some clubs are at home in a round.
type ground struct {
	Wish
	most int
}

func (e *Event) grounds() (grounds []ground) {
	for _, w := range e.Wishes {
		switch {
		case w.When != "":
		case w.Kind == wishes.SharedGround:
			grounds = append(grounds, ground{w, 1})
		case w.Kind == wishes.HomeInARound && w.Number != nil:
			grounds = append(grounds, ground{w, *w.Number})
		}
	}
	return grounds
}

// crowded returns the round of each home game that is one too many.
func (g ground) crowded(matches []event.Match) (rounds []int) {
	atHome := map[int]int{}
	for i := range matches {
		m := &matches[i]
		if m.IsBye() || !slices.Contains(g.Clubs, m.Sides[event.Home]) {
			continue
		}
		atHome[m.Round]++
		if atHome[m.Round] > g.most {
			rounds = append(rounds, m.Round)
		}
	}
	return rounds
}

// A groundSearch alters a split's draw until its clubs can share their grounds.
type groundSearch struct {
	*system.Draw
	grounds []ground
	effort  int // how many more matches it may look at
}

// groundEffort is ample for any real league, and keeps a preview quick with a thousand wishes.
const groundEffort = 20_000_000

// shareGrounds exchanges the numbers of clubs within their halves. Only where that
// does not meet the musts, it lets two clubs meet at each other's home instead.
func (e *Event) shareGrounds(draw *system.Draw) {
	s := groundSearch{draw, e.grounds(), groundEffort}
	if s.cost() == 0 {
		return
	}
	for {
		pair, ok := s.best(s.exchange)
		if !ok {
			break
		}
		draw.Notes = append(draw.Notes, phrase.New("league.split_exchanged", "names", e.Names(pair[:])))
	}
	s.grounds = slices.DeleteFunc(s.grounds, func(g ground) bool { return g.Weight > 0 })
	for {
		pair, ok := s.best(s.reverse)
		if !ok {
			break
		}
		draw.Notes = append(draw.Notes, phrase.New("league.split_reversed", "names", e.Names(pair[:])))
	}
}

func (s *groundSearch) cost() (cost int) {
	const must = 1000 * wishes.MaxWeight
	for _, g := range s.grounds {
		cost += cmp.Or(g.Weight, must) * len(g.crowded(s.Matches))
		s.effort -= len(s.Matches)
	}
	return cost
}

// best makes the move that lowers the cost most, if there is one. A move made twice is undone.
// Among equals it takes the lower half, and then the nearest numbers, which the table has earned.
func (s *groundSearch) best(move func(a, b event.EntryID)) (pair [2]event.EntryID, found bool) {
	least := s.cost()
	for _, half := range slices.Backward(s.Lists) {
		for gap := 1; gap < len(half.Entries); gap++ {
			for i := len(half.Entries) - 1; i >= gap && least > 0 && s.effort > 0; i-- {
				a, b := half.Entries[i-gap], half.Entries[i]
				move(a, b)
				cost := s.cost()
				move(a, b)
				if cost < least {
					least, pair, found = cost, [2]event.EntryID{a, b}, true
				}
			}
		}
	}
	if found {
		move(pair[0], pair[1])
	}
	return pair, found
}

func (s *groundSearch) exchange(a, b event.EntryID) {
	_ = s.Exchange(a, b) // it never refuses two entries of one half
}

func (s *groundSearch) reverse(a, b event.EntryID) {
	for i := range s.Matches {
		sides := s.Matches[i].Sides[:]
		if slices.Contains(sides, a) && slices.Contains(sides, b) {
			slices.Reverse(sides)
		}
	}
}

// unmetGrounds names the musts that a split does not meet.
func (e *Event) unmetGrounds(draw *system.Draw) (unmet fault.List) {
	if !draw.Stage.Traits().CarriesTable {
		return nil
	}
	for _, g := range e.grounds() {
		rounds := g.crowded(draw.Matches)
		if g.Weight == 0 && len(rounds) > 0 {
			unmet.Add(fault.Place{}, "league.split_crowded", "names", e.Names(g.Clubs), "round", slices.Min(rounds))
		}
	}
	return unmet
}
