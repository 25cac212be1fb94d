package calendar

import (
	"context"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/lot"
	_ "github.com/drawhall/drawhall/internal/seeded"
)

// problems draws every format and every kind of rule, for fields odd and even.
func problems(maxTeams, maxRules int) *rapid.Generator[*Problem] {
	return rapid.Custom(func(t *rapid.T) *Problem {
		p := &Problem{
			Teams:  rapid.IntRange(2, maxTeams).Draw(t, "teams"),
			Format: rapid.SampledFrom(Formats()).Draw(t, "format"),
		}
		d := dice(rapid.Uint64().Draw(t, "rules"))
		for range rapid.IntRange(0, maxRules).Draw(t, "count") {
			p.Rules = append(p.Rules, anyRule(&d, p))
		}
		return p
	})
}

func anyRule(d *dice, p *Problem) Rule {
	some := func(n int) Set {
		return []Set{Below(n), one(d.below(n)), Set(d.throw())&Below(n) | one(d.below(n))}[d.below(3)]
	}
	r := Rule{
		Kind: Kind(d.below(int(Separation) + 1)), Hard: d.chance(50), Penalty: 1 + d.below(9), Max: d.below(4),
		Teams: some(p.Teams), Against: some(p.Teams), Rounds: some(p.Rounds()), Venue: Venue(1 + d.below(3)), Span: 1 + d.below(5),
	}
	switch r.Kind {
	case Separation:
		r.Min, r.Max = d.below(6), Unlimited
	case Meetings:
		for r.Teams = 0; len(r.Meetings) == 0 || d.chance(50); {
			home, away := d.two(p.Teams)
			r.Meetings = append(r.Meetings, Meeting{home, away})
		}
		fallthrough
	case Games, Windows, Hosted:
		r.Min = d.below(r.Max+1) * d.below(2)
	default:
	}
	return r
}

func newWalk(t *rapid.T, p *Problem) *walk {
	return &walk{state: newState(p, newIndex(p, true), newIndex(p, false), p.seated(p.start())), dice: dice(rapid.Uint64().Draw(t, "seed"))}
}

func (w *walk) mustAgreeWithJudge(t *rapid.T) {
	judge := w.Judge(w.games(nil))
	if flaws := judge.Flaws(); !flaws.None() {
		t.Fatalf("not a round robin: %+v", flaws)
	}
	if kept, counted := (Cost{w.hard.penalty(), w.soft.cost}), judge.Cost(); kept != counted {
		t.Fatalf("the books say %v, and a recount %v", kept, counted)
	}
}

func TestEverySwapKeepsARoundRobinAndItsCost(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		w := newWalk(t, problems(11, 12).Draw(t, "problem"))
		for range 60 {
			w.come = w.come[:0]
			a, b := w.two(w.seats)
			switch round := w.below(w.movable.Len()); w.below(4) {
			case 0:
				w.swapTeams(a, b)
			case 1:
				w.swapSomeGames(a, b, round, MaxRounds)
			default:
				w.swap(a, b, round)
			}
			w.try(terms{allowed: w.below(60), soft: softUnit, relief: w.below(9), hope: w.below(9)}) // some are taken back part of the way
			w.mustAgreeWithJudge(t)
		}
	})
}

func TestBooksAndDebtsHoldThroughAnySteps(t *testing.T) {
	whole, flawed := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		w := newWalk(t, problems(9, 12).Draw(t, "problem"))
		w.adaptDebts(onDebts)
		for i := range 1500 {
			if !w.step(terms{allowed: w.allowance(allowances()), soft: heat * softUnit / 50, hope: heat}) {
				continue
			}
			if w.wanting == 0 && w.chance(10) {
				whole++
				w.mustAgreeWithJudge(t)
			} else if w.wanting != 0 && i%50 == 0 {
				flawed++
				if fresh := w.copy(); *fresh.grid != *w.grid || fresh.hard.cost != w.hard.cost || fresh.soft.cost != w.soft.cost {
					t.Fatalf("the books say %d and %d, and new ones %d and %d", w.hard.cost, w.soft.cost, fresh.hard.cost, fresh.soft.cost)
				}
			}
		}
	})
	if whole < 100 || flawed < 100 {
		t.Errorf("only %d whole calendars and %d flawed ones were checked", whole, flawed)
	}
}

