package organiser

import (
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
)

func (s *pages) newEvent(req *site.Request) error {
	// A day's classes are mostly played alike.
	values := []string{"rules", presets[0].name}
	if events := req.Tournament.Events; len(events) > 0 {
		values = rulesValues(events[len(events)-1].Rules)
	}
	return req.Show(newEventPage(req, values))
}

func (s *pages) addEvent(req *site.Request) error {
	rules, err := readRules(req.Form)
	if err != nil {
		return req.Refuse(err, s.newEvent)
	}
	done, err := s.Do(req, tournament.AddEvent{Name: req.Form.Text("name"), Rules: rules})
	if err != nil {
		return req.Refuse(err, s.newEvent)
	}
	return req.Redirect(site.DeskEventPath(done.Tournament, done.Event, "entries"))
}

func (s *pages) eventSettings(req *site.Request) error { return req.Show(eventSettingsPage(req)) }

func (s *pages) changeEvent(req *site.Request) error {
	rules, err := readRules(req.Form)
	if err != nil {
		return req.Refuse(err, s.eventSettings)
	}
	if _, err := s.Do(req, tournament.ChangeEvent{Event: req.Event.ID, Name: req.Form.Text("name"), Rules: rules}); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), s.eventSettings)
	}
	return req.Done(req.EventPath("settings"), phrase.New("organise.saved"))
}

func (s *pages) removeEvent(req *site.Request) error {
	if _, err := s.Do(req, tournament.RemoveEvent{Event: req.Event.ID}); err != nil {
		return req.Refuse(err, s.eventSettings)
	}
	return req.Done(req.Path(), phrase.New("organise.event_removed", "name", req.Event.Name))
}
