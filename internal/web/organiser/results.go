package organiser

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A matchRow is the fields of one match in a form of many. Beside those that
// are typed it has "was", what they held when the row was shown, and "seen", the
// match's revision then. Only a row that differs from what it was is sent on, so
// people who work on different matches never get in each other's way.
type matchRow struct {
	form   *ui.Form
	number int
	typed  []string // the names of the fields
}

var resultFields = []string{"result", "ending"}

// postedRows returns the rows of a posted form, in the order of their matches.
func postedRows(f *ui.Form, typed []string) (rows []matchRow) {
	for name := range maps.Keys(f.Values) {
		if text, ok := strings.CutPrefix(name, "was."); ok {
			if number, err := strconv.Atoi(text); err == nil && name == ui.Row("was", number) {
				rows = append(rows, matchRow{f, number, typed})
			}
		}
	}
	slices.SortFunc(rows, func(a, b matchRow) int { return a.number - b.number })
	return rows
}

func (r matchRow) name(field string) string { return ui.Row(field, r.number) }
func (r matchRow) text(field string) string { return r.form.Text(r.name(field)) }
func (r matchRow) set(field, value string)  { r.form.Values.Set(r.name(field), value) }
func (r matchRow) seen() int                { return r.form.Int(r.name("seen")) }

func (r matchRow) holds() string {
	texts := make([]string, len(r.typed))
	for i, field := range r.typed {
		texts[i] = r.text(field)
	}
	return strings.Join(texts, "|")
}

func (r matchRow) isChanged() bool {
	return r.form.Values.Has(r.name("was")) && r.holds() != r.text("was")
}

// refresh shows a match as it stands, unless the row has come back with a change.
func (r matchRow) refresh(revision int, values ...string) {
	if r.isChanged() {
		return
	}
	for i, field := range r.typed {
		r.set(field, values[i])
	}
	r.set("was", r.holds())
	r.set("seen", strconv.Itoa(revision))
}

// hasConflict reports whether the row was refused because somebody else had changed its match.
func (r matchRow) hasConflict() bool {
	return slices.ContainsFunc(r.form.Faults, func(f fault.Fault) bool { return f.Place.Line == r.number && f.Kind == fault.Conflict })
}

func (s *pages) results(req *site.Request) error {
	c := s.selection(req, "results")
	if c != nil {
		sheets, err := s.Scoring.Unrecorded(req.Ctx, req.Actor, req.Tournament.ID, req.Event.ID)
		if err != nil {
			return err
		}
		c.onCourt = onCourt{req.Tournament, sheets}
	}
	return req.Show(resultsPage(req, c))
}

// keepTheirs settles a conflict for the other side. The other answer is the
// revision that is to be overruled.
const keepTheirs = "theirs"

func (s *pages) setResults(req *site.Request) error {
	command := tournament.SetResults{Event: req.Event.ID}
	for _, row := range postedRows(req.Form, resultFields) {
		switch answer := row.text("settle"); answer {
		case "":
		case keepTheirs:
			row.set("was", row.holds())
		default:
			row.set("seen", answer)
		}
		req.Form.Values.Del(row.name("settle"))
		if row.isChanged() {
			text, err := joined(req.Event, row.text("result"), row.text("ending"))
			req.Form.Faults.Take(fault.Place{Line: row.number, Field: "result"}, err)
			command.Results = append(command.Results, tournament.NewResult{Match: row.number, Text: text, Seen: row.seen()})
		}
	}
	if _, err := s.Do(req, command); err != nil {
		return req.Refuse(err, s.results)
	}
	code := "results.cleared"
	if slices.ContainsFunc(command.Results, func(r tournament.NewResult) bool { return r.Text != "" }) {
		code = "results.saved"
	}
	return req.Done(samePage(req), saved(code, len(command.Results)))
}

// samePage is the address that a form was posted to, for a page that posts to itself.
func samePage(req *site.Request) string { return req.HTTP.URL.RequestURI() }

func saved(code string, count int) phrase.Phrase {
	if count == 0 {
		return phrase.New("results.unchanged")
	}
	return phrase.New(code, "count", count)
}

func joined(e *tournament.Event, score, ending string) (string, error) {
	return e.Rules.Book.Notation.Join(strings.TrimSpace(score), sport.Ending(ending))
}

// A reading is how a result was understood, or why it was not.
type reading struct {
	Says   string `json:"says"`
	Winner string `json:"winner"` // "home", "away" or empty
	Fault  string `json:"fault"`

	result event.Result
}

// reading answers the page's script, which knows no rules of its own.
func (s *pages) reading(req *site.Request) error {
	number, _ := strconv.Atoi(req.Query("match"))
	seen, _ := strconv.Atoi(req.Query("seen"))
	read := readTyped(req.Ctx, req.Event, number, req.Query("result"), req.Query("ending"))
	body, err := json.Marshal(read.typedFor(req.Ctx, req.Query("sides"), req.Event.HasOtherSides(number, seen)))
	if err == nil {
		req.Send("application/json", body)
	}
	return err
}

