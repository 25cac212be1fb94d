package jobs

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/panics"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

const (
	searchRest = 50 * time.Millisecond
	// A running search reports so often, and is taken for dead after so long.
	reportEvery, reportTimeout = time.Second, 10 * time.Second
)

// A Searcher runs one search at a time, on one core. It is safe for concurrent use.
type Searcher struct {
	desk      *desk.Desk
	launching sync.Mutex
	last      atomic.Pointer[searchJob]
	changes   atomic.Uint64 // the desk's, when the search last yielded
	closing   atomic.Bool
	reporting sync.WaitGroup
}

// NewSearcher returns the searcher of a desk. It must be closed before the desk is.
func NewSearcher(d *desk.Desk) *Searcher { return &Searcher{desk: d} }

// A searchJob is a search that runs on this server.
type searchJob struct {
	row     store.Search // as it began
	stop    context.CancelFunc
	planned chan struct{} // closed when it no longer takes the core

	mu    sync.Mutex
	found findings
}

func (j *searchJob) note(change func(*findings)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.found)
}

func (j *searchJob) isPlanning() bool {
	select {
	case <-j.planned:
		return false
	default:
		return true
	}
}

func (sr *Searcher) isRunning(row store.Search) bool {
	return !row.Seen.IsZero() && sr.desk.Now().Sub(row.Seen).Abs() < reportTimeout
}

// launch runs s here, unless some server is running a search of its event.
func (sr *Searcher) launch(ctx context.Context, id desk.TournamentID, s *Search) error {
	sr.launching.Lock()
	defer sr.launching.Unlock()
	e, last := s.League.Event, sr.last.Load()
	terms, _ := json.Marshal(s.SearchTerms) // numbers do not fail
	row := store.Search{
		Tournament: id, Event: int(e.ID), Run: rand.Text(), Version: e.Version,
		Terms: terms, Findings: []byte("{}"), Seen: sr.desk.Now(),
	}
	ours, err := desk.Write(ctx, sr.desk, desk.Actor{}, func(tx *store.Tx) (bool, error) {
		switch other, err := searchOf(tx, id, e); {
		case err != nil || sr.isRunning(other):
			return false, err
		case last != nil && last.isPlanning() && (last.row.Tournament != id || last.row.Event != row.Event):
			return false, fault.Conflict.New("conflict.searching")
		}
		return true, tx.SetSearch(row)
	})
	if !ours {
		return err
	}
	if last != nil {
		last.stop() // if it still runs, it is of this event as it was
	}
	background, stop := context.WithCancel(context.Background())
	job := &searchJob{row: row, stop: stop, planned: make(chan struct{})}
	sr.last.Store(job)
	sr.reporting.Go(func() { sr.runSearch(background, job, s) })
	return nil
}

// runSearch marks a search that panics as failed. Or else it would be taken for
// one whose server has died, and be started again for ever.
func (sr *Searcher) runSearch(ctx context.Context, job *searchJob, s *Search) {
	id := job.row.Tournament
	panicked := sr.desk.Alerts.Guard(desk.Searching, id, func() {
		var both panics.Group
		both.Go(func() { sr.plan(ctx, job, s) })
		both.Go(func() { sr.keepReporting(job, s.Time) })
		both.Wait()
	})
	if panicked {
		sr.desk.Alerts.Guard(desk.Searching, id, func() { _ = sr.markFailed(job) }) // after an outage it is tried once more
	}
}

func (sr *Searcher) markFailed(job *searchJob) error {
	return sr.desk.Store.Write(context.Background(), func(tx *store.Tx) error {
		row, err := tx.Search(job.row.Tournament, job.row.Event, job.row.Version)
		if err != nil || row.Run != job.row.Run {
			return err
		}
		row.Seen = time.Time{}
		row.Findings, _ = json.Marshal(findings{Failed: true}) // numbers do not fail
		return tx.SetSearch(row)
	})
}

func (sr *Searcher) plan(ctx context.Context, job *searchJob, s *Search) {
	defer close(job.planned)
	contradictions := s.League.Contradictions(ctx)
	job.note(func(f *findings) { f.Conflicts = contradictions })
	found := s.League.Plan(ctx, contradictions, calendar.Budget{
		Walks: 1,
		Spent: func() float64 { return float64(sr.desk.Now().Sub(job.row.Seen)) / float64(s.Time) },
		Found: func(c calendar.Cost) { job.note(func(f *findings) { f.Best = &c }) },
		Yield: sr.yield,
	}, lot.New(s.Seed))
	job.note(func(f *findings) { f.Conflicts, f.Games = found.Conflicts, found.Games })
}

// keepReporting stores a job's progress, and at last its calendar, which it
// holds on to while the store is out of reach.
func (sr *Searcher) keepReporting(job *searchJob, length time.Duration) {
	defer job.stop()
	for planned := job.planned; ; {
		select {
		case <-planned:
			planned = nil
		case <-time.After(reportEvery):
		}
		err := sr.report(job, length)
		if planned == nil && (err == nil || sr.closing.Load()) {
			return
		}
	}
}

// report also stops a job that is no longer wanted.
func (sr *Searcher) report(job *searchJob, length time.Duration) error {
	var found findings
	job.note(func(f *findings) { found = *f })
	found.Spent = min(sr.desk.Now().Sub(job.row.Seen), length)
	return sr.desk.Store.Write(context.Background(), func(tx *store.Tx) error {
		id := job.row.Tournament
		t, err := sr.desk.State(tx, id)
		if err != nil {
			return err
		}
		var row store.Search
		if e := t.Event(tournament.EventID(job.row.Event)); e != nil {
			if row, err = searchOf(tx, id, e); err != nil {
				return err
			}
		}
		if row.Run != job.row.Run || row.Stopped {
			job.stop()
		}
		if row.Run != job.row.Run {
			return nil
		}
		row.Seen = sr.desk.Now()
		if found.Games != nil {
			row.Seen = time.Time{}
		}
		row.Findings, _ = json.Marshal(found) // numbers do not fail
		return tx.SetSearch(row)
	})
}

// yield lets other work go first and, after a write, leaves the core alone
// while that is sent to the spectators.
func (sr *Searcher) yield() {
	runtime.Gosched()
	changes := sr.desk.Changes()
	if sr.changes.Swap(changes) != changes {
		<-time.After(searchRest)
	}
}

// stop spares a run on this server the wait for its next report.
func (sr *Searcher) stop(run string) {
	if job := sr.last.Load(); job != nil && job.row.Run == run {
		job.stop()
	}
}

// Close has the running search store its best calendar so far.
func (sr *Searcher) Close() {
	sr.closing.Store(true)
	if job := sr.last.Load(); job != nil {
		job.stop()
	}
	sr.reporting.Wait()
}
