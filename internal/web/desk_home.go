package web

import (
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/tournament"
)

func (s *Server) home(v *visit) error {
	own, err := s.desk.Own(v.ctx, v.actor, v.query("after"), 0)
	if err != nil {
		return err
	}
	return v.show(homePage(own))
}

func (s *Server) create(v *visit) error {
	done, err := s.desk.Create(v.ctx, v.actor, tournament.Describe{Name: v.form.Text("name")})
	if err != nil {
		return v.refuse(err, s.home)
	}
	return v.redirect(deskPath(done.Tournament))
}

func (s *Server) overview(v *visit) error { return v.show(overviewPage(v)) }

func (s *Server) addEvent(v *visit) error {
	rules, err := desk.ReadRules(v.form.Text("rules"))
	if err == nil {
		_, err = s.do(v, tournament.AddEvent{Name: v.form.Text("name"), Rules: rules})
	}
	if err != nil {
		return v.refuse(err, s.overview)
	}
	return v.redirect(v.path())
}
