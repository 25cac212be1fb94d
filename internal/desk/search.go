package desk

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/season"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/tournament"
)

// The limits of the searches for calendars.
const (
	LongestSearch = 10 * time.Minute
	keptSearches  = 64
	searchRest    = 50 * time.Millisecond
)

// A Search is a search for a league's calendar as it stands. Nothing of it is
// stored until its calendar is published.
type Search struct {
	League      *League
	Spent, Time time.Duration
	Best        *calendar.Cost   // so far; nil at the very first
	Calendar    *wishes.Calendar // nil while it runs

	contradictions []wishes.Conflict
	sheet          *season.Sheet
}

// searches runs one search at a time, on one core, and remembers the last of each event.
type searches struct {
	mu      sync.Mutex
	running *searchJob
	kept    *lru.Cache[searchKey, *searchJob]
	stirred atomic.Bool // something has been written, such as a rally
}

type searchKey struct {
	id    TournamentID
	event tournament.EventID
}

type searchJob struct {
	Search // under the lock of searches
	began  time.Time
	stop   context.CancelFunc
	ended  chan struct{}
}

func newSearches() *searches {
	kept, _ := lru.New[searchKey, *searchJob](keptSearches) // fails only for a size below 1
	return &searches{kept: kept}
}

// SearchTerms say how to search.
type SearchTerms struct {
	Time time.Duration
	Seed uint64
	Keep int // if the event has matches: the rounds that stay, beside the matches that have a result
}

// StartSearch begins a search in the background. For an event that has its
// matches, it plans again.
func (d *Desk) StartSearch(ctx context.Context, actor Actor, id TournamentID, eventID tournament.EventID, terms SearchTerms) error {
	l, err := d.league(ctx, actor, id, eventID)
	switch {
	case err != nil:
		return err
	case terms.Time < time.Second || terms.Time > LongestSearch:
		return fault.New("plan.bad_number", "text", int(terms.Time.Seconds()), "least", 1, "most", int(LongestSearch.Seconds())).At(fault.Place{Field: "seconds"})
	case len(l.Unfit) > 0:
		return fault.New("league.unfit", "count", len(l.Unfit))
	}
	sheet, err := l.sheet()
	if err == nil && len(sheet.Games) > 0 {
		err = sheet.Resume(terms.Keep)
	}
	if err != nil {
		return err
	}
	s, key := d.searches, searchKey{id, eventID}
	s.mu.Lock()
	defer s.mu.Unlock()
	if own, _ := s.kept.Get(key); s.running != nil && own == s.running && own.League.event.Version == l.event.Version {
		return nil // asked for twice
	} else if s.running != nil {
		return fault.New("conflict.searching")
	}
	background, stop := context.WithCancel(context.Background())
	s.running = &searchJob{Search{League: l, Time: terms.Time, sheet: sheet}, d.now(), stop, make(chan struct{})}
	s.kept.Add(key, s.running)
	go d.search(background, s.running, lot.New(terms.Seed))
	return nil
}

func (d *Desk) search(ctx context.Context, job *searchJob, urn *lot.Urn) {
	s := d.searches
	update := func(change func()) {
		s.mu.Lock()
		defer s.mu.Unlock()
		change()
	}
	defer close(job.ended)
	defer job.stop()
	contradictions := job.League.Contradictions(ctx)
	update(func() { job.contradictions = contradictions })
	found := job.League.Plan(ctx, contradictions, calendar.Budget{
		Walks: 1,
		Spent: func() float64 { return float64(d.now().Sub(job.began)) / float64(job.Time) },
		Found: func(c calendar.Cost) { update(func() { job.Best = &c }) },
		Yield: s.yield,
	}, urn)
	update(func() { job.Calendar, job.Spent, s.running = found, d.now().Sub(job.began), nil })
}

// yield lets other work go first and, after a write, leaves the core alone
// while that is sent to the spectators.
func (s *searches) yield() {
	if runtime.Gosched(); s.stirred.Swap(false) {
		<-time.After(searchRest)
	}
}

func (s *searches) close() {
	s.mu.Lock()
	job := s.running
	s.mu.Unlock()
	if job != nil {
		job.stop()
		<-job.ended
	}
}

// Search returns an event's search, or nil if it has none. One that has ended
// is gone once the event changes.
func (d *Desk) Search(ctx context.Context, actor Actor, id TournamentID, eventID tournament.EventID) (*Search, error) {
	e, err := d.ownEvent(ctx, actor, id, eventID)
	job, ok := d.searches.kept.Get(searchKey{id, eventID})
	if err != nil || !ok {
		return nil, err
	}
	s := d.snapshot(job)
	if s.Calendar != nil && s.League.event.Version != e.Version {
		return nil, nil
	}
	return s, nil
}

func (d *Desk) snapshot(job *searchJob) *Search {
	d.searches.mu.Lock()
	defer d.searches.mu.Unlock()
	s := job.Search
	if s.Calendar == nil {
		s.Spent = min(d.now().Sub(job.began), s.Time)
	}
	return &s
}

// StopSearch ends an event's search, which keeps its best calendar so far.
func (d *Desk) StopSearch(ctx context.Context, actor Actor, id TournamentID, eventID tournament.EventID) error {
	_, err := d.ownEvent(ctx, actor, id, eventID)
	if job, ok := d.searches.kept.Get(searchKey{id, eventID}); ok && err == nil {
		job.stop()
		<-job.ended
	}
	return err
}

// Conflicts returns those that are known so far.
func (s *Search) Conflicts() []wishes.Conflict {
	if s.Calendar != nil {
		return s.Calendar.Conflicts
	}
	return s.contradictions
}

// Event returns the event as it would be with the calendar found.
func (s *Search) Event() *event.Event { return season.Event(s.Calendar, s.sheet, nil) }

// PublishCalendar gives an event the matches that its search has found.
func (d *Desk) PublishCalendar(ctx context.Context, actor Actor, id TournamentID, eventID tournament.EventID, confirmed bool) (Done, error) {
	if _, err := d.ownEvent(ctx, actor, id, eventID); err != nil {
		return Done{}, err
	}
	c := tournament.SetCalendar{Event: eventID, Confirmed: confirmed} // stale without a search, unless it was sent before
	if job, ok := d.searches.kept.Get(searchKey{id, eventID}); ok {
		if s := d.snapshot(job); s.Calendar != nil {
			tally := s.Calendar.Tally()
			c.Matches, c.Seen, c.Unmet = s.Event().Matches, s.League.event.Version, tally.Musts-tally.MustsMet
			for _, club := range s.Calendar.Numbers {
				c.StartList = append(c.StartList, s.League.Entries[club])
			}
		}
	}
	return d.Do(ctx, actor, id, c)
}
