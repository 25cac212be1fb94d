package workqueue

import (
	"context"
	"sync/atomic"
	"time"
)

// A job is one run of some work.
type job struct {
	queue *Queue

	// The queue's mutex guards these.
	Request
	waiters  int
	lastLeft time.Time
	begun    time.Time
	number   int // in the order of beginning, from 1

	// The work sets these before done is closed.
	done     chan struct{}
	volatile atomic.Bool
	value    any
	bytes    int
	err      error
}

type jobKey struct{}

// jobOf returns the job whose work ctx belongs to, or nil.
func jobOf(ctx context.Context) *job {
	j, _ := ctx.Value(jobKey{}).(*job)
	return j
}

// IsWorking reports whether ctx belongs to the work of a job.
func IsWorking(ctx context.Context) bool { return jobOf(ctx) != nil }

// Volatile says that the work of ctx, if any, depends on more than its version.
// Its result then goes only to those who asked before it began.
func Volatile(ctx context.Context) {
	if j := jobOf(ctx); j != nil {
		j.volatile.Store(true)
	}
}

func (j *job) isDone() bool {
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// An arrival is when a caller came. A clock could be too coarse to tell it from a job's beginning.
type arrival struct {
	jobsBegun int
	oldest    time.Time // that a volatile result may be from
}

func (j *job) isGoodFor(came arrival) bool {
	return !j.volatile.Load() || j.number > came.jobsBegun || j.begun.After(came.oldest)
}
