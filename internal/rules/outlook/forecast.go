package outlook

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
)

// A Simulation says how a forecast is made.
type Simulation struct {
	Model Model
	Runs  int // 0 for [UsualRuns]
	Seed  uint64
}

// UsualRuns make a chance good to a third of a percentage point.
const UsualRuns = 100_000

// A Forecast holds the chance of each place for each entry.
type Forecast struct {
	Simulation                 // with fewer runs than were asked for, if the context ended
	Error      float64         // in 19 forecasts of 20, a chance is within this of the model's own
	Notes      []phrase.Phrase // the model and the sampling error

	entries map[event.EntryID]chances
}

type chances struct {
	first       int
	hits        []int64 // by place from the first, in parts of a run
	runs        int
	best, worst int // the proved bounds
}

const (
	maxForecast = 2000 // entries in a table, since each has a chance of each place
	batch       = 256  // runs
)

// Forecast plays the games left many times over. The tables, from
// [Outlook.Places], say what is proved. Only the context ends it early.
func (o *Outlook) Forecast(ctx context.Context, tables []Table, sim Simulation, effort Effort) (*Forecast, error) {
	strengths, err := o.strengths(sim.Model)
	if err != nil {
		return nil, err
	}
	sim.Runs = cmp.Or(max(sim.Runs, 0), UsualRuns)
	f := &Forecast{Simulation: sim, entries: map[event.EntryID]chances{}}
	drawRate, decks, seeds := o.drawRate(), o.decks(), lot.Stream(sim.Seed)
	progress := meter{tell: effort.Progress, total: sim.Runs * len(o.races)}
	for i, r := range o.races {
		if len(r.rows) > maxForecast {
			return nil, fault.New("outlook.too_large_to_forecast", "most", maxForecast)
		}
		model := simulator{race: r, odds: r.odds(strengths, drawRate), decks: &decks}
		hits, runs := model.runAll(ctx, sim.Runs, seeds.Next(), o.afford(effort), &progress)
		for seat, p := range tables[i].Prospects {
			f.entries[p.Entry] = chances{r.first, hits[seat*len(r.rows):][:len(r.rows)], runs, p.Best.Bound, p.Worst.Bound}
		}
		f.Runs = min(f.Runs, runs)
	}
	f.Error = 1.96 * math.Sqrt(0.25/float64(f.Runs))
	f.Notes = []phrase.Phrase{phrase.New("outlook.model." + string(sim.Model))}
	if o.draws() {
		f.Notes = append(f.Notes, phrase.New("outlook.model.draws", "percent", math.Round(100*drawRate), "begun", len(o.played()) > 0))
	}
	switch traits := o.book.Notation.Traits(); {
	case o.book.Tie != nil:
		f.Notes = append(f.Notes, phrase.New("teams.outlook.each_rubber"))
	case o.pointsOnly:
	case traits.Goals:
		f.Notes = append(f.Notes, phrase.New("outlook.model.goals", "score", traits.GoalsPerMatch, "unit", phrase.New("sport.word."+traits.Point+"s")))
	case traits.Sets:
		f.Notes = append(f.Notes, phrase.New("outlook.model.each_"+traits.Point))
	}
	f.Notes = append(f.Notes, phrase.New("outlook.model.sampling", "runs", f.Runs, "seed", sim.Seed, "error", math.Ceil(10000*f.Error)/100))
	return f, nil
}

// runAll plays in batches, each from a seed of its own, so that it does not
// matter which worker plays it. The first is played whatever the context says.
func (s simulator) runAll(ctx context.Context, runs int, seed uint64, effort Effort, progress *meter) (hits []int64, played int) {
	var workers []*simulator
	var mutex sync.Mutex
	effort.spread((runs+batch-1)/batch, func() func(int) {
		own := s.fork()
		mutex.Lock()
		defer mutex.Unlock()
		workers = append(workers, own)
		return func(i int) {
			if count := min(batch, runs-i*batch); i == 0 || ctx.Err() == nil {
				start := lot.Stream(seed + uint64(i))
				own.run(lot.Stream(start.Next()), count)
				progress.add(count)
			}
		}
	})
	hits, played = workers[0].hits, workers[0].runs
	for _, w := range workers[1:] {
		for i, count := range w.hits {
			hits[i] += count
		}
		played += w.runs
	}
	return hits, played
}

// A Chance is a share of the runs. It is 0 or 1 only if that is proved.
type Chance struct {
	Share  float64
	Proved bool
}

// Chance returns an entry's chance of a place between two, both included.
func (f *Forecast) Chance(entry event.EntryID, from, to int) Chance {
	c := f.entries[entry]
	switch {
	case c.runs == 0 || to < c.best || from > c.worst || from > to:
		return Chance{0, true}
	case from <= c.best && to >= c.worst:
		return Chance{1, true}
	}
	var hits int64
	for place := max(from, c.best); place <= min(to, c.worst); place++ {
		hits += c.hits[place-c.first]
	}
	least := 0.5 / float64(c.runs) // what never came up is given half a run
	return Chance{Share: min(max(float64(hits)/whole/float64(c.runs), least), 1-least)}
}

// String gives a percentage: "12.3%", "<0.1%", and "0%" only if that is proved.
func (c Chance) String() string {
	switch {
	case c.Proved:
		return fmt.Sprintf("%.0f%%", 100*c.Share)
	case c.Share < 0.001:
		return "<0.1%"
	case c.Share > 0.999:
		return ">99.9%"
	}
	return fmt.Sprintf("%.1f%%", 100*c.Share)
}
