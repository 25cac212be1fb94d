package web

import "github.com/drawhall/drawhall/internal/desk"

func (s *Server) organiserRoutes() []route {
	return []route{
		{"GET /desk", signedIn, s.home},
		{"POST /desk", signedIn, s.create},
		{"GET /desk/{tournament}", signedIn, s.as(desk.Helper, s.overview)},
		{"POST /desk/{tournament}/events", signedIn, s.as(desk.Owner, s.addEvent)},
	}
}
