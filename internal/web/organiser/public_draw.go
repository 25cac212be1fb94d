package organiser

import (
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/view"
)

func (s *pages) publicDrawRoutes() []site.Route {
	const draw = "POST /desk/{tournament}/events/{event}/draw/public"
	own := func(h site.Handler) site.Handler { return s.As(desk.Owner, h) }
	return []site.Route{
		site.SignedIn(draw, own(s.beginPublicDraw)),
		site.SignedIn(draw+"/lot", own(s.drawPosition)),
		site.SignedIn(draw+"/take-back", own(s.takeBackPosition)),
		site.SignedIn(draw+"/finish", own(s.finishPublicDraw)),
		site.SignedIn(draw+"/abandon", own(s.abandonPublicDraw)),
	}
}

// publicDraw is the page on which the lots are typed in.
func (s *pages) publicDraw(req *site.Request) error {
	bowl, err := req.Event.Bowl()
	return req.Show(publicDrawPage(req, view.Bowl{Bowl: bowl, Event: req.Event.Event}, fault.Of(err), s.PublicLink(req)))
}

// changeDraw carries out commands, and returns to the tab of the draw.
func (s *pages) changeDraw(req *site.Request, commands ...tournament.Command) error {
	if _, err := s.Do(req, commands...); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), s.draws)
	}
	return req.Redirect(req.EventPath("draw"))
}

func (s *pages) beginPublicDraw(req *site.Request) error {
	commands := []tournament.Command{tournament.BeginPublicDraw{Event: req.Event.ID, Plan: readDraw(req.Event, req.Form).Plan}}
	if req.Form.Checked("publish") {
		commands = append(commands, tournament.Publish{Published: true})
	}
	return s.changeDraw(req, commands...)
}

func (s *pages) drawPosition(req *site.Request) error {
	f := req.Form
	position := event.Position{Entry: event.EntryID(f.Int("entry")), Group: f.Text("group"), Line: f.Int("line")}
	return s.changeDraw(req, tournament.DrawPosition{Event: req.Event.ID, Position: position})
}

func (s *pages) takeBackPosition(req *site.Request) error {
	return s.changeDraw(req, tournament.TakeBackPosition{Event: req.Event.ID, Entry: event.EntryID(req.Form.Int("entry"))})
}

func (s *pages) abandonPublicDraw(req *site.Request) error {
	return s.changeDraw(req, tournament.AbandonPublicDraw{Event: req.Event.ID})
}

func (s *pages) finishPublicDraw(req *site.Request) error {
	if _, err := s.Do(req, tournament.FinishPublicDraw{Event: req.Event.ID, Seed: newSeed(), Seen: req.Form.Int("seen")}); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), s.draws)
	}
	if req.Tournament.Published {
		return req.Done(req.EventPath("draw"), phrase.New("planner.published"))
	}
	return req.Done(req.EventPath("draw"), phrase.New("planner.made"))
}
