package intake

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/jsonrows"
	"github.com/drawhall/drawhall/internal/format/openfootball"
	"github.com/drawhall/drawhall/internal/format/pgn"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/format/trf"
	"github.com/drawhall/drawhall/internal/format/webpage"
	"github.com/drawhall/drawhall/internal/format/workbook"
	"github.com/drawhall/drawhall/internal/sport"
)

// ReadEntries reads a plain list of names or an entries file, and returns events
// that have only their entries. Errors are as for [File.Events].
func ReadEntries(name string, data []byte, opts Options) (events []*event.Event, warnings fault.List, err error) {
	grids, skipped, err := entriesGrids(name, data, opts)
	if err != nil {
		return nil, nil, err
	}
	if grids == nil { // a kind of file that has matches too
		return entriesOfMatches(name, data, opts, sport.Notation{Sport: sport.Chess})
	}
	r := report{limits: opts.Limits, warnings: skipped}
	events = readEntries(grids, opts, &r)
	warnings, err = r.close()
	return events, warnings, err
}

// entriesGrids returns the tables of a file, which for a TRF or a PGN are none.
func entriesGrids(name string, data []byte, opts Options) (grids []*grid.Grid, warnings fault.List, err error) {
	if workbook.Is(data) {
		return entriesWorksheets(name, data, opts)
	}
	g, err := entriesGrid(name, data, opts)
	if g == nil || err != nil {
		return nil, nil, err
	}
	return []*grid.Grid{g}, nil, nil
}

func entriesGrid(name string, data []byte, opts Options) (*grid.Grid, error) {
	text, err := decode(name, data, opts)
	switch {
	case err != nil || pgn.Is(text) || trf.Is(text):
		return nil, err
	case webpage.Is(text):
		return entriesOfPage(name, text, opts)
	case jsonrows.Is(text):
		g, _, err := jsonrows.Read(name, text, opts.Limits.Limits)
		return g, err
	case openfootball.Is(text):
		g, _, err := openfootball.Read(name, text, opts.Limits.Limits)
		return g, err
	}
	if g, err := fideGrid(name, text, opts.Limits.Limits); g != nil {
		return g, err
	}
	if layout, score := bestLayout(text, entriesLikeness); score > 0 {
		return grid.Read(name, text, layout, opts.Limits.Limits)
	}
	if layout, isTable := tableLayout(text, opts.Columns); isTable {
		return grid.Read(name, text, layout, opts.Limits.Limits)
	}
	return listGrid(name, text, opts.Limits.Limits)
}

// entriesOfMatches takes the entries of a file, and leaves its matches.
func entriesOfMatches(name string, data []byte, opts Options, n sport.Notation) (events []*event.Event, warnings fault.List, err error) {
	f, err := Open(name, data, opts)
	if err != nil {
		return nil, nil, err
	}
	events, warnings, err = f.Events(n)
	for i, e := range events {
		events[i] = &event.Event{Name: e.Name, Details: e.Details, Entries: e.Entries}
	}
	return events, warnings, err
}

// readEntries lets each of several worksheets name the event of its rows.
func readEntries(grids []*grid.Grid, opts Options, r *report) []*event.Event {
	var list []entrant
	for _, g := range grids {
		for _, e := range entrantsOf(g, opts, r) {
			if len(grids) > 1 {
				e.event = cmp.Or(e.event, g.Worksheet)
			}
			e.tightPair = opts.preview && !opts.NoPairs && e.partner == ""
			e.needsWholePair = opts.preview
			list = append(list, e)
		}
	}
	if len(list) == 0 && len(r.faults) == 0 {
		r.faults.Add(fault.Place{File: grids[0].File}, "intake.no_entries")
	}
	list = gatherSquads(list, r)
	for _, rows := range groupBy(list, func(e *entrant) string { return strings.ToLower(e.event) }) {
		completePairs(rows, !opts.NoPairs && !opts.Teams, r)
		shareSeeds(rows)
	}
	events := enrol(list, r)
	identifySquads(events)
	return events
}

