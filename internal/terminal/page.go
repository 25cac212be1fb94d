package terminal

import (
	"io"
	"slices"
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
	rows := g.aligned()
	if header, ok := g.header(); ok {
		rows = append([][]Cell{header}, rows...)
	}
	widths := make([]int, len(g.Columns))
	for i, column := range g.Columns {
		widths[i] = column.Width
	}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], Width(Clean(cell.Text)))
		}
	}
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			text := Clean(cell.Text)
			padding := strings.Repeat(" ", widths[i]-Width(text))
			if text = p.paint(cell.Style, text); g.Columns[i].Right {
				cells[i] = padding + text
			} else {
				cells[i] = text + padding
			}
		}
		p.write(strings.TrimRight(strings.Repeat(" ", g.Indent)+strings.Join(cells, "  "), " "))
	}
}

// aligned returns the rows with room left for the decimals that a number lacks.
func (g *Grid) aligned() [][]Cell {
	decimals := func(text string) int { return len(text) - strings.IndexByte(text+".", '.') }
	most := make([]int, len(g.Columns))
	for _, row := range g.Rows {
		for i, cell := range row {
			most[i] = max(most[i], decimals(cell.Text))
		}
	}
	rows := make([][]Cell, len(g.Rows))
	for r, row := range g.Rows {
		rows[r] = slices.Clone(row)
		for i, cell := range row {
			if g.Columns[i].Decimal {
				rows[r][i].Text += strings.Repeat(" ", most[i]-decimals(cell.Text))
			}
		}
	}
	return rows
}

func (g *Grid) header() (cells []Cell, ok bool) {
	for _, column := range g.Columns {
		cells = append(cells, Cell{column.Title, Dim})
		ok = ok || column.Title != ""
	}
	return cells, ok
}