func TestSolveReturnsARoundRobinAndNoProofDeniesIt(t *testing.T) {
	proved, solved := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		p := problems(7, 8).Draw(t, "problem")
		p.Start = p.start()
		p.Fixed = p.Start[:rapid.IntRange(0, len(p.Start)/2).Draw(t, "fixed")]
		p.Renumber = len(p.Fixed) == 0 && rapid.Bool().Draw(t, "renumber")
		p.Near = len(p.Fixed) > 1
		found := p.Solve(t.Context(), Budget{Steps: 5000, Walks: 1}, lot.New(1))
		if judge := p.Judge(found.Games); !judge.Flaws().None() || judge.Cost() != found.Cost {
			t.Fatalf("%+v is said to cost %v, and costs %v", judge.Flaws(), found.Cost, judge.Cost())
		}
		for _, g := range p.Fixed {
			if !slices.Contains(found.Games, g) {
				t.Fatalf("%v has moved", g)
			}
		}
		switch impossible := p.Impossible(50_000); {
		case impossible && found.Cost.Hard == 0:
			t.Fatalf("proved impossible, and solved by %v", found.Games)
		case impossible:
			proved++
		case found.Cost.Hard == 0:
			solved++
		}
	})
	if (proved < 10 || solved < 10) && !testing.Short() {
		t.Errorf("only %d were proved impossible and %d solved", proved, solved)
	}
}

func TestStepsRepeatOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for seed := range 12 {
		p := problems(8, 6).Example(seed)
		var results []Result
		for _, cores := range []int{1, 4} {
			runtime.GOMAXPROCS(cores)
			results = append(results, p.Solve(t.Context(), Budget{Steps: 10_000, Walks: 3}, lot.New(7)))
		}
		if !slices.Equal(results[0].Games, results[1].Games) {
			t.Errorf("problem %d: %v on one core, and %v on four", seed, results[0], results[1])
		}
	}
}

func TestCancellingKeepsTheBestSoFar(t *testing.T) {
	p := &Problem{Teams: 10, Format: Phased, Rules: []Rule{
		{Kind: Games, Hard: true, Penalty: 1, Teams: SetOf(0), Against: Below(10), Venue: Home, Rounds: Below(4)},
		{Kind: AllBreaks, Penalty: 1, Teams: Below(10), Rounds: Below(18)}, // never without cost
	}}
	ctx, cancel := context.WithCancel(t.Context())
	found := p.Solve(ctx, Budget{Spent: func() float64 { return 0 }, Found: func(c Cost) {
		if c.Hard == 0 {
			cancel()
		}
	}}, lot.New(1))
	if cost := p.Judge(found.Games).Cost(); cost.Hard > 0 || cost != found.Cost {
		t.Errorf("it returns %v as %v", cost, found.Cost)
	}
}

// To leave out the games among four teams would keep every rule, so the debts are never paid.
func TestAnImpossibleRuleLeavesTheOthersKept(t *testing.T) {
	p := &Problem{Teams: 12, Format: Phased}
	for range 5 {
		p.Rules = append(p.Rules, Rule{Kind: Games, Hard: true, Penalty: 1, Teams: Below(4), Against: Below(4), Venue: Home, Rounds: Below(22)})
	}
	for team := range 8 {
		p.Rules = append(p.Rules, Rule{Kind: Games, Hard: true, Penalty: 1, Teams: SetOf(4 + team), Against: Below(12), Venue: Home, Rounds: Below(3) << (2 * team)})
	}
	if found := p.Solve(t.Context(), Budget{Steps: 400_000, Walks: 1}, lot.New(1)); found.Cost.Hard != 5*12 {
		t.Errorf("the cost is %v, where only five times 12 games cannot be helped", found.Cost)
	}
}
