package public

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
	"github.com/drawhall/drawhall/internal/web/view"
)

// hasOutlook reports whether a stage is decided by tables that may still change.
func hasOutlook(s *view.Stage) bool {
	return s.HasTable() && slices.ContainsFunc(s.Rounds, func(r view.Round) bool {
		return slices.ContainsFunc(r.Matches, func(m event.Match) bool { return m.IsOpen() })
	})
}

// A prospects is what the outlook page shows.
type prospects struct {
	*outlookQuery
	tables   []outlook.Table
	models   []ui.Link
	forecast *outlook.Forecast

	entry event.EntryID // whose needs are asked for
	top   int           // the lowest place that will do; 0 if none is chosen
	needs *outlook.Needs
}

func (s *pages) outlookTab(req *site.Request, e site.ListedEvent, stage *view.Stage) (templ.Component, error) {
	if stage.HasBracket() {
		return stage.BracketOutlook(), nil
	}
	q, done := queryOutlook(s.Desk, req, e, stage, nil, atLength)
	defer done()
	p := q.prospects()
	p.tables = inOrderOf(stage, p.tables)
	if top, _ := strconv.Atoi(req.Query("top")); top > 0 {
		p.top = min(top, len(e.Entries))
	}
	if entry, _ := strconv.Atoi(req.Query("for")); q.err == nil && p.of(event.EntryID(entry)) != nil {
		p.entry = event.EntryID(entry)
		p.top = cmp.Or(p.top, q.NearestLine(p.entry))
		p.needs = q.needs(p.entry, p.top)
	}
	return outlookPage(p), q.failure()
}

// inOrderOf lists prospects as the standings page does, which may not count a bye yet.
func inOrderOf(stage *view.Stage, tables []outlook.Table) []outlook.Table {
	rowsBelow := map[event.EntryID]int{}
	for _, table := range stage.Standings.Tables {
		for i, row := range table.Rows {
			rowsBelow[row.Entry] = len(table.Rows) - i
		}
	}
	tables = slices.Clone(tables) // they are shared
	for i := range tables {
		tables[i].Prospects = slices.SortedStableFunc(slices.Values(tables[i].Prospects), func(a, b outlook.Prospect) int {
			return rowsBelow[b.Entry] - rowsBelow[a.Entry]
		})
	}
	return tables
}

// failure returns an error that the page cannot explain.
func (q *outlookQuery) failure() error {
	if fault.KindOf(q.err) == fault.Internal && q.ctx.Err() == nil {
		return q.err
	}
	return nil
}

func (q *outlookQuery) prospects() *prospects {
	p := &prospects{outlookQuery: q, tables: q.places()}
	models := []outlook.Model{outlook.Equal, outlook.Fitted}
	if !slices.ContainsFunc(site.Fielded(q.Stored), func(e *event.Entry) bool { return e.Rating == 0 }) {
		models = []outlook.Model{outlook.Ratings, outlook.Equal, outlook.Fitted}
	}
	model := models[max(slices.Index(models, outlook.Model(q.request.Query("model"))), 0)]
	for _, m := range models {
		href := view.Choose(q.request.Ctx, "model", string(m))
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

// maxLines is how many places are offered to play for.
const maxLines = 24

// lines returns the places that the chosen entry may ask about: those that it
// can both reach and miss, the one that matters, and the one asked for.
func (p *prospects) lines() []int {
	own := p.of(p.entry)
	lines := []int{p.NearestLine(p.entry), p.top}
	for place := own.Best.Bound; place < min(own.Worst.Bound, own.Best.Bound+maxLines); place++ {
		lines = append(lines, place)
	}
	slices.Sort(lines)
	return slices.Compact(lines)
}

// A need is what a player's page says of one of the player's tables.
type need struct {
	*outlookQuery
	needs *outlook.Needs
}

// needOf returns nil unless the entry's table is under way, with all its fixtures known.
func (s *pages) needOf(req *site.Request, r *run) *need {
	stage := r.Current
	if stage == nil || !hasOutlook(stage) || !slices.ContainsFunc(r.fixtures, func(f view.Fixture) bool { return f.Stage == stage.Number }) {
		return nil
	}
	q, done := queryOutlook(s.Desk, req, r.ListedEvent, stage, nil, inPassing)
	defer done()
	if q.err == nil && !q.Final {
		return nil
	}
	if n := (&need{q, q.needs(r.entry.ID, 0)}); q.err == nil || q.pending() {
		return n
	}
	return nil
}
