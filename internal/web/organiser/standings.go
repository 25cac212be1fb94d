package organiser

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/public"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A standingsTab is a stage's tables, with the forms for all that no result gives.
type standingsTab struct {
	*site.Request
	shown  *view.Event
	stage  *view.Stage     // nil before the draw
	tables templ.Component // of that stage
}

func (s *pages) deskStandings(req *site.Request) error {
	t := standingsTab{Request: req, shown: s.Shown(req.Tournament, req.Event)}
	if stages := t.shown.Stages; len(stages) > 0 {
		t.stage = stages[position(req.Query("stage"), len(stages), t.shown.Current.Number)-1]
		t.tables, _ = public.MarkedTables(s.Desk, req, s.Listed(req.Tournament, req.Event), t.stage)
	}
	return req.Show(deskStandingsPage(t))
}

// standingsPath is the address of the Standings tab, or of one of its forms,
// with the table that is being looked at.
func standingsPath(req *site.Request, below ...string) string {
	path := req.EventPath(append([]string{"standings"}, below...)...)
	if query := req.HTTP.URL.Query(); query.Has("stage") || query.Has("across") {
		query.Del("lang")
		return path + "?" + query.Encode()
	}
	return path
}

// backToStandings answers the address that a refused form leaves in the browser.
func backToStandings(req *site.Request) error { return req.Redirect(standingsPath(req)) }

func (t standingsTab) stageLinks(ctx context.Context) (links []ui.Link) {
	for _, stage := range t.shown.Stages {
		links = append(links, ui.Link{Text: stage.Title(ctx),
			Href: t.EventPath("standings") + "?stage=" + strconv.Itoa(stage.Number), Current: stage == t.stage})
	}
	return links
}

// warningsOf returns a stage's warnings, each with the match that it is about.
func warningsOf(e *tournament.Event, stage *view.Stage) (warnings fault.List) {
	if stage.Standings.Outcome == nil {
		return nil
	}
	for _, f := range stage.Standings.Warnings {
		if m := e.Match(f.Place.Line); m != nil {
			f.Phrase = phrase.New("tournament.about_match", "match", e.Label(m), "what", f.Phrase)
		}
		warnings = append(warnings, f.At(fault.Place{}))
	}
	return warnings
}

// ties returns those of the tables on the page that only an outside fact can settle.
func (t standingsTab) ties() []standings.Unsettled {
	if !t.stage.HasTable() {
		return nil
	}
	report := t.stage.Standings.Report
	if place, _ := strconv.Atoi(t.Query("across")); place > 0 && t.stage.HasGroups() {
		if across, err := standings.Rank(t.shown.Event, &t.shown.Rules.Book, standings.Options{Stage: t.stage.Number, Across: place}); err == nil {
			report = across
		}
	}
	return report.Unsettled()
}

// factKinds returns the outside facts that the stage's rules ask for or that
// were given, each with the entries to list. Lots are only for those who drew them,
// or who may do so instead of giving another figure.
func (t standingsTab) factKinds(ties []standings.Unsettled) (kinds []standings.Unsettled) {
	add := func(name rulebook.Name, id event.EntryID) {
		at := slices.IndexFunc(kinds, func(kind standings.Unsettled) bool { return kind.Awaits == name })
		if at < 0 {
			at, kinds = len(kinds), append(kinds, standings.Unsettled{Awaits: name})
		}
		if !slices.Contains(kinds[at].Entries, id) {
			kinds[at].Entries = append(kinds[at].Entries, id)
		}
	}
	for _, c := range t.Event.Rules.Book.For(t.stage.System) {
		for _, entry := range t.Event.Entries {
			if c.Is(rulebook.Outside) && c.Name != rulebook.Lots && c.Name != rulebook.PlayOff && t.Event.IsFielded(entry.ID) {
				add(c.Name, entry.ID)
			}
		}
	}
	for _, fact := range t.stage.Standings.TieBreakValues() {
		add(rulebook.Name(fact.Code), fact.Entry)
	}
	for _, tie := range ties {
		if tie.Awaits == rulebook.Lots {
			continue // its own card has the fields
		}
		for _, id := range tie.Entries {
			add(rulebook.Lots, id)
		}
	}
	return kinds
}

// factsForm returns a form with a field for each of some entries' figures.
func (t standingsTab) factsForm(ctx context.Context, name string, of standings.Unsettled) *ui.Form {
	f := ui.NewForm(ctx, standingsPath(t.Request, "facts", name), "code", string(of.Awaits),
		"stage", strconv.Itoa(t.stage.Number), "seed", strconv.FormatUint(newSeed(), 10))
	for _, id := range of.Entries {
		f.Default("entry", strconv.Itoa(int(id)))
	}
	for _, fact := range t.stage.Standings.TieBreakValues() {
		if fact.Code == string(of.Awaits) {
			f.Default(ui.Row("value", int(fact.Entry)), fact.Value.String())
		}
	}
	return f
}

