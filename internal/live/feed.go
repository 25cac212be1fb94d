package live

import (
	"context"
	"sync"
	"sync/atomic"
	"time"
)

// Heartbeat is the longest that a stream stays silent.
const Heartbeat = 10 * time.Second

// A Feed is some state that spectators follow.
type Feed struct {
	// Key names the state and who may see it. Of the feeds with one key, the
	// first is read for all.
	Key    string
	Topics []Topic
	// Pace is the least time between two readings. Changes within it are merged.
	Pace time.Duration
	// Staff lets a stream in a little past the limit.
	Staff bool
	// Read returns the whole state; a stream is sent the events that it has not
	// had. It is called after a change, and before each heartbeat, so a signal
	// that was lost only delays. An error ends the streams.
	Read func(context.Context) ([]Event, error)
}

// running is a feed that has streams.
type running struct {
	Feed
	stop    context.CancelFunc
	changed signal
	latest  atomic.Pointer[value]
	ready   chan struct{} // closed once there is a latest

	mu      sync.Mutex
	streams map[*stream]struct{}
}

// run reads and publishes until the feed fails or is stopped.
func (f *running) run(ctx context.Context) error {
	quiet := time.NewTimer(Heartbeat)
	defer quiet.Stop()
	for due := true; ; {
		paced := time.After(f.Pace)
		events, err := f.Read(ctx)
		if ctx.Err() != nil {
			return ErrFull
		} else if err != nil {
			return err
		}
		if next, differs := f.latest.Load().then(events); differs || due {
			f.publish(next)
			quiet.Reset(Heartbeat)
		}
		select {
		case <-paced:
		case <-ctx.Done():
		}
		select {
		case <-f.changed:
			due = false
		case <-quiet.C:
			due = true
		case <-ctx.Done():
			return ErrFull
		}
	}
}

func (f *running) publish(v *value) {
	if f.latest.Swap(v) == nil {
		close(f.ready)
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	for s := range f.streams {
		s.wake.raise()
	}
}

func (f *running) add(s *stream) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.streams[s] = struct{}{}
}

func (f *running) remove(s *stream) (left int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	delete(f.streams, s)
	return len(f.streams)
}
