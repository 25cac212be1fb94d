package intake

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/crosstable"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/sport"
)

// crosstables are the groups of one event; as a rule there is one.
type crosstables struct {
	grid    *grid.Grid
	tables  []*crosstable.Table
	title   string
	columns *ColumnMap
}

func openCrosstable(g *grid.Grid, at int, columns *ColumnMap) (*File, error) {
	tables, err := crosstable.Find(g, at)
	if err != nil {
		return nil, err
	}
	c := crosstables{g, tables, titleAbove(g, at), columns}
	f := &File{source: c}
	uses := c.header(tables[0], &f.report).uses(tables[0].Rows, detailMeanings)
	uses = slices.DeleteFunc(uses, func(use ColumnUse) bool { return !isDetail(tables[0], use.Number-1) })
	for i, use := range uses { // places, numbers and totals are worked out again
		uses[i].Dropped = use.Dropped && use.Header != "" && sheet.Recognise(use.Header) == ""
	}
	columns.note(uses)
	warnOfDropped(uses, g.Place(tables[0].Header.Line, 0), &f.report)
	if t := tables[0]; t.IsThreePoint() {
		f.Settings = []settings.Line{{Key: "points", Value: "3-1-0", Place: g.Place(t.Header.Line, 0)}}
	}
	return f, nil
}

func (c crosstables) tally(n sport.Notation) (fitting, written int) {
	for _, t := range c.tables {
		f, w := t.Tally(n.Traits(), resultReader(n))
		fitting, written = fitting+f, written+w
	}
	return fitting, written
}

func (c crosstables) events(n sport.Notation, r *report) []*event.Event {
	list := &fixtures{file: c.grid.File, details: event.Details{Title: c.title}}
	var entrants []entrant
	var totals []printedTotal
	for i, t := range c.tables {
		group := ""
		if len(c.tables) > 1 {
			group = cmp.Or(t.Caption, strconv.Itoa(i+1))
		}
		rows := c.entrants(t, r)
		for k, row := range rows {
			list.entries = append(list.entries, event.Entry{Name: row.name, Place: row.place})
			totals = append(totals, c.total(t, k))
		}
		entrants = append(entrants, rows...)
		games, faults := t.Games(n.Traits(), resultReader(n))
		r.faults = append(r.faults, faults...)
		if r.stopAt(r.limits.checkEvent(0, len(list.rows)+len(games), c.grid.Place(t.Header.Line, 0))) {
			return nil
		}
		for _, game := range games {
			f := fixture{place: game.Place, group: group, result: n.Write(game.Result)}
			for side, row := range game.Rows {
				if row != crosstable.NoRow {
					f.sides[side] = rows[row].name
				}
			}
			if game.Round > 0 {
				f.round = strconv.Itoa(game.Round)
			}
			if game.NoColours {
				f.colours = sheet.NoColours
			}
			list.rows = append(list.rows, f)
		}
	}
	before := len(r.faults)
	entered := enrol(entrants, r)
	if len(r.faults) > before {
		return entered
	}
	events := list.events(n, r)
	if r.stopped {
		return nil
	}
	r.warnings = append(r.warnings, Describe(events, entered)...)
	if e := events[0]; len(r.faults) == 0 && len(e.Entries) == len(totals) {
		checkTotals(e, totals, scalesOf(n.Traits(), c.tables[0].IsThreePoint()), r)
	}
	return events
}

// isDetail reports whether a column may say something of a row's entry.
func isDetail(t *crosstable.Table, column int) bool {
	return column < t.Before() && column != t.NameColumn
}

// header reads the columns left of the results as those of an entries file.
func (c crosstables) header(t *crosstable.Table, r *report) header {
	h := readHeader(t.Header)
	h.weigh(t.Rows)
	h.choose(c.columns, detailMeanings)
	for i, column := range h.columns {
		if i >= t.After || column == sheet.Name || column == sheet.Event || column == sheet.Seed || column == sheet.Number && !t.ByRound {
			h.columns[i] = ""
		}
	}
	h.columns[t.NameColumn] = sheet.Name
	var lenient report
	for _, column := range detailMeanings {
		h.keepBest(c.grid, t.Rows, column, &lenient)
	}
	r.warnings = slices.Concat(r.warnings, lenient.faults, lenient.warnings)
	h.fallBack(sheet.Club, sheet.Team)
	h.fallBack(sheet.Category, sheet.Class)
	return h
}

// entrants is not strict with the particulars: they are not what a crosstable is opened for.
func (c crosstables) entrants(t *crosstable.Table, r *report) []entrant {
	h := c.header(t, new(report))
	list := make([]entrant, len(t.Rows))
	for i, row := range t.Rows {
		var lenient report
		list[i] = entryRow{c.grid, h, row, &lenient, false}.read(dates.DayFirst)
		r.warnings = append(r.warnings, lenient.faults...)
		if len(c.tables) == 1 && !t.ByRound {
			list[i].entry.Number = i + 1
		}
	}
	for i := range list {
		list[i].name = cmp.Or(strings.TrimPrefix(list[i].name, strconv.Itoa(i+1)+". "), t.Rows[i].Cell(t.NameColumn))
		if list[i].partner != "" {
			list[i].name, list[i].partner = list[i].name+" / "+list[i].partner, ""
		}
		list[i].keepPrivate(r)
	}
	return list
}

// total returns a row's printed points. Without a known header they may be the
// first column after the results.
func (c crosstables) total(t *crosstable.Table, row int) printedTotal {
	h := readHeader(t.Header)
	h.fallBack(sheet.Points, sheet.Score)
	column := h.at(sheet.Points)
	if column < 0 {
		column = t.After
	}
	points, ok := event.ParsePoints(sport.Digits(t.Rows[row].Cell(column)))
	place := c.grid.Place(t.Rows[row].Line, column)
	return printedTotal{points: points, known: ok, guessed: !h.has(sheet.Points), place: place}
}
