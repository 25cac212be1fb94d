package organiser

import (
	"context"
	"iter"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/ranking"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// matchesAtOnce keeps the form of a very large round quick, and within a body's limit.
const matchesAtOnce = 120

// allRounds is the round of an address that asks for a whole stage.
const allRounds = "all"

// A selection is the matches of an event that an address asks to work on: a
// round or a stage, perhaps of one group; those found by name; or a single one.
type selection struct {
	*view.Event
	stored *tournament.Event
	page   string     // the path
	query  url.Values // with nothing left to default, so that a form comes back to the same matches

	stage   *view.Stage
	matches []view.Fixture // of one page
	pages   []ui.Link
	onCourt onCourt // for the results alone
}

// selection is nil for an event that is not drawn.
func (s *pages) selection(req *site.Request, page string) *selection {
	c := &selection{Event: s.Shown(req.Tournament, req.Event), stored: req.Event, page: req.EventPath(page), query: url.Values{}}
	if len(c.Stages) == 0 {
		return nil
	}
	c.stage = c.Stages[position(req.Query("stage"), len(c.Stages), len(c.Stages))-1]
	number, _ := strconv.Atoi(req.Query("match"))
	switch search := strings.TrimSpace(req.Query("q")); {
	case req.Event.Match(number) != nil:
		c.query.Set("match", strconv.Itoa(number))
		c.gatherAnywhere(func(m *event.Match) bool { return m.Number == number })
	case search != "":
		c.query.Set("q", search)
		c.gatherAnywhere(c.naming(search))
	default:
		c.gatherRound(req.Query("round"), req.Query("group"))
	}
	c.matches, c.pages = site.PageOf(req, c.matches, matchesAtOnce, c.address(c.page)+"&")
	if req.Query("page") != "" {
		c.query.Set("page", req.Query("page"))
	}
	return c
}

// position reads a number from 1 to most, and gives the usual one for anything else.
func position(text string, most, usual int) int {
	if n, err := strconv.Atoi(text); err == nil && 1 <= n && n <= most {
		return n
	}
	return usual
}

func (c *selection) gatherRound(round, group string) {
	rounds := c.stage.AllRounds
	if round != allRounds && len(rounds) > 0 {
		at := position(round, len(rounds), c.dueRound()+1)
		round, rounds = strconv.Itoa(at), rounds[at-1:at]
	}
	c.query.Set("stage", strconv.Itoa(c.stage.Number))
	c.query.Set("round", round)
	if slices.Contains(c.groups(), group) {
		c.query.Set("group", group)
	}
	c.gather(rounds, func(m *event.Match) bool { return !c.query.Has("group") || m.Group == group })
}

func (c *selection) gatherAnywhere(wanted func(*event.Match) bool) {
	for _, stage := range c.Stages {
		c.gather(stage.AllRounds, wanted)
	}
}

// gather takes the matches as they are stored: a bracket shows who ought to be
// in a match, which after a correction need not be who played it.
func (c *selection) gather(rounds []view.Round, wanted func(*event.Match) bool) {
	for _, round := range rounds {
		for i := range round.Matches {
			if m := c.stored.Match(round.Matches[i].Number); m != nil && wanted(m) {
				c.matches = append(c.matches, view.Fixture{Match: m, Event: c.Event, Title: round.Title})
			}
		}
	}
}

// naming accepts the matches that have each of some words in a name, or as their id.
func (c *selection) naming(search string) func(*event.Match) bool {
	names := make([]string, len(c.Entries)+1)
	for _, entry := range c.Entries {
		names[entry.ID] = tournament.Searchable(entry.Name)
	}
	words := strings.Fields(tournament.Searchable(search))
	return func(m *event.Match) bool {
		return !m.IsBye() && !slices.ContainsFunc(words, func(word string) bool {
			return !strings.Contains(names[m.Sides[event.Home]], word) && !strings.Contains(names[m.Sides[event.Away]], word) && !strings.EqualFold(m.ID, word)
		})
	}
}

// dueRound returns the index of the stage's first round that waits for a result,
// or else of the one that is being played.
func (c *selection) dueRound() int {
	for i, round := range c.stage.AllRounds {
		if slices.ContainsFunc(round.Matches, site.IsDue) {
			return i
		}
	}
	return c.stage.CurrentRound()
}

func (c *selection) groups() (names []string) {
	if c.stage.HasTable() && len(c.stage.Standings.Tables) > 1 {
		for _, table := range c.stage.Standings.Tables {
			names = append(names, table.Group)
		}
	}
	return names
}

// address is that of the same selection on a page.
func (c *selection) address(page string) string { return page + "?" + c.query.Encode() }

// link changes one parameter, keeps those named, and leaves the rest to default.
func (c *selection) link(text, parameter, value string, keep ...string) ui.Link {
	query := url.Values{parameter: {value}}
	for _, name := range keep {
		if c.query.Has(name) {
			query.Set(name, c.query.Get(name))
		}
	}
	return ui.Link{Text: text, Href: c.page + "?" + query.Encode(), Current: c.query.Get(parameter) == value}
}

func (c *selection) stageLinks(ctx context.Context) (links []ui.Link) {
	for _, stage := range c.Stages {
		links = append(links, c.link(stage.Title(ctx), "stage", strconv.Itoa(stage.Number)))
	}
	return links
}

func (c *selection) roundLinks(ctx context.Context) (links []ui.Link) {
	if len(c.stage.AllRounds) < 2 {
		return nil
	}
	for i, round := range c.stage.AllRounds {
		text := strconv.Itoa(round.Number)
		if c.stage.HasBracket() || round.Number == 0 {
			text = ui.Sentence(ctx, round.Title)
		}
		links = append(links, c.link(text, "round", strconv.Itoa(i+1), "stage", "group"))
	}
	return append(links, c.link(ui.Say(ctx, "results.all"), "round", allRounds, "stage", "group"))
}

func (c *selection) groupLinks(ctx context.Context) (links []ui.Link) {
	for _, name := range c.groups() {
		text := name
		if !c.stage.HasGroups() {
			text = ranking.GroupTitle(name, ui.FrameOf(ctx).Language.Word)
		}
		links = append(links, c.link(text, "group", name, "stage", "round"))
	}
	return append(links, c.link(ui.Say(ctx, "results.all"), "group", "", "stage", "round"))
}

// rounds yields the matches under the name of their round, and of their stage
// too where they may be of several.
func (c *selection) rounds(ctx context.Context) iter.Seq2[string, []view.Fixture] {
	return func(yield func(string, []view.Fixture) bool) {
		for rest := c.matches; len(rest) > 0; {
			first, count := rest[0], 1
			for count < len(rest) && rest[count].Stage == first.Stage && rest[count].Title.String() == first.Title.String() {
				count++
			}
			stage := ""
			if !c.query.Has("stage") && len(c.Stages) > 1 {
				stage = c.Stages[first.Stage-1].Title(ctx)
			}
			if !yield(view.Join(stage, ui.Sentence(ctx, first.Title), c.FormatName(ctx, first.Match)), rest[:count]) {
				return
			}
			rest = rest[count:]
		}
	}
}
