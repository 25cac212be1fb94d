package organiser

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
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

func (s *pages) roundRoutes() []site.Route {
	own := func(method, below string, h site.Handler) site.Route {
		return site.SignedIn(method+" /desk/{tournament}/events/{event}/draw/"+below, s.As(desk.Owner, h))
	}
	return []site.Route{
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

// previewReasons explains a round that is not published yet.
func previewReasons(p *tournament.Preview) view.Reasons {
	return func(_ int, id event.EntryID) []phrase.Phrase { return p.Round.Explain(id) }
}

// A roundPreview is the page on which the next round of a Swiss is looked at.
type roundPreview struct {
	*site.Request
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

func (s *pages) previewRound(req *site.Request) (err error) {
	if !req.Event.IsSwiss() {
		return req.Redirect(req.EventPath("draw"))
	}
	fields := cmp.Or(req.Form, &ui.Form{Values: req.HTTP.URL.Query()})
	p, next := &roundPreview{Request: req, command: readPairRound(req.Event, fields)}, req.Event.LastPaired()+1
	if p.command.Round != next { // the address is of a round that has been paired since, or names none
		p.command.Round, p.command.Exchanges = next, nil
	}
	here := req.Frame.Here.Query()
	here.Del("one")
	here.Del("another")
	here.Del("exchange")
	here.Set("round", strconv.Itoa(next))
	req.Frame.Here.RawQuery = withExchanges(here, p.command.Exchanges).Encode()
	if p.preview, err = req.Tournament.PreviewRound(p.command); err != nil {
		p.refusal = fault.Of(site.MoveFaults(err, site.WithoutLine))
	}
	return req.Show(roundPreviewPage(p))
}

func (s *pages) pairRound(req *site.Request) error {
	command := readPairRound(req.Event, req.Form)
	if _, err := s.Do(req, command); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), s.previewRound)
	}
	return req.Done(req.EventPath("draw"), phrase.New("rounds.published", "round", command.Round))
}

// steer carries out a command of a card that stands on several pages, and
// returns to that page.
func (s *pages) steer(req *site.Request, command tournament.Command, done phrase.Phrase) error {
	if _, err := s.Do(req, command); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), s.draws)
	}
	back, query := req.Frame.Here, req.Frame.Here.Query()
	if back.Path != req.EventPath("draw", "round") && back.Path != req.EventPath("draw", "next") {
		return req.Done(req.EventPath("draw"), done)
	}
	for _, name := range []string{"exchange", "one", "another"} { // they were made in another pairing
		query.Del(name)
	}
	back.RawQuery = query.Encode()
	return req.Done(back.RequestURI(), done)
}

func (s *pages) changeRound(req *site.Request) error {
	f := req.Form
	exchange := [2]event.EntryID{event.EntryID(f.Int("one")), event.EntryID(f.Int("another"))}
	return s.steer(req, tournament.ChangeRound{Event: req.Event.ID, Round: f.Int("round"), Exchange: exchange}, phrase.New("rounds.changed"))
}

func (s *pages) takeBackRound(req *site.Request) error {
	round := req.Form.Int("round")
	return s.steer(req, tournament.TakeBackRound{Event: req.Event.ID, Round: round}, phrase.New("rounds.taken_back", "round", round))
}

func (s *pages) setRounds(req *site.Request) error {
	return s.steer(req, tournament.SetRounds{Event: req.Event.ID, Rounds: req.Form.Int("rounds")}, phrase.New("organise.saved"))
}

func (s *pages) excuse(req *site.Request) error {
	absence := event.Absence{Entry: event.EntryID(req.Form.Int("entry")), Round: req.Form.Int("round")}
	if worth := req.Form.Text("worth"); absence.Worth.UnmarshalText([]byte(worth)) != nil {
		req.Form.Faults.Add(fault.Place{Field: "worth"}, "draw.unknown", "text", worth)
	}
	return s.steer(req, tournament.Excuse{Event: req.Event.ID, Absence: absence}, phrase.New("organise.saved"))
}

func (s *pages) keepApart(req *site.Request) error {
	command := tournament.KeepApart{Event: req.Event.ID, Undo: strings.HasSuffix(req.HTTP.URL.Path, "/lift")}
	for _, text := range slices.Concat(req.Form.Values["entry"], req.Form.Values["other"]) {
		id, _ := strconv.Atoi(text) // the rules refuse whoever is not entered
		command.Entries = append(command.Entries, event.EntryID(id))
	}
	return s.steer(req, command, phrase.New("organise.saved"))
}
