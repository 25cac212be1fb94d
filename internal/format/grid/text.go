package grid

import (
	"iter"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/records"
)

// A Layout is how text is cut into cells: the character between them, or one
// of the constants.
type Layout byte

// The layouts that are not a separator alone.
const (
	Lines    Layout = '\n' // a line is one cell
	Markdown Layout = '|'  // also with a rule under the header, and bars at the edges
	Aligned  Layout = ' '  // two or more spaces part the cells
)

// How far down a header may stand.
const (
	HeadRows  = 100
	headBytes = 1 << 19
)

// Heads yields the first rows of text in each layout that it may have, so that
// the caller can pick the one in which it knows the header. Excel's "sep=;"
// line leaves one.
func Heads(text string) iter.Seq2[Layout, *Grid] {
	return func(yield func(Layout, *Grid) bool) {
		layouts := []Layout{'\t', ';', ',', Markdown, Aligned}
		if stated, ok := statedLayout(text); ok {
			layouts = []Layout{stated}
		}
		for _, layout := range layouts {
			head := &Grid{}
			_ = head.read(text[:min(len(text), headBytes)], layout, HeadRows) // what stops the head stops Read too
			if !yield(layout, head) {
				return
			}
		}
	}
}

func statedLayout(text string) (Layout, bool) {
	line, _, _ := strings.Cut(text, "\n")
	rest, ok := strings.CutPrefix(strings.ToLower(strings.TrimPrefix(line[:min(len(line), 6)], `"`)), "sep=")
	if !ok || rest == "" {
		return 0, false
	}
	return Layout(rest[0]), true
}

// Read cuts the text of the named file into a grid. Lines end in "\n".
func Read(name, text string, layout Layout, limits Limits) (*Grid, error) {
	g := &Grid{File: name, Limits: limits}
	return g, g.read(text, layout, MaxRows+1)
}

func (g *Grid) read(text string, layout Layout, most int) error {
	s := scanner{rest: text, line: 1, separator: byte(layout)}
	if _, ok := statedLayout(text); ok {
		s.nextLine()
	}
	for s.rest != "" && len(g.Rows) < most {
		line := s.line
		cells, ok := s.row(layout)
		switch {
		case len(cells) > maxRaw:
			return g.TooLarge(line)
		case !ok:
			return fault.New("grid.open_quote").At(fault.Place{File: g.File, Line: s.line})
		}
		for i, cell := range cells {
			cells[i] = records.Unguard(strings.TrimSpace(cell))
		}
		if err := g.Add(line, cells); err != nil {
			return err
		}
	}
	return nil
}

// maxRaw is the width of a worksheet, to which a spreadsheet may pad its CSV.
const maxRaw = 16_384

// A scanner reads CSV as people type it. Package encoding/csv either refuses a
// space after a closing quote and a nickname in quotes, or with LazyQuotes runs
// on through the following rows in silence.
type scanner struct {
	rest      string
	line      int
	separator byte
	cells     []string // of the last row, whose room the next takes over
}

func (s *scanner) nextLine() string {
	line, rest, _ := strings.Cut(s.rest, "\n")
	s.rest = rest
	s.line++
	return line
}

func (s *scanner) row(layout Layout) (cells []string, ok bool) {
	switch layout {
	case Lines:
		return []string{s.nextLine()}, true
	case Markdown:
		return markdownCells(s.nextLine()), true
	case Aligned:
		return alignedCells(s.nextLine()), true
	}
	cells = s.cells[:0]
	for len(cells) <= maxRaw {
		cell, ok := s.cell()
		if !ok {
			return nil, false
		}
		cells = append(cells, cell)
		if s.rest == "" || s.rest[0] == '\n' {
			s.nextLine()
			break
		}
		s.rest = s.rest[1:]
	}
	s.cells = cells
	return cells, true
}

// cell reads up to the next separator or line end. It reports false for a quote
// that opens the cell and is never closed.
func (s *scanner) cell() (string, bool) {
	// ="2-1" is how other programs keep Excel from making a date.
	if start := strings.TrimPrefix(strings.TrimLeft(s.rest, " "), "="); strings.HasPrefix(start, `"`) {
		end := closingQuote(start)
		if end < 0 {
			return "", false
		}
		inner, after := start[1:end], strings.TrimLeft(start[end+1:], " \u00A0")
		breaks := strings.Count(inner, "\n")
		if after == "" || after[0] == s.separator || after[0] == '\n' {
			s.rest, s.line = after, s.line+breaks
			return strings.ReplaceAll(inner, `""`, `"`), true
		}
		if breaks > 0 {
			return "", false
		}
	}
	end := 0
	for end < len(s.rest) && s.rest[end] != s.separator && s.rest[end] != '\n' {
		end++
	}
	cell := s.rest[:end]
	s.rest = s.rest[end:]
	return cell, true
}

// closingQuote returns the index of the quote that ends text's first, or -1.
func closingQuote(text string) int {
	for i := 1; i < len(text); i++ {
		if text[i] == '"' {
			if !strings.HasPrefix(text[i+1:], `"`) {
				return i
			}
			i++
		}
	}
	return -1
}
