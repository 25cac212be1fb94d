package outlook_test

import (
	"context"
	"math"
	"testing"

	"github.com/drawhall/drawhall/internal/rules/outlook"
)

func forecast(ctx context.Context, t *testing.T, s scene, opts outlook.Options, sim outlook.Simulation) (*outlook.Outlook, *outlook.Forecast) {
	o := s.look(t, opts)
	return o, must(o.Forecast(ctx, o.Places(background, outlook.Effort{Steps: 1e5}), sim, outlook.Effort{}))(t)
}

func TestChancesAreTheModels(t *testing.T) {
	elo := 1 / (1 + math.Pow(10, 100.0/400)) // B is rated 100 above A
	for _, test := range []struct {
		name string
		scene
		model outlook.Model
		want  float64 // that A is first
	}{
		{"a drawn final is shared", scene{"rules=chess", "1 A B"}, outlook.Equal, 0.5},
		{"ratings", scene{"rules=chess", "1 A B"}, outlook.Ratings, elo},
		{"ratings, with no draws", scene{"rules=bwf-21", "1 A B"}, outlook.Ratings, elo},
		// Of one game played and ten imagined, 3.5 were drawn. A loss leaves a tie.
		{"draws", scene{"rules=chess", "1 A B 1-0; 2 B A"}, outlook.Equal, 1 - (1-3.5/11)/4},
		// By symmetry B's strength is 1/a, and a solves 2 = a²/(a²+1) + 2a/(a+1): 1.6956.
		{"fitted", scene{"rules=simple; tiebreaks=none", "1 A B 21-0; 2 B A"}, outlook.Fitted, 1 - 0.5/(1+1.6956*1.6956)},
		// Of B's wins, those from 20-20 leave a tie: C(40, 20) in 2⁴⁰.
		{"close scores break ties", scene{"rules=simple; tiebreaks=PD", "1 A B 21-20; 2 B A"}, outlook.Equal, 0.5 + 0.5*0.1254/2},
		// A has 3 points, and B needs all 3 to draw level: 5 wins in 8 come before a fifth set.
		{"a deciding set shares the points", scene{"rules=volleyball; rank-by=points; tiebreaks=none", "1 A B 25-0 25-0 25-0; 2 B A"}, outlook.Equal, 1 - 0.5*0.625/2},
		{"wins come first", scene{"rules=volleyball; tiebreaks=none", "1 A B 25-0 25-0 25-0; 2 B A"}, outlook.Equal, 1 - 0.5*0.625/2},
		// Only 21-0 would bring B level.
		{"scores break ties", scene{"rules=simple; tiebreaks=PD", "1 A B 21-0; 2 B A"}, outlook.Equal, 1},
	} {
		o, f := forecast(background, t, test.scene, outlook.Options{}, outlook.Simulation{Model: test.model, Runs: 40_000, Seed: 1})
		if got := f.Chance(idOf(o.Report.Event, "A"), 1, 1); math.Abs(got.Share-test.want) > 1.5*f.Error || got.Proved {
			t.Errorf("%s: got %+v, want %.4f", test.name, got, test.want)
		}
	}
}

func TestOnlyWhatIsProvedIsCertain(t *testing.T) {
	for _, opts := range []outlook.Options{{}, {PointsOnly: true}} {
		o, f := forecast(background, t, season("premier-league", 20, 2, 6, 2), opts, outlook.Simulation{Model: outlook.Fitted, Runs: 999})
		for _, p := range o.Places(background, outlook.Effort{Steps: 1e5})[0].Prospects {
			sum := 0.0
			for place := 1; place <= 20; place++ {
				c, possible := f.Chance(p.Entry, place, place), p.Best.Bound <= place && place <= p.Worst.Bound
				sum += c.Share
				if possible == (c.Share == 0) || possible == (c.String() == "0%") || c.String() == "0.0%" {
					t.Errorf("place %d, of %v to %v, has %+v", place, p.Best, p.Worst, c)
				}
			}
			if most := f.Chance(p.Entry, 1, p.Worst.Bound-1); math.Abs(sum-1) > 0.01 || most.Share == 1 || f.Chance(p.Entry, 1, p.Worst.Bound).String() != "100%" {
				t.Errorf("the chances add up to %v, and all but the last to %v", sum, most)
			}
		}
	}
}

func TestAForecastOutOfTimeOwnsToItsError(t *testing.T) {
	ended, cancel := context.WithCancel(background)
	cancel()
	_, f := forecast(ended, t, scene{"rules=chess", "1 A B"}, outlook.Options{}, outlook.Simulation{Model: outlook.Equal})
	if f.Runs == 0 || f.Runs >= outlook.UsualRuns || f.Error < 0.01 {
		t.Errorf("%d runs, with an error of %v", f.Runs, f.Error)
	}
}
