package courts

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/lot"
)

// The search's budget is counted in work, never in seconds,
// so that a plan is the same on every machine.
const (
	effort           = 600_000    // matches played through
	maxLooks         = 30_000_000 // at waiting matches, which counts where few can play at once
	attemptsPerMatch = 20
)

// How a day is weighed.
const (
	slack      = 8   // percent over the bound that may be spent on shorter waits
	waitWeight = 3   // minutes of the hall's day that are worth one of the mean wait
	longWait   = 120 // minutes at which a wait counts double
)

// A ranking gives each job a key. The lower its key, the sooner it gets a court.
type ranking struct {
	keys []int
	cost [2]int
}

// search returns the best order of the matches that it can find. It starts
// from the best of a few staggered orders, and then moves an event, a group or
// a match earlier or later, keeping each move that does no harm.
func (p *planner) search() []int {
	if len(p.todo) == 0 {
		return nil
	}
	groups, events := p.blocks()
	var best ranking
	p.looks = 0
	consider := func(keys []int) {
		if p.looks > maxLooks {
			return
		}
		if cost := p.cost(p.play(p.order(keys), nil)); best.keys == nil || slices.Compare(cost[:], best.cost[:]) <= 0 {
			best = ranking{keys, cost}
		}
	}
	for _, spread := range []int{0, 25, 50, 100} {
		for _, upTo := range []int{50, 70, 85, 100} {
			consider(p.stagger(groups, spread, upTo))
		}
	}

	urn := lot.New(0)
	for range min(attemptsPerMatch*len(p.todo), effort/len(p.todo)) {
		var moved []int
		switch urn.Draw(4) {
		case 0:
			moved = events[urn.Draw(len(events))]
		case 1, 2:
			moved = groups[urn.Draw(len(groups))]
		default:
			moved = p.todo[urn.Draw(len(p.todo)):][:1]
		}
		reach := int(p.minutes[moved[0]]+p.before.rest) << urn.Draw(4)
		shift, keys := urn.Draw(2*reach+1)-reach, slices.Clone(best.keys)
		for _, j := range moved {
			keys[j] += shift
		}
		consider(keys)
	}
	// Players have been told their times, so the order changes only to make up for a delay.
	if order, end := p.announced(); order != nil && p.play(order, nil).end <= max(p.goal+Time(best.cost[0]), min(end, p.closing())) {
		return order
	}
	return p.order(best.keys)
}

// announced returns the order that the sheet has and when that ends, if the
// day is under way and every match has a time.
func (p *planner) announced() (order []int, end Time) {
	keys := make([]int, len(p.minutes))
	for _, j := range p.todo {
		m := p.before.match(j)
		if p.From == 0 || !m.Time.Known {
			return nil, 0
		}
		keys[j] = int(p.start(j)-p.From)*(len(p.Courts)+1) + slices.Index(p.Courts, m.Court)
		end = max(end, p.start(j)+p.minutes[j])
	}
	return p.order(keys), end
}

// cost weighs a day: first by how far it ends after the goal, then by its length and its waits.
func (p *planner) cost(d day) [2]int {
	return [2]int{int(max(0, d.end-p.goal)), p.hours.elapsed(d.end)*max(1, d.waits) + waitWeight*d.tedium}
}

func (p *planner) order(keys []int) []int {
	order := slices.Clone(p.todo)
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(keys[a]-keys[b], a-b) })
	return order
}

// blocks returns the jobs of each group or stage, and of each event, in the order of the sheet.
func (p *planner) blocks() (groups, events [][]int) {
	type block struct {
		event, stage int
		group        string
	}
	gather := func(blockOf func(j int) block) (blocks [][]int) {
		index := map[block]int{}
		for _, j := range slices.Sorted(slices.Values(p.todo)) {
			if _, ok := index[blockOf(j)]; !ok {
				index[blockOf(j)], blocks = len(blocks), append(blocks, nil)
			}
			blocks[index[blockOf(j)]] = append(blocks[index[blockOf(j)]], j)
		}
		return blocks
	}
	q := p.before
	return gather(func(j int) block { return block{q.jobs[j].ref.Event, q.match(j).Stage, q.match(j).Group} }),
		gather(func(j int) block { return block{event: q.jobs[j].ref.Event} })
}

// stagger returns keys that put the longest tails first, after delaying each
// group by spread percent of the court time of those before it. The groups
// after the first upTo percent of all play are delayed alike, to end together.
func (p *planner) stagger(groups [][]int, spread, upTo int) []int {
	keys, work, total := make([]int, len(p.minutes)), 0, 0
	for _, j := range p.todo {
		total += int(p.minutes[j])
	}
	for _, group := range groups {
		delay := min(work, total*upTo/100) * spread / 100 / len(p.Courts)
		for _, j := range group {
			keys[j] = delay - int(p.tail[j])
			work += int(p.minutes[j])
		}
	}
	return keys
}
