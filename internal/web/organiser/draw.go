package organiser

import (
	"maps"
	"net/url"
	"slices"

	"github.com/drawhall/drawhall/internal/advice"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/report"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// draws shows the stages on record or, before the first, its planner.
func (s *pages) draws(req *site.Request) error {
	if req.Event.PublicDraw != nil {
		return s.publicDraw(req)
	}
	if len(req.Event.Stages) == 0 {
		return s.planner(req)
	}
	shown := s.Shown(req.Tournament, req.Event)
	if req.Event.IsSwiss() {
		return req.Show(roundsPage(req, shown, progressOf(req.Event, shown, req.Tournament.Role), s.PublicLink(req)))
	}
	return req.Show(drawsPage(req, shown, progressOf(req.Event, shown, req.Tournament.Role),
		shown.ForReport().NextStages(), s.PublicLink(req)))
}

// A planner is the page on which an event's next stage is chosen and previewed.
type planner struct {
	*site.Request
	options *ui.Form // the address's parameters
	choices []report.Choice
	hall    hallSize
	entries int

	command tournament.Draw
	preview *tournament.Preview // nil if no system is chosen, or the rules refuse
	shown   *view.Event
	refusal fault.List
}

// A hallSize is what the hours of a system are estimated for.
type hallSize struct{ courts, minutes, rest int }

func (s *pages) planner(req *site.Request) error {
	if req.Event.PublicDraw != nil {
		return s.publicDraw(req)
	}
	p := &planner{Request: req, options: &ui.Form{Action: req.EventPath("draw", "next"), Values: req.HTTP.URL.Query()}}
	if req.Form != nil {
		p.options.Values = maps.Clone(req.Form.Values)
	}
	p.hall, p.entries = readHall(p.options, req.Event.Rules.Book.Notation.Traits().HallMinutes), len(site.Fielded(req.Event))
	p.choices = s.Shown(req.Tournament, req.Event).ForReport().Choices()
	if len(p.choices) == 0 {
		return req.Show(nothingToDrawPage(req))
	}
	if at := slices.IndexFunc(p.choices, func(c report.Choice) bool { return c.Usual }); at >= 0 && p.options.Text("system") == "" {
		maps.Copy(p.options.Values, planValues(p.choices[at].Plan))
	}
	p.command = readDraw(req.Event, p.options)
	if p.command.Plan.System != event.Unstated {
		p.look()
	}
	return req.Show(plannerPage(p))
}

// look previews the command.
func (p *planner) look() {
	p.refusal, p.options.Faults = p.options.Faults, nil
	if len(p.refusal) > 0 {
		return
	}
	// The page's own links, such as to the other language, then keep these lots.
	here := p.Frame.Here.Query()
	here.Del("one")
	here.Del("another")
	maps.Copy(here, drawValues(p.command))
	p.Frame.Here.RawQuery = here.Encode()
	p.options.Values.Set("seed", here.Get("seed"))

	var err error
	if p.preview, err = p.Tournament.Preview(p.command); err != nil {
		p.refusal = fault.Of(site.MoveFaults(err, site.WithoutLine))
		return
	}
	p.shown = view.New(p.preview.Event, &p.Event.Rules, "")
}

func readHall(f *ui.Form, usualMinutes int) hallSize {
	read := func(name string, usual, least int) int {
		if f.Text(name) == "" {
			return usual
		}
		return min(max(f.Int(name), least), 1000)
	}
	return hallSize{read("courts", 4, 1), read("minutes", usualMinutes, 1), read("rest", 30, 0)}
}

func (p *planner) isChosen(c report.Choice) bool { return advice.IsAlike(c.Plan, p.command.Plan) }

// link is the address of the planner with other values, for the same hall.
func (p *planner) link(values url.Values) string {
	return p.options.Action + "?" + p.withHall(values).Encode()
}

func (p *planner) withHall(values url.Values) url.Values {
	for _, name := range []string{"courts", "minutes", "rest"} {
		if text := p.options.Text(name); text != "" {
			values.Set(name, text)
		}
	}
	return values
}

// systems links to each system, with figures that make a start.
func (p *planner) systems() (links []ui.Link) {
	later := len(p.Event.Stages) > 0
	for _, declared := range stages.Systems() {
		if !later && declared.LaterOnly {
			continue
		}
		name := declared.Name
		start := system.Plan{System: name, Options: stages.Find(name).Suggest(p.entries, &p.Event.Rules.Book, later)}
		links = append(links, ui.Link{
			Text: ui.Say(p.Ctx, "planner.system."+string(name)), Current: name == p.command.Plan.System,
			Href: p.link(planValues(start)),
		})
	}
	return links
}

// declared is what the chosen system declares.
func (p *planner) declared() system.Declaration { return stages.Declared(p.command.Plan.System) }

// drawn returns the entries of the previewed stage, by name.
func (p *planner) drawn() []ui.Option {
	var boards []pairing.Board
	for _, m := range p.preview.Matches {
		if p.preview.Round == nil || m.IsPairing() {
			boards = append(boards, m.Sides)
		}
	}
	return seated(p.Ctx, p.Event, boards)
}

// exchanged gives the values of this draw with other exchanges.
func (p *planner) exchanged(exchanges [][2]event.EntryID) url.Values {
	command := p.command
	command.Exchanges = exchanges
	return p.withHall(drawValues(command))
}

// draw makes the draw that was previewed, and publishes the tournament if asked.
func (s *pages) draw(req *site.Request) error {
	commands := []tournament.Command{readDraw(req.Event, req.Form)}
	if req.Form.Checked("publish") {
		commands = append(commands, tournament.Publish{Published: true})
	}
	if _, err := s.Do(req, commands...); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), s.planner)
	}
	if req.Form.Checked("publish") || req.Tournament.Published {
		return req.Done(req.EventPath("draw"), phrase.New("planner.published"))
	}
	return req.Done(req.EventPath("draw"), phrase.New("planner.made"))
}

// keepOutline keeps the bracket that was previewed or, sent no system, drops the one that is kept.
func (s *pages) keepOutline(req *site.Request) error {
	draw := readDraw(req.Event, req.Form)
	if _, err := s.Do(req, tournament.KeepOutline{Event: draw.Event, Plan: draw.Plan, Seed: draw.Seed}); err != nil {
		return req.Refuse(site.MoveFaults(err, site.WithoutLine), s.planner)
	}
	if draw.Plan.System == event.Unstated {
		return req.Done(req.EventPath("draw"), phrase.New("outline.dropped"))
	}
	return req.Done(req.EventPath("draw"), phrase.New("outline.kept"))
}

// again is the command with other lots.
func (p *planner) again() tournament.Draw {
	c := p.command
	c.Seed, c.Exchanges = newSeed(), nil
	if p.Event.KeptOutline() != nil && p.declared().Takes(bracket.NewLots) {
		c.Plan = c.Plan.With(bracket.NewLots, true)
	}
	return c
}

func (s *pages) takeBack(req *site.Request) error {
	if _, err := s.Do(req, tournament.TakeBack{Event: req.Event.ID, Stage: req.Form.Int("stage")}); err != nil {
		return req.Refuse(err, s.draws)
	}
	return req.Done(req.EventPath("draw"), phrase.New("planner.taken_back"))
}

func (s *pages) carryThrough(req *site.Request) error {
	if _, err := s.Do(req, tournament.CarryThrough{Event: req.Event.ID}); err != nil {
		return req.Refuse(err, s.draws)
	}
	return req.Done(req.EventPath("draw"), phrase.New("organise.saved"))
}
