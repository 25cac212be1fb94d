package workqueue

import (
	"context"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
)

// A bench is a queue whose jobs each take a second, on a fake clock.
type bench struct {
	*Queue
	callers sync.WaitGroup

	mu  sync.Mutex
	ran []string
}

var roomy = Limits{Workers: 1, Jobs: 100, Waiters: 1000, Bytes: 1 << 20}

func onBench(t *testing.T, limits Limits, test func(*testing.T, *bench)) {
	synctest.Test(t, func(t *testing.T) {
		b := &bench{Queue: New(limits)}
		defer b.Close()
		defer b.callers.Wait()
		test(t, b)
	})
}

// request has a name such as "a1": the key a at version 1. That is its result too.
func (b *bench) request(name string, also ...func(context.Context)) Request {
	return Request{Key: name[:1], Version: name[1:], Work: func(ctx context.Context) (any, int, error) {
		for _, do := range also {
			do(ctx)
		}
		time.Sleep(time.Second)
		b.mu.Lock()
		defer b.mu.Unlock()
		b.ran = append(b.ran, name)
		return name, 100 << 10, nil
	}}
}

// expect asks in the background, and returns once the caller waits.
func (b *bench) expect(ctx context.Context, t *testing.T, r Request, want string) {
	b.callers.Go(func() {
		got, err := b.Get(ctx, r)
		if err != nil {
			got = fault.Codes(err)[0]
		}
		if got != want {
			t.Errorf("%v%v gives %v, want %s", r.Key, r.Version, got, want)
		}
	})
	synctest.Wait()
}

func (b *bench) wantRan(t *testing.T, want string) {
	t.Helper()
	b.callers.Wait()
	b.running.Wait()
	if got := strings.Join(b.ran, " "); got != want {
		t.Errorf("the jobs were %q, want %q", got, want)
	}
	b.ran = nil
}

func TestACrowdSharesOneJobForEachVersion(t *testing.T) {
	onBench(t, roomy, func(t *testing.T, b *bench) {
		for _, name := range []string{"a1", "a2"} {
			for range 2 { // while it runs, and once it is kept
				for range 300 {
					b.expect(t.Context(), t, b.request(name), name)
				}
				b.callers.Wait()
			}
		}
		b.wantRan(t, "a1 a2")
	})
}

func TestVersionsThatPassWhileAJobWaitsAreSkipped(t *testing.T) {
	onBench(t, roomy, func(t *testing.T, b *bench) {
		b.expect(t.Context(), t, b.request("a1"), "a1")
		for _, name := range []string{"a2", "a3", "a4"} {
			b.expect(t.Context(), t, b.request(name), "a4")
		}
		b.wantRan(t, "a1 a4")
	})
}

func TestOnlySoManyRunAtOnce(t *testing.T) {
	limits := roomy
	limits.Workers = 2
	onBench(t, limits, func(t *testing.T, b *bench) {
		began := time.Now()
		for name := range strings.FieldsSeq("a1 b1 c1 d1 e1 f1") {
			b.expect(t.Context(), t, b.request(name), name)
		}
		b.callers.Wait()
		if took := time.Since(began); took != 3*time.Second {
			t.Errorf("six jobs on two workers took %v", took)
		}
	})
}

func TestAFullQueueRefusesAtOnceButServesWhatItKeeps(t *testing.T) {
	onBench(t, Limits{Workers: 1, Jobs: 2, Waiters: 3, Bytes: 1 << 20}, func(t *testing.T, b *bench) {
		ctx := t.Context()
		b.expect(ctx, t, b.request("k1"), "k1")
		b.wantRan(t, "k1")
		b.expect(ctx, t, b.request("a1"), "a1")
		b.expect(ctx, t, b.request("b1"), "b1")
		b.expect(ctx, t, b.request("c1"), NotYet) // a third job
		b.expect(ctx, t, b.request("b1"), "b1")
		b.expect(ctx, t, b.request("b1"), NotYet) // a fourth waiter
		b.expect(ctx, t, b.request("k1"), "k1")
		b.wantRan(t, "a1 b1")
	})
}

func TestAJobThatNobodyWantsIsDropped(t *testing.T) {
	for linger, want := range map[time.Duration]string{0: "a1", 1500 * time.Millisecond: "a1 b1", time.Minute: "a1 b1 c1"} {
		limits := roomy
		limits.Linger = linger
		onBench(t, limits, func(t *testing.T, b *bench) {
			gone, leave := context.WithCancel(t.Context())
			leave()
			b.expect(t.Context(), t, b.request("a1"), "a1")
			b.expect(gone, t, b.request("b1"), NotYet)
			b.expect(gone, t, b.request("c1"), NotYet)
			b.wantRan(t, want)
		})
	}
}

func TestTheLeastUsedResultsMakeRoom(t *testing.T) {
	limits := roomy
	limits.Bytes = 250 << 10 // two results
	onBench(t, limits, func(t *testing.T, b *bench) {
		for name := range strings.FieldsSeq("a1 b1 a1 c1 a1 b1") {
			b.expect(t.Context(), t, b.request(name), name)
			b.callers.Wait()
		}
		b.wantRan(t, "a1 b1 c1 b1")
	})
}

func TestAVolatileResultIsNeverOlderThanItsCallerAllows(t *testing.T) {
	onBench(t, roomy, func(t *testing.T, b *bench) {
		r := b.request("a1", Volatile)
		b.expect(t.Context(), t, r, "a1")
		for range 10 { // too late for the first job, they share a second
			b.expect(t.Context(), t, r, "a1")
		}
		b.wantRan(t, "a1 a1")

		r.MaxAge = 2 * time.Second
		b.expect(t.Context(), t, r, "a1")
		b.wantRan(t, "")
		time.Sleep(2 * time.Second)
		b.expect(t.Context(), t, r, "a1")
		b.wantRan(t, "a1")
	})
}

func TestAJobThatWaitsForAnotherQueueHoldsNoWorker(t *testing.T) {
	onBench(t, roomy, func(t *testing.T, b *bench) {
		slow := New(roomy)
		defer slow.Close()
		waiting := b.request("a1", func(ctx context.Context) {
			ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
			defer cancel()
			_, err := slow.Get(ctx, Request{Work: func(ctx context.Context) (any, int, error) {
				<-ctx.Done()
				return nil, 0, nil
			}})
			if !slices.Contains(fault.Codes(err), NotYet) {
				t.Errorf("the slow queue gives %v", err)
			}
		})
		b.expect(t.Context(), t, waiting, "a1")
		b.expect(t.Context(), t, b.request("b1"), "b1")
		b.wantRan(t, "b1 a1")

		b.expect(t.Context(), t, waiting, "a1") // what was made without an answer is not kept
		b.wantRan(t, "a1")
	})
}

func TestAPanicIsAnError(t *testing.T) {
	onBench(t, roomy, func(t *testing.T, b *bench) {
		b.expect(t.Context(), t, b.request("a1", func(context.Context) { panic("bug") }), "common.unexpected")
		b.expect(t.Context(), t, b.request("b1"), "b1")
	})
}
