package intake

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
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
	g, err := entriesGrid(name, data, opts)
	if err != nil {
		return nil, nil, err
	}
	if g == nil { // a kind of file that has matches too
		return entriesOfMatches(name, data, opts, sport.Notation{Sport: sport.Chess})
	}
	r := report{limits: opts.Limits}
	events = readEntries(g, opts, &r)
	warnings, err = r.close()
	return events, warnings, err
}

// entriesGrid returns nil for a TRF or a PGN.
func entriesGrid(name string, data []byte, opts Options) (*grid.Grid, error) {
	if workbook.Is(data) {
		b, err := openBook(name, data, opts.Limits)
		if err != nil {
			return nil, err
		}
		g, err := b.chooseEntries(opts.Worksheet)
		if err != nil {
			return nil, err
		}
		return g, b.Finish(g)
	}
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
	if layout, score := bestLayout(text, entriesLikeness); score > 0 {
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

func readEntries(g *grid.Grid, opts Options, r *report) []*event.Event {
	return enrol(entrantsOf(g, opts, r), r)
}

func entrantsOf(g *grid.Grid, opts Options, r *report) (list []entrant) {
	if at, score := bestRow(g, entriesLikeness); score > 0 {
		list = readEntrants(g, at, opts, r)
	} else {
		list = readList(g, r)
	}
	if len(list) == 0 && len(r.faults) == 0 {
		r.faults.Add(fault.Place{File: g.File}, "intake.no_entries")
	}
	return list
}

// An entrant is a row of an entries file.
type entrant struct {
	place                     fault.Place
	event, name, partner      string
	entry                     event.Entry  // its particulars
	person                    event.Person // those of the person named first
	tightPair                 bool         // "Anan/Boon" is a pair
	needsWholePair            bool         // "Anan / TBD" is a fault
	contacts, partnerContacts []string     // taken out of the name and of the partner
}

// keepPrivate moves the contacts in a row's public cells to its people.
func (e *entrant) keepPrivate(r *report) {
	e.name, e.contacts = r.cutFromName(e.name, e.place)
	e.partner, e.partnerContacts = r.cutContacts(e.partner, e.place)
	r.cutFromDetails(&e.entry, &e.person, e.place)
}

func entriesHeader(row grid.Row) header {
	h := readHeader(row)
	if !h.has(sheet.Name) && !h.has(sheet.Result) { // "Player 1" and "Player 2" are a pair
		h.fallBack(sheet.Partner, sheet.Away)
		h.fallBack(sheet.Name, sheet.Home)
	}
	h.fallBack(sheet.Name, sheet.GivenName, sheet.Surname, sheet.Team)
	h.fallBack(sheet.Club, sheet.Team)
	return h
}

// entriesLikeness judges a row that has at least two cells.
// A header alone in its row heads a plain list, whose names may hold commas.
func entriesLikeness(row grid.Row) int {
	const titleLines = 5 // further down, "Player, Gary" is more likely a name
	switch h, known := entriesHeader(row), knownHeaders(row); {
	case len(row.Filled()) < 2:
		return 0
	case known > 1 && h.has(sheet.Name):
		return wholeHeader
	case known > 1:
		return min(known, 9)
	case h.has(sheet.Name) && row.Line <= titleLines && !readHeader(row).has(sheet.Home):
		return 10
	}
	return 0
}

func readEntrants(g *grid.Grid, at int, opts Options, r *report) []entrant {
	h := entriesHeader(g.Rows[at])
	if sheetLikeness(h.Row) == wholeHeader {
		r.faults.Add(g.Place(h.Line, 0), "intake.sheet_not_entries")
		return nil
	}
	h.pairUp(sheet.GivenName, sheet.Partner, sheet.Name)
	h.fallBack(sheet.Name, sheet.GivenName)
	h.prefer(g, r, sheet.Name, sheet.Event, sheet.Seed, sheet.Rating, sheet.Club)
	r.faults.Take(fault.Place{}, h.missing(g, sheet.Name))
	if len(r.faults) > 0 {
		return nil
	}
	body := slices.DeleteFunc(slices.Clone(g.Rows[at+1:]), h.repeats)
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
		e := entryRow{g, h, row, r}.read(opts.DateOrder)
		switch filled := row.Filled(); {
		case g.Worksheet == "" && len(row.Cells) > len(h.Cells) && strings.Join(row.Cells[len(h.Cells):], "") != "":
			r.faults.Add(e.place, "intake.extra_cells", "cells", len(row.Cells), "headers", len(h.Cells))
		case strings.HasPrefix(row.Cell(0), "# ") && (!oneEvent || e.name == ""):
		case e.name == "" && len(filled) > 1:
			r.faults.Add(e.place, "intake.no_name")
		case e.name == "" && listMark().MatchString(filled[0]+" "): // a row made ready
		case e.name == "" || e.event == "" && e.name == filled[0] && isOneOf(e.name, totalWords): // Sum is also a name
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

// An entryRow reads the particulars in one row under a header.
type entryRow struct {
	grid   *grid.Grid
	header header
	row    grid.Row
	*report
}

// cell takes a dash or "n/a" for an empty cell.
func (e entryRow) cell(column sheet.Column) string {
	cell := e.row.Cell(e.header.at(column))
	if event.IsBlank(cell) {
		return ""
	}
	return cell
}

func (e entryRow) place(column sheet.Column) fault.Place {
	return e.grid.Place(e.row.Line, e.header.at(column))
}

func (e entryRow) read(order dates.Order) entrant {
	name := strings.Join([]string{e.cell(sheet.GivenName), e.cell(sheet.Name), e.cell(sheet.Surname)}, " ")
	born, _, ok := dates.Parse(e.cell(sheet.Born), order)
	if !ok && e.cell(sheet.Born) != "" {
		e.warnings.Add(e.place(sheet.Born), "intake.bad_born", "text", excerpt(e.cell(sheet.Born)))
	}
	return entrant{
		place: e.place(sheet.Name), event: e.cell(sheet.Event), name: strings.TrimSpace(name), partner: e.cell(sheet.Partner),
		entry: event.Entry{
			Number: e.number(sheet.Number), Seed: e.number(sheet.Seed), Rating: e.number(sheet.Rating), Grade: e.grade(),
			Club: e.cell(sheet.Club), Federation: e.cell(sheet.Federation), Category: e.cell(sheet.Category),
		},
		person: event.Person{
			Tag: strings.TrimPrefix(e.cell(sheet.ID), "#"), Title: e.cell(sheet.Title), FideID: e.cell(sheet.FideID),
			Sex: e.sex(), Born: born, Phone: e.contacts(),
		},
	}
}

// contacts joins the columns of phone numbers and of e-mail addresses.
func (e entryRow) contacts() (list string) {
	for _, column := range e.header.all(sheet.Phone) {
		if cell := e.row.Cell(column); !event.IsBlank(cell) {
			list = joinContacts(list, cell)
		}
	}
	return list
}

func (e entryRow) number(column sheet.Column) int {
	text := strings.Trim(e.cell(column), "[]()")
	if len(text) == 5 && column == sheet.Rating && strings.ContainsAny(text[1:2], " ,.'") { // "2,150"
		text = text[:1] + text[2:]
	}
	n, ok := count(text)
	if !ok && text != "" && !isOneOf(text, "unrated unr ur nr none unseeded") {
		e.faults.Add(e.place(column), "intake.not_a_number", "text", excerpt(text), "column", column)
	}
	if !ok {
		return 0
	}
	return n
}

// grade passes over what is no grade of Go, since schools have grades too.
func (e entryRow) grade() event.Grade {
	grade, _ := event.ParseGrade(sport.Digits(cmp.Or(e.cell(sheet.Grade), e.cell(sheet.Rank))))
	return grade
}

func (e entryRow) sex() string {
	switch text := e.cell(sheet.Sex); {
	case text == "":
	case isOneOf(text, "m male man men boy ช ชาย м муж мужской männlich"):
		return "m"
	case isOneOf(text, "w f female woman women girl ญ หญิง ж жен женский weiblich"):
		return "w"
	case !isOneOf(text, "x d other"):
		e.warnings.Add(e.place(sheet.Sex), "intake.bad_sex", "text", excerpt(text))
	}
	return ""
}
