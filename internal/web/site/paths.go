package site

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/tournament"
)

// DeskPath is the address of a tournament on the desk, or of a page below it.
func DeskPath(id desk.TournamentID, below ...string) string {
	return (&url.URL{Path: "/desk"}).JoinPath(url.PathEscape(string(id))).JoinPath(below...).EscapedPath()
}

// DeskEventPath is the address of a page of an event on the desk.
func DeskEventPath(id desk.TournamentID, e tournament.EventID, below ...string) string {
	return DeskPath(id, append([]string{"events", strconv.Itoa(int(e))}, below...)...)
}

// Path is the address of a page of the request's tournament.
func (req *Request) Path(below ...string) string { return DeskPath(req.Tournament.ID, below...) }

// EventPath is the address of a page of the request's event.
func (req *Request) EventPath(below ...string) string {
	return DeskEventPath(req.Tournament.ID, req.Event.ID, below...)
}

// PublicPath is the public address of a tournament, or of a page below it.
func PublicPath(id desk.TournamentID, below ...string) string {
	return "/t" + strings.TrimPrefix(DeskPath(id, below...), "/desk")
}

// PublicEventPath is the public address of an event, or of a page below it.
func PublicEventPath(id desk.TournamentID, e tournament.EventID, below ...string) string {
	return PublicPath(id, append([]string{"events", strconv.Itoa(int(e))}, below...)...)
}

// CourtPath is the address of a court's board, or of a page below it.
func CourtPath(id desk.TournamentID, court string, below ...string) string {
	return PublicPath(id, append([]string{"courts", url.PathEscape(court)}, below...)...)
}

// Origin is the address to give to others. The visitor's own is no use to them
// if it is the loopback address.
func (s *Server) Origin(req *Request) (address string, local bool) {
	own := lan.Site(req.HTTP)
	if !lan.IsLocal(own.Host) {
		return own.String(), false
	}
	state, _ := s.Desk.Hall(req.Actor)
	return cmp.Or(append(state.Hall, own.String())...), len(state.Hall) == 0
}

// A PublicLink is where players find a tournament.
type PublicLink struct {
	Path, Origin string
	Local        bool // the site can be reached from this computer alone
}

// PublicLink returns that of the request's tournament.
func (s *Server) PublicLink(req *Request) PublicLink {
	link := PublicLink{Path: PublicPath(req.Tournament.ID)}
	link.Origin, link.Local = s.Origin(req)
	return link
}
