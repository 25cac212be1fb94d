package web

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

func (s *Server) roundRoutes() []route {
	own := func(method, below string, h handler) route {
		return route{method + " /desk/{tournament}/events/{event}/draw/" + below, signedIn, s.as(desk.Owner, h)}
	}
	return []route{
		own("GET", "round", s.previewRound),
		own("POST", "round", s.pairRound),
		own("POST", "round/change", s.changeRound),
		own("POST", "round/take-back", s.takeBackRound),
		own("POST", "rounds", s.setRounds),
		own("POST", "absences", s.excuse),
		own("POST", "absences/cancel", s.excuse),
		own("POST", "apart", s.keepApart),
		own("POST", "apart/lift", s.keepApart),
	}
}

// reasonsOf explains the published rounds of a stage.
func reasonsOf(e *tournament.Event, stage int) view.Reasons {
	return func(round int, id event.EntryID) []phrase.Phrase {
		reasons, err := e.Explain(stage, round, id)
		if err != nil {
			return []phrase.Phrase{phrase.New("pairings.unexplained", "cause", fault.Of(err)[0].Phrase)}
		}
		return reasons
	}
}

// previewReasons explains a round that is not published yet.
func previewReasons(p *tournament.Preview) view.Reasons {
	return func(_ int, id event.EntryID) []phrase.Phrase { return p.Round.Explain(id) }
}

// A roundPreview is the page on which the next round of a Swiss is looked at.
type roundPreview struct {
	*visit
	command tournament.PairRound
	preview *tournament.Preview // nil if the rules refuse
	refusal fault.List
}

func readPairRound(e *tournament.Event, f *ui.Form) tournament.PairRound {
	return tournament.PairRound{Event: e.ID, Round: f.Int("round"), Exchanges: readExchanges(f), Seen: f.Int("seen")}
}

func roundValues(round int, exchanges [][2]event.EntryID) url.Values {
	return withExchanges(url.Values{"round": {strconv.Itoa(round)}}, exchanges)
}

func (s *Server) previewRound(v *visit) (err error) {
	if !v.event.IsSwiss() {
		return v.redirect(v.eventPath("draw"))
	}
	fields := cmp.Or(v.form, &ui.Form{Values: v.r.URL.Query()})
	p, next := &roundPreview{visit: v, command: readPairRound(v.event, fields)}, v.event.LastPaired()+1
	if p.command.Round != next { // the address is of a round that has been paired since, or names none
		p.command.Round, p.command.Exchanges = next, nil
	}
	here := v.frame.Here.Query()
	here.Del("one")
	here.Del("another")
	here.Del("exchange")
	here.Set("round", strconv.Itoa(next))
	v.frame.Here.RawQuery = withExchanges(here, p.command.Exchanges).Encode()
	if p.preview, err = v.tournament.PreviewRound(p.command); err != nil {
		p.refusal = fault.Of(moved(err, withoutLine))
	}
	return v.show(roundPreviewPage(p))
}

func (s *Server) pairRound(v *visit) error {
	command := readPairRound(v.event, v.form)
	if _, err := s.do(v, command); err != nil {
		return v.refuse(moved(err, withoutLine), s.previewRound)
	}
	return v.done(v.eventPath("draw"), phrase.New("rounds.published", "round", command.Round))
}

// steer carries out a command of a card that stands on several pages, and
// returns to that page.
func (s *Server) steer(v *visit, command tournament.Command, done phrase.Phrase) error {
	if _, err := s.do(v, command); err != nil {
		return v.refuse(moved(err, withoutLine), s.draws)
	}
	back, query := v.frame.Here, v.frame.Here.Query()
	if back.Path != v.eventPath("draw", "round") && back.Path != v.eventPath("draw", "next") {
		return v.done(v.eventPath("draw"), done)
	}
	for _, name := range []string{"exchange", "one", "another"} { // they were made in another pairing
		query.Del(name)
	}
	back.RawQuery = query.Encode()
	return v.done(back.RequestURI(), done)
}

func (s *Server) changeRound(v *visit) error {
	f := v.form
	exchange := [2]event.EntryID{event.EntryID(f.Int("one")), event.EntryID(f.Int("another"))}
	return s.steer(v, tournament.ChangeRound{Event: v.event.ID, Round: f.Int("round"), Exchange: exchange}, phrase.New("rounds.changed"))
}

func (s *Server) takeBackRound(v *visit) error {
	round := v.form.Int("round")
	return s.steer(v, tournament.TakeBackRound{Event: v.event.ID, Round: round}, phrase.New("rounds.taken_back", "round", round))
}

func (s *Server) setRounds(v *visit) error {
	return s.steer(v, tournament.SetRounds{Event: v.event.ID, Rounds: v.form.Int("rounds")}, phrase.New("organise.saved"))
}

func (s *Server) excuse(v *visit) error {
	absence := event.Absence{Entry: event.EntryID(v.form.Int("entry")), Round: v.form.Int("round")}
	if worth := v.form.Text("worth"); absence.Worth.UnmarshalText([]byte(worth)) != nil {
		v.form.Faults.Add(fault.Place{Field: "worth"}, "draw.unknown", "text", worth)
	}
	return s.steer(v, tournament.Excuse{Event: v.event.ID, Absence: absence}, phrase.New("organise.saved"))
}

func (s *Server) keepApart(v *visit) error {
	command := tournament.KeepApart{Event: v.event.ID, Undo: strings.HasSuffix(v.r.URL.Path, "/lift")}
	for _, text := range slices.Concat(v.form.Values["entry"], v.form.Values["other"]) {
		id, _ := strconv.Atoi(text) // the rules refuse whoever is not entered
		command.Entries = append(command.Entries, event.EntryID(id))
	}
	return s.steer(v, command, phrase.New("organise.saved"))
}
