// Package workqueue lets a crowd share slow work.
//
// A [Queue] runs a few jobs at a time, and keeps their results. All who ask for the
// same version of a key get the result of one job, and hold nothing while they wait.
package workqueue

import (
	"context"
	"math"
	"sync"
	"time"

	"github.com/hashicorp/golang-lru/v2/simplelru"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/panics"
)

// NotYet is the code of the fault for a result that is still being worked out,
// or for which the queue has no room. Ask again.
const NotYet = "desk.not_yet"

// Limits bound what a queue may cost.
type Limits struct {
	Workers int // jobs that run at once
	Jobs    int // that run or wait
	Waiters int // callers that wait
	Bytes   int // of the results that are kept
	// Linger is how long a job keeps its place in line after its last caller has left.
	Linger time.Duration
}

// A Request asks for the result of some work.
type Request struct {
	Key any // comparable
	// Version is comparable, and changes with what the work reads. A job that has
	// not begun is handed to the latest request, so each key has one in line at most.
	Version any
	// MaxAge is how old a result may be that its work has marked as [Volatile].
	MaxAge time.Duration
	// Work gives the result and about how many bytes it holds. It outlives the caller.
	Work func(context.Context) (value any, bytes int, err error)
}

// A Queue is safe for concurrent use.
type Queue struct {
	limits  Limits
	workers chan struct{}
	ctx     context.Context
	stop    context.CancelFunc
	running sync.WaitGroup

	mu      sync.Mutex
	pending map[any]*job // the latest of each key
	results *simplelru.LRU[any, *job]
	begun   int // how many jobs have ever begun
	jobs    int
	waiters int
	bytes   int
}

// New returns an empty queue.
func New(limits Limits) *Queue {
	q := &Queue{limits: limits, workers: make(chan struct{}, limits.Workers), pending: map[any]*job{}}
	q.ctx, q.stop = context.WithCancel(context.Background())
	q.results, _ = simplelru.NewLRU(math.MaxInt, func(_ any, j *job) { q.bytes -= j.bytes }) // fails only for a size below 1
	return q
}

// Close cancels the jobs, and waits for them.
func (q *Queue) Close() {
	q.mu.Lock()
	q.stop()
	q.mu.Unlock()
	q.running.Wait()
}

// Get returns the result of a request. The fault is [NotYet] at once if the queue
// is full, and when ctx ends first.
func (q *Queue) Get(ctx context.Context, r Request) (any, error) {
	q.mu.Lock()
	came := arrival{jobsBegun: q.begun, oldest: time.Now().Add(-r.MaxAge)}
	q.mu.Unlock()
	for {
		j := q.join(r, came)
		if j == nil || !q.await(ctx, j) {
			Volatile(ctx)
			return nil, fault.Busy.New(NotYet)
		}
		if j.isGoodFor(came) { // or else it was under way before the caller came
			return j.value, j.err
		}
	}
}

// join returns the job that will answer r, or nil if there is no room.
func (q *Queue) join(r Request, came arrival) *job {
	q.mu.Lock()
	defer q.mu.Unlock()
	j, kept := q.results.Get(r.Key)
	if !kept || j.Version != r.Version || !j.isGoodFor(came) {
		j = q.enqueue(r)
	}
	if j != nil {
		j.waiters++
		q.waiters++
	}
	return j
}

func (q *Queue) enqueue(r Request) *job {
	j := q.pending[r.Key]
	switch {
	case q.waiters >= q.limits.Waiters || q.ctx.Err() != nil:
		return nil
	case j != nil && j.number == 0:
		j.Request = r
		return j
	case j != nil && j.Version == r.Version:
		return j
	case q.jobs >= q.limits.Jobs:
		return nil
	}
	next := &job{Request: r, queue: q, done: make(chan struct{})}
	q.pending[r.Key] = next
	q.jobs++
	q.running.Go(func() { q.run(next) })
	return next
}

// await reports whether the job is done before ctx ends.
func (q *Queue) await(ctx context.Context, j *job) bool {
	defer q.leave(j)
	if j.isDone() {
		return true
	}
	if outer := jobOf(ctx); outer != nil {
		// A job that waits for another queue leaves its worker to others meanwhile.
		<-outer.queue.workers
		defer func() { outer.queue.workers <- struct{}{} }()
	}
	select {
	case <-j.done:
		return true
	case <-ctx.Done():
		return false
	}
}

func (q *Queue) leave(j *job) {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.waiters--
	j.waiters--
	j.lastLeft = time.Now()
}

func (q *Queue) run(j *job) {
	q.workers <- struct{}{}
	defer func() { <-q.workers }()
	if !q.begin(j) {
		return
	}
	ctx := context.WithValue(q.ctx, jobKey{}, j)
	if caught := panics.Catch(func() { j.value, j.bytes, j.err = j.Work(ctx) }); caught != nil {
		j.err = caught
	}
	q.finish(j)
}

// begin drops a job that nobody wants any more, and then reports false.
func (q *Queue) begin(j *job) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.begun++
	j.number = q.begun
	j.begun = time.Now()
	abandoned := j.waiters == 0 && j.begun.Sub(j.lastLeft) >= q.limits.Linger
	if abandoned || q.ctx.Err() != nil {
		j.err = fault.Busy.New(NotYet)
		q.end(j)
		return false
	}
	return true
}

// finish keeps the job's result, and lets the least used ones go to make room.
func (q *Queue) finish(j *job) {
	const overhead = 1 << 10 // of a job and its key
	q.mu.Lock()
	defer q.mu.Unlock()
	j.bytes += overhead
	j.Work = nil // which may hold much more than the result does
	q.results.Remove(j.Key)
	q.results.Add(j.Key, j)
	q.bytes += j.bytes
	for q.bytes > q.limits.Bytes && q.results.Len() > 1 {
		q.results.RemoveOldest()
	}
	q.end(j)
}

func (q *Queue) end(j *job) {
	if q.pending[j.Key] == j {
		delete(q.pending, j.Key)
	}
	q.jobs--
	close(j.done)
}
