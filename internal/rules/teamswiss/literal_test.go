package teamswiss

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// literal reads C.04.6 word for word. It lists every set of upfloaters and every
// pairing, and shares no code with the engine.
type literal struct{ Options }

type pair [2]Team

// pairings yields every way to pair teams with no repeat.
func pairings(teams []Team, before []pair, yield func([]pair) bool) bool {
	if len(teams) == 0 {
		return yield(before)
	}
	for i := 1; i < len(teams); i++ {
		if slices.Contains(teams[0].Opponents, teams[i].ID) || slices.Contains(teams[0].Apart, teams[i].ID) {
			continue
		}
		if !pairings(slices.Concat(teams[1:i], teams[i+1:]), append(before, pair{teams[0], teams[i]}), yield) {
			return false
		}
	}
	return true
}

func canPair(teams []Team) bool {
	return len(teams)%2 == 0 && !pairings(teams, nil, func([]pair) bool { return false })
}

func minus(teams []Team, gone ...Team) []Team {
	return slices.DeleteFunc(slices.Clone(teams), func(x Team) bool {
		return slices.ContainsFunc(gone, func(y Team) bool { return x.ID == y.ID })
	})
}

func onHighestScore(teams []Team) []Team {
	return slices.DeleteFunc(slices.Clone(teams), func(x Team) bool {
		return slices.ContainsFunc(teams, func(y Team) bool { return y.Score > x.Score })
	})
}

// pair returns the matches, or nil if there is no pairing.
func (l literal) pair(teams []Team) (matches [][2]event.EntryID) {
	if len(teams)%2 == 1 {
		allowed := slices.DeleteFunc(slices.Clone(teams), func(x Team) bool { return x.NoBye || !canPair(minus(teams, x)) })
		if len(allowed) == 0 {
			return nil
		}
		bye := slices.MinFunc(allowed, func(x, y Team) int {
			return slices.Compare([]int{int(x.Score), -len(x.Colours), -x.Number}, []int{int(y.Score), -len(y.Colours), -y.Number})
		})
		matches = append(matches, [2]event.EntryID{bye.ID})
		teams = minus(teams, bye)
	}
	if !canPair(teams) {
		return nil
	}
	for len(teams) > 0 {
		residents := onHighestScore(teams)
		set := l.upfloaters(residents, minus(teams, residents...))
		for _, p := range l.bracket(residents, set) {
			matches = append(matches, l.colours(p[0], p[1]))
		}
		teams = minus(teams, slices.Concat(residents, set)...)
	}
	return matches
}

func (l literal) floaters(teams ...Team) (n int) {
	for _, x := range teams {
		if x.Floated && l.Round != l.Rounds && l.Round != l.Rounds-1 {
			n++
		}
	}
	return n
}

func (l literal) upfloaters(residents, lower []Team) (best []Team) {
	slices.SortFunc(lower, func(x, y Team) int { return cmp.Or(cmp.Compare(y.Score, x.Score), x.Number-y.Number) })
	var bestKey []int
	for bits := range 1 << len(lower) {
		var set []Team
		for i, x := range lower {
			if bits>>i&1 == 1 {
				set = append(set, x)
			}
		}
		if bestKey != nil && len(set) > len(best) || !canPair(slices.Concat(residents, set)) || !canPair(minus(lower, set...)) {
			continue
		}
		key := []int{len(set)}
		for _, x := range slices.Backward(set) {
			key = append(key, -int(x.Score))
		}
		key = append(key, failsC6(lower, set), l.floaters(set...))
		for _, x := range set {
			key = append(key, x.Number)
		}
		if bestKey == nil || slices.Compare(key, bestKey) < 0 {
			best, bestKey = set, key
		}
	}
	return best
}

func failsC6(lower, set []Team) int {
	next := minus(onHighestScore(lower), set...)
	rest := minus(minus(lower, set...), next...)
	if canPair(next) && canPair(rest) {
		return 0
	}
	for _, x := range rest {
		if canPair(append(slices.Clone(next), x)) && canPair(minus(rest, x)) {
			return 0
		}
	}
	return 1
}

func (l literal) bracket(residents, set []Team) (best []pair) {
	teams := slices.Concat(residents, set)
	slices.SortFunc(teams, func(x, y Team) int { return x.Number - y.Number })
	var bestKey []int
	pairings(teams, nil, func(pairs []pair) bool {
		key := l.counts(pairs, set)
		for side := range 2 {
			for _, p := range pairs {
				key = append(key, p[side].Number)
			}
		}
		if bestKey == nil || slices.Compare(key, bestKey) < 0 {
			best, bestKey = slices.Clone(pairs), key
		}
		return true
	})
	return best
}

// counts returns those of C8, C9 and C10.
func (l literal) counts(pairs []pair, set []Team) []int {
	counts := make([]int, 3)
	for _, p := range pairs {
		x, y := l.wants(p[0]), l.wants(p[1])
		if x*y > 0 {
			counts[0]++
		}
		if x*y == 4 && l.Wishes == rulebook.TypeB {
			counts[1]++
		}
		for side, x := range p {
			if len(minus(set, x)) < len(set) {
				counts[2] += l.floaters(p[1-side])
			}
		}
	}
	return counts
}

// history gives a team's colours from the latest back, with 1 for White and -1 for Black, and their sum.
func history(x Team) (colours []int, difference int) {
	for _, colour := range slices.Backward(x.Colours) {
		colours = append(colours, 1-2*int(colour))
		difference += 1 - 2*int(colour)
	}
	return colours, difference
}

// wants is positive for White and negative for Black, and twice that for a strong wish.
func (l literal) wants(x Team) int {
	colours, cd := history(x)
	lastTwo := colours[:min(2, len(colours))]
	switch {
	case l.Wishes == rulebook.NoWishes:
		return 0
	case cd < -1, (cd == 0 || cd == -1) && slices.Equal(lastTwo, []int{-1, -1}):
		return 2
	case cd > 1, (cd == 0 || cd == 1) && slices.Equal(lastTwo, []int{1, 1}):
		return -2
	case l.Wishes == rulebook.TypeB && cd != 0:
		return -cd
	case l.Wishes == rulebook.TypeB && len(colours) > 0 && l.Round != l.Rounds:
		return -colours[0]
	}
	return 0
}

func (l literal) colours(x, y Team) [2]event.EntryID {
	if slices.Compare([]int{int(x.Score), int(x.Secondary), -x.Number}, []int{int(y.Score), int(y.Secondary), -y.Number}) < 0 {
		x, y = y, x
	}
	xs, xd := history(x)
	ys, yd := history(y)
	xw, yw := l.wants(x), l.wants(y)
	var rules [8]int // each is positive if it gives x White, and 0 if it does not decide
	if len(xs) == 0 && len(ys) == 0 {
		rules[0] = (1 - 2*int(l.Initial)) * (2*(x.Number%2) - 1)
	}
	if xw*yw <= 0 {
		rules[1] = xw - yw
	}
	if xw*yw == 2 {
		rules[2] = xw - yw
	}
	rules[3] = yd - xd
	for i := range min(len(xs), len(ys)) {
		rules[4] = cmp.Or(rules[4], ys[i]-xs[i])
	}
	rules[5] = xw
	if len(xs) > 0 {
		rules[6] = -xs[0]
	}
	if len(ys) > 0 {
		rules[7] = ys[0]
	}
	if cmp.Or(rules[:]...) > 0 {
		return [2]event.EntryID{x.ID, y.ID}
	}
	return [2]event.EntryID{y.ID, x.ID}
}
