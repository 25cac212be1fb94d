package desk

import (
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/drawhall/drawhall/internal/panics"
)

// panicShown is how long a panic counts among the troubles.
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

// Guard runs background work for a tournament, or for the [WholeDesk]. It logs a
// panic, shows it among the [Desk.Troubles], and reports whether there was one.
// Every goroutine and timer that no request waits for does its work in Guard.
func (d *Desk) Guard(job Job, id TournamentID, work func()) (panicked bool) {
	caught := panics.Catch(work)
	if caught != nil {
		d.reportPanic(job, id, caught)
	}
	return caught != nil
}

// reportPanic logs a panic once, though a loop may meet it in every round.
func (d *Desk) reportPanic(job Job, id TournamentID, caught *panics.Error) {
	if isNew := d.troubles.panics.note(failedJob{job, id}, caught, d.now()); isNew {
		slog.Error("background work panicked", "code", job, "tournament", id, "error", caught.Error())
	}
}

type failedJob struct {
	job        Job
	tournament TournamentID
}

// recentPanics holds the latest panic of each job, for as long as it is shown.
type recentPanics struct {
	mu     sync.Mutex
	latest map[failedJob]seenPanic
}

type seenPanic struct {
	text string
	at   time.Time
}

func (r *recentPanics) note(job failedJob, caught *panics.Error, now time.Time) (isNew bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.forgetOld(now)
	if r.latest == nil {
		r.latest = map[failedJob]seenPanic{}
	}
	before, known := r.latest[job]
	r.latest[job] = seenPanic{fmt.Sprint(caught.Value), now}
	return !known || before.text != r.latest[job].text
}

// jobsOf lists what has failed of a tournament's work and of the whole desk's.
func (r *recentPanics) jobsOf(id TournamentID, now time.Time) (jobs []Job) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.forgetOld(now)
	for failed := range r.latest {
		if failed.tournament == id || failed.tournament == WholeDesk {
			jobs = append(jobs, failed.job)
		}
	}
	slices.Sort(jobs)
	return slices.Compact(jobs)
}

func (r *recentPanics) forgetOld(now time.Time) {
	maps.DeleteFunc(r.latest, func(_ failedJob, seen seenPanic) bool { return now.Sub(seen.at).Abs() >= panicShown })
}
