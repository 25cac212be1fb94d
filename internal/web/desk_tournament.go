package web

import (
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/report"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A progress is that of an event, with a step that the visitor may take.
type progress struct {
	*tournament.Event
	report.Progress
}

func progressOf(e *tournament.Event, shown *view.Event, role desk.Role) progress {
	at := progress{e, shown.ForReport().Progress()}
	if role < desk.Owner && !at.isFinished() {
		at.Next = report.EnterResults
		at.Action = at.Next.Describe()
	}
	return at
}

func (p progress) isFinished() bool { return p.Next == report.Nothing }

// stepPages says where each step is taken, below the event's address.
var stepPages = map[report.Step]string{
	report.AddEntries: "entries", report.Draw: "draw", report.EnterResults: "results",
	report.NextRound: "draw/round", report.NextStage: "draw/next", report.Nothing: "standings",
}

func (p progress) page() string { return stepPages[p.Next] }

func (s *Server) overview(v *visit) error {
	var events []progress
	for _, e := range v.tournament.Events {
		events = append(events, progressOf(e, s.shown(v.tournament, e), v.tournament.Role))
	}
	return v.show(overviewPage(v, events, s.publicLink(v)))
}

// openEvent leads to whatever is to be done next in an event.
func (s *Server) openEvent(v *visit) error {
	return v.redirect(v.eventPath(progressOf(v.event, s.shown(v.tournament, v.event), v.tournament.Role).page()))
}

// A publicLink is where players find a tournament.
type publicLink struct {
	path, site string
	local      bool // the site can be reached from this computer alone
}

func (s *Server) publicLink(v *visit) publicLink {
	link := publicLink{path: publicPath(v.tournament.ID)}
	link.site, link.local = s.site(v)
	return link
}

func (s *Server) publish(v *visit) error {
	command := tournament.Publish{Published: v.form.Checked("published")}
	if _, err := s.do(v, command); err != nil {
		return err
	}
	if command.Published {
		return v.done(v.path(), phrase.New("organise.now_published"))
	}
	return v.done(v.path(), phrase.New("organise.now_private"))
}

func (s *Server) details(v *visit) error { return v.show(detailsPage(v)) }

func (s *Server) describe(v *visit) error {
	f := v.form
	_, err := s.do(v, tournament.Describe{Name: f.Text("name"), Details: event.Details{
		City: f.Text("city"), Federation: f.Text("federation"), Start: f.Date("start"), End: f.Date("end"),
		Arbiter: f.Text("arbiter"), Deputies: strings.Split(f.Text("deputies"), "\n"), TimeControl: f.Text("time_control"),
	}})
	if err != nil {
		return v.refuse(err, s.details)
	}
	return v.done(v.path("settings"), phrase.New("organise.saved"))
}

func (s *Server) deleteTournament(v *visit) error {
	if !v.form.Checked("sure") {
		return v.refuse(fault.New("organise.tick_to_delete").At(fault.Place{Field: "sure"}), s.details)
	}
	if err := s.desk.Delete(v.ctx, v.actor, v.tournament.ID); err != nil {
		return v.refuse(err, s.details)
	}
	return v.done("/desk", phrase.New("organise.deleted", "name", v.tournament.Name))
}
