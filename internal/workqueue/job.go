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

// isGoodSince reports whether the result reflects all that happened before a time.
func (j *job) isGoodSince(t time.Time) bool {
	return !j.volatile.Load() || !j.begun.Before(t)
}
