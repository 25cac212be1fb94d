package organiser

import (
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/desk/jobs"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
)

func (s *pages) calendarRoutes() []site.Route {
	const c = "/desk/{tournament}/events/{event}/calendar"
	own := func(h site.Handler) site.Handler { return s.As(desk.Owner, h) }
	return []site.Route{
		site.SignedIn("GET "+c, own(s.Live(s.calendarTab))),
		site.SignedIn("POST "+c+"/season", own(s.setSeason)),
		site.Uploading("POST "+c+"/import", own(s.importWishes)),
		site.SignedIn("POST "+c+"/search", own(s.startSearch)),
		site.SignedIn("POST "+c+"/stop", own(s.stopSearch)),
		site.SignedIn("POST "+c+"/publish", own(s.publishCalendar)),
		site.SignedIn("GET "+c+"/wishes/new", own(s.wishForm)),
		site.SignedIn("POST "+c+"/wishes/new", own(s.setWish)),
		site.SignedIn("GET "+c+"/wishes/{wish}", own(s.wishForm)),
		site.SignedIn("POST "+c+"/wishes/{wish}", own(s.setWish)),
		site.SignedIn("POST "+c+"/wishes/{wish}/remove", own(s.removeWish)),

		s.Public("GET /t/{tournament}/events/{event}/matches.ics", s.eventDiary),
		s.Public("GET /t/{tournament}/people/{person}/matches.ics", s.personDiary),
	}
}

// A calendarTab is the page on which a league's calendar is made.
type calendarTab struct {
	*site.Request
	league  *desk.League // nil if the event makes none
	problem error
	search  *jobs.Search
	failed  bool             // the last search did
	shown   *wishes.Calendar // what the search has found, else the event's own matches
}

func (s *pages) calendarTab(req *site.Request) (err error) {
	p := &calendarTab{Request: req}
	if p.search, err = s.Searcher.Search(req.Ctx, req.Actor, req.Tournament.ID, req.Event.ID); err != nil {
		return err
	}
	if p.search != nil && p.search.Failed {
		p.search, p.failed = nil, true
	}
	p.league, p.problem = desk.LeagueOf(req.Event)
	if p.problem == nil {
		p.shown, p.problem = p.league.Current()
	}
	if p.search != nil {
		p.shown = p.search.Calendar
		if p.shown == nil && req.Frame.Live != nil {
			req.Frame.Live.Every = time.Second
		}
	}
	return req.Show(calendarPage(p))
}

// calendarDone ends a form of the calendar's page.
func (s *pages) calendarDone(req *site.Request, err error, confirmation phrase.Phrase) error {
	switch {
	case err != nil:
		return req.Refuse(err, s.calendarTab)
	case confirmation.IsZero():
		return req.Redirect(req.EventPath("calendar"))
	}
	return req.Done(req.EventPath("calendar"), confirmation)
}

func (s *pages) setSeason(req *site.Request) error {
	season := tournament.Season{Format: calendar.Format(req.Form.Text("format")), Table: wishes.Table(req.Form.Text("table")), Zone: req.Form.Text("zone")}
	_, err := s.Desk.SetSeason(req.Ctx, req.Actor, req.Tournament.ID, req.Event.ID, season, req.Form.Text("dates"), req.Form.Text("split_dates"))
	return s.calendarDone(req, err, phrase.New("organise.saved"))
}

func (s *pages) importWishes(req *site.Request) error {
	file, _, err := keptFile(req, "file") // so that a question can send it again
	if err == nil {
		_, err = s.Desk.ImportWishes(req.Ctx, req.Actor, req.Tournament.ID, req.Event.ID, file.Name, file.Data)
	}
	return s.calendarDone(req, err, phrase.New("league.imported"))
}