func readTyped(ctx context.Context, e *tournament.Event, number int, score, ending string) reading {
	var result event.Result
	text, err := joined(e, score, ending)
	if err == nil {
		result, err = e.ReadResult(number, text)
	}
	if err != nil {
		return reading{Fault: ui.Sentence(ctx, fault.Of(err)[0].Phrase)}
	}
	m, shown := e.Match(number), view.Event{Event: e.Event, Rules: &e.Rules}
	r, outcome := reading{result: result}, ""
	struck := e.StruckBy(number, result)
	switch side, won := result.Winner(); {
	case m.IsBye():
	case len(struck) > 0:
		outcome = ui.Say(ctx, "results.strikes", "names", e.Names(struck))
	case won:
		r.Winner, outcome = sideNames[side], ui.Say(ctx, "results.won", "name", e.Entry(m.Sides[side]).Name)
	case result.Outcomes == [2]event.Outcome{event.Draw, event.Draw}:
		outcome = ui.Say(ctx, "results.drawn")
	case result.Kind == event.Pending && m.Result.Kind != event.Pending:
		outcome = ui.Say(ctx, "results.to_be_cleared")
	}
	typed := *m
	typed.Result = result
	r.Says = view.Join(outcome, shown.ResultText(ctx, result), shown.TieText(ctx, &typed))
	return r
}

// typedFor names no winner if the sides have been replaced since they were shown.
func (r reading) typedFor(ctx context.Context, shown string, replaced bool) reading {
	if !replaced {
		return r
	}
	return reading{Says: ui.Say(ctx, "results.typed_for", "sides", shown), result: r.result}
}

// settlements are the answers to a conflict over a result.
func (c *selection) settlements(ctx context.Context, m *event.Match, mine event.Result, replaced bool) []ui.Option {
	theirs, own := "results.keep_theirs", "results.use_mine"
	if replaced {
		theirs, own = "results.drop_mine", "results.use_for_new"
	}
	return []ui.Option{
		{Value: keepTheirs, Label: ui.Say(ctx, theirs), Hint: c.told(ctx, m, m.Result)},
		{Value: strconv.Itoa(c.stored.Revision(m.Number).Result), Label: ui.Say(ctx, own), Hint: c.told(ctx, m, mine)},
	}
}

var sideNames = [2]string{event.Home: "home", event.Away: "away"}

// takesResult reports whether a match gets fields. A bye does only in a Swiss,
// where the arbiter says what it is worth.
func (c *selection) takesResult(m *event.Match) bool {
	if m.IsBye() {
		return c.stored.Stages[m.Stage-1].Traits().PairsRounds
	}
	return !slices.Contains(m.Sides[:], event.Nobody) && m.Extra != event.Annulled
}

// endings are the options of a row's list, with the one that it holds.
func (c *selection) endings(ctx context.Context, m *event.Match, held sport.Ending) []ui.Option {
	endings := c.stored.Notation(m).Endings(c.stored.NeedsWinner(m))
	if _, stored := c.stored.Notation(m).Split(m.Result); stored != "" && stored == held && !slices.Contains(endings, held) {
		endings = append(endings, held)
	}
	names := [2]string(c.Names(m.Sides[:]))
	options := make([]ui.Option, len(endings))
	for i, ending := range endings {
		options[i] = ui.Option{Value: string(ending), Label: ui.Sentence(ctx, ending.Describe(names))}
	}
	return options
}

// firstDue returns the number of the match in which typing starts, or 0.
func (c *selection) firstDue() int {
	for _, f := range c.matches {
		if site.IsDue(*f.Match) || c.query.Has("match") {
			return f.Number
		}
	}
	return 0
}

// howToType explains the results of the first match shown, in full and as on a number pad.
func (c *selection) howToType(ctx context.Context) string {
	example := c.NotationOf(c.matches[0].Match).Example()
	spaced := strings.ReplaceAll(example, "-", " ")
	dotted := strings.ReplaceAll(spaced, " ", ".")
	return ui.Say(ctx, c.Sport().Traits().Code(sport.HowToType), "example", example, "spaced", spaced, "dotted", dotted)
}

// nextRound links to the round that waits for results, if another is shown.
func (c *selection) nextRound(ctx context.Context) (link ui.Link, ok bool) {
	at := c.dueRound()
	if c.firstDue() != 0 || len(c.stage.AllRounds) == 0 || !slices.ContainsFunc(c.stage.AllRounds[at].Matches, site.IsDue) {
		return link, false
	}
	return c.link(ui.Say(ctx, "results.next_round", "round", ui.Sentence(ctx, c.stage.AllRounds[at].Title)), "round", strconv.Itoa(at+1), "stage"), true
}

func (c *selection) told(ctx context.Context, m *event.Match, result event.Result) string {
	return cmp.Or(ui.Sentence(ctx, c.stored.Tell(m.Sides, result)), ui.Say(ctx, "results.no_result"))
}
