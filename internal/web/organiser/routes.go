// Package organiser has the pages on which a tournament is set up, drawn and given its results.
package organiser

import (
	"slices"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/web/site"
)

type pages struct{ *site.Server }

// Routes returns the lines of the route table for these pages.
func Routes(server *site.Server) []site.Route {
	s := &pages{server}
	return slices.Concat(s.setUpRoutes(), s.publicDrawRoutes(), s.roundRoutes(), s.calendarRoutes(), s.resultRoutes())
}

func (s *pages) setUpRoutes() []site.Route {
	const t, e = "/desk/{tournament}", "/desk/{tournament}/events/{event}"
	own := func(h site.Handler) site.Handler { return s.As(desk.Owner, h) }
	return []site.Route{
		site.SignedIn("GET /desk", s.home),
		site.SignedIn("GET /desk/new", s.newTournament),
		site.SignedIn("POST /desk/new", s.create),

		site.SignedIn("GET "+t, s.As(desk.Helper, s.overview)),
		site.SignedIn("POST "+t+"/publish", own(s.publish)),
		site.SignedIn("GET "+t+"/settings", own(s.details)),
		site.SignedIn("POST "+t+"/settings", own(s.describe)),
		site.SignedIn("POST "+t+"/delete", own(s.deleteTournament)),

		site.SignedIn("GET "+t+"/events/new", own(s.newEvent)),
		site.SignedIn("POST "+t+"/events/new", own(s.addEvent)),
		site.SignedIn("GET "+e, s.As(desk.Helper, s.openEvent)),
		site.SignedIn("GET "+e+"/settings", own(s.eventSettings)),
		site.SignedIn("POST "+e+"/settings", own(s.changeEvent)),
		site.SignedIn("POST "+e+"/remove", own(s.removeEvent)),

		site.SignedIn("GET "+e+"/entries", own(s.entries)),
		site.SignedIn("GET "+e+"/entries/list", own(s.entryList)),
		site.Uploading("POST "+e+"/entries/list", own(s.enrol)),
		site.SignedIn("GET "+e+"/entries/new", own(s.newEntry)),
		site.SignedIn("POST "+e+"/entries/new", own(s.enter)),
		site.SignedIn("GET "+e+"/entries/{entry}", own(s.entry)),
		site.SignedIn("POST "+e+"/entries/{entry}", own(s.changeEntry)),
		site.SignedIn("GET "+e+"/entries/{entry}/squad", own(s.squad)),
		site.SignedIn("POST "+e+"/entries/{entry}/squad", own(s.setSquad)),
		site.SignedIn("POST "+e+"/entries/{entry}/substitute", own(s.substitute)),
		site.SignedIn("POST "+e+"/entries/{entry}/withdraw", own(s.withdraw)),
		site.SignedIn("POST "+e+"/entries/{entry}/move", own(s.moveEntry)),
		site.SignedIn("POST "+e+"/entries/{entry}/remove", own(s.removeEntry)),

		site.SignedIn("GET "+e+"/draw", own(s.draws)),
		site.SignedIn("GET "+e+"/draw/next", own(s.planner)),
		site.SignedIn("POST "+e+"/draw/next", own(s.draw)),
		site.SignedIn("POST "+e+"/draw/keep", own(s.keepOutline)),
		site.SignedIn("POST "+e+"/draw/take-back", own(s.takeBack)),
		site.SignedIn("POST "+e+"/draw/carry-through", own(s.carryThrough)),
	}
}
