package outlook

import (
	"cmp"
	"context"
	"math"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/drawhall/drawhall/internal/panics"
)

// Effort says how hard a question is tried. A question also ends with its
// context. One that only steps end has the same answer on any machine and any
// number of workers.
type Effort struct {
	Steps    int                   // for each search, a step being some 100 ns; 0 for no limit
	Workers  int                   // 0 for one on each core
	Progress func(done, total int) // may be nil; calls do not overlap
}

func (e Effort) steps() int { return cmp.Or(e.Steps, math.MaxInt) }

// afford lowers the number of workers where each needs much memory: rankers, the
// tableau of a proof, and a forecast's counts.
func (o *Outlook) afford(e Effort) Effort {
	const memory = 64 << 20
	each := 1
	for _, r := range o.races {
		n := len(r.rows)
		each = max(each, 1200*len(r.table.Matches)+min(32*n*len(r.games), 16<<20)+8*n*n)
	}
	e.Workers = max(min(cmp.Or(e.Workers, runtime.GOMAXPROCS(0)), memory/each), 1)
	return e
}

// spread calls, for each of so many tasks, the function that its worker began with.
func (e Effort) spread(tasks int, begin func() func(task int)) {
	var next atomic.Int64
	work := func() {
		do := begin()
		for task := int(next.Add(1)) - 1; task < tasks; task = int(next.Add(1)) - 1 {
			do(task)
		}
	}
	var others panics.Group
	for range min(e.Workers, tasks) - 1 {
		others.Go(work)
	}
	defer others.Wait() // also after a panic here
	work()
}

// A meter adds up what several workers have done.
type meter struct {
	mutex       sync.Mutex
	tell        func(done, total int)
	done, total int
}

func (m *meter) add(done int) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.done += done
	if m.tell != nil {
		m.tell(m.done, m.total)
	}
}

// A budget is what one search may still spend.
type budget struct {
	ctx     context.Context
	left    int
	lookAt  int // the steps left at which the context is next looked at
	stopped bool
}

// betweenLooks is about a tenth of a millisecond.
const betweenLooks = 1 << 10

func newBudget(ctx context.Context, steps int) budget {
	return budget{ctx: ctx, left: steps, lookAt: steps}
}

// spend reports whether the search may go on.
func (b *budget) spend(steps int) bool {
	b.left -= steps
	if b.left < b.lookAt && !b.stopped {
		b.stopped, b.lookAt = b.left < 0 || b.ctx.Err() != nil, max(b.left-betweenLooks, 0)
	}
	return !b.stopped
}
