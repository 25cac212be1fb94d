package calendar

import (
	"math"
	"math/bits"
	"sync"
)

// Dice are Wang Yi's wyrand. A step throws them several times, and an urn
// would take most of its time.
type dice uint64

func (d *dice) throw() uint64 {
	*d += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*d), uint64(*d)^0xe7037ed1a0b428db)
	return high ^ low
}

// below returns one of 0 to n-1.
func (d *dice) below(n int) int { return int(d.throw() >> 32 * uint64(n) >> 32) }

// chance is true so many times in a hundred.
func (d *dice) chance(percent int) bool { return d.below(100) < percent }

// two returns two different numbers below n.
func (d *dice) two(n int) (a, b int) {
	a, b = d.below(n), d.below(n-1)
	if b >= a {
		b++
	}
	return a, b
}

// among returns one number of a set that is not empty.
func (d *dice) among(s Set) int {
	for range d.below(s.Len()) {
		s &= s - 1
	}
	return s.First() % most
}

// heat is the unit of the search's costs: a move that costs so much is made
// once in e times. Whole numbers keep a search the same on every machine.
const heat = 1 << 16

// allowances holds evenly spaced quantiles of the exponential distribution.
var allowances = sync.OnceValue(func() *[1024]int32 {
	var table [1024]int32
	for i := range table {
		table[i] = int32(-math.Log((float64(i)+0.5)/1024)*256) * (heat / 256)
	}
	return &table
})

// allowance returns what the next move may cost, by the rule of Metropolis.
func (d *dice) allowance(table *[1024]int32) (allowed int) {
	for {
		i := d.throw() % 1024
		allowed += int(table[i])
		if i > 0 { // the tail is like the whole
			return allowed
		}
	}
}
