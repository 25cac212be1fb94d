package system

import (
	"cmp"
	"errors"

	"github.com/drawhall/drawhall/internal/fault"
	berger "github.com/drawhall/drawhall/roundrobin"
)

// A Calendar says which table a round robin follows.
type Calendar struct {
	Cycles     int
	Variant    string // FIDE, unless it is League
	NoExchange bool   // of the last two rounds of a cycle
}

// The variants of a calendar.
const (
	FIDE   = "fide"
	League = "league"
)

// CalendarOf returns the calendar that a plan asks for.
func CalendarOf(p Plan) Calendar {
	return Calendar{Cycles: p.Count(Cycles), Variant: p.Text(Variant), NoExchange: p.Has(NoExchange)}
}

// Table returns the calendar's table for so many entries.
func (c Calendar) Table(entries int) (berger.Table, error) {
	variant := berger.FIDE
	switch {
	case c.Variant == League:
		variant = berger.League
	case c.Variant != FIDE && c.Variant != "":
		return berger.Table{}, fault.New("draw.unknown", "text", c.Variant)
	case c.NoExchange:
		variant = berger.Plain
	}
	table, err := berger.New(entries, cmp.Or(c.Cycles, 1), variant)
	switch {
	case err == nil:
		return table, nil
	case entries < 2:
		return table, fault.New("draw.too_few", "count", entries)
	case errors.Is(err, berger.ErrCycles) && c.Variant == League:
		return table, fault.New("draw.league_cycles")
	}
	return table, fault.New("draw.table_too_large")
}

// Warnings says what is amiss with the calendar's table for so many entries.
func (c Calendar) Warnings(entries int) fault.List {
	if c.Variant == League && entries%2 == 1 && entries > 3 {
		return fault.List{fault.New("draw.league_odd")}
	}
	return nil
}
