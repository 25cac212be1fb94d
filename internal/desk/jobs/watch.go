package jobs

import (
	"context"
	"log/slog"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/store"
)

const (
	watchEvery = 2 * time.Second
	// minJump is more than a time server's usual correction.
	minJump = time.Minute
	// jumpShown is how long a jump stays among the alerts.
	jumpShown = 10 * time.Minute
	// sweepAfter is how long the clock must have run steadily before it is trusted
	// to say what has expired.
	sweepAfter = time.Hour
)

// Watch looks after the desk until ctx ends. It logs, in the given words, when an
// outage begins and ends and when the clock jumps, and clears away what has expired.
func Watch(ctx context.Context, d *desk.Desk, log *slog.Logger, word func(phrase.Phrase) string) {
	report := func(level slog.Level, p phrase.Phrase) { log.Log(ctx, level, word(p), "code", p.Code) }
	d.Store.Watch(func(err error) {
		if err != nil {
			cause := fault.Of(err)[0].At(fault.Place{})
			d.Alerts.Outage.Store(&cause)
			report(slog.LevelError, cause.Phrase)
		} else {
			d.Alerts.Outage.Store(nil)
			report(slog.LevelWarn, phrase.New("watch.mended")) // for whoever saw it begin
		}
	})
	defer d.Store.Watch(nil)

	w := &watcher{desk: d, log: log, report: report, last: readClocks(d)}
	ticks := time.Tick(watchEvery)
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticks:
			d.Alerts.Guard(desk.Upkeep, desk.WholeDesk, func() { w.look(ctx) })
		}
	}
}

// A watcher is what [Watch] remembers from one look to the next.
type watcher struct {
	desk   *desk.Desk
	log    *slog.Logger
	report func(slog.Level, phrase.Phrase)
	last   clocks
	steady time.Duration // since the last jump or sweep
}

func (w *watcher) look(ctx context.Context) {
	now := readClocks(w.desk)
	passed := now.elapsed.Sub(w.last.elapsed)
	expected := w.last.wall.Add(passed)
	w.last = now
	w.steady += passed
	if now.wall.Sub(expected).Abs() >= minJump {
		jump := fault.New("watch.clock_jumped", "from", expected.Format(time.DateTime), "to", now.wall.Format(time.DateTime))
		w.report(slog.LevelWarn, jump.Phrase)
		w.desk.Alerts.ClockJump.Store(&jump)
		w.steady = 0
	} else if w.steady >= jumpShown {
		w.desk.Alerts.ClockJump.Store(nil)
	}

	err := w.desk.Store.Check(ctx)
	if err == nil && w.steady >= sweepAfter {
		w.steady = 0
		err = sweep(ctx, w.desk)
	}
	if err != nil && fault.KindOf(err) != fault.Outage && ctx.Err() == nil {
		w.log.Error("watching the data", "error", err)
	}
}

// clocks are the desk's, which can be set, and the system's monotonic one, which cannot.
type clocks struct{ wall, elapsed time.Time }

func readClocks(d *desk.Desk) clocks {
	return clocks{d.Now().Round(0), time.Now()} //nolint:forbidigo // it is never recorded
}

func sweep(ctx context.Context, d *desk.Desk) error {
	now := d.Now()
	return d.Store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.DeleteReceipts(now.Add(-desk.ReceiptLife)); err != nil {
			return err
		}
		return tx.DeleteExpiredTokens(now)
	})
}
