package web

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// How many matches the overview shows of each kind, and a page of the list.
const (
	glimpse        = 6
	matchesPerPage = 60
)

// A programme is the matches of a whole tournament.
type programme struct {
	events []listedEvent
	coming []view.Fixture // the soonest first
	played []view.Fixture // the latest first
}

func (s *Server) programme(ctx context.Context, t *desk.View) programme {
	type result struct {
		view.Fixture
		entered int
	}
	var p programme
	var results []result
	for _, stored := range t.Events {
		e := s.listed(t, stored)
		p.events = append(p.events, e)
		for f := range e.Fixtures() {
			switch {
			case f.Result.IsFinal():
				results = append(results, result{f, stored.Revision(f.Number).Result})
			case f.Time.Known || !slices.Contains(f.Sides[:], event.Nobody):
				p.coming = append(p.coming, f)
			}
		}
	}
	slices.SortStableFunc(p.coming, view.SoonerIn(ctx))
	slices.SortStableFunc(results, func(a, b result) int {
		return cmp.Or(b.entered-a.entered, b.Stage-a.Stage, b.Round-a.Round)
	})
	for _, r := range results {
		p.played = append(p.played, r.Fixture)
	}
	return p
}

func (s *Server) publicTournament(v *visit) error {
	return v.show(publicTournamentPage(v.publicPage(""), v.tournament, s.programme(v.ctx, v.tournament)))
}

// A matchList is one page of a programme's coming matches, or of its results.
type matchList struct {
	kinds    []ui.Link
	results  bool
	fixtures []view.Fixture
	pages    []ui.Link
	several  bool // events, so that each match names its own
}

func (s *Server) publicMatches(v *visit) error {
	p, path := s.programme(v.ctx, v.tournament), publicPath(v.tournament.ID, "matches")
	list := matchList{fixtures: p.coming, several: len(p.events) > 1}
	kind := cmp.Or(v.query("show"), "coming")
	if list.results = kind == "results" || v.query("show") == "" && len(p.coming) == 0 && len(p.played) > 0; list.results {
		kind, list.fixtures = "results", p.played
	} else {
		kind = "coming"
	}
	for _, name := range []string{"coming", "results"} {
		list.kinds = append(list.kinds, ui.Link{Text: ui.Say(v.ctx, "public.list."+name), Href: path + "?show=" + name, Current: name == kind})
	}
	list.fixtures, list.pages = pageOf(v, list.fixtures, matchesPerPage, path+"?show="+kind+"&")
	return v.show(publicMatchesPage(v.publicPage("matches"), list))
}

// pageOf returns the items of the page that the visit asks for, and links to the
// first, the last and the nearby pages. The address ends in "?" or "&".
func pageOf[T any](v *visit, items []T, size int, address string) ([]T, []ui.Link) {
	last := max((len(items)+size-1)/size, 1)
	asked, _ := strconv.Atoi(v.query("page"))
	current := min(max(asked, 1), last)
	var links []ui.Link
	for page := 1; page <= last; page++ {
		if page == 1 || page == last || current-2 <= page && page <= current+2 {
			links = append(links, ui.Link{Text: strconv.Itoa(page), Href: address + "page=" + strconv.Itoa(page), Current: page == current})
		}
	}
	return items[(current-1)*size : min(current*size, len(items))], links
}
