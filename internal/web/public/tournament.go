package public

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// How many matches the overview shows of each kind, and a page of the list.
const (
	glimpse        = 6
	matchesPerPage = 60
)

func (s *pages) publicTournament(req *site.Request) error {
	return req.Show(publicTournamentPage(publicFrame(req, ""), req.Tournament, s.Programme(req.Ctx, req.Tournament)))
}

// A matchList is one page of a programme's coming matches, or of its results.
type matchList struct {
	kinds    []ui.Link
	results  bool
	fixtures []view.Fixture
	pages    []ui.Link
	several  bool // events, so that each match names its own
}

func (s *pages) publicMatches(req *site.Request) error {
	p, path := s.Programme(req.Ctx, req.Tournament), site.PublicPath(req.Tournament.ID, "matches")
	list := matchList{fixtures: p.Coming, several: len(p.Events) > 1}
	kind := cmp.Or(req.Query("show"), "coming")
	list.results = kind == "results" || req.Query("show") == "" && len(p.Coming) == 0 && len(p.Played) > 0
	if list.results {
		kind, list.fixtures = "results", p.Played
	} else {
		kind = "coming"
	}
	for _, name := range []string{"coming", "results"} {
		list.kinds = append(list.kinds, ui.Link{Text: ui.Say(req.Ctx, "public.list."+name), Href: path + "?show=" + name, Current: name == kind})
	}
	list.fixtures, list.pages = site.PageOf(req, list.fixtures, matchesPerPage, path+"?show="+kind+"&")
	return req.Show(publicMatchesPage(publicFrame(req, "matches"), list))
}
