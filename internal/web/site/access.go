package site

import (
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/tournament"
)

// As lets a handler work on the {tournament} and the {event} of its path, if it
// has them, for an actor who has at least the given role.
func (s *Server) As(role desk.Role, handle Handler) Handler {
	return func(req *Request) (err error) {
		id := desk.TournamentID(req.HTTP.PathValue("tournament"))
		if id == "" {
			return handle(req)
		}
		if req.Tournament, err = s.Desk.TournamentAs(req.Ctx, req.Actor, id, role); err != nil {
			return err
		}
		req.Frame.Language = req.Frame.Language.PlayedOn(req.Tournament.CourtWord())
		if req.HTTP.PathValue("event") != "" {
			number, err := req.Number("event")
			if err != nil {
				return err
			}
			if req.Event, err = req.Tournament.FindEvent(tournament.EventID(number)); err != nil {
				return err
			}
		}
		return handle(req)
	}
}

// Do carries out commands in the request's tournament, unless a field of the
// form could not be read.
func (s *Server) Do(req *Request, commands ...tournament.Command) (desk.Done, error) {
	if err := req.Form.Err(); err != nil {
		return desk.Done{}, err
	}
	return s.Desk.Do(req.Ctx, req.Actor, req.Tournament.ID, commands...)
}
