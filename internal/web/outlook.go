package web

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A page is shown without the outlook if that is not ready within these times, and
// then fetches itself again soon. Meanwhile it holds no worker, so it delays nobody.
const (
	inPassing = 10 * time.Millisecond // enough for a small table, whose verdicts would else flicker
	atLength  = 5 * time.Second       // where the outlook is all that the page shows
	askAgain  = time.Second
)

// An enquiry is a page's questions to the outlook of one stage. The first that
// gets no answer ends it.
type enquiry struct {
	*desk.Outlook
	listedEvent
	stage *view.Stage

	visit *visit
	ctx   context.Context
	err   error
}

// enquire returns an enquiry, and the function that ends it.
func (s *Server) enquire(v *visit, e listedEvent, stage *view.Stage, suppose map[int]string, patience time.Duration) (*enquiry, func()) {
	ctx, cancel := context.WithTimeout(v.ctx, patience)
	q := &enquiry{listedEvent: e, stage: stage, visit: v, ctx: ctx}
	q.Outlook, q.err = s.desk.Outlook(ctx, e.stored, desk.Position{Stage: stage.Number, Suppose: suppose})
	return q, func() {
		if cancel(); q.pending() && v.frame.Live != nil {
			v.frame.Live.Every = askAgain
		}
	}
}

func (q *enquiry) pending() bool { return fault.KindOf(q.err) == fault.Busy }

func (q *enquiry) places() (tables []outlook.Table) {
	if q.err == nil {
		tables, q.err = q.Places(q.ctx)
	}
	return tables
}

func (q *enquiry) verdicts() view.Verdicts {
	verdicts := view.Verdicts{}
	if q.err == nil && q.Final {
		for _, table := range q.places() {
			for _, p := range table.Prospects {
				verdicts[p.Entry] = p.Verdict
			}
		}
	}
	return verdicts
}

// needs takes a top of 0 for the place that the entry is presumably playing for.
func (q *enquiry) needs(entry event.EntryID, top int) (needs *outlook.Needs) {
	if q.err == nil {
		needs, q.err = q.Needs(q.ctx, entry, cmp.Or(top, q.Top(entry)))
	}
	return needs
}

// hasOutlook reports whether a stage is decided by tables that may still change.
func hasOutlook(s *view.Stage) bool {
	return s.HasTable() && slices.ContainsFunc(s.Rounds, func(r view.Round) bool {
		return slices.ContainsFunc(r.Matches, func(m event.Match) bool { return m.IsOpen() })
	})
}

// markedTables shows a stage's standings with what is decided, as far as that is known yet.
func (s *Server) markedTables(v *visit, e listedEvent, stage *view.Stage) (templ.Component, error) {
	if !stage.HasTable() {
		return stage.Tables(), nil
	}
	q, done := s.enquire(v, e, stage, nil, inPassing)
	defer done()
	return stage.MarkedTables(q.verdicts()), nil
}

// A prospects is what the outlook page shows.
type prospects struct {
	*enquiry
	tables   []outlook.Table
	models   []ui.Link
	forecast *outlook.Forecast

	entry event.EntryID // whose needs are asked for
	top   int
	needs *outlook.Needs
}

func (s *Server) outlookTab(v *visit, e listedEvent, stage *view.Stage) (templ.Component, error) {
	q, done := s.enquire(v, e, stage, nil, atLength)
	defer done()
	p := q.prospects()
	if entry, _ := strconv.Atoi(v.query("for")); q.err == nil && p.of(event.EntryID(entry)) != nil {
		p.entry = event.EntryID(entry)
		if p.top, _ = strconv.Atoi(v.query("top")); !slices.Contains(p.lines(), p.top) {
			p.top = q.Top(p.entry)
		}
		p.needs = q.needs(p.entry, p.top)
	}
	return outlookPage(p), q.failure()
}

// failure returns an error that the page cannot explain.
func (q *enquiry) failure() error {
	if fault.KindOf(q.err) == fault.Internal && q.ctx.Err() == nil {
		return q.err
	}
	return nil
}

func (q *enquiry) prospects() *prospects {
	p := &prospects{enquiry: q, tables: q.places()}
	models := []outlook.Model{outlook.Equal, outlook.Fitted}
	if !slices.ContainsFunc(fielded(q.stored), func(e *event.Entry) bool { return e.Rating == 0 }) {
		models = []outlook.Model{outlook.Ratings, outlook.Equal, outlook.Fitted}
	}
	model := models[max(slices.Index(models, outlook.Model(q.visit.query("model"))), 0)]
	for _, m := range models {
		href := view.Choose(q.visit.ctx, "model", string(m))
		p.models = append(p.models, ui.Link{Text: ui.Say(q.ctx, "prospects.model."+string(m)), Href: href, Current: m == model})
	}
	if q.err == nil && len(q.Open()) > 0 {
		p.forecast, q.err = q.Forecast(q.ctx, model)
	}
	return p
}

// of returns an entry's prospect, or nil.
func (p *prospects) of(entry event.EntryID) *outlook.Prospect {
	for _, table := range p.tables {
		if at := slices.IndexFunc(table.Prospects, func(p outlook.Prospect) bool { return p.Entry == entry }); at >= 0 {
			return &table.Prospects[at]
		}
	}
	return nil
}

// mostLines is how many places are offered to play for.
const mostLines = 24

// lines returns the places that the chosen entry may ask about: those that it
// can both reach and miss, and the one that matters.
func (p *prospects) lines() []int {
	own := p.of(p.entry)
	lines := []int{p.Top(p.entry)}
	for place := own.Best.Bound; place < min(own.Worst.Bound, own.Best.Bound+mostLines); place++ {
		lines = append(lines, place)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// A need is what a player's page says of one of the player's tables.
type need struct {
	*enquiry
	needs *outlook.Needs
}

// needOf returns nil unless the entry's table is under way, with all its fixtures known.
func (s *Server) needOf(v *visit, r *run) *need {
	stage := r.Current
	if stage == nil || !hasOutlook(stage) || !slices.ContainsFunc(r.fixtures, func(f view.Fixture) bool { return f.Stage == stage.Number }) {
		return nil
	}
	q, done := s.enquire(v, r.listedEvent, stage, nil, inPassing)
	defer done()
	if q.err == nil && !q.Final {
		return nil
	}
	if n := (&need{q, q.needs(r.entry.ID, 0)}); q.err == nil || q.pending() {
		return n
	}
	return nil
}
