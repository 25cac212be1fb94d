package hall

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/paper"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A printJob is the sheets of one kind that the address asks for. Each choice
// that is made on the way leaves a picker for the page, and a detail in the heading.
type printJob struct {
	*site.Request
	site.Programme // its events are those that call for this kind
	kind           string
	heading        paper.Heading

	chosen  string // the query so far: a link of a picker keeps the choices before it
	pickers []printChoice
	sheets  []templ.Component

	local, private bool              // why a QR code would lead nobody anywhere
	unkept         *tournament.Event // whose bracket is not drawn, and not kept ahead either
}

type printChoice struct {
	label string
	links []ui.Link
}

func (j *printJob) add(sheet templ.Component) { j.sheets = append(j.sheets, sheet) }

// pick returns the item that a parameter names, or else the usual one.
func pick[T any](j *printJob, parameter string, items []T, usual int, name func(T) (value, text string)) T {
	links, queries := make([]ui.Link, len(items)), make([]string, len(items))
	for i, item := range items {
		value, text := name(item)
		queries[i] = j.chosen + parameter + "=" + url.QueryEscape(value)
		links[i] = (ui.Link{Text: text, Href: "?" + queries[i]})
		if value == j.Query(parameter) {
			usual = i
		}
	}
	links[usual].Current, j.chosen = true, queries[usual]+"&"
	j.pickers = append(j.pickers, printChoice{ui.Say(j.Ctx, "paper.choose."+parameter), links})
	j.heading.Detail = view.Join(j.heading.Detail, links[usual].Text)
	return items[usual]
}

func eventChoice(e site.ListedEvent) (value, text string) {
	return strconv.Itoa(int(e.Stored.ID)), e.Stored.Name
}

// chooseStage returns a nil stage if no event has one that fits.
func (j *printJob) chooseStage(fits func(*view.Stage) bool) (site.ListedEvent, *view.Stage) {
	if len(j.Events) == 0 {
		return site.ListedEvent{}, nil
	}
	e := pick(j, "event", j.Events, 0, eventChoice)
	return e, j.chooseStageOf(e, fits)
}

func (j *printJob) chooseStageOf(e site.ListedEvent, fits func(*view.Stage) bool) *view.Stage {
	stages := slices.DeleteFunc(e.StagesAhead(), func(s *view.Stage) bool { return !fits(s) })
	if len(stages) == 0 {
		return nil
	}
	return pick(j, "stage", stages, slices.Index(stages, site.StageToShow(j.Request, e, stages, false)), func(s *view.Stage) (string, string) {
		return strconv.Itoa(s.Number), s.Title(j.Ctx)
	})
}

func hasRounds(s *view.Stage) bool { return len(s.Rounds) > 0 && !s.IsOutline }

// chooseRound returns a round with its matches, which leave out the byes.
func (j *printJob) chooseRound() (site.ListedEvent, view.Round, []view.Fixture) {
	e, stage := j.chooseStage(hasRounds)
	round, fixtures := j.chooseRoundOf(e, stage)
	return e, round, fixtures
}

func (j *printJob) chooseRoundOf(e site.ListedEvent, s *view.Stage) (round view.Round, fixtures []view.Fixture) {
	if s == nil {
		return round, nil
	}
	detail, position := j.heading.Detail, 0
	round = pick(j, "round", s.AllRounds, s.CurrentRound(), func(r view.Round) (string, string) {
		position++
		if s.HasBracket() || r.Number == 0 {
			return strconv.Itoa(position), ui.Sentence(j.Ctx, r.Title)
		}
		return strconv.Itoa(position), strconv.Itoa(r.Number)
	})
	j.heading.Detail = view.Join(detail, ui.Sentence(j.Ctx, round.Title))
	for i := range round.Matches {
		if m := &round.Matches[i]; !m.IsBye() {
			fixtures = append(fixtures, view.Fixture{Match: m, Event: e.Event, Title: round.Title})
		}
	}
	return round, fixtures
}

// chooseMatches returns at most so many of: the coming matches of all events, in
// their order of play; a round; or the one match that the address names.
func (j *printJob) chooseMatches(most int) (fixtures []view.Fixture) {
	e := pick(j, "event", append([]site.ListedEvent{{}}, j.Events...), 0, func(e site.ListedEvent) (string, string) {
		if e.Stored == nil {
			return "", ui.Say(j.Ctx, "paper.coming")
		}
		return eventChoice(e)
	})
	switch match := j.Query("match"); {
	case e.Stored == nil:
		fixtures = slices.DeleteFunc(j.Coming, func(f view.Fixture) bool {
			return j.eventOf(f).Stored == nil || !f.Time.Known && slices.Contains(f.Sides[:], event.Nobody)
		})
	case match != "":
		fixtures = slices.DeleteFunc(slices.Collect(e.Fixtures()), func(f view.Fixture) bool { return f.Number == 0 || strconv.Itoa(f.Number) != match })
	default:
		_, fixtures = j.chooseRoundOf(e, j.chooseStageOf(e, hasRounds))
	}
	fixtures, links := site.PageOf(j.Request, fixtures, most, "?"+j.chosen)
	j.pickers = append(j.pickers, printChoice{ui.Say(j.Ctx, "paper.choose.page"), links})
	for i, f := range fixtures {
		fixtures[i] = j.onItsCourt(f)
	}
	return fixtures
}

// onItsCourt puts the court to which a match was called in place of the planned one.
func (j *printJob) onItsCourt(f view.Fixture) view.Fixture {
	call := j.Tournament.Hall.Call(tournament.MatchID{Event: j.eventOf(f).Stored.ID, Match: f.Number})
	moved := *f.Match
	moved.Court = cmp.Or(call.Court, f.Court)
	f.Match = &moved
	return f
}

// eventOf returns the zero value for a match of an event that is not the job's.
func (j *printJob) eventOf(f view.Fixture) site.ListedEvent {
	if at := slices.IndexFunc(j.Events, func(e site.ListedEvent) bool { return e.Event == f.Event }); at >= 0 {
		return j.Events[at]
	}
	return site.ListedEvent{}
}
