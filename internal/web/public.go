package web

import (
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

func (s *Server) publicRoutes() []route {
	public := func(below string, handle handler) route {
		return s.public("GET /t/{tournament}"+below, s.live(s.forecasting(handle)))
	}
	routes := []route{
		s.public("GET /{$}", s.front),
		public("", s.publicTournament),
		public("/matches", s.publicMatches),
		public("/people", s.publicPeople),
		public("/people/{person}", s.publicPerson),
		public("/events/{event}", s.publicEvent(nil)),
		public("/events/{event}/matches/{match}", s.publicMatch),
		s.public("GET /t/{tournament}/events/{event}/download", publicDownload),
	}
	for _, tab := range s.publicEventTabs() {
		routes = append(routes, public("/events/{event}/"+tab.name, s.publicEvent(tab)))
	}
	return routes
}

// publicPath is the public address of a tournament, or of a page below it.
func publicPath(id desk.TournamentID, below ...string) string {
	return "/t" + strings.TrimPrefix(deskPath(id, below...), "/desk")
}

// publicEventPath is the public address of an event, or of a page below it.
func publicEventPath(id desk.TournamentID, e tournament.EventID, below ...string) string {
	return publicPath(id, append([]string{"events", strconv.Itoa(int(e))}, below...)...)
}

// A listedEvent is one of a tournament's events, on a page that has several.
type listedEvent struct {
	*view.Event
	stored *tournament.Event
	path   string
}

func (s *Server) listed(t *desk.View, e *tournament.Event) listedEvent {
	return listedEvent{s.shown(t, e), e, publicEventPath(t.ID, e.ID)}
}

// publicPage frames a public tab of the visit's tournament: "" for its overview.
func (v *visit) publicPage(current string) ui.Page {
	page := ui.Page{
		Title:  v.tournament.Name,
		Crumbs: []ui.Link{{Text: ui.Say(v.ctx, "web.tournaments"), Href: "/"}},
		Meta:   publicMeta(v.tournament),
		Tabs:   []ui.Link{{Text: ui.Say(v.ctx, "public.tab.events"), Href: publicPath(v.tournament.ID), Current: current == ""}},
	}
	for _, name := range []string{"matches", "people"} {
		page.Tabs = append(page.Tabs, ui.Link{Text: ui.Say(v.ctx, "public.tab."+name), Href: publicPath(v.tournament.ID, name), Current: current == name})
	}
	if events := v.tournament.Events; len(events) > 0 && !slices.ContainsFunc(events, hasPlayers) {
		page.Tabs[len(page.Tabs)-1].Text = ui.Say(v.ctx, "public.tab.teams")
	}
	if v.tournament.Hall.IsSet() {
		page.Tabs = append(page.Tabs, ui.Link{Text: ui.Say(v.ctx, "board.courts"), Href: publicPath(v.tournament.ID, "courts")})
	}
	if v.tournament.Role > desk.Public {
		page.Actions = toDesk(v.path())
	}
	return page
}

func hasPlayers(e *tournament.Event) bool { return !e.Rules.Book.Notation.Traits().Teams }

// belowPublicPage frames a page that belongs to the visit's tournament.
func (v *visit) belowPublicPage(title string) ui.Page {
	return ui.Page{Title: title, Crumbs: []ui.Link{
		{Text: ui.Say(v.ctx, "web.tournaments"), Href: "/"}, {Text: v.tournament.Name, Href: publicPath(v.tournament.ID)},
	}}
}

// frontPageSize stays below what the desk keeps folded, since each card reads its tournament.
const frontPageSize = 24

func (s *Server) front(v *visit) error {
	published, err := s.desk.Published(v.ctx, v.actor, v.query("after"), frontPageSize)
	if err != nil {
		return err
	}
	var own desk.Listings
	if v.actor.SignedIn() && v.query("after") == "" {
		if own, err = s.desk.Own(v.ctx, v.actor, "", frontPageSize); err != nil {
			return err
		}
	}
	var shown, private []*desk.View
	for i, listing := range append(published.Items, own.Items...) {
		isOwn := i >= len(published.Items)
		if isOwn && listing.Published {
			continue
		}
		switch t, err := s.desk.Tournament(v.ctx, v.actor, listing.ID); {
		case fault.KindOf(err) == fault.NotFound: // deleted or taken back this very moment
		case err != nil:
			return err
		case isOwn:
			private = append(private, t)
		default:
			shown = append(shown, t)
		}
	}
	return v.show(frontPage(shown, private, published.Next))
}
