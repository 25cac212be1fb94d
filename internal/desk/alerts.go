package desk

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/panics"
)

// panicShown is how long a panic stays among the alerts.
const panicShown = 10 * time.Minute

// A Job is a kind of background work. Its value is the message that tells of a panic in it.
type Job string

// The jobs.
const (
	Calling   Job = "watch.calls_failed"
	Searching Job = "watch.search_failed"
	BackingUp Job = "watch.backup_failed"
	Upkeep    Job = "watch.upkeep_failed" // all that an organiser does not ask for
)

// Alerts holds what the staff should know of the server: an outage that lasts and,
// of the last few minutes, a jump of the clock and background work that has panicked.
type Alerts struct {
	Outage, ClockJump atomic.Pointer[fault.Fault] // nil while all is well

	now    func() time.Time
	mu     sync.Mutex
	panics map[failedJob]seenPanic // the latest of each job, for as long as it is shown
}

type failedJob struct {
	job        Job
	tournament TournamentID
}

type seenPanic struct {
	text string
	at   time.Time
}

func newAlerts(now func() time.Time) *Alerts {
	return &Alerts{now: now, panics: map[failedJob]seenPanic{}}
}

// For returns the alerts about a tournament and about the whole desk.
func (a *Alerts) For(id TournamentID) (list fault.List) {
	for _, f := range []*fault.Fault{a.Outage.Load(), a.ClockJump.Load()} {
		if f != nil {
			list = append(list, *f)
		}
	}
	for _, job := range a.failedJobs(id, a.now()) {
		list = append(list, fault.New(string(job)))
	}
	return list
}

// Guard runs background work for a tournament, or for the [WholeDesk]. It logs a
// panic, shows it among the alerts, and reports whether there was one.
// Every goroutine and timer that no request waits for does its work in Guard.
func (a *Alerts) Guard(job Job, id TournamentID, work func()) (panicked bool) {
	caught := panics.Catch(work)
	if caught != nil {
		a.reportPanic(job, id, caught)
	}
	return caught != nil
}

// reportPanic logs a panic once, though a loop may meet it in every round.
func (a *Alerts) reportPanic(job Job, id TournamentID, caught *panics.Error) {
	if a.notePanic(failedJob{job, id}, seenPanic{fmt.Sprint(caught.Value), a.now()}) {
		slog.Error("background work panicked", "code", job, "tournament", id, "error", caught.Error())
	}
}

func (a *Alerts) notePanic(job failedJob, seen seenPanic) (isNew bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.forgetOldPanics(seen.at)
	before, known := a.panics[job]
	a.panics[job] = seen
	return !known || before.text != seen.text
}

func (a *Alerts) failedJobs(id TournamentID, now time.Time) (jobs []Job) {
	a.mu.Lock()
	defer a.mu.Unlock()
	a.forgetOldPanics(now)
	for failed := range a.panics {
		if failed.tournament == id || failed.tournament == WholeDesk {
			jobs = append(jobs, failed.job)
		}
	}
	slices.Sort(jobs)
	return slices.Compact(jobs)
}

func (a *Alerts) forgetOldPanics(now time.Time) {
	maps.DeleteFunc(a.panics, func(_ failedJob, seen seenPanic) bool { return now.Sub(seen.at).Abs() >= panicShown })
}
