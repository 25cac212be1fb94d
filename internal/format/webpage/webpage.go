// Package webpage reads the tables of a saved web page as grids.
package webpage

import (
	"bytes"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/drawhall/drawhall/internal/format/grid"
)

var opening = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^\s*<(?:!doctype html|!--|\?xml|(?:html|head|meta|body|div|h[1-6]|table|pre)[\s>])`)
})

// Is reports whether text opens as HTML does.
func Is(text string) bool { return opening().MatchString(text[:min(len(text), 1<<12)]) }

// A Page is what a page holds in columns.
type Page struct {
	Tables []*grid.Grid // each with the heading before it as its first row
	Plain  string       // the preformatted text, on the lines where the file has it
}

type reader struct {
	Page
	whole   grid.Grid // counts the cells of all tables against the limits
	line    int
	open    []*table // a page may lay its tables out in another
	heading grid.Row // the last, until a table takes it

	within string // the heading or the preformatted element that is open
	hidden string // the element whose text is not read
	depth  int    // of such elements within it
	text   strings.Builder
	plain  strings.Builder
	lines  int // of plain
}

// Read reads the named file. It uses the tokenizer, because the parser's tree has no
// line numbers and takes many times the file's size.
func Read(name, text string, limits grid.Limits) (*Page, error) {
	r := reader{whole: grid.Grid{File: name, Limits: limits}, line: 1}
	for tokens := html.NewTokenizer(strings.NewReader(text)); tokens.Next() != html.ErrorToken; {
		breaks := bytes.Count(tokens.Raw(), []byte("\n"))
		if err := r.take(tokens.Token()); err != nil {
			return nil, err
		}
		r.line += breaks
	}
	for len(r.open) > 0 {
		if err := r.endTable(); err != nil {
			return nil, err
		}
	}
	r.Plain = r.plain.String()
	return &r.Page, nil
}

func (r *reader) take(t html.Token) error {
	starts, ends := t.Type == html.StartTagToken || t.Type == html.SelfClosingTagToken, t.Type == html.EndTagToken
	switch {
	case r.hidden != "":
		r.passOver(t)
	case t.Type == html.TextToken:
		r.write(t.Data)
	case t.Type == html.StartTagToken && isHidden(t):
		r.hidden, r.depth = t.Data, 1
	case starts && t.Data == "table":
		return r.startTable()
	case ends && t.Data == "table" && len(r.open) > 0:
		return r.endTable()
	case slices.Contains([]string{"h1", "h2", "h3", "h4", "h5", "h6", "pre"}, t.Data) && (starts || ends):
		r.turn(t.Data, starts)
	case len(r.open) > 0 && (starts || ends):
		return r.open[len(r.open)-1].take(t, r.line)
	}
	return nil
}

// isHidden knows the elements that a reader of the table does not see as part of it:
// programs, the marks of footnotes, and the keys by which a column is sorted.
func isHidden(t html.Token) bool {
	style := strings.ReplaceAll(attribute(t, "style"), " ", "")
	return t.Data == "script" || t.Data == "style" || t.Data == "sup" || t.Data == "span" && strings.Contains(style, "display:none")
}

func (r *reader) passOver(t html.Token) {
	switch {
	case t.Data != r.hidden:
	case t.Type == html.StartTagToken:
		r.depth++
	case t.Type == html.EndTagToken:
		r.depth--
	}
	if r.depth == 0 {
		r.hidden = ""
	}
}

func (r *reader) write(text string) {
	switch r.within {
	case "":
	case "pre":
		lacking := max(r.line-1-r.lines, 0)
		r.plain.WriteString(strings.Repeat("\n", lacking) + text)
		r.lines += lacking + strings.Count(text, "\n")
	default:
		r.text.WriteString(text)
	}
	if len(r.open) > 0 {
		r.open[len(r.open)-1].write(text)
	}
}

// turn begins or ends a heading or preformatted text.
func (r *reader) turn(element string, starts bool) {
	if !starts && element != "pre" {
		r.heading = grid.Row{Line: r.line, Cells: []string{r.text.String()}}
	}
	r.text.Reset()
	r.within = ""
	if starts {
		r.within = element
	}
}

func (r *reader) startTable() error {
	const deepest = 32
	if len(r.open) == deepest {
		return r.whole.TooLarge(r.line)
	}
	t := &table{whole: &r.whole, merged: map[int]mergedCell{}, grid: &grid.Grid{File: r.whole.File, Limits: r.whole.Limits}}
	heading := r.heading
	r.open, r.heading = append(r.open, t), grid.Row{}
	return t.grid.Add(heading.Line, heading.Cells)
}

func (r *reader) endTable() error {
	t := r.open[len(r.open)-1]
	r.open = r.open[:len(r.open)-1]
	err := t.endRow()
	if len(t.grid.Rows) > 1 {
		r.Tables = append(r.Tables, t.grid)
	}
	return err
}

func attribute(t html.Token, key string) string {
	for _, a := range t.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

// span returns how many rows or columns a cell covers.
func span(t html.Token, key string) int {
	n, _ := strconv.Atoi(attribute(t, key))
	return min(max(n, 1), grid.MaxColumns)
}
