package matching

import (
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/lot"
)

// A graph has the parts of each edge's cost, or nil.
type graph [][][]int64

func randomGraph(u *lot.Urn, n, tiers int) graph {
	density, spread := 20+u.Draw(81), []int{2, 3, 10, 1 << 30}[u.Draw(4)]
	g := make(graph, n)
	for a := range g {
		g[a] = make([][]int64, n)
		for b := range a {
			if u.Draw(100) < density {
				g[a][b] = make([]int64, tiers)
				for tier := range tiers {
					g[a][b][tier] = int64(u.Draw(spread))
				}
				g[b][a] = g[a][b]
			}
		}
	}
	return g
}

func (g graph) joined(a, b int) bool { return g[a][b] != nil }

// matchings lists them all, or only the perfect ones.
func (g graph) matchings(perfect bool) (all [][]int) {
	mate := slices.Repeat([]int{Unpaired}, len(g))
	var from func(v int)
	from = func(v int) {
		if v == len(g) {
			all = append(all, slices.Clone(mate))
			return
		}
		if mate[v] != Unpaired || !perfect {
			from(v + 1)
		}
		for w := v + 1; w < len(g) && mate[v] == Unpaired; w++ {
			if mate[w] == Unpaired && g.joined(v, w) {
				mate[v], mate[w] = w, v
				from(v + 1)
				mate[v], mate[w] = Unpaired, Unpaired
			}
		}
	}
	from(0)
	return all
}

// totals gives the unpaired vertices of a matching, and then each tier's sum.
func (g graph) totals(t *testing.T, mate []int, tiers int) []int64 {
	sums := make([]int64, 1+tiers)
	for v, w := range mate {
		switch {
		case w == Unpaired:
			sums[0]++
		case mate[w] != v || !g.joined(v, w):
			t.Fatalf("%v is no matching of %v", mate, g)
		case v < w:
			for tier, part := range g[v][w] {
				sums[1+tier] += part
			}
		}
	}
	return sums
}

func TestCheapestEqualsBruteForce(t *testing.T) {
	for seed := range uint64(4000) {
		u := lot.New(seed)
		tiers := u.Draw(4)
		g := randomGraph(u, u.Draw(11), tiers)
		for a := range g {
			for b := range a {
				for tier := range g[a][b] {
					g[a][b][tier] -= int64(seed % 3)
				}
			}
		}
		got := g.totals(t, Cheapest(len(g), tiers, func(a, b int, parts []int64) bool {
			copy(parts, g[a][b])
			return g.joined(a, b)
		}), tiers)
		for _, mate := range g.matchings(false) {
			if other := g.totals(t, mate, tiers); slices.Compare(other, got) < 0 {
				t.Fatalf("seed %d: %v costs %v, less than %v", seed, mate, other, got)
			}
		}
	}
}

func TestShortlistEqualsBruteForce(t *testing.T) {
	const wishes = 6
	for seed := range uint64(4000) {
		u := lot.New(seed)
		g := randomGraph(u, 2+2*u.Draw(6), wishes)
		want := g.matchings(true)
		list, ok := NewShortlist(len(g), g.joined)
		if ok != (len(want) > 0) {
			t.Fatalf("seed %d: found a matching: %v, but there are %d", seed, ok, len(want))
		}
		narrow := func(cost func(mate []int) int64) {
			least := int64(never)
			for _, mate := range want {
				least = min(least, cost(mate))
			}
			want = slices.DeleteFunc(want, func(mate []int) bool { return cost(mate) > least })
			if !slices.ContainsFunc(want, func(mate []int) bool { return slices.Equal(mate, list.solver.mate) }) {
				t.Fatalf("seed %d: %v is not among %v", seed, list.solver.mate, want)
			}
		}
		for wish := 0; ok; wish++ {
			open := slices.Collect(list.solver.open.all)
			if len(open) == 0 {
				break
			}
			switch v, kind := open[u.Draw(len(open))], u.Draw(4); {
			case wish >= wishes || kind == 0:
				list.Settle(v, 0)
				narrow(func(mate []int) int64 { return int64(mate[v]) })
			case kind == 1:
				disliked := u.Draw(1 << len(g))
				list.Favour(v, func(w int) bool { return disliked>>w&1 == 0 })
				narrow(func(mate []int) int64 { return int64(disliked >> mate[v] & 1) })
			default:
				list.Minimise(func(a, b int) int64 { return g[a][b][wish] })
				narrow(func(mate []int) int64 { return g.totals(t, mate, wishes)[1+wish] })
			}
		}
	}
}

// Graphs too large for brute force are judged by the proof that comes with the
// answer: duals that no edge undercuts, and whose sum is the matching's cost.
func TestDualsProveTheMatchingCheapest(t *testing.T) {
	for seed := range uint64(300) {
		u := lot.New(seed)
		n := 20 + 2*u.Draw(60)
		x, y := make([]int, n), make([]int, n)
		for v := range n { // points in clusters make deep blossoms
			x[v], y[v] = 100*u.Draw(4)+u.Draw(30), 100*u.Draw(4)+u.Draw(30)
		}
		cost := func(a, b int) int64 { return int64(max(x[a]-x[b], x[b]-x[a]) + max(y[a]-y[b], y[b]-y[a])) }
		list, _ := NewShortlist(n, nil)
		list.Minimise(cost)
		s, gap, counted := list.solver, int64(0), map[*nest]bool{}
		for a := range n {
			if s.mate[s.mate[a]] != a || s.mate[a] == a {
				t.Fatalf("seed %d: %v is no matching", seed, s.mate)
			}
			own := list.nests.around(a, a)
			gap += cost(a, s.mate[a]) - (s.dual[a] - own.duals)
			for ; own != &outside && !counted[own]; own = own.parent {
				counted[own] = true
				gap -= own.duals - own.parent.duals
			}
			for b := range a {
				if 2*(cost(a, b)+list.nests.around(a, b).duals) < s.dual[a]+s.dual[b] {
					t.Fatalf("seed %d: the edge %d-%d undercuts the duals", seed, a, b)
				}
			}
		}
		if gap != 0 {
			t.Fatalf("seed %d: cost and duals differ by %d", seed, gap)
		}
	}
}

func TestPerfectGivesAMatchingOrAnObstacle(t *testing.T) {
	obstacles := 0
	for seed := range uint64(2000) {
		u := lot.New(seed)
		g := randomGraph(u, u.Draw(13), 0)
		mate, obstacle := Perfect(len(g), g.joined)
		if obstacle == nil {
			if len(mate) != len(g) || g.totals(t, mate, 0)[0] != 0 {
				t.Fatalf("seed %d: %v is not perfect", seed, mate)
			}
			continue
		}
		obstacles++
		holds := len(obstacle.Groups) > len(obstacle.Gates)
		for _, group := range obstacle.Groups {
			holds = holds && len(group)%2 == 1
			for _, v := range group {
				for w := range g {
					holds = holds && (!g.joined(v, w) || slices.Contains(group, w) || slices.Contains(obstacle.Gates, w))
				}
			}
		}
		if !holds {
			t.Fatalf("seed %d: %v proves nothing", seed, obstacle)
		}
	}
	if obstacles == 0 {
		t.Error("no graph had an obstacle")
	}
}
