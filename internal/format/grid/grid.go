// Package grid reads text as rows of cells, before anything is known of what
// they mean.
package grid

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/drawhall/drawhall/internal/fault"
)

// The limits of a grid.
const (
	MaxRows    = 500_000
	MaxColumns = 2_000
	MaxCells   = 10_000_000
)

// A Grid is a table as it was saved, less its empty rows.
type Grid struct {
	File      string
	Worksheet string // empty for text
	Rows      []Row
	Spent     int // the cells so far, which the grids of one file count together
}

// A Row holds cells that have been through [Clean].
type Row struct {
	Line  int
	Cells []string
}

// Cell returns the cell of a column, or nothing if the row has no such column.
func (r Row) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Filled returns the cells that are not empty.
func (r Row) Filled() []string {
	return slices.DeleteFunc(slices.Clone(r.Cells), func(cell string) bool { return cell == "" })
}

// Add cleans cells in place and, unless all are empty, appends them as a row.
// It fails past a limit.
func (g *Grid) Add(line int, cells []string) error {
	used := 0
	for i, cell := range cells {
		if cells[i] = Clean(cell); cells[i] != "" {
			used = i + 1
		}
	}
	if used > 0 {
		g.Rows = append(g.Rows, Row{line, cells})
	}
	if g.Spent += len(cells); len(g.Rows) > MaxRows || used > MaxColumns || g.Spent > MaxCells {
		return g.TooLarge(line)
	}
	return nil
}

// TooLarge returns the error for a grid that passes a limit at a line.
func (g *Grid) TooLarge(line int) error {
	return fault.New("grid.too_large", "rows", MaxRows, "columns", MaxColumns, "cells", MaxCells).At(fault.Place{File: g.File, Line: line})
}

// Place returns where a cell stands: its line and, in a workbook, its address.
func (g *Grid) Place(line, column int) fault.Place {
	place := fault.Place{File: g.File, Line: line}
	if g.Worksheet != "" {
		letters := ""
		for n := max(column, 0) + 1; n > 0; n = (n - 1) / 26 {
			letters = string(rune('A'+(n-1)%26)) + letters
		}
		place.Field = g.Worksheet + "!" + letters + strconv.Itoa(line)
	}
	return place
}

// colourCode is what text copied from a terminal may hold.
var colourCode = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\x1b\[[0-9;]*[A-Za-z]`) })

// Clean returns a cell as a person sees it: composed, with single spaces, and
// without control characters or invisible marks.
func Clean(cell string) string {
	if strings.Contains(cell, "\x1b[") {
		cell = colourCode().ReplaceAllString(cell, "")
	}
	if !isPlain(cell) {
		cell = strings.Map(func(r rune) rune {
			switch {
			case unicode.IsSpace(r):
				return ' '
			case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), strings.ContainsRune("\u00AD\u200B\u2060\uFEFF\uFFFE\uFFFF", r):
				return -1
			}
			return r
		}, cell)
		cell = norm.NFC.String(strings.Join(strings.Fields(cell), " "))
	}
	return cell
}

// isPlain reports whether Clean has nothing to do, as for most cells.
func isPlain(cell string) bool {
	before := byte(' ')
	for i := range len(cell) {
		b := cell[i]
		if b < ' ' || b >= utf8.RuneSelf-1 || b == ' ' && before == ' ' {
			return false
		}
		before = b
	}
	return before != ' ' || cell == ""
}
