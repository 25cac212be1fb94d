package terminal

import (
	"bytes"
	"io"
	"strings"
)

// A Page writes lines and grids, cleaning all text on the way. It reports no
// errors: give it a [bufio.Writer], which keeps the first one for its Flush.
type Page struct {
	w       io.Writer
	colour  bool
	written bool
	gap     bool
}

// NewPage returns a page that writes to w, in colour or not.
func NewPage(w io.Writer, colour bool) *Page { return &Page{w: w, colour: colour} }

// Line writes a line in the given style.
func (p *Page) Line(style Style, text string) { p.write(p.paint(style, Clean(text))) }

// lineWidth is where a paragraph wraps. It is fixed, so that the same text
// reaches a terminal, a file and a message.
const lineWidth = 100

// Paragraph writes indented text, wrapped at its spaces.
func (p *Page) Paragraph(indent int, text string) {
	margin := strings.Repeat(" ", indent)
	line := ""
	for word := range strings.SplitSeq(Clean(text), " ") {
		if line != "" && indent+Width(line)+Width(word) > lineWidth {
			p.write(margin + strings.TrimRight(line, " "))
			line = ""
		}
		line += word + " "
	}
	p.write(margin + strings.TrimRight(line, " "))
}

// Gap asks for one empty line between what is written and what follows.
func (p *Page) Gap() {
	p.gap = p.written
}

// Heading starts a section.
func (p *Page) Heading(text string) {
	p.Gap()
	p.Line(Bold, text)
}

func (p *Page) write(line string) {
	if p.gap {
		line = "\n" + line
	}
	_, _ = io.WriteString(p.w, line+"\n")
	p.written, p.gap = true, false
}

func (p *Page) paint(style Style, text string) string {
	if !p.colour || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// A Grid is text in columns.
type Grid struct {
	Indent  int
	Columns []Column // if none has a title, the grid has no header
	Rows    [][]Cell // a row may be short
}

// A Column of a grid is at least Width cells wide.
type Column struct {
	Title   string
	Right   bool // aligned to the right, as numbers are
	Decimal bool // with Right: aligned at the decimal point
	Width   int
}

// A Cell is a piece of text in one style.
type Cell struct {
	Text  string
	Style Style
}

// Add appends a row of plain cells.
func (g *Grid) Add(texts ...string) {
	row := make([]Cell, len(texts))
	for i, text := range texts {
		row[i].Text = text
	}
	g.Rows = append(g.Rows, row)
}

// Grid writes g with each column as wide as its widest cell.
func (p *Page) Grid(g Grid) {
	// A column has two parts: up to its decimal point, and from there on.
	before, after := make([]int, len(g.Columns)), make([]int, len(g.Columns))
	for _, row := range g.Rows {
		for i, cell := range row {
			whole, decimals := g.Columns[i].measure(Clean(cell.Text))
			before[i], after[i] = max(before[i], whole), max(after[i], decimals)
		}
	}
	for i, column := range g.Columns {
		before[i] = max(before[i], column.Width-after[i], Width(Clean(column.Title))-after[i])
	}
	var line []byte
	write := func(row []Cell, isHeader bool) {
		line = pad(line[:0], g.Indent)
		for i, cell := range row {
			text := Clean(cell.Text)
			whole, decimals := g.Columns[i].measure(text)
			if isHeader {
				whole, decimals = whole+decimals-after[i], after[i]
			}
			left, right := before[i]-whole, after[i]-decimals
			if !g.Columns[i].Right {
				left, right = 0, left+right
			}
			line = pad(append(pad(line, left), p.paint(cell.Style, text)...), right+2)
		}
		p.write(string(bytes.TrimRight(line, " ")))
	}
	if header, ok := g.header(); ok {
		write(header, true)
	}
	for _, row := range g.Rows {
		write(row, false)
	}
}

func (c *Column) measure(text string) (whole, decimals int) {
	if point := strings.IndexByte(text, '.'); c.Decimal && point >= 0 {
		return Width(text[:point]), Width(text[point:])
	}
	return Width(text), 0
}

func pad(line []byte, spaces int) []byte {
	for range spaces {
		line = append(line, ' ')
	}
	return line
}

func (g *Grid) header() (cells []Cell, ok bool) {
	for _, column := range g.Columns {
		cells = append(cells, Cell{column.Title, Dim})
		ok = ok || column.Title != ""
	}
	return cells, ok
}
