package intake

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/dates"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/sport"
)

// An entryRow reads the particulars in one row under a header.
type entryRow struct {
	grid   *grid.Grid
	header header
	row    grid.Row
	*report

	isSquads bool // a row is one player of a team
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
	row := entrant{
		place:   e.grid.Place(e.row.Line, e.header.nameColumn()),
		event:   e.joined(sheet.Event),
		name:    e.joined(sheet.GivenName, sheet.Name, sheet.Surname),
		partner: e.joined(ofPartner(sheet.GivenName, sheet.Name, sheet.Surname)...),
		entry: event.Entry{
			Number: e.number(sheet.Number), Rating: e.number(sheet.Rating), Grade: e.grade(),
			Club: e.ofBoth(sheet.Club), Federation: e.ofBoth(sheet.Federation), Category: e.cell(sheet.Category),
			Group: e.group(), Line: e.number(sheet.DrawLine),
		},
		person: event.Person{
			Tag: strings.TrimPrefix(e.cell(sheet.ID), "#"), Title: e.cell(sheet.Title), FideID: e.cell(sheet.FideID),
			Sex: e.sex(sheet.Sex), Born: e.born(sheet.Born, order), Phone: e.contacts(sheet.Phone),
		},
		partnerPerson: event.Person{
			Sex: e.sex(sheet.Sex.OfPartner()), Born: e.born(sheet.Born.OfPartner(), order), Phone: e.contacts(sheet.Phone.OfPartner()),
		},
	}
	if e.isSquads {
		reserve := e.cell(sheet.Reserve)
		row.team, row.isReserve = e.cell(sheet.Team), reserve != "" && !isOneOf(reserve, "no n false 0 ไม่ ไม่ใช่ нет nein")
	}
	var isShared bool
	row.seeds, isShared = readSeedBand(e.cell(sheet.Seed))
	if !isShared {
		row.entry.Seed = e.number(sheet.Seed)
	}
	return row
}

// cells returns what stands in all the columns of some kinds.
func (e entryRow) cells(columns ...sheet.Column) (cells []string) {
	for _, column := range columns {
		for _, at := range e.header.all(column) {
			if cell := e.row.Cell(at); !event.IsBlank(cell) {
				cells = append(cells, cell)
			}
		}
	}
	return cells
}

func (e entryRow) joined(columns ...sheet.Column) string {
	return strings.Join(e.cells(columns...), " ")
}

// ofBoth writes the clubs of a pair as its names are written, or once if they are the same.
func (e entryRow) ofBoth(column sheet.Column) string {
	cells := slices.DeleteFunc([]string{e.cell(column), e.cell(column.OfPartner())}, event.IsBlank)
	isSame := func(a, b string) bool { return sheet.Fold(a) == sheet.Fold(b) }
	return strings.Join(slices.CompactFunc(cells, isSame), " / ")
}

// contacts joins the columns of phone numbers and of e-mail addresses.
func (e entryRow) contacts(column sheet.Column) string { return joinContacts(e.cells(column)...) }

func (e entryRow) born(column sheet.Column, order dates.Order) event.Date {
	cell := e.cell(column)
	if strings.Trim(cell, "0") == "" { // FIDE's list has 0000
		return event.Date{}
	}
	born, _, ok := dates.Parse(cell, order)
	if !ok {
		e.warnings.Add(e.place(column), "intake.bad_born", "text", excerpt(cell))
	}
	return born
}

func (e entryRow) number(column sheet.Column) int {
	text := e.cell(column)
	n, ok := readNumber(text)
	if !ok {
		e.faults.Add(e.place(column), "intake.not_a_number", "text", excerpt(text), "column", column)
	}
	return n
}

// readNumber reads "[1]" and "2,150". A cell that says there is none is 0.
func readNumber(cell string) (int, bool) {
	text := strings.Trim(cell, "[]()")
	if len(text) == len("2,150") && strings.ContainsAny(text[1:2], " ,.'") {
		text = text[:1] + text[2:]
	}
	if n, ok := count(text); ok {
		return n, true
	}
	return 0, event.IsBlank(text) || isOneOf(text, "unrated unr ur nr none unseeded ไม่มี")
}

// grade passes over what is no grade of Go, since schools have grades too.
func (e entryRow) grade() event.Grade {
	grade, _ := event.ParseGrade(sport.Digits(cmp.Or(e.cell(sheet.Grade), e.cell(sheet.Rank))))
	return grade
}

func (e entryRow) sex(column sheet.Column) string {
	switch text := e.cell(column); {
	case text == "":
	case isOneOf(text, "m male man men boy ช ชาย м муж мужской männlich"):
		return "m"
	case isOneOf(text, "w f female woman women girl ญ หญิง ж жен женский weiblich"):
		return "w"
	case !isOneOf(text, "x d other"):
		e.warnings.Add(e.place(column), "intake.bad_sex", "text", excerpt(text))
	}
	return ""
}
