package desk

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/store"
)

const (
	watchEvery = 2 * time.Second
	// leastJump is more than a time server's usual correction.
	leastJump = time.Minute
	// jumpShown is how long a jump counts among the troubles.
	jumpShown = 10 * time.Minute
	// sweepAfter is how long the clock must have run steadily before it is trusted
	// to say what has expired.
	sweepAfter = time.Hour
)

// Watch looks after the desk until ctx ends. It logs, in the given words, when an
// outage begins and ends and when the clock jumps, and clears away what has expired.
func (d *Desk) Watch(ctx context.Context, log *slog.Logger, word func(phrase.Phrase) string) {
	tell := func(level slog.Level, p phrase.Phrase) { log.Log(ctx, level, word(p), "code", p.Code) }
	d.store.Watch(func(err error) {
		if err != nil {
			cause := fault.Of(err)[0].At(fault.Place{})
			d.troubles.outage.Store(&cause)
			tell(slog.LevelError, cause.Phrase)
		} else {
			d.troubles.outage.Store(nil)
			tell(slog.LevelWarn, phrase.New("watch.mended")) // for whoever saw it begin
		}
	})
	defer d.store.Watch(nil)

	w := &watcher{Desk: d, log: log, tell: tell, last: d.readClocks()}
	for ticks := time.Tick(watchEvery); ; {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			d.Guard(Upkeep, WholeDesk, func() { w.look(ctx) })
		}
	}
}

// A watcher is what [Desk.Watch] remembers from one look to the next.
type watcher struct {
	*Desk
	log    *slog.Logger
	tell   func(slog.Level, phrase.Phrase)
	last   clocks
	steady time.Duration // since the last jump or sweep
}

func (w *watcher) look(ctx context.Context) {
	now := w.readClocks()
	passed := now.elapsed.Sub(w.last.elapsed)
	expected := w.last.wall.Add(passed)
	w.last = now
	w.steady += passed
	if now.wall.Sub(expected).Abs() >= leastJump {
		jump := fault.New("watch.clock_jumped", "from", expected.Format(time.DateTime), "to", now.wall.Format(time.DateTime))
		w.tell(slog.LevelWarn, jump.Phrase)
		w.troubles.jump.Store(&jump)
		w.steady = 0
	} else if w.steady >= jumpShown {
		w.troubles.jump.Store(nil)
	}

	err := w.store.Check(ctx)
	if err == nil && w.steady >= sweepAfter {
		w.steady = 0
		err = w.sweep(ctx)
	}
	if err != nil && fault.KindOf(err) != fault.Outage && ctx.Err() == nil {
		w.log.Error("watching the data", "error", err)
	}
}

type troubles struct {
	outage, jump atomic.Pointer[fault.Fault] // nil while all is well
	panics       recentPanics
}

// Troubles is what a tournament's staff should know: an outage that lasts and, of
// the last few minutes, a jump of the clock and background work that has panicked.
func (d *Desk) Troubles(id TournamentID) (list fault.List) {
	for _, f := range []*fault.Fault{d.troubles.outage.Load(), d.troubles.jump.Load()} {
		if f != nil {
			list = append(list, *f)
		}
	}
	for _, job := range d.troubles.panics.jobsOf(id, d.now()) {
		list = append(list, fault.New(string(job)))
	}
	return list
}

// clocks are the desk's, which can be set, and the system's monotonic one, which cannot.
type clocks struct{ wall, elapsed time.Time }

func (d *Desk) readClocks() clocks {
	return clocks{d.now().Round(0), time.Now()} //nolint:forbidigo // it is never recorded
}

func (d *Desk) sweep(ctx context.Context) error {
	now := d.now()
	return d.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.DeleteReceipts(now.Add(-receiptLife)); err != nil {
			return err
		}
		return tx.DeleteExpiredTokens(now)
	})
}