func (s *pages) startSearch(req *site.Request) error {
	terms := jobs.SearchTerms{Time: time.Duration(req.Form.Int("seconds")) * time.Second, Seed: rand.Uint64(), Keep: req.Form.Int("keep")}
	err := req.Form.Err()
	if err == nil {
		err = s.Searcher.StartSearch(req.Ctx, req.Actor, req.Tournament.ID, req.Event.ID, terms)
	}
	return s.calendarDone(req, err, phrase.Phrase{})
}

func (s *pages) stopSearch(req *site.Request) error {
	return s.calendarDone(req, s.Searcher.StopSearch(req.Ctx, req.Actor, req.Tournament.ID, req.Event.ID), phrase.Phrase{})
}

func (s *pages) publishCalendar(req *site.Request) error {
	_, err := s.Searcher.PublishCalendar(req.Ctx, req.Actor, req.Tournament.ID, req.Event.ID)
	return s.calendarDone(req, err, phrase.New("league.published"))
}

// readWish returns the wish of the path or, if it is new, one of the kind that the address asks for.
func readWish(req *site.Request) (tournament.Wish, error) {
	if req.HTTP.PathValue("wish") == "" {
		kind := wishes.Kind(req.Query("kind"))
		if req.Form != nil {
			kind = wishes.Kind(req.Form.Text("kind"))
		}
		if !kind.IsKnown() {
			kind = wishes.NotAtHome
		}
		return tournament.Wish{Kind: kind}, nil
	}
	id, _ := req.Number("wish")
	if w := req.Event.Wish(id); w != nil {
		return *w, nil
	}
	return tournament.Wish{}, site.ErrNotFound
}

func (s *pages) wishForm(req *site.Request) error {
	w, err := readWish(req)
	if err != nil {
		return err
	}
	return req.Show(wishPage(req, w))
}

func (s *pages) setWish(req *site.Request) error {
	old, err := readWish(req)
	if err != nil {
		return err
	}
	entries := func(field string) (ids []event.EntryID) {
		for _, text := range req.Form.Values[field] {
			if id, err := strconv.Atoi(text); err == nil {
				ids = append(ids, event.EntryID(id))
			}
		}
		return ids
	}
	w := tournament.Wish{ID: old.ID, Kind: old.Kind, Clubs: entries("clubs"), Against: entries("against"),
		When: req.Form.Text("when"), Weight: req.Form.Int("weight"), Note: req.Form.Text("note")}
	if req.Form.Text("number") != "" {
		w.Number = new(req.Form.Int("number"))
	}
	if host := entries("host"); len(host) == 1 {
		if len(w.Clubs) != 2 || w.Clubs[0] != host[0] && w.Clubs[1] != host[0] {
			req.Form.Faults.Add(fault.Place{Field: "host"}, "league.bad_host")
		} else {
			w.Clubs, w.Ordered = []event.EntryID{host[0], w.Clubs[0] + w.Clubs[1] - host[0]}, true
		}
	}
	err = req.Form.Err()
	if err == nil {
		_, err = s.Desk.SetWish(req.Ctx, req.Actor, req.Tournament.ID, req.Event.ID, w)
	}
	if err != nil {
		return req.Refuse(err, s.wishForm)
	}
	return req.Done(req.EventPath("calendar"), phrase.New("league.wish_saved"))
}

func (s *pages) removeWish(req *site.Request) error {
	id, _ := req.Number("wish")
	_, err := s.Do(req, tournament.SetWishes{Event: req.Event.ID, Removed: []int{id}})
	return s.calendarDone(req, err, phrase.New("league.wish_removed"))
}

func (s *pages) eventDiary(req *site.Request) error {
	file, err := s.Desk.EventDiary(req.Tournament, req.Event.ID, req.Frame.Language.Word)
	if err != nil {
		return err
	}
	return req.Download(file.Name, file.MediaType, file.Data)
}

func (s *pages) personDiary(req *site.Request) error {
	id, _ := req.Number("person")
	file, err := s.Desk.PersonDiary(req.Tournament, event.PersonID(id), req.Frame.Language.Word)
	if err != nil {
		return err
	}
	return req.Download(file.Name, file.MediaType, file.Data)
}
