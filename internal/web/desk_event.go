package web

import (
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
)

func (s *Server) newEvent(v *visit) error {
	// A day's classes are mostly played alike.
	values := []string{"rules", presets[0].name}
	if events := v.tournament.Events; len(events) > 0 {
		values = rulesValues(events[len(events)-1].Rules)
	}
	return v.show(newEventPage(v, values))
}

func (s *Server) addEvent(v *visit) error {
	rules, err := readRules(v.form)
	if err != nil {
		return v.refuse(err, s.newEvent)
	}
	done, err := s.do(v, tournament.AddEvent{Name: v.form.Text("name"), Rules: rules})
	if err != nil {
		return v.refuse(err, s.newEvent)
	}
	return v.redirect(deskEventPath(done.Tournament, done.Event, "entries"))
}

func (s *Server) eventSettings(v *visit) error { return v.show(eventSettingsPage(v)) }

func (s *Server) changeEvent(v *visit) error {
	rules, err := readRules(v.form)
	if err != nil {
		return v.refuse(err, s.eventSettings)
	}
	if _, err := s.do(v, tournament.ChangeEvent{Event: v.event.ID, Name: v.form.Text("name"), Rules: rules}); err != nil {
		return v.refuse(moved(err, withoutLine), s.eventSettings)
	}
	return v.done(v.eventPath("settings"), phrase.New("organise.saved"))
}

func (s *Server) removeEvent(v *visit) error {
	if _, err := s.do(v, tournament.RemoveEvent{Event: v.event.ID}); err != nil {
		return v.refuse(err, s.eventSettings)
	}
	return v.done(v.path(), phrase.New("organise.event_removed", "name", v.event.Name))
}
