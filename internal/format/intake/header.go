package intake

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// A header says what each column of a grid means.
type header struct {
	grid.Row
	columns  []sheet.Column
	headings []sheet.Heading // what the words say, guesses too
	chosen   []bool          // by the user
}

func readHeader(row grid.Row) header {
	n := len(row.Cells)
	h := header{row, make([]sheet.Column, n), make([]sheet.Heading, n), make([]bool, n)}
	for i, cell := range row.Cells {
		h.headings[i] = sheet.ReadHeading(cell)
		if h.headings[i].Fit != sheet.Guessed {
			h.columns[i] = h.headings[i].Column
		}
	}
	return h
}

// label names a column in a message.
func (h header) label(i int) string { return cmp.Or(h.Cell(i), strconv.Itoa(i+1)) }

func knownHeaders(row grid.Row) int {
	h := readHeader(row)
	return len(h.columns) - len(h.all(""))
}

// at returns the first column of a kind, or -1.
func (h header) at(column sheet.Column) int { return slices.Index(h.columns, column) }

func (h header) has(column sheet.Column) bool { return h.at(column) >= 0 }

func (h header) all(column sheet.Column) []int {
	var found []int
	for i, c := range h.columns {
		if c == column {
			found = append(found, i)
		}
	}
	return found
}

// fallBack lets the first of the stand-ins that is there serve for a missing column.
func (h header) fallBack(column sheet.Column, standIns ...sheet.Column) {
	for _, standIn := range standIns {
		if at := h.at(standIn); at >= 0 && !h.has(column) {
			h.columns[at] = column
		}
	}
}

// pairUp lets a header that stands twice, such as "Team", serve for both sides.
func (h header) pairUp(home, away sheet.Column, standIns ...sheet.Column) {
	for _, standIn := range standIns {
		if two := h.all(standIn); len(two) == 2 && !h.has(home) && !h.has(away) {
			h.columns[two[0]], h.columns[two[1]] = home, away
		}
	}
}

// prefer moves a column's meaning to the header that Drawhall itself writes, if
// another spelling stands beside it, and reports a header that is there twice.
func (h header) prefer(g *grid.Grid, r *report, columns ...sheet.Column) {
	for _, column := range columns {
		found := h.all(column)
		if len(found) < 2 {
			continue
		}
		exact := slices.DeleteFunc(slices.Clone(found), func(i int) bool { return !strings.EqualFold(h.Cells[i], string(column)) })
		if len(exact) != 1 {
			r.faults.Add(g.Place(h.Line, found[1]), "intake.column_twice", "first", h.Cells[found[0]], "second", h.Cells[found[1]], "column", column)
			continue
		}
		for _, i := range found {
			h.columns[i] = ""
		}
		h.columns[exact[0]] = column
	}
}

// repeats reports whether row is the header again, as at the top of each page.
func (h header) repeats(row grid.Row) bool {
	same := 0
	for i, cell := range row.Cells {
		if cell != "" && !strings.EqualFold(cell, h.Cell(i)) {
			return false
		} else if cell != "" {
			same++
		}
	}
	return same > 1
}

// ownHeaders names the first width columns for the notes that keep their cells,
// so that no two names are alike and none is one that Drawhall writes.
func (h header) ownHeaders(width int) []string {
	names := make([]string, width)
	taken := map[string]bool{}
	for i := range names {
		name := h.Cell(i)
		if name == "" {
			name = "column"
		}
		for h.Cell(i) == "" && name == "column" || taken[name] || h.isWritten(sheet.Recognise(name)) {
			name += " [" + strconv.Itoa(i+1) + "]"
		}
		names[i], taken[name] = name, true
	}
	return names
}

// isWritten reports whether Drawhall may write a column itself, on the sheet that has this header.
func (h header) isWritten(column sheet.Column) bool {
	isPlayers := column == sheet.HomePlayers || column == sheet.AwayPlayers
	return slices.Contains(sheet.Columns[:], column) && (!isPlayers || h.has(sheet.Rubber))
}

// missing reports the columns that the header lacks.
func (h header) missing(g *grid.Grid, columns ...sheet.Column) error {
	var faults fault.List
	found := h.Filled()
	for _, column := range columns {
		if !h.has(column) {
			faults.Add(g.Place(h.Line, 0), "intake.no_column", "column", column, "found", excerpt(strings.Join(found, ", ")))
		}
	}
	return faults.Err()
}

// excerpt shortens text that a message quotes.
func excerpt(text string) string {
	const most = 80
	if runes := []rune(text[:min(len(text), 4*most+1)]); len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return text
}
