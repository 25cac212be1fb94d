// Package live sends changing state to many spectators, as server-sent events.
//
// A writer says only that a topic has changed, which costs it the same however
// many watch. Each [Feed] on that topic then reads the state and encodes it,
// once for all its streams. The latest value wins: nothing is queued, so a slow
// spectator skips ahead, delays nobody, and holds one value at most.
package live

import (
	"context"
	"net/netip"
	"sync"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/panics"
)

const (
	// DefaultLimit is how many streams a hub serves at once.
	DefaultLimit = 12_000
	// reserve is how many more it serves to those who run a tournament.
	reserve = 100
)

// ErrFull refuses a stream past the limit, or while the server stops.
var ErrFull = fault.Busy.New("live.full")

// A Topic names something that can change.
type Topic string

// A Hub is safe for concurrent use.
type Hub struct {
	reading sync.WaitGroup

	mu      sync.Mutex
	feeds   map[string]*running
	topics  map[Topic]map[*running]struct{}
	seats   seats
	streams int
	limit   int
	closed  bool
}

// NewHub returns a hub with the default limit.
func NewHub() *Hub {
	h := &Hub{feeds: map[string]*running{}, topics: map[Topic]map[*running]struct{}{}, seats: seats{}}
	h.SetLimit(DefaultLimit)
	return h
}

// SetLimit sets the most streams. It is lowered if the system would have no
// files left for anybody else.
func (h *Hub) SetLimit(streams int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.limit = min(streams, maxFiles()/4*3)
}

// Streams returns how many are open.
func (h *Hub) Streams() int {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.streams
}

// Changed has the feeds on a topic read again. It does not wait for them.
func (h *Hub) Changed(topic Topic) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for f := range h.topics[topic] {
		f.changed.raise()
	}
}

// ChangedAll has every feed read again, for when changes may have gone unheard.
func (h *Hub) ChangedAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, f := range h.feeds {
		f.changed.raise()
	}
}

// Drop ends every stream. Those who may will connect again.
func (h *Hub) Drop() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, f := range h.feeds {
		h.retire(f)
	}
}

// Close ends every stream, refuses new ones, and waits until no feed reads.
func (h *Hub) Close() {
	h.mu.Lock()
	h.closed = true
	h.mu.Unlock()
	h.Drop()
	h.reading.Wait()
}

// join adds a stream to the feed with this key, which it starts if need be.
func (h *Hub) join(feed Feed, from netip.Prefix) (*stream, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.admit(feed, from) {
		return nil, ErrFull
	}
	f := h.feeds[feed.Key]
	if f == nil {
		f = h.start(feed)
	}
	s := &stream{feed: f, from: from, wake: newSignal()}
	if !feed.Staff {
		h.seats.add(s)
	}
	h.streams++
	f.add(s)
	return s, nil
}

func (h *Hub) admit(feed Feed, from netip.Prefix) bool {
	switch {
	case h.closed:
		return false
	case feed.Staff:
		return h.streams < h.limit+reserve
	case h.seats.count(from) >= maxOfOne(h.limit):
		return false
	}
	return h.streams < h.limit || h.seats.makeRoom(from)
}

func (h *Hub) leave(s *stream) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.streams--
	h.seats.remove(s)
	if left := s.feed.remove(s); left == 0 {
		h.retire(s.feed)
	}
}

func (h *Hub) start(feed Feed) *running {
	ctx, stop := context.WithCancel(context.Background())
	f := &running{Feed: feed, stop: stop, changed: newSignal(), ready: make(chan struct{}), streams: map[*stream]struct{}{}}
	h.feeds[f.Key] = f
	for _, topic := range f.Topics {
		if h.topics[topic] == nil {
			h.topics[topic] = map[*running]struct{}{}
		}
		h.topics[topic][f] = struct{}{}
	}
	h.reading.Go(func() {
		var err error
		if caught := panics.Catch(func() { err = f.run(ctx) }); caught != nil {
			err = caught
		}
		h.mu.Lock()
		h.retire(f)
		h.mu.Unlock()
		f.publish(&value{err: err})
	})
	return f
}

// retire stops a feed, so that the next stream with its key starts a new one.
func (h *Hub) retire(f *running) {
	f.stop()
	if h.feeds[f.Key] != f {
		return
	}
	delete(h.feeds, f.Key)
	for _, topic := range f.Topics {
		delete(h.topics[topic], f)
		if len(h.topics[topic]) == 0 {
			delete(h.topics, topic)
		}
	}
}

// A signal is raised any number of times, and noticed once.
type signal chan struct{}

func newSignal() signal { return make(signal, 1) }

func (s signal) raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
