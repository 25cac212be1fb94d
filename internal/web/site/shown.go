package site

import (
	"slices"
	"strconv"
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/view"
)

// shownEvents keeps events ranked between requests: many read a table for each
// who changes it. It has room for all events of the largest tournament.
type shownEvents = lru.Cache[shownKey, shownEvent]

type shownKey struct {
	tournament desk.TournamentID
	event      tournament.EventID
}

type shownEvent struct {
	of   *tournament.Event // a change makes another
	view func() *view.Event
}

func newShownEvents() *shownEvents {
	events, _ := lru.New[shownKey, shownEvent](2 * tournament.MaxEvents) // fails only for a size below 1
	return events
}

// Shown returns an event ready to be shown, with names that link to public pages.
func (s *Server) Shown(t *desk.View, e *tournament.Event) *view.Event {
	key := shownKey{t.ID, e.ID}
	kept, ok := s.events.Get(key)
	if !ok || kept.of != e {
		kept = shownEvent{e, sync.OnceValue(func() *view.Event { return newShown(key.tournament, e) })}
		s.events.Add(key, kept)
	}
	return kept.view()
}

func newShown(id desk.TournamentID, e *tournament.Event) *view.Event {
	shown := view.New(e.Event, &e.Rules, PublicPath(id, "people")+"/")
	shown.ID = e.ID
	shown.MatchPath = PublicEventPath(id, e.ID, "matches") + "/"
	shown.ShowOutline(e)
	return shown
}

// Forecasting lets the matches on a page show their calls and estimates.
func (s *Server) Forecasting(handle Handler) Handler { return s.withForecast(handle, false) }

// AsPlanned lets the matches on a page show their planned times, and which of those are firm.
func (s *Server) AsPlanned(handle Handler) Handler { return s.withForecast(handle, true) }

func (s *Server) withForecast(handle Handler, planOnly bool) Handler {
	return func(req *Request) error {
		if t := req.Tournament; t.Hall.IsSet() {
			lineup := sync.OnceValue(func() *tournament.CourtQueue { return s.Desk.CourtQueue(t.ID, t.Tournament) })
			req.Ctx = view.WithForecast(req.Ctx, view.Forecast{Hall: &t.Hall, Queue: lineup, PlanOnly: planOnly})
		}
		return handle(req)
	}
}

// A ListedEvent is one of a tournament's events, on a page that has several.
type ListedEvent struct {
	*view.Event
	Stored *tournament.Event
	Path   string
}

// Listed is like [Server.Shown], for a page with several events.
func (s *Server) Listed(t *desk.View, e *tournament.Event) ListedEvent {
	return ListedEvent{s.Shown(t, e), e, PublicEventPath(t.ID, e.ID)}
}

// StageToShow returns the stage that the address names or, failing that, the
// latest that has begun. A knockout's places say little until it is over.
func StageToShow(req *Request, e ListedEvent, stages []*view.Stage, places bool) *view.Stage {
	chosen := stages[0]
	for _, s := range stages {
		if req.Query("stage") == strconv.Itoa(s.Number) {
			return s
		}
		playOff := s.Traits().SettlesTie && s.Number == len(e.Stages)
		if (s.Number <= e.Current.Number || playOff) && (!places || !s.HasBracket() || s.Standings.Bracket.IsFinished()) {
			chosen = s
		}
	}
	return chosen
}

// ReasonsOf explains the published rounds of a stage.
func ReasonsOf(e *tournament.Event, stage int) view.Reasons {
	return func(round int, id event.EntryID) []phrase.Phrase {
		reasons, err := e.Explain(stage, round, id)
		if err != nil {
			return []phrase.Phrase{phrase.New("pairings.unexplained", "cause", fault.Of(err)[0].Phrase)}
		}
		return reasons
	}
}

// IsDue reports whether a match could have its result now.
func IsDue(m event.Match) bool {
	return m.IsOpen() && m.Result.Kind != event.Postponed && !slices.Contains(m.Sides[:], event.Nobody)
}
