package web

import (
	"sync"

	lru "github.com/hashicorp/golang-lru/v2"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/view"
)

// shownEvents keeps events ranked between visits: many read a table for each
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

// shown returns an event ready to be shown, with names that link to public pages.
func (s *Server) shown(t *desk.View, e *tournament.Event) *view.Event {
	key := shownKey{t.ID, e.ID}
	kept, ok := s.events.Get(key)
	if !ok || kept.of != e {
		kept = shownEvent{e, sync.OnceValue(func() *view.Event { return newShown(key.tournament, e) })}
		s.events.Add(key, kept)
	}
	return kept.view()
}

func newShown(id desk.TournamentID, e *tournament.Event) *view.Event {
	shown := view.New(e.Event, &e.Rules, publicPath(id, "people")+"/")
	shown.ID = e.ID
	shown.MatchPath = publicEventPath(id, e.ID, "matches") + "/"
	return shown
}

// forecasting lets the matches on a page show their calls and estimates.
func (s *Server) forecasting(handle handler) handler {
	return func(v *visit) error {
		if t := v.tournament; t.Hall.IsSet() {
			lineup := sync.OnceValue(func() *tournament.Lineup { return s.desk.Lineup(t.ID, t.Tournament) })
			v.ctx = view.WithForecast(v.ctx, view.Forecast{Hall: &t.Hall, Lineup: lineup})
		}
		return handle(v)
	}
}
