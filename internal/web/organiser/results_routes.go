package organiser

import (
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/web/site"
)

// resultRoutes are the organiser's pages for a tournament under way.
func (s *pages) resultRoutes() []site.Route {
	const whole, event = "/desk/{tournament}", "/desk/{tournament}/events/{event}"
	return []site.Route{
		site.SignedIn("GET "+event+"/results", s.As(desk.Helper, s.results)),
		site.SignedIn("POST "+event+"/results", s.As(desk.Helper, s.setResults)),
		site.SignedIn("GET "+event+"/results/reading", s.As(desk.Helper, s.reading)),
		site.SignedIn("GET "+event+"/results/ties/{match}", s.As(desk.Helper, s.withCard(showCard))),
		site.SignedIn("POST "+event+"/results/ties/{match}", s.As(desk.Helper, s.withCard(s.saveCard))),
		site.SignedIn("GET "+event+"/results/ties/{match}/whole", s.As(desk.Helper, s.withCard(showCard))),
		site.SignedIn("POST "+event+"/results/ties/{match}/whole", s.As(desk.Helper, s.withCard(s.settleTie))),
		site.SignedIn("GET "+event+"/extras", s.As(desk.Owner, s.extras)),
		site.SignedIn("POST "+event+"/extras", s.As(desk.Owner, s.addExtra)),
		site.SignedIn("POST "+event+"/extras/remove", s.As(desk.Owner, s.removeExtra)),
		site.SignedIn("GET "+event+"/times", s.As(desk.Owner, s.times)),
		site.SignedIn("POST "+event+"/times", s.As(desk.Owner, s.setTimes)),

		site.SignedIn("GET "+event+"/standings", s.As(desk.Helper, s.deskStandings)),
		site.SignedIn("GET "+event+"/standings/{forms}/{form}", s.As(desk.Owner, backToStandings)),
		site.SignedIn("POST "+event+"/standings/adjustments/{form}", s.As(desk.Owner, s.adjust)),
		site.SignedIn("POST "+event+"/standings/facts/{form}", s.As(desk.Owner, s.supplyFacts)),

		site.SignedIn("GET "+whole+"/history", s.As(desk.Helper, s.history)),
		site.SignedIn("POST "+whole+"/history", s.As(desk.Owner, s.undo)),

		site.SignedIn("GET "+whole+"/files", s.As(desk.Owner, s.filesTab)),
		site.SignedIn("GET "+event+"/export/{format}", s.As(desk.Owner, s.export)),
		site.SignedIn("GET "+whole+"/archive", s.As(desk.Owner, s.archive)),
		site.SignedIn("GET "+whole+"/import", s.As(desk.Owner, s.importForm)),
		site.Uploading("POST "+whole+"/import", s.As(desk.Owner, s.importFile)),
		site.SignedIn("GET /desk/restore", s.restoreForm),
		site.Streaming("POST /desk/restore", s.restore),
	}
}
