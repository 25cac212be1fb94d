package web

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
)

func (s *Server) calendarRoutes() []route {
	const c = "/desk/{tournament}/events/{event}/calendar"
	own := func(h handler) handler { return s.as(desk.Owner, h) }
	return []route{
		{"GET " + c, signedIn, own(s.live(s.calendarTab))},
		{"POST " + c + "/season", signedIn, own(s.setSeason)},
		{"POST " + c + "/import", uploading, own(s.importWishes)},
		{"POST " + c + "/search", signedIn, own(s.startSearch)},
		{"POST " + c + "/stop", signedIn, own(s.stopSearch)},
		{"POST " + c + "/publish", signedIn, own(s.publishCalendar)},
		{"GET " + c + "/wishes/new", signedIn, own(s.wishForm)},
		{"POST " + c + "/wishes/new", signedIn, own(s.setWish)},
		{"GET " + c + "/wishes/{wish}", signedIn, own(s.wishForm)},
		{"POST " + c + "/wishes/{wish}", signedIn, own(s.setWish)},
		{"POST " + c + "/wishes/{wish}/remove", signedIn, own(s.removeWish)},

		s.public("GET /t/{tournament}/events/{event}/matches.ics", s.eventDiary),
		s.public("GET /t/{tournament}/people/{person}/matches.ics", s.personDiary),
	}
}

// A secretary is the page on which a league's calendar is made.
type secretary struct {
	*visit
	league  *desk.League // nil if the event makes none
	problem error
	search  *jobs.Search
	failed  bool             // the last search did
	shown   *wishes.Calendar // what the search has found, else the event's own matches
}

func (s *Server) calendarTab(v *visit) (err error) {
	p := &secretary{visit: v}
	if p.search, err = s.searcher.Search(v.ctx, v.actor, v.tournament.ID, v.event.ID); err != nil {
		return err
	}
	if p.search != nil && p.search.Failed {
		p.search, p.failed = nil, true
	}
	if p.league, p.problem = desk.LeagueOf(v.event); p.problem == nil {
		p.shown, p.problem = p.league.Current()
	}
	if p.search != nil {
		if p.shown = p.search.Calendar; p.shown == nil && v.frame.Live != nil {
			v.frame.Live.Every = time.Second
		}
	}
	return v.show(calendarPage(p))
}

// calendarDone ends a form of the calendar's page.
func (s *Server) calendarDone(v *visit, err error, confirmation phrase.Phrase) error {
	switch {
	case err != nil:
		return v.refuse(err, s.calendarTab)
	case confirmation.IsZero():
		return v.redirect(v.eventPath("calendar"))
	}
	return v.done(v.eventPath("calendar"), confirmation)
}

func (s *Server) setSeason(v *visit) error {
	season := tournament.Season{Format: calendar.Format(v.form.Text("format")), Table: wishes.Table(v.form.Text("table")), Zone: v.form.Text("zone")}
	_, err := s.desk.SetSeason(v.ctx, v.actor, v.tournament.ID, v.event.ID, season, v.form.Text("dates"))
	return s.calendarDone(v, err, phrase.New("organise.saved"))
}

func (s *Server) importWishes(v *visit) error {
	file, _, err := v.keptFile("file") // so that a question can send it again
	if err == nil {
		_, err = s.desk.ImportWishes(v.ctx, v.actor, v.tournament.ID, v.event.ID, file.name, file.data)
	}
	return s.calendarDone(v, err, phrase.New("league.imported"))
}

func (s *Server) startSearch(v *visit) error {
	terms := jobs.SearchTerms{Time: time.Duration(v.form.Int("seconds")) * time.Second, Seed: rand.Uint64(), Keep: v.form.Int("keep")}
	err := v.form.Err()
	if err == nil {
		err = s.searcher.StartSearch(v.ctx, v.actor, v.tournament.ID, v.event.ID, terms)
	}
	return s.calendarDone(v, err, phrase.Phrase{})
}

func (s *Server) stopSearch(v *visit) error {
	return s.calendarDone(v, s.searcher.StopSearch(v.ctx, v.actor, v.tournament.ID, v.event.ID), phrase.Phrase{})
}

func (s *Server) publishCalendar(v *visit) error {
	_, err := s.searcher.PublishCalendar(v.ctx, v.actor, v.tournament.ID, v.event.ID)
	return s.calendarDone(v, err, phrase.New("league.published"))
}

// wish returns the wish of the path or, if it is new, one of the kind that the address asks for.
func (v *visit) wish() (tournament.Wish, error) {
	if v.r.PathValue("wish") == "" {
		kind := wishes.Kind(v.query("kind"))
		if v.form != nil {
			kind = wishes.Kind(v.form.Text("kind"))
		}
		if !kind.IsKnown() {
			kind = wishes.NotAtHome
		}
		return tournament.Wish{Kind: kind}, nil
	}
	id, _ := v.number("wish")
	if w := v.event.Wish(id); w != nil {
		return *w, nil
	}
	return tournament.Wish{}, errNotFound
}

func (s *Server) wishForm(v *visit) error {
	w, err := v.wish()
	if err != nil {
		return err
	}
	return v.show(wishPage(v, w))
}

func (s *Server) setWish(v *visit) error {
	old, err := v.wish()
	if err != nil {
		return err
	}
	entries := func(field string) (ids []event.EntryID) {
		for _, text := range v.form.Values[field] {
			if id, err := strconv.Atoi(text); err == nil {
				ids = append(ids, event.EntryID(id))
			}
		}
		return ids
	}
	w := tournament.Wish{ID: old.ID, Kind: old.Kind, Clubs: entries("clubs"), Against: entries("against"), When: v.form.Text("when"), Weight: v.form.Int("weight"), Note: v.form.Text("note")}
	if v.form.Text("number") != "" {
		w.Number = new(v.form.Int("number"))
	}
	if host := entries("host"); len(host) == 1 {
		if len(w.Clubs) != 2 || w.Clubs[0] != host[0] && w.Clubs[1] != host[0] {
			v.form.Faults.Add(fault.Place{Field: "host"}, "league.bad_host")
		} else {
			w.Clubs, w.Ordered = []event.EntryID{host[0], w.Clubs[0] + w.Clubs[1] - host[0]}, true
		}
	}
	if err = v.form.Err(); err == nil {
		_, err = s.desk.SetWish(v.ctx, v.actor, v.tournament.ID, v.event.ID, w)
	}
	if err != nil {
		return v.refuse(err, s.wishForm)
	}
	return v.done(v.eventPath("calendar"), phrase.New("league.wish_saved"))
}

func (s *Server) removeWish(v *visit) error {
	id, _ := v.number("wish")
	_, err := s.do(v, tournament.SetWishes{Event: v.event.ID, Removed: []int{id}})
	return s.calendarDone(v, err, phrase.New("league.wish_removed"))
}

func (s *Server) eventDiary(v *visit) error {
	file, err := s.desk.EventDiary(v.tournament, v.event.ID, v.frame.Language.Word)
	if err != nil {
		return err
	}
	return v.download(file.Name, file.MediaType, file.Data)
}

func (s *Server) personDiary(v *visit) error {
	id, _ := v.number("person")
	file, err := s.desk.PersonDiary(v.tournament, event.PersonID(id), v.frame.Language.Word)
	if err != nil {
		return err
	}
	return v.download(file.Name, file.MediaType, file.Data)
}

// isLeague reports whether an event has a tab for its calendar. Any other finds the page from its draw.
func isLeague(e *tournament.Event) bool {
	return !hasPlayers(e) || e.Season.Format != "" || len(e.Wishes) > 0
}
