package public

import (
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lan"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/view"
)

// supposed begins the parameter that holds a match's result in the address of a what-if: m12=1-0.
const supposed = "m"

func supposedName(m *event.Match) string { return supposed + strconv.Itoa(m.Number) }

// A whatIf is a stage with the results that a visitor has supposed.
type whatIf struct {
	*prospects
	typed   map[int]string // by match number
	played  []event.Match  // those of the address that have a real result by now
	faults  fault.List     // of those that cannot be read
	choices []event.Result
	tables  templ.Component
	link    string // to share
}

// supposedStage returns the stage with a table in which the address supposes a result, or nil.
func supposedStage(req *site.Request, e site.ListedEvent) *view.Stage {
	query := req.HTTP.URL.Query()
	for i := range e.Matches {
		m := &e.Matches[i]
		if stage := e.Stages[m.Stage-1]; query.Get(supposedName(m)) != "" && stage.HasTable() {
			return stage
		}
	}
	return nil
}

func (s *pages) whatIfTab(req *site.Request, e site.ListedEvent, stage *view.Stage) (templ.Component, error) {
	base, done := queryOutlook(s.Desk, req, e, stage, nil, atLength)
	done()
	if base.err != nil {
		return base.unanswered(), base.failure()
	}
	w := &whatIf{typed: map[int]string{}, choices: base.Choices()}
	w.read(req.HTTP.URL.Query(), stage)
	sound := maps.Clone(w.typed)
	q, done := queryOutlook(s.Desk, req, e, stage, sound, atLength)
	if q.err != nil && !q.pending() { // the rest is still worth showing
		done()
		w.faults = fault.Of(q.err)
		for _, f := range w.faults {
			delete(sound, f.Place.Line)
		}
		q, done = queryOutlook(s.Desk, req, e, stage, sound, atLength)
	}
	defer done()
	if q.err == nil {
		shown := e.Event
		if len(sound) > 0 {
			shown = view.New(q.Report.Event, &e.Stored.Rules, site.PublicPath(req.Tournament.ID, "people")+"/")
		}
		w.tables = shown.Stages[stage.Number-1].MarkedTables(q.verdicts())
	}
	origin, _ := s.Origin(req)
	w.prospects, w.link = q.prospects(), lan.ForPhones(origin+q.pathOf(sound))
	return whatIfPage(w), q.failure()
}

// read takes the results that an address supposes. While the stage is under way, a real
// result replaces a supposed one. After it, they all would, and so the supposed ones stay.
func (w *whatIf) read(query url.Values, stage *view.Stage) {
	ended := !hasOutlook(stage)
	for _, round := range stage.Rounds {
		for _, m := range round.Matches {
			text := strings.TrimSpace(query.Get(supposedName(&m)))
			if text == "" || slices.Contains(m.Sides[:], event.Nobody) {
				continue
			}
			if !m.IsOpen() {
				w.played = append(w.played, m)
			}
			if m.IsOpen() || ended {
				w.typed[m.Number] = text
			}
		}
	}
}

// whatIfPath is the address of the position in which some results are so.
func (q *outlookQuery) whatIfPath(suppositions []outlook.Supposition) string {
	typed := map[int]string{}
	for _, s := range suppositions {
		typed[q.Report.Event.Matches[s.Match].Number] = q.write(s.Result)
	}
	return q.pathOf(typed)
}

// pathOf is like whatIfPath, for results as they are typed, by the number of their match.
func (q *outlookQuery) pathOf(typed map[int]string) string {
	path := q.Path + "/what-if?stage=" + strconv.Itoa(q.stage.Number)
	for _, number := range slices.Sorted(maps.Keys(typed)) {
		path += "&" + supposed + strconv.Itoa(number) + "=" + url.QueryEscape(typed[number])
	}
	return path
}

func (q *outlookQuery) write(r event.Result) string { return q.Rules.Book.Notation.Write(r) }

// openRounds returns the rounds that have matches to play, with only those.
func (w *whatIf) openRounds() (rounds []view.Round) {
	for _, round := range w.stage.Rounds {
		round.Matches = slices.DeleteFunc(slices.Clone(round.Matches), func(m event.Match) bool {
			return !m.IsOpen() || slices.Contains(m.Sides[:], event.Nobody)
		})
		if len(round.Matches) > 0 {
			rounds = append(rounds, round)
		}
	}
	return rounds
}

// isLike reports whether what is typed for a match ends it as a choice does,
// whatever the goals or the points.
func (w *whatIf) isLike(m *event.Match, choice event.Result) bool {
	r, err := w.NotationOf(m).Read(w.typed[m.Number], false)
	return err == nil && r.IsFinal() && r.Outcomes == choice.Outcomes && len(r.Games) == len(choice.Games)
}
