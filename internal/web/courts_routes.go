package web

import "github.com/drawhall/drawhall/internal/desk"

// courtRoutes are the desk's pages for running the hall.
func (s *Server) courtRoutes() []route {
	const courts = "/desk/{tournament}/courts"
	return []route{
		{"GET " + courts, signedIn, s.as(desk.Helper, s.liveByRally(s.courtsScreen))},
		{"POST " + courts, signedIn, s.as(desk.Helper, s.runCourts)},
		{"GET " + courts + "/settings", signedIn, s.as(desk.Owner, s.hallSettings)},
		{"POST " + courts + "/settings", signedIn, s.as(desk.Owner, s.setHallSettings)},
	}
}
