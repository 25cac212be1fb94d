package public

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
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
	faults  fault.List     // of those that cannot be read
	choices []event.Result
	tables  templ.Component
	link    string // to share
}

func (s *pages) whatIfTab(req *site.Request, e site.ListedEvent, stage *view.Stage) (templ.Component, error) {
	base, done := queryOutlook(s.Desk, req, e, stage, nil, atLength)
	done()
	if base.err != nil {
		return base.unanswered(), base.failure()
	}
	w := &whatIf{typed: map[int]string{}, choices: base.Choices(), tables: stage.Tables()}
	// What has been played since the link was shared is no longer supposed.
	query := req.HTTP.URL.Query()
	for _, at := range base.Open() {
		m := &base.Report.Event.Matches[at]
		if text := strings.TrimSpace(query.Get(supposedName(m))); text != "" {
			w.typed[m.Number] = text
		}
	}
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
	w.tables = nil
	if q.err == nil {
		shown := e.Event
		if len(sound) > 0 {
			shown = view.New(q.Report.Event, &e.Stored.Rules, site.PublicPath(req.Tournament.ID, "people")+"/")
		}
		w.tables = shown.Stages[stage.Number-1].MarkedTables(q.verdicts())
	}
	origin, _ := s.Origin(req)
	w.prospects, w.link = q.prospects(), origin+view.Choose(req.Ctx)
	return whatIfPage(w), q.failure()
}

// whatIfPath is the address of the position in which some results are so.
func (q *outlookQuery) whatIfPath(suppositions []outlook.Supposition) string {
	path := q.Path + "/what-if?stage=" + strconv.Itoa(q.stage.Number)
	for _, s := range suppositions {
		// A result is digits, spaces and a few marks, of which only the space needs escaping.
		path += "&" + supposedName(&q.Report.Event.Matches[s.Match]) + "=" + strings.ReplaceAll(q.write(s.Result), " ", "+")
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
	r, err := w.Rules.Book.Notation.Read(w.typed[m.Number], false)
	return err == nil && r.IsFinal() && r.Outcomes == choice.Outcomes && len(r.Games) == len(choice.Games)
}
