package packing

import (
	"testing"

	"pgregory.net/rapid"

	_ "github.com/drawhall/drawhall/internal/seeded"
)

var problems = rapid.Custom(func(t *rapid.T) Problem {
	p := rapid.SampledFrom([]Problem{
		{Heavy: 3, Middle: 1, Shared: true}, {Heavy: 3, Middle: 2, Shared: true}, {Heavy: 2, Middle: 1, Shared: true},
		{Heavy: 1}, {Heavy: 1, Shared: true}, {Heavy: 7, Middle: 2, Shared: true},
	}).Draw(t, "loads")
	n := rapid.IntRange(2, 7).Draw(t, "entries")
	p.Room, p.Must = make([]int, n), rapid.IntRange(-1, 0).Draw(t, "must")
	for range 9 - rapid.IntRange(0, 4).Draw(t, "fewer") {
		a := rapid.IntRange(0, n-1).Draw(t, "first")
		sides := [2]int{a, (a + rapid.IntRange(1, n-1).Draw(t, "second")) % n}
		// Room for about one way of sharing out is what makes a problem hard.
		bearer := Bearer(rapid.IntRange(0, int(p.choices())-1).Draw(t, "bearer"))
		for side, entry := range sides {
			p.Room[entry] += p.load(bearer, Bearer(side))
		}
		p.Games = append(p.Games, sides)
	}
	for entry := range p.Room {
		p.Room[entry] += rapid.IntRange(-2, 1).Draw(t, "slack")
	}
	p.Room[0] = max(p.Room[0], 0)
	return p
})

// kept counts the entries that fit, or returns -1 if the one that must does not.
func (p *Problem) kept(bearers []Bearer) (kept int) {
	var loads [7]int
	for game, sides := range p.Games {
		for side, entry := range sides {
			loads[entry] += p.load(bearers[game], Bearer(side))
		}
	}
	for entry, room := range p.Room {
		if loads[entry] <= room {
			kept++
		} else if entry == p.Must {
			return -1
		}
	}
	return kept
}

func (p *Problem) mostByBruteForce(bearers []Bearer) (most int) {
	if len(bearers) == len(p.Games) {
		return p.kept(bearers)
	}
	for bearer := range p.choices() {
		most = max(most, p.mostByBruteForce(append(bearers, bearer)))
	}
	return most
}

func TestSolveKeepsAsManyAsBruteForce(t *testing.T) {
	var s Solver
	rapid.Check(t, func(t *rapid.T) {
		p := problems.Draw(t, "problem")
		want := p.mostByBruteForce(make([]Bearer, 0, len(p.Games)))
		for _, steps := range []int{1e6, rapid.IntRange(0, 50).Draw(t, "steps")} {
			whole := steps == 1e6
			s.Spend = func(spent int) bool { steps -= spent; return steps > 0 }
			got := s.Solve(p)
			if p.kept(got.Bearers) != got.Kept || got.Kept > want || got.Most < want || whole && got.Kept != got.Most {
				t.Fatalf("got %+v, which keeps %d; want %d", got, p.kept(got.Bearers), want)
			}
		}
	})
}