func entrantsOf(g *grid.Grid, opts Options, r *report) []entrant {
	at, score := bestRow(g, entriesLikeness)
	if score == 0 {
		at = unknownHeader(g, opts.Columns)
	}
	switch {
	case at >= 0 && headsMatches(g.Rows[at]):
		r.faults.Add(g.Place(g.Rows[at].Line, 0), "intake.sheet_not_entries")
		return nil
	case at >= 0:
		row := g.Rows[at]
		if g.Worksheet != "" { // whose last columns may have no header
			row.Cells = slices.Concat(row.Cells, make([]string, width(g.Rows)-len(row.Cells)))
		}
		h := entriesHeader(row)
		return readEntrants(g, h, slices.DeleteFunc(slices.Clone(g.Rows[at+1:]), h.repeats), opts, r)
	case slices.ContainsFunc(g.Rows, hasColumns):
		return readUnheaded(g, opts, r)
	}
	return readList(g, r)
}

// An entrant is a row of an entries file.
type entrant struct {
	place                     fault.Place
	event, name, partner      string
	entry                     event.Entry  // its particulars
	person                    event.Person // those of the person named first
	partnerPerson             event.Person
	seeds                     seedBand // if it shares its seed
	tightPair                 bool     // "Anan/Boon" is a pair
	team                      string   // in a list of squads
	isReserve                 bool
	needsWholePair            bool     // "Anan / TBD" is a fault
	contacts, partnerContacts []string // taken out of the name and of the partner
}

// keepPrivate moves the contacts in a row's public cells to its people.
func (e *entrant) keepPrivate(r *report) {
	e.name, e.contacts = r.cutFromName(e.name, e.place)
	e.partner, e.partnerContacts = r.cutContacts(e.partner, e.place)
	r.cutFromDetails(&e.entry, &e.person, e.place)
}

func readEntrants(g *grid.Grid, h header, body []grid.Row, opts Options, r *report) []entrant {
	faults := len(r.faults)
	meanings := h.settle(g, body, opts, r)
	uses := h.uses(body, meanings)
	opts.Columns.note(uses)
	if len(r.faults) == faults && h.nameColumn() < 0 {
		r.faults.Add(g.Place(h.Line, 0), "intake.no_name_column", "found", excerpt(strings.Join(h.Filled(), ", ")))
	}
	if len(r.faults) > faults {
		return nil
	}
	warnOfDropped(uses, g.Place(h.Line, 0), r)
	if !h.has(sheet.Event) && r.stopAt(checkList(g, body, r.limits)) {
		return nil
	}
	if opts.DateOrder == "" {
		born := make([]string, len(body))
		for i, row := range body {
			born[i] = row.Cell(h.at(sheet.Born))
		}
		opts.DateOrder = settleOrder(born, func(i int) fault.Place { return g.Place(body[i].Line, h.at(sheet.Born)) }, r)
	}
	oneEvent := h.at(sheet.Event) == 0 && !varies(body, 0) // whose name may begin as a comment does
	list := make([]entrant, 0, len(body))
	for _, row := range body {
		if r.hasStopped(g.Place(row.Line, 0)) {
			return nil
		}
		e := entryRow{g, h, row, r, opts.Teams}.read(opts.DateOrder)
		switch filled := row.Filled(); {
		case g.Worksheet == "" && len(row.Cells) > len(h.Cells) && strings.Join(row.Cells[len(h.Cells):], "") != "":
			r.faults.Add(e.place, "intake.extra_cells", "cells", len(row.Cells), "headers", len(h.Cells))
		case strings.HasPrefix(row.Cell(0), "# ") && (!oneEvent || e.name == ""):
		case e.name == "" && isOneOf(e.team, totalWords):
			r.warnings.Add(e.place, "intake.row_skipped", "text", excerpt(filled[0]))
		case e.name == "" && e.team != "":
			e.keepPrivate(r)
			list = append(list, e)
		case e.name == "" && len(filled) > 1:
			r.faults.Add(e.place, "intake.no_name")
		case e.name == "" && listMark().MatchString(filled[0]+" "): // a row made ready
		case e.name == "" || e.event == "" && e.name == filled[0] && isOneOf(e.name, totalWords), // Sum is also a name
			isCount(e.name):
			r.warnings.Add(e.place, "intake.row_skipped", "text", excerpt(filled[0]))
		default:
			e.keepPrivate(r)
			list = append(list, e)
		}
	}
	return list
}

// checkList refuses more rows than one event can come of, were there one for
// each partner of every pair.
func checkList(g *grid.Grid, rows []grid.Row, limits Limits) error {
	return limits.checkEvent((len(rows)-grid.HeadRows)/2, 0, fault.Place{File: g.File})
}
