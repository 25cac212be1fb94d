package web

import "github.com/drawhall/drawhall/internal/desk"

func (s *Server) organiserRoutes() []route {
	const t, e = "/desk/{tournament}", "/desk/{tournament}/events/{event}"
	own := func(h handler) handler { return s.as(desk.Owner, h) }
	return []route{
		{"GET /desk", signedIn, s.home},
		{"GET /desk/new", signedIn, s.newTournament},
		{"POST /desk/new", signedIn, s.create},

		{"GET " + t, signedIn, s.as(desk.Helper, s.overview)},
		{"POST " + t + "/publish", signedIn, own(s.publish)},
		{"GET " + t + "/settings", signedIn, own(s.details)},
		{"POST " + t + "/settings", signedIn, own(s.describe)},
		{"POST " + t + "/delete", signedIn, own(s.deleteTournament)},

		{"GET " + t + "/events/new", signedIn, own(s.newEvent)},
		{"POST " + t + "/events/new", signedIn, own(s.addEvent)},
		{"GET " + e, signedIn, s.as(desk.Helper, s.openEvent)},
		{"GET " + e + "/settings", signedIn, own(s.eventSettings)},
		{"POST " + e + "/settings", signedIn, own(s.changeEvent)},
		{"POST " + e + "/remove", signedIn, own(s.removeEvent)},

		{"GET " + e + "/entries", signedIn, own(s.entries)},
		{"GET " + e + "/entries/list", signedIn, own(s.entryList)},
		{"POST " + e + "/entries/list", uploading, own(s.enrol)},
		{"GET " + e + "/entries/new", signedIn, own(s.newEntry)},
		{"POST " + e + "/entries/new", signedIn, own(s.enter)},
		{"GET " + e + "/entries/{entry}", signedIn, own(s.entry)},
		{"POST " + e + "/entries/{entry}", signedIn, own(s.changeEntry)},
		{"POST " + e + "/entries/{entry}/substitute", signedIn, own(s.substitute)},
		{"POST " + e + "/entries/{entry}/withdraw", signedIn, own(s.withdraw)},

		{"GET " + e + "/draw", signedIn, own(s.draws)},
		{"GET " + e + "/draw/next", signedIn, own(s.planner)},
		{"POST " + e + "/draw/next", signedIn, own(s.draw)},
		{"POST " + e + "/draw/take-back", signedIn, own(s.takeBack)},
	}
}
