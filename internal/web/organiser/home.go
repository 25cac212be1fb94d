package organiser

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// home lists the actor's tournaments. An organiser with none starts on the first.
func (s *pages) home(req *site.Request) error {
	own, err := s.Desk.Own(req.Ctx, req.Actor, req.Query("after"), 0)
	if err != nil {
		return err
	}
	mayStart := req.Actor.Account.Rank >= desk.Organiser
	if len(own.Items) == 0 && mayStart {
		return s.newTournament(req)
	}
	backups, _ := s.Backups.Status(req.Actor) // only the admin is told
	return req.Show(homePage(own, mayStart, backups))
}

func (s *pages) newTournament(req *site.Request) error {
	if req.Actor.Account.Rank < desk.Organiser {
		return fault.Forbidden.New("desk.forbidden")
	}
	return req.Show(newTournamentPage())
}

// create starts a tournament together with its first event.
func (s *pages) create(req *site.Request) error {
	describe := tournament.Describe{Name: req.Form.Text("name")}
	first := tournament.AddEvent{Name: cmp.Or(req.Form.Text("event"), ui.Say(req.Ctx, "organise.first_event"))}
	var err error
	if first.Rules, err = readRules(req.Form); err != nil {
		return req.Refuse(err, s.newTournament)
	}
	if _, err := new(tournament.Tournament).Decide(first); err != nil { // both commands have a "name"
		return req.Refuse(site.MoveFaults(err, func(fault.Place) fault.Place { return fault.Place{Field: "event"} }), s.newTournament)
	}
	done, err := s.Desk.Create(req.Ctx, req.Actor, describe, first)
	if err != nil {
		return req.Refuse(err, s.newTournament)
	}
	return req.Redirect(site.DeskEventPath(done.Tournament, done.Event, "entries"))
}
