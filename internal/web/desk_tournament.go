package web

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/advice"
	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A progress says how far an event has come, and what is to be done next.
type progress struct {
	*tournament.Event
	played, all int
	says        phrase.Phrase
	step        phrase.Phrase
	page        []string // where that step is taken, below the event's address
	finished    bool
}

func progressOf(e *tournament.Event, shown *view.Event, role desk.Role) progress {
	at := progress{Event: e}
	at.played, at.all = shown.Progress()
	switch {
	case len(fielded(e)) < 2 && at.all == 0:
		at.says, at.step, at.page = phrase.New("progress.no_entries"), phrase.New("progress.add_entries"), []string{"entries"}
	case len(e.Stages) == 0:
		at.says, at.step, at.page = phrase.New("progress.not_drawn"), phrase.New("progress.draw"), []string{"draw"}
	case pairing.IsUnderWay(e.Event, &e.Rules.Book) && !slices.ContainsFunc(e.Matches, holdsUpPairing):
		round := e.LastPaired()
		at.says, at.step, at.page = phrase.New("rounds.over", "round", round), phrase.New("rounds.pair", "round", round+1), []string{"draw", "round"}
	case at.played < at.all && e.IsSwiss():
		at.says = phrase.New("rounds.in_play", "round", pairing.Title(e.Event, &e.Rules.Book, len(e.Stages), e.LastPaired()), "count", at.all-at.played)
		at.step, at.page = phrase.New("progress.results"), []string{"results"}
	case at.played < at.all:
		at.says, at.step, at.page = phrase.New("progress.played", "played", at.played, "all", at.all), phrase.New("progress.results"), []string{"results"}
	case advice.Due(advice.Next(e.Event, &e.Rules.Book)) >= 0:
		at.says, at.step, at.page = phrase.New("progress.stage_over"), phrase.New("progress.next_stage"), []string{"draw", "next"}
	default:
		at.says, at.step, at.page, at.finished = howItEnded(shown), phrase.New("progress.standings"), []string{"standings"}, true
	}
	if role < desk.Owner && !at.finished {
		at.step, at.page = phrase.New("progress.results"), []string{"results"}
	}
	return at
}

// holdsUpPairing knows that an adjourned game counts as a draw meanwhile.
func holdsUpPairing(m event.Match) bool { return m.IsOpen() && m.Result.Kind != event.Adjourned }

func howItEnded(shown *view.Event) phrase.Phrase {
	if first, decided := shown.Leaders(); decided && len(first) == 1 {
		return phrase.New("draw.champion", "name", shown.Entry(first[0]).Name)
	}
	return phrase.New("progress.finished")
}

func (s *Server) overview(v *visit) error {
	var events []progress
	for _, e := range v.tournament.Events {
		events = append(events, progressOf(e, s.shown(v.tournament, e), v.tournament.Role))
	}
	return v.show(overviewPage(v, events, s.publicLink(v)))
}

// openEvent leads to whatever is to be done next in an event.
func (s *Server) openEvent(v *visit) error {
	return v.redirect(v.eventPath(progressOf(v.event, s.shown(v.tournament, v.event), v.tournament.Role).page...))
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
