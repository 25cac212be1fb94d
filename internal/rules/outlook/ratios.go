package outlook

import (
	"slices"

	"github.com/drawhall/drawhall/internal/rules/standings"
)

// A ratioSearch does for demands on ratios of rallies what the simplex does for
// sums. It gives each game the cloud of all its tallies, and halves the clouds
// until their usual pairs meet every demand, or their extremes cannot meet one.
type ratioSearch struct {
	trial   *trial
	demands []demand
	clouds  []*cloud // by game; nil if no demand speaks of it
}

func comparesRatios(demands []demand) bool {
	return slices.ContainsFunc(demands, func(d demand) bool { return d.IsRatio })
}

func (s *ratioSearch) possible(t *trial, demands []demand) bool {
	if s.clouds == nil {
		s.clouds = make([]*cloud, len(t.games))
	}
	clear(s.clouds)
	s.trial, s.demands = t, demands
	for _, d := range demands {
		for _, swing := range d.Swings {
			s.clouds[swing.Match] = t.ending(swing.Match).cloud
		}
	}
	return s.descend()
}

func (s *ratioSearch) descend() bool {
	widest, met := -1, true
	for _, d := range s.demands {
		if !s.trial.spend(2 * len(d.Swings)) {
			return false
		}
		usual := s.usualLead(d)
		if d.has(usual) {
			continue
		}
		if usual < d.least && s.furthestLead(d, 1) < d.least || usual > d.most && s.furthestLead(d, -1) > d.most {
			return false
		}
		met = false
		for _, swing := range d.Swings {
			if widest < 0 || s.clouds[swing.Match].extent > s.clouds[widest].extent {
				widest = swing.Match
			}
		}
	}
	if met {
		return true
	}
	whole := s.clouds[widest] // it has two pairs or more, or its extremes would have failed
	for _, half := range whole.halves() {
		s.clouds[widest] = half
		if s.descend() {
			return true
		}
	}
	s.clouds[widest] = whole
	return false
}

// usualLead returns what the usual pairs make of a demand's lead.
func (s *ratioSearch) usualLead(d demand) (lead int) {
	if d.IsRatio {
		return s.usualRatio(d, 0).Compare(s.usualRatio(d, 1))
	}
	for _, swing := range d.Swings {
		p := s.clouds[swing.Match].usual
		lead += swing.Weights[0]*int(p[0]) + swing.Weights[1]*int(p[1])
	}
	return lead
}

// furthestLead returns a bound on a demand's lead: from above for the sign 1, from below for -1.
func (s *ratioSearch) furthestLead(d demand, sign int) (lead int) {
	if d.IsRatio {
		return s.furthestRatio(d, 0, sign).Compare(s.furthestRatio(d, 1, -sign))
	}
	for _, swing := range d.Swings {
		_, sum := s.clouds[swing.Match].furthest([2]int{sign * swing.Weights[0], sign * swing.Weights[1]})
		lead += sign * sum
	}
	return lead
}

// ratio returns that of the entry (0) or of its rival (1), given a pair for each of its games.
func (s *ratioSearch) ratio(d demand, who int, choose func(c *cloud, side int) pair) standings.Ratio {
	ratio := d.Ratios[who]
	for _, swing := range d.Swings {
		if side := slices.Index(swing.Weights[:], 1-2*who); side >= 0 {
			p := choose(s.clouds[swing.Match], side)
			ratio.Won += int(p[side])
			ratio.Lost += int(p[1-side])
		}
	}
	return ratio
}

func (s *ratioSearch) usualRatio(d demand, who int) standings.Ratio {
	return s.ratio(d, who, func(c *cloud, _ int) pair { return c.usual })
}

// furthestRatio returns the highest or the lowest ratio, by Dinkelbach's iteration:
// each game takes the pair that gains most against the ratio so far.
func (s *ratioSearch) furthestRatio(d demand, who, sign int) standings.Ratio {
	ratio := s.usualRatio(d, who)
	for {
		next := s.ratio(d, who, func(c *cloud, side int) pair {
			var weights [2]int
			weights[side], weights[1-side] = sign*ratio.Lost, -sign*ratio.Won
			p, _ := c.furthest(weights)
			return p
		})
		if next.Compare(ratio) != sign {
			return ratio
		}
		ratio = next
	}
}

// tallies returns, by game, what the last search has found.
func (s *ratioSearch) tallies() map[int]tally {
	tallies := map[int]tally{}
	for game, c := range s.clouds {
		if c != nil {
			tallies[game] = tally{int(c.usual[0] - c.usual[1]), int(c.usual[s.trial.ending(game).base])}
		}
	}
	return tallies
}
