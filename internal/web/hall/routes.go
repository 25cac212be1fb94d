// Package hall has what runs the hall: the order of play, the courts, the pads, the boards and the paper.
package hall

import (
	"slices"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/web/site"
)

type pages struct{ *site.Server }

// Routes returns the lines of the route table for these pages.
func Routes(server *site.Server) []site.Route {
	s := &pages{server}
	return slices.Concat(umpireRoutes(), s.courtRoutes(), s.padDeskRoutes(), s.paperRoutes(), s.boardRoutes())
}

// courtRoutes are the desk's pages for running the hall.
func (s *pages) courtRoutes() []site.Route {
	const courts, schedule = "/desk/{tournament}/courts", "/desk/{tournament}/schedule"
	return []site.Route{
		site.SignedIn("GET "+schedule, s.As(desk.Helper, s.orderOfPlay)),
		site.SignedIn("POST "+schedule, s.As(desk.Owner, s.plan)),
		site.SignedIn("GET "+courts, s.As(desk.Helper, s.LiveByRally(s.courtsScreen))),
		site.SignedIn("POST "+courts, s.As(desk.Helper, s.runCourts)),
		site.SignedIn("GET "+courts+"/settings", s.As(desk.Owner, s.hallSettings)),
		site.SignedIn("POST "+courts+"/settings", s.As(desk.Owner, s.setHallSettings)),
	}
}
