package outlook_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/outlook"
)

// BenchmarkLeague is the 17 tables of a season from 3 to 19 rounds left.
func BenchmarkLeague(b *testing.B) {
	for _, rules := range []string{"points-only", "premier-league"} {
		b.Run(rules, func(b *testing.B) {
			var positions []*outlook.Outlook
			for left := 3; left <= 19; left++ {
				positions = append(positions, season("premier-league", 20, 2, left, 1).look(b, outlook.Options{PointsOnly: rules == "points-only"}))
			}
			for b.Loop() {
				for _, o := range positions {
					if n := outlook.Unproved(o.Places(background, outlook.Effort{})); n > 0 {
						b.Fatalf("%d limits are unproved", n)
					}
				}
			}
		})
	}
}

// BenchmarkLastRounds is everybody's places, and the worded needs of one entry,
// taking each in turn, for a place that is open to it.
func BenchmarkLastRounds(b *testing.B) {
	for _, c := range []struct {
		rules      string
		size, left int
	}{{"chess", 20, 1}, {"chess", 14, 2}, {"bwf-21", 4, 1}, {"premier-league", 20, 1}} {
		b.Run(fmt.Sprintf("%s/%d entries/%d left", c.rules, c.size, c.left), func(b *testing.B) {
			var slowest time.Duration
			for turn := 0; b.Loop(); turn++ {
				b.StopTimer()
				e, book := season(c.rules, c.size, 1, c.left, uint64(turn)).build(b)
				b.StartTimer()
				began := b.Elapsed()
				o := must(outlook.New(e, book, outlook.Options{}))(b)
				tables := o.Places(background, outlook.Effort{})
				p := tables[0].Prospects[turn%c.size]
				needs := must(o.Needs(background, p.Entry, (p.Best.Bound+p.Worst.Bound)/2, outlook.Effort{}))(b)
				if told(locale.English, needs) == "" || needs.Rows[0].Counts == nil || outlook.Unproved(tables) > 0 {
					b.Fatal("the answer is not whole")
				}
				slowest = max(slowest, b.Elapsed()-began)
			}
			b.ReportMetric(slowest.Seconds()*1000, "slowest-ms")
		})
	}
}

// BenchmarkForecast plays whole seasons of 380 matches on one core.
func BenchmarkForecast(b *testing.B) {
	for _, rules := range []string{"points-only", "premier-league", "la-liga"} {
		b.Run(rules, func(b *testing.B) {
			const runs = 100_000
			o := season(strings.Replace(rules, "points-only", "premier-league", 1), 20, 2, 38, 1).look(b, outlook.Options{PointsOnly: rules == "points-only"})
			tables := o.Places(background, outlook.Effort{Steps: 1})
			for b.Loop() {
				must(o.Forecast(background, tables, outlook.Simulation{Model: outlook.Ratings, Runs: runs}, outlook.Effort{Workers: 1}))(b)
			}
			b.ReportMetric(float64(b.N)*runs/b.Elapsed().Seconds(), "seasons/s")
		})
	}
}
