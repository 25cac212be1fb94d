package web

import "github.com/drawhall/drawhall/internal/desk"

// resultRoutes are the organiser's pages for a tournament under way.
func (s *Server) resultRoutes() []route {
	const whole, event = "/desk/{tournament}", "/desk/{tournament}/events/{event}"
	return []route{
		{"GET " + event + "/results", signedIn, s.as(desk.Helper, s.results)},
		{"POST " + event + "/results", signedIn, s.as(desk.Helper, s.setResults)},
		{"GET " + event + "/results/reading", signedIn, s.as(desk.Helper, s.reading)},
		{"GET " + event + "/times", signedIn, s.as(desk.Owner, s.times)},
		{"POST " + event + "/times", signedIn, s.as(desk.Owner, s.setTimes)},

		{"GET " + event + "/standings", signedIn, s.as(desk.Helper, s.deskStandings)},
		{"GET " + event + "/standings/{forms}/{form}", signedIn, s.as(desk.Owner, backToStandings)},
		{"POST " + event + "/standings/adjustments/{form}", signedIn, s.as(desk.Owner, s.adjust)},
		{"POST " + event + "/standings/facts/{form}", signedIn, s.as(desk.Owner, s.supplyFacts)},

		{"GET " + whole + "/schedule", signedIn, s.as(desk.Helper, s.orderOfPlay)},
		{"POST " + whole + "/schedule", signedIn, s.as(desk.Owner, s.plan)},
		{"GET " + whole + "/history", signedIn, s.as(desk.Helper, s.history)},

		{"GET " + whole + "/files", signedIn, s.as(desk.Owner, s.filesTab)},
		{"GET " + event + "/export/{format}", signedIn, s.as(desk.Owner, s.export)},
		{"GET " + whole + "/archive", signedIn, s.as(desk.Owner, s.archive)},
		{"GET " + whole + "/import", signedIn, s.as(desk.Owner, s.importForm)},
		{"POST " + whole + "/import", uploading, s.as(desk.Owner, s.importFile)},
		{"GET /desk/restore", signedIn, s.restoreForm},
		{"POST /desk/restore", streaming, s.restore},
	}
}
