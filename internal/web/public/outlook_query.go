package public

import (
	"cmp"
	"context"
	"time"

	"github.com/a-h/templ"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/view"
)

// A page is shown without the outlook if that is not ready within these times, and
// then fetches itself again soon. Meanwhile it holds no worker, so it delays nobody.
const (
	inPassing = 10 * time.Millisecond // enough for a small table, whose verdicts would else flicker
	atLength  = 5 * time.Second       // where the outlook is all that the page shows
	askAgain  = time.Second
)

// An outlookQuery is a page's questions to the outlook of one stage. The first that
// gets no answer ends it.
type outlookQuery struct {
	*desk.Outlook
	site.ListedEvent
	stage *view.Stage

	request *site.Request
	ctx     context.Context
	err     error
}

// queryOutlook returns an enquiry, and the function that ends it.
func queryOutlook(d *desk.Desk, req *site.Request, e site.ListedEvent, stage *view.Stage, suppose map[int]string, patience time.Duration) (*outlookQuery, func()) {
	ctx, cancel := context.WithTimeout(req.Ctx, patience)
	q := &outlookQuery{ListedEvent: e, stage: stage, request: req, ctx: ctx}
	q.Outlook, q.err = d.Outlook(ctx, e.Stored, desk.Position{Stage: stage.Number, Suppose: suppose})
	return q, func() {
		cancel()
		if q.pending() && req.Frame.Live != nil {
			req.Frame.Live.Every = askAgain
		}
	}
}

func (q *outlookQuery) pending() bool { return fault.KindOf(q.err) == fault.Busy }

func (q *outlookQuery) places() (tables []outlook.Table) {
	if q.err == nil {
		tables, q.err = q.Places(q.ctx)
	}
	return tables
}

func (q *outlookQuery) verdicts() view.Verdicts {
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
func (q *outlookQuery) needs(entry event.EntryID, top int) (needs *outlook.Needs) {
	if q.err == nil {
		needs, q.err = q.Needs(q.ctx, entry, cmp.Or(top, q.NearestLine(entry)))
	}
	return needs
}

// MarkedTables shows a stage's standings with what is decided, as far as that is known yet.
func MarkedTables(d *desk.Desk, req *site.Request, e site.ListedEvent, stage *view.Stage) (templ.Component, error) {
	if !stage.HasTable() {
		return stage.Tables(), nil
	}
	q, done := queryOutlook(d, req, e, stage, nil, inPassing)
	defer done()
	return stage.MarkedTables(q.verdicts()), nil
}
