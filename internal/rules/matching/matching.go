// Package matching pairs the vertices of a general graph at the least cost, by
// Edmonds' blossom algorithm.
//
// It is made for pairing players: graphs are dense, so edges are given by a
// function, which is always called with a < b; and costs come in tiers, of
// which each only breaks the ties of those before it.
package matching

// Unpaired is the mate of a vertex that has none.
const Unpaired = -1

// Cheapest pairs as many of the vertices 0 to n-1 as it can, at the least cost,
// and returns each one's mate. A cost has several parts, and a lower sum of an
// earlier part outweighs all later ones.
//
// cost fills in the zeroed parts of an edge, each within ±2³², or reports false
// if there is no such edge.
func Cheapest(n, tiers int, cost func(a, b int, parts []int64) bool) []int {
	// Every two vertices are joined, with one more for an odd n. The first tier
	// then keeps the matchings with the fewest edges that are not real.
	size := n + n%2
	parts := make([]int64, tiers)
	exists := func(a, b int) bool {
		clear(parts)
		return b < n && cost(a, b, parts)
	}
	list, _ := NewShortlist(size, nil)
	for tier := -1; tier < tiers; tier++ {
		costs, least := make([]int64, size*size), int64(0)
		for a, b := range list.edges {
			var c int64
			if found := exists(a, b); found && tier >= 0 {
				c = parts[tier]
			} else if !found && tier < 0 {
				c = 1
			}
			costs[a*size+b], least = c, min(least, c)
		}
		list.Minimise(func(a, b int) int64 { return costs[a*size+b] - least })
	}
	mate := make([]int, n)
	for v := range mate {
		mate[v] = list.Mate(v)
		if !exists(min(v, mate[v]), max(v, mate[v])) {
			mate[v] = Unpaired
		}
	}
	return mate
}

// An Obstacle proves that a graph has no perfect matching (Tutte). Each group
// has an odd size, so one of its vertices needs a mate outside it. Only the
// gates can be those mates, and there are fewer gates than groups.
type Obstacle struct {
	Groups [][]int
	Gates  []int
}

// Perfect pairs all the vertices 0 to n-1, or says why that cannot be done. In a
// dense graph it looks at only a few edges for each vertex.
func Perfect(n int, joined func(a, b int) bool) (mate []int, obstacle *Obstacle) {
	everyone, rows := fullSet(n), make([]set, n)
	for v := range rows {
		rows[v] = everyone
	}
	s := newSolver(rows, everyone)
	if s.solve(func(a, b int) int64 {
		if joined(a, b) {
			return 0
		}
		return never
	}) {
		return s.mate, nil
	}
	obstacle = &Obstacle{}
	for v, b := range s.top {
		switch {
		case b.label == inner:
			obstacle.Gates = append(obstacle.Gates, v)
		case b.label == outer && b.base == v:
			obstacle.Groups = append(obstacle.Groups, s.appendVertices(nil, b))
		}
	}
	return nil, obstacle
}