func (s *pages) supplyFacts(req *site.Request) error {
	f := req.Form
	typed := tournament.SupplyFacts{Event: req.Event.ID, Code: f.Text("code"), Stage: f.Int("stage")}
	drawn := tournament.DrawLots{Event: req.Event.ID, Stage: typed.Stage, Seed: uint64(max(0, f.Int("seed")))}
	for _, text := range f.Values["entry"] {
		id, _ := strconv.Atoi(text)
		typed.Values = append(typed.Values, tournament.Supplied{Entry: event.EntryID(id), Value: readPoints(f, ui.Row("value", id))})
		drawn.Entries = append(drawn.Entries, event.EntryID(id))
	}
	commands, confirmation := []tournament.Command{typed}, "facts.saved"
	if f.Checked("draw") {
		if typed.Code == string(rulebook.Lots) {
			commands = nil // any other figures that were typed are kept, and count first
		}
		commands, confirmation = append(commands, drawn), "facts.drawn"
	}
	if _, err := s.Do(req, commands...); err != nil {
		return req.Refuse(err, s.deskStandings)
	}
	return req.Done(standingsPath(req), phrase.New(confirmation))
}

// readPoints is like [ui.Form.Int]. An empty field gives nil.
func readPoints(f *ui.Form, name string) *event.Points {
	points, ok := event.ParsePoints(sport.Digits(f.Text(name)))
	if ok {
		return &points
	}
	if f.Text(name) != "" {
		f.Faults.Add(fault.Place{Field: name}, "facts.not_a_figure", "text", f.Text(name))
	}
	return nil
}

// adjustmentForm holds an adjustment as it is typed: points with no sign, and which way they go.
func (t standingsTab) adjustmentForm(ctx context.Context, name string, a event.Adjustment) *ui.Form {
	way, points := "deduct", (-a.Points).String()
	if a.Points > 0 {
		way, points = "add", a.Points.String()
	} else if a.Points == 0 {
		points = ""
	}
	return ui.NewForm(ctx, standingsPath(t.Request, "adjustments", name),
		"entry", strconv.Itoa(int(a.Entry)), "way", way, "points", points, "round", strconv.Itoa(a.Round), "reason", a.Reason)
}

func (s *pages) adjust(req *site.Request) error {
	f := req.Form
	points := *cmp.Or(readPoints(f, "points"), new(event.Points))
	if points <= 0 && f.Err() == nil && !f.Checked("undo") {
		f.Faults.Add(fault.Place{Field: "points"}, "adjust.above_zero")
	}
	if f.Text("way") != "add" {
		points = -points
	}
	a := event.Adjustment{Entry: event.EntryID(f.Int("entry")), Points: points, Round: f.Int("round"), Reason: f.Text("reason")}
	if _, err := s.Do(req, tournament.Adjust{Event: req.Event.ID, Adjustment: a, Undo: f.Checked("undo")}); err != nil {
		return req.Refuse(err, s.deskStandings)
	}
	note := standings.AdjustmentNote(a, req.Event.Entry(a.Entry).Name)
	if f.Checked("undo") {
		note = phrase.New("history.adjustment_undone", "what", note)
	}
	return req.Done(standingsPath(req), note)
}

// takesAdjustments reports whether a stage's table counts them.
func takesAdjustments(stage *view.Stage) bool {
	return stage.HasTable() && (stage.Number == 1 || stage.Traits().CarriesTable)
}

func (t standingsTab) entryOptions(ctx context.Context) []ui.Option {
	var options []ui.Option
	for _, entry := range t.Event.Entries {
		if t.Event.IsFielded(entry.ID) {
			options = append(options, ui.Option{Value: strconv.Itoa(int(entry.ID)), Label: entry.Name})
		}
	}
	slices.SortFunc(options, func(a, b ui.Option) int { return cmp.Compare(a.Label, b.Label) })
	return slices.Insert(options, 0, ui.Option{Label: ui.Say(ctx, "adjust.choose")})
}

// roundOptions are the rounds from which an adjustment can count.
func (t standingsTab) roundOptions(ctx context.Context) []ui.Option {
	options := []ui.Option{{Value: "0", Label: ui.Say(ctx, "adjust.from_the_start")}}
	for _, stage := range t.shown.Stages {
		for _, round := range stage.Rounds {
			if takesAdjustments(stage) && round.Number > 0 {
				options = append(options, ui.Option{Value: strconv.Itoa(round.Number), Label: ui.Sentence(ctx, round.Title)})
			}
		}
	}
	return options
}

// usualRound makes an adjustment after a split count in full, and not be carried over.
func (t standingsTab) usualRound() int {
	if !t.stage.Traits().CarriesTable || len(t.stage.Rounds) == 0 {
		return 0
	}
	return t.stage.Rounds[t.stage.CurrentRound()].Number
}
