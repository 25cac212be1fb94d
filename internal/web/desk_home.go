package web

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
)

// home lists the actor's tournaments. An organiser with none starts on the first.
func (s *Server) home(v *visit) error {
	own, err := s.desk.Own(v.ctx, v.actor, v.query("after"), 0)
	if err != nil {
		return err
	}
	mayStart := v.actor.Account.Rank >= desk.Organiser
	if len(own.Items) == 0 && mayStart {
		return s.newTournament(v)
	}
	backups, _ := s.backup.Status(v.actor) // only the admin is told
	return v.show(homePage(own, mayStart, backups))
}

func (s *Server) newTournament(v *visit) error {
	if v.actor.Account.Rank < desk.Organiser {
		return fault.Forbidden.New("desk.forbidden")
	}
	return v.show(newTournamentPage())
}

// create starts a tournament together with its first event.
func (s *Server) create(v *visit) error {
	describe := tournament.Describe{Name: v.form.Text("name")}
	first := tournament.AddEvent{Name: cmp.Or(v.form.Text("event"), ui.Say(v.ctx, "organise.first_event"))}
	var err error
	if first.Rules, err = readRules(v.form); err != nil {
		return v.refuse(err, s.newTournament)
	}
	if _, err := new(tournament.Tournament).Decide(first); err != nil { // both commands have a "name"
		return v.refuse(moved(err, func(fault.Place) fault.Place { return fault.Place{Field: "event"} }), s.newTournament)
	}
	done, err := s.desk.Create(v.ctx, v.actor, describe, first)
	if err != nil {
		return v.refuse(err, s.newTournament)
	}
	return v.redirect(deskEventPath(done.Tournament, done.Event, "entries"))
}
