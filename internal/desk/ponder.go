package desk

import (
	"context"
	"fmt"
	"runtime/debug"
	"sync"
	"sync/atomic"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/drawhall/drawhall/internal/fault"
)

// A ponderer works out slow answers, each once, away from the requests that
// want them. It thinks about one at a time, so it never takes more than a
// processor from scoring.
type ponderer struct {
	thinking chan struct{}
	ctx      context.Context
	stop     context.CancelFunc
	running  sync.WaitGroup

	// Visitors can ask without end. Their lane is apart, so that they neither
	// push out the answers that every table needs nor queue ahead of them.
	common, visitors *lane
}

// A lane keeps answers, and lines up the questions that lack one.
type lane struct {
	answers *lru.Cache[any, *thought]
	next    chan struct{} // held by the one that is first in line
	waiting atomic.Int32
	most    int32
}

type thought struct {
	done  chan struct{}
	value any
	err   error
}

func newPonderer() *ponderer {
	p := &ponderer{thinking: make(chan struct{}, 1), common: newLane(256, 64), visitors: newLane(128, 16)}
	p.ctx, p.stop = context.WithCancel(context.Background())
	return p
}

func newLane(kept int, waiting int32) *lane {
	answers, _ := lru.New[any, *thought](kept) // fails only for a size below 1
	return &lane{answers: answers, next: make(chan struct{}, 1), most: waiting}
}

func (p *ponderer) close() {
	p.stop()
	p.running.Wait()
}

// NotYet is the code of the fault for an answer that is still being worked out,
// or for which there is no room in the queue. Ask again.
const NotYet = "desk.not_yet"

// ponder returns what think gives for a key. If ctx ends first, the fault is
// [NotYet], and the thinking goes on for whoever asks next.
func ponder[T any](ctx context.Context, p *ponderer, l *lane, key any, think func(context.Context) (T, error)) (value T, err error) {
	t, known := l.answers.Get(key)
	if !known {
		if t = p.begin(l, key, func(ctx context.Context) (any, error) { return think(ctx) }); t == nil {
			return value, fault.New(NotYet)
		}
	}
	select {
	case <-t.done:
	case <-ctx.Done():
	}
	select {
	case <-t.done: // even for a caller with no time to wait
		value, _ = t.value.(T)
		return value, t.err
	default:
		return value, fault.New(NotYet)
	}
}

// begin returns nil if the lane is full.
func (p *ponderer) begin(l *lane, key any, think func(context.Context) (any, error)) *thought {
	if l.waiting.Add(1) > l.most {
		l.waiting.Add(-1)
		return nil
	}
	t := &thought{done: make(chan struct{})}
	if earlier, found, _ := l.answers.PeekOrAdd(key, t); found {
		l.waiting.Add(-1)
		return earlier
	}
	p.running.Go(func() {
		l.next <- struct{}{}
		p.thinking <- struct{}{}
		defer func() {
			if bug := recover(); bug != nil { // no request is there to catch it
				t.err = fmt.Errorf("panic: %v\n%s", bug, debug.Stack())
			}
			<-p.thinking
			<-l.next
			l.waiting.Add(-1)
			close(t.done)
		}()
		if t.err = p.ctx.Err(); t.err == nil {
			t.value, t.err = think(p.ctx)
		}
	})
	return t
}
