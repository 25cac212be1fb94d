package organiser

import (
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/report"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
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

func (s *pages) overview(req *site.Request) error {
	var events []progress
	for _, e := range req.Tournament.Events {
		events = append(events, progressOf(e, s.Shown(req.Tournament, e), req.Tournament.Role))
	}
	return req.Show(overviewPage(req, events, s.PublicLink(req)))
}

// openEvent leads to whatever is to be done next in an event.
func (s *pages) openEvent(req *site.Request) error {
	return req.Redirect(req.EventPath(progressOf(req.Event, s.Shown(req.Tournament, req.Event), req.Tournament.Role).page()))
}

func (s *pages) publish(req *site.Request) error {
	command := tournament.Publish{Published: req.Form.Checked("published")}
	if _, err := s.Do(req, command); err != nil {
		return err
	}
	if command.Published {
		return req.Done(req.Path(), phrase.New("organise.now_published"))
	}
	return req.Done(req.Path(), phrase.New("organise.now_private"))
}

func (s *pages) details(req *site.Request) error { return req.Show(detailsPage(req)) }

func (s *pages) describe(req *site.Request) error {
	f := req.Form
	_, err := s.Do(req, tournament.Describe{Name: f.Text("name"), Details: event.Details{
		City: f.Text("city"), Federation: f.Text("federation"), Start: f.Date("start"), End: f.Date("end"),
		Arbiter: f.Text("arbiter"), Deputies: strings.Split(f.Text("deputies"), "\n"), TimeControl: f.Text("time_control"),
	}})
	if err != nil {
		return req.Refuse(err, s.details)
	}
	return req.Done(req.Path("settings"), phrase.New("organise.saved"))
}

func (s *pages) deleteTournament(req *site.Request) error {
	if !req.Form.Checked("sure") {
		return req.Refuse(fault.New("organise.tick_to_delete").At(fault.Place{Field: "sure"}), s.details)
	}
	if err := s.Desk.Delete(req.Ctx, req.Actor, req.Tournament.ID); err != nil {
		return req.Refuse(err, s.details)
	}
	return req.Done("/desk", phrase.New("organise.deleted", "name", req.Tournament.Name))
}
