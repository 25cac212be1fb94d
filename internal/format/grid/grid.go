// Package grid reads text as rows of cells, before anything is known of what
// they mean.
package grid

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// The limits of a grid.
const (
	MaxRows    = 500_000
	MaxColumns = 2_000
	MaxCells   = 10_000_000
)

// Limits are lower ones, for a reader that can hold less. Zero leaves the highest.
type Limits struct{ Rows, Cells int }

// OrMax returns l with the highest limit for each that it leaves open.
func (l Limits) OrMax() Limits { return Limits{cmp.Or(l.Rows, MaxRows), cmp.Or(l.Cells, MaxCells)} }

// A Grid is a table as it was saved, less its empty rows.
type Grid struct {
	File      string
	Worksheet string // empty for text
	Rows      []Row
	Limits    Limits
	Spent     int // the cells so far

	// Merged has the last line of each cell that covers several, by its line and column.
	Merged map[[2]int]int

	width int // up to the last column in use so far
}

// A Row holds cells that have been through [event.CleanText].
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

// Add cleans cells in place and, unless all are empty, appends a copy as a row,
// less the padding to the right of the table. It fails past a limit.
func (g *Grid) Add(line int, cells []string) error {
	used := 0
	for i, cell := range cells {
		cells[i] = event.CleanText(cell)
		if cells[i] != "" {
			used = i + 1
		}
	}
	if used == 0 {
		return nil
	}
	g.width = max(g.width, used)
	if len(g.Rows) > 0 { // a reader may keep a header of its own there
		g.width = max(g.width, len(g.Rows[0].Cells))
	}
	cells = cells[:min(len(cells), g.width)]
	g.Spent += len(cells)
	limits := g.Limits.OrMax()
	if len(g.Rows) >= limits.Rows || used > MaxColumns || g.Spent > limits.Cells {
		return g.TooLarge(line)
	}
	g.Rows = append(g.Rows, Row{line, slices.Clone(cells)})
	return nil
}

// Unmerge repeats each merged cell of a column in the rows that it covers.
func (g *Grid) Unmerge(rows []Row, column int) {
	text, until := "", 0
	for i := 0; i < len(rows) && column >= 0 && len(g.Merged) > 0; i++ {
		row := &rows[i]
		if last, ok := g.Merged[[2]int{row.Line, column}]; ok {
			text, until = row.Cell(column), last
		} else if row.Line <= until {
			row.Cells = append(row.Cells, make([]string, max(column+1-len(row.Cells), 0))...)
			row.Cells[column] = text
		}
	}
}

// TooLarge returns the error for a grid that passes a limit at a line.
func (g *Grid) TooLarge(line int) error {
	limits := g.Limits.OrMax()
	return fault.New("grid.too_large", "rows", limits.Rows, "columns", MaxColumns, "cells", limits.Cells).At(fault.Place{File: g.File, Line: line})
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
