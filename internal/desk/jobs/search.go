package jobs

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/season"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/store"
	"github.com/drawhall/drawhall/internal/tournament"
)

// MaxSearchTime is the limit of a search for a calendar.
const MaxSearchTime = 10 * time.Minute

// A Search is a search for a league's calendar as it stands. One server runs it,
// and all read it from the store. It lapses when its event changes.
type Search struct {
	League *desk.League
	SearchTerms
	Spent    time.Duration
	Best     *calendar.Cost   // so far; nil at the very first
	Calendar *wishes.Calendar // nil while it runs, and if it has failed
	Failed   bool             // it panicked, and is not started again by itself

	conflicts []wishes.Conflict
	fixtures  *wishes.Fixtures
}

// SearchTerms say how to search.
type SearchTerms struct {
	Time time.Duration `json:"nanoseconds"`
	Seed uint64        `json:"seed"`
	Keep int           `json:"keep"` // if the event has matches: the rounds that stay, beside the matches that have a result
}

// findings are what is stored of a search's work.
type findings struct {
	Spent     time.Duration     `json:"nanoseconds"`
	Best      *calendar.Cost    `json:"best,omitzero"`
	Conflicts []wishes.Conflict `json:"conflicts,omitzero"`
	Games     []calendar.Game   `json:"games,omitzero"` // once it has ended
	Failed    bool              `json:"failed,omitzero"`
}

func newSearch(e *tournament.Event, terms SearchTerms) (*Search, error) {
	l, err := desk.LeagueOf(e)
	switch {
	case err != nil:
		return nil, err
	case terms.Time < time.Second || terms.Time > MaxSearchTime:
		f := fault.New("plan.bad_number", "text", int(terms.Time.Seconds()), "least", 1, "most", int(MaxSearchTime.Seconds()))
		return nil, f.At(fault.Place{Field: "seconds"})
	case len(l.Unfit) > 0:
		return nil, fault.New("league.unfit", "count", len(l.Unfit))
	}
	fixtures, err := l.Fixtures()
	if err == nil && len(fixtures.Games) > 0 {
		err = fixtures.Resume(terms.Keep)
	}
	return &Search{League: l, SearchTerms: terms, fixtures: fixtures}, err
}

// StartSearch begins a search in the background, unless the event has one
// running. For an event that has its matches, it plans again.
func (sr *Searcher) StartSearch(
	ctx context.Context, actor desk.Actor, id desk.TournamentID, eventID tournament.EventID, terms SearchTerms,
) error {
	e, err := sr.desk.OwnEvent(ctx, actor, id, eventID)
	if err != nil {
		return err
	}
	s, err := newSearch(e, terms)
	if err != nil {
		return err
	}
	return sr.launch(ctx, id, s)
}

// Search returns an event's search, or nil if it has none. One whose server has
// died starts again here.
func (sr *Searcher) Search(
	ctx context.Context, actor desk.Actor, id desk.TournamentID, eventID tournament.EventID,
) (*Search, error) {
	e, err := sr.desk.OwnEvent(ctx, actor, id, eventID)
	if err != nil {
		return nil, err
	}
	row, err := desk.Read(ctx, sr.desk, func(tx *store.Tx) (store.Search, error) { return searchOf(tx, id, e) })
	if err != nil || row.Run == "" {
		return nil, err
	}
	s, err := readSearch(e, row)
	switch {
	case err != nil || s.Calendar != nil || s.Failed || sr.isRunning(row):
		return s, err
	case row.Stopped:
		return nil, nil
	}
	err = sr.launch(ctx, id, s)
	if err != nil && fault.KindOf(err) != fault.Conflict { // else it waits its turn
		return nil, err
	}
	return s, nil
}

// searchOf gives the zero value if the event, as it is now, has no search.
func searchOf(tx *store.Tx, id desk.TournamentID, e *tournament.Event) (store.Search, error) {
	row, err := tx.Search(id, int(e.ID), e.Version)
	if errors.Is(err, store.ErrNotFound) {
		return row, nil
	}
	return row, err
}

func readSearch(e *tournament.Event, row store.Search) (*Search, error) {
	var terms SearchTerms
	var found findings
	if err := errors.Join(json.Unmarshal(row.Terms, &terms), json.Unmarshal(row.Findings, &found)); err != nil {
		return nil, err
	}
	s, err := newSearch(e, terms)
	if err != nil {
		return nil, err
	}
	s.Spent, s.Best, s.Failed, s.conflicts = found.Spent, found.Best, found.Failed, found.Conflicts
	if found.Games != nil {
		s.Calendar = s.League.Judge(found.Games)
		s.Calendar.Conflicts = found.Conflicts
	}
	return s, nil
}

// StopSearch ends an event's search, which keeps its best calendar so far. It
// returns once that is stored.
func (sr *Searcher) StopSearch(ctx context.Context, actor desk.Actor, id desk.TournamentID, eventID tournament.EventID) error {
	e, err := sr.desk.OwnEvent(ctx, actor, id, eventID)
	if err != nil {
		return err
	}
	row, err := desk.Write(ctx, sr.desk, desk.Actor{}, func(tx *store.Tx) (store.Search, error) {
		row, err := searchOf(tx, id, e)
		row.Stopped = true
		if err != nil || row.Seen.IsZero() {
			return row, err
		}
		return row, tx.SetSearch(row)
	})
	sr.stop(row.Run)
	for run := row.Run; err == nil && row.Run == run && sr.isRunning(row); {
		<-time.After(searchRest)
		row, err = desk.Read(ctx, sr.desk, func(tx *store.Tx) (store.Search, error) { return searchOf(tx, id, e) })
	}
	return err
}

// Conflicts returns those that are known so far.
func (s *Search) Conflicts() []wishes.Conflict { return s.conflicts }

// Event returns the event as it would be with the calendar found.
func (s *Search) Event() *event.Event { return season.Event(s.Calendar, s.fixtures, nil) }

// PublishCalendar gives an event the matches that its search has found.
func (sr *Searcher) PublishCalendar(
	ctx context.Context, actor desk.Actor, id desk.TournamentID, eventID tournament.EventID,
) (desk.Done, error) {
	s, err := sr.Search(ctx, actor, id, eventID)
	if err != nil {
		return desk.Done{}, err
	}
	c := tournament.SetCalendar{Event: eventID} // stale without a search, unless it was sent before
	if s != nil && s.Calendar != nil {
		tally := s.Calendar.Tally()
		c.Matches = s.Event().Matches
		c.Seen = s.League.Event.Version
		c.Unmet = tally.Musts - tally.MustsMet
		for _, club := range s.Calendar.Numbers {
			c.StartList = append(c.StartList, s.League.Entries[club])
		}
	}
	return sr.desk.Do(ctx, actor, id, c)
}
