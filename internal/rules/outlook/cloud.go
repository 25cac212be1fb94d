package outlook

import (
	"slices"
	"sync"
)

// A pair is the rallies that the two sides of a match have won.
type pair [2]int16

// A cloud is some of the pairs that an ending can have. It is halved again and
// again, as far as a search asks, and any number of searches may share it.
type cloud struct {
	corners []pair // of its convex hull: any sum or ratio has its extremes among them
	usual   pair   // the nearest to an ordinary result
	extent  int    // along its longer side; 0 if it is one pair

	// halves returns them with the usual pair in the first.
	halves func() [2]*cloud
}

// newCloud takes pairs in rising order, and keeps them.
func newCloud(pairs []pair, ordinary [2]int) *cloud {
	distance := func(p pair) int {
		home, away := int(p[0])-ordinary[0], int(p[1])-ordinary[1]
		return home*home + away*away
	}
	c := &cloud{corners: hull(pairs), usual: slices.MinFunc(pairs, func(a, b pair) int { return distance(a) - distance(b) })}
	low, high := pairs[0], pairs[0]
	for _, p := range c.corners {
		low, high = pair{min(low[0], p[0]), min(low[1], p[1])}, pair{max(high[0], p[0]), max(high[1], p[1])}
	}
	side := 0
	if high[1]-low[1] > high[0]-low[0] {
		side = 1
	}
	c.extent = int(high[side] - low[side])
	middle := low[side] + int16(c.extent/2)
	c.halves = sync.OnceValue(func() [2]*cloud {
		var near, far []pair
		for _, p := range pairs {
			if (p[side] <= middle) == (c.usual[side] <= middle) {
				near = append(near, p)
			} else {
				far = append(far, p)
			}
		}
		return [2]*cloud{newCloud(near, ordinary), newCloud(far, ordinary)}
	})
	return c
}

// hull returns the corners of pairs in rising order, by Andrew's monotone chain.
func hull(pairs []pair) []pair {
	chain := func(turn int) (corners []pair) {
		for _, p := range pairs {
			for n := len(corners); n >= 2 && turn*cross(corners[n-2], corners[n-1], p) <= 0; n-- {
				corners = corners[:n-1]
			}
			corners = append(corners, p)
		}
		return corners
	}
	lower, upper := chain(1), chain(-1)
	if len(upper) <= 2 {
		return lower
	}
	return append(lower, upper[1:len(upper)-1]...)
}

func cross(a, b, c pair) int {
	return int(b[0]-a[0])*int(c[1]-a[1]) - int(b[1]-a[1])*int(c[0]-a[0])
}

// furthest returns the pair with the highest sum under some weights.
func (c *cloud) furthest(weights [2]int) (best pair, sum int) {
	for i, p := range c.corners {
		if own := weights[0]*int(p[0]) + weights[1]*int(p[1]); i == 0 || own > sum {
			best, sum = p, own
		}
	}
	return best, sum
}
