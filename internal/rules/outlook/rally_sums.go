package outlook

import (
	"math/big"
	"slices"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// rallySums knows what the rallies of a match can add up to, for each count of sets.
type rallySums struct {
	format badminton.Format
	scores [][][2]int // by set: those at which it can end, the most ordinary first
	floor  int        // no score is below it, and it is not above zero
	width  int        // more than a side can win, counted from the floor

	// By the sets won: a bit for each pair of sums, at home*width + away.
	bits map[[2]int]*big.Int
}

// maxSumWork bounds the bits of one count of sets, times the scores of a set.
const maxSumWork = 1 << 31

func newRallySums(f badminton.Format, scores [][][2]int) (*rallySums, error) {
	s := &rallySums{format: f, floor: min(f.Start[0], f.Start[1], 0), width: 1, bits: map[[2]int]*big.Int{{}: big.NewInt(1)}}
	most := 0
	for set, all := range scores {
		sorted := slices.Clone(all)
		slices.SortStableFunc(sorted, func(a, b [2]int) int { return oddness(a, targetOf(f, set)) - oddness(b, targetOf(f, set)) })
		longest := slices.MaxFunc(all, func(a, b [2]int) int { return a[0] - b[0] })
		s.scores, s.width, most = append(s.scores, sorted), s.width+longest[0]-s.floor, max(most, len(all))
	}
	if int64(s.width)*int64(s.width)*int64(most) > maxSumWork {
		return nil, fault.New("outlook.format_too_long")
	}
	var shifted big.Int
	for set := range scores {
		for home := range set + 1 {
			won := [2]int{home, set - home}
			if s.bits[won] == nil || isOver(f, won) {
				continue
			}
			for _, score := range scores[set] {
				next := won
				next[winnerOf(score)]++
				if s.bits[next] == nil {
					s.bits[next] = new(big.Int)
				}
				shifted.Lsh(s.bits[won], uint((score[0]-s.floor)*s.width+score[1]-s.floor))
				s.bits[next].Or(s.bits[next], &shifted)
			}
		}
	}
	return s, nil
}

func winnerOf(score [2]int) event.Side {
	if lead(score) > 0 {
		return event.Home
	}
	return event.Away
}

// has reports whether the sets won can come with these rallies.
func (s *rallySums) has(won, rallies [2]int) bool {
	floor := s.floor * (won[0] + won[1])
	home, away := rallies[0]-floor, rallies[1]-floor
	return s.bits[won] != nil && home >= 0 && away >= 0 && away < s.width && s.bits[won].Bit(home*s.width+away) == 1
}

// pairs lists the rallies that the sets won can come with, in rising order.
func (s *rallySums) pairs(won [2]int) (pairs []pair) {
	floor, bits := s.floor*(won[0]+won[1]), s.bits[won]
	for i := range bits.BitLen() {
		if bits.Bit(i) == 1 {
			pairs = append(pairs, pair{int16(floor + i/s.width), int16(floor + i%s.width)})
		}
	}
	return pairs
}

// sets returns the scores of a match with the sets won and the rallies, which must be possible.
func (s *rallySums) sets(won, rallies [2]int) [][2]int {
	sets := make([][2]int, won[0]+won[1])
	for set := range slices.Backward(sets) {
		for _, score := range s.scores[set] {
			before, rest := won, [2]int{rallies[0] - score[0], rallies[1] - score[1]}
			before[winnerOf(score)]--
			if !isOver(s.format, before) && s.has(before, rest) {
				sets[set], won, rallies = score, before, rest
				break
			}
		}
	}
	return sets
}
