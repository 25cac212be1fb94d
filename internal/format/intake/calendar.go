package intake

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// A calendar reads the dates and times of one file. No table depends on them, so
// what it cannot read is kept as typed, with one warning.
type calendar struct {
	*report
	order  dates.Order
	warned bool
}

func newCalendar(l *fixtures, r *report) *calendar {
	c := &calendar{report: r, order: l.order}
	if c.order == "" {
		column := make([]string, len(l.rows))
		for i, f := range l.rows {
			column[i] = f.date
		}
		c.order = settleOrder(column, func(i int) fault.Place { return l.rows[i].place }, r)
	}
	return c
}

// settleOrder finds out whether a column of dates has the day or the month first.
func settleOrder(column []string, place func(int) fault.Place, r *report) dates.Order {
	order, doubt := dates.Settle(column)
	if doubt >= 0 {
		date, _, _ := dates.Parse(column[doubt], order)
		r.warnings.Add(place(doubt), "intake.date_order", "text", column[doubt], "date", date)
	}
	return order
}

func (c *calendar) read(f *fixture, m *event.Match) {
	keep := func(column sheet.Column, text string) {
		m.Notes = withNote(m.Notes, column, text)
		if !c.warned && sheet.Fold(text) != "" && !isOneOf(text, "tbd tba tbc na") {
			c.warned = true
			c.warnings.Add(f.place, "intake.date_kept", "text", excerpt(text))
		}
	}
	var ok bool
	if f.date != "" {
		m.Date, m.Time, ok = dates.Parse(f.date, c.order)
		if !ok {
			keep(sheet.Date, f.date)
		}
	}
	if f.time != "" {
		clock, ok := dates.ParseClock(f.time)
		if !ok { // a whole date may stand under "time"
			var date event.Date
			date, clock, _ = dates.Parse(f.time, c.order)
			ok = clock.Known
			if ok {
				m.Date = cmp.Or(m.Date, date)
			}
		}
		m.Time = cmp.Or(clock, m.Time)
		if !ok {
			keep(sheet.Time, f.time)
		}
	}
}
