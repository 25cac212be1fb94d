// Package public has the pages that anybody may read: tournaments, tables, players and the outlook.
package public

import (
	"slices"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

type pages struct{ *site.Server }

// Routes returns the lines of the route table for these pages.
func Routes(server *site.Server) []site.Route {
	s := &pages{server}
	return s.routes()
}

func (s *pages) routes() []site.Route {
	public := func(below string, handle site.Handler) site.Route {
		return s.Public("GET /t/{tournament}"+below, s.Live(s.Forecasting(handle)))
	}
	routes := []site.Route{
		s.Public("GET /{$}", s.front),
		public("", s.publicTournament),
		public("/matches", s.publicMatches),
		public("/people", s.publicPeople),
		public("/people/{person}", s.publicPerson),
		public("/events/{event}", s.publicEvent(nil)),
		public("/events/{event}/matches/{match}", s.publicMatch),
		s.Public("GET /t/{tournament}/events/{event}/download", publicDownload),
	}
	for _, tab := range s.eventTabs() {
		routes = append(routes, public("/events/{event}/"+tab.name, s.publicEvent(tab)))
	}
	return routes
}

// publicFrame frames a public tab of the request's tournament: "" for its overview.
func publicFrame(req *site.Request, current string) ui.Page {
	page := ui.Page{
		Title:  req.Tournament.Name,
		Crumbs: []ui.Link{{Text: ui.Say(req.Ctx, "web.tournaments"), Href: "/"}},
		Meta:   publicMeta(req.Tournament),
		Tabs:   []ui.Link{{Text: ui.Say(req.Ctx, "public.tab.events"), Href: site.PublicPath(req.Tournament.ID), Current: current == ""}},
	}
	for _, name := range []string{"matches", "people"} {
		page.Tabs = append(page.Tabs, ui.Link{Text: ui.Say(req.Ctx, "public.tab."+name),
			Href: site.PublicPath(req.Tournament.ID, name), Current: current == name})
	}
	if events := req.Tournament.Events; len(events) > 0 && !slices.ContainsFunc(events, site.HasPlayers) {
		page.Tabs[len(page.Tabs)-1].Text = ui.Say(req.Ctx, "public.tab.teams")
	}
	if req.Tournament.Hall.IsSet() {
		page.Tabs = append(page.Tabs, ui.Link{Text: ui.Say(req.Ctx, "board.courts"), Href: site.PublicPath(req.Tournament.ID, "courts")})
	}
	if req.Tournament.Role > desk.Public {
		page.Actions = toDesk(req.Path())
	}
	return page
}

// frameBelow frames a page that belongs to the request's tournament.
func frameBelow(req *site.Request, title string) ui.Page {
	return ui.Page{Title: title, Crumbs: []ui.Link{
		{Text: ui.Say(req.Ctx, "web.tournaments"), Href: "/"}, {Text: req.Tournament.Name, Href: site.PublicPath(req.Tournament.ID)},
	}}
}

// frontPageSize stays below what the desk keeps folded, since each card reads its tournament.
const frontPageSize = 24

func (s *pages) front(req *site.Request) error {
	published, err := s.Desk.Published(req.Ctx, req.Actor, req.Query("after"), frontPageSize)
	if err != nil {
		return err
	}
	var own desk.Listings
	if req.Actor.SignedIn() && req.Query("after") == "" {
		if own, err = s.Desk.Own(req.Ctx, req.Actor, "", frontPageSize); err != nil {
			return err
		}
	}
	var shown, private []*desk.View
	for i, listing := range append(published.Items, own.Items...) {
		isOwn := i >= len(published.Items)
		if isOwn && listing.Published {
			continue
		}
		switch t, err := s.Desk.Tournament(req.Ctx, req.Actor, listing.ID); {
		case fault.KindOf(err) == fault.NotFound: // deleted or taken back this very moment
		case err != nil:
			return err
		case isOwn:
			private = append(private, t)
		default:
			shown = append(shown, t)
		}
	}
	return req.Show(frontPage(shown, private, published.Next))
}
