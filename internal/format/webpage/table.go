package webpage

import (
	"regexp"
	"strings"
	"sync"

	"golang.org/x/net/html"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/grid"
)

// A table is one that is being read. HTML lets a cell or a row end by the next one's start.
type table struct {
	whole, grid *grid.Grid
	line        int
	row         []string
	merged      map[int]mergedCell // by column
	rows        int                // so far

	inCell        bool
	blocks        []string // of the open cell, before text
	text          strings.Builder
	mark          string // follows text
	width, height int
}

// A mergedCell covers rows beneath its own.
type mergedCell struct {
	text  string
	until int // the first row that it does not cover
}

// vegaMarks are the classes by which alone Vega's wall chart shows White, Black and a forfeit.
var vegaMarks = map[string]string{"cw": "w", "cb": "b", "cf": "f"}

func (t *table) take(token html.Token, line int) error {
	starts := token.Type != html.EndTagToken
	switch token.Data {
	case "tr":
		return t.endRow()
	case "td", "th", "caption":
		t.endCell()
		if len(t.row) > grid.MaxColumns {
			return t.whole.TooLarge(line)
		}
		if len(t.row) == 0 {
			t.line = line
		}
		t.inCell, t.width, t.height = starts, span(token, "colspan"), span(token, "rowspan")
	case "div", "p":
		t.endBlock()
		t.mark = vegaMarks[attribute(token, "class")]
	case "br":
		t.write(" ")
	}
	return nil
}

func (t *table) write(text string) {
	if t.inCell {
		t.text.WriteString(text)
	}
}

func (t *table) endBlock() {
	text := event.CleanText(t.text.String())
	if text != "" && strings.Trim(text, "0123456789") == "" {
		text += t.mark
	}
	if text != "" {
		t.blocks = append(t.blocks, text)
	}
	t.text.Reset()
	t.mark = ""
}

// A name may have blocks after it with the player's number, title, rating and federation.
var (
	nameShape    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\pL{3}`) })
	detailsShape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(?:(?:[\d.()-]+|[A-Z]{2,3}) )+$`) })
)

func (t *table) endCell() {
	if !t.inCell {
		return
	}
	t.endBlock()
	if len(t.blocks) > 2 && nameShape().MatchString(t.blocks[0]) && detailsShape().MatchString(strings.Join(t.blocks[1:], " ")+" ") {
		t.blocks = t.blocks[:1]
	}
	t.fillMerged()
	const longestRepeated = 1000
	text := strings.Join(t.blocks, " ")
	for range t.width {
		if t.height > 1 {
			t.merged[len(t.row)] = mergedCell{text[:min(len(text), longestRepeated)], t.rows + t.height}
		}
		t.row, text = append(t.row, text), ""
	}
	t.inCell, t.blocks = false, nil
}

// fillMerged repeats the cells that reach down to where the row has come.
func (t *table) fillMerged() {
	for t.merged[len(t.row)].until > t.rows {
		t.row = append(t.row, t.merged[len(t.row)].text)
	}
}

func (t *table) endRow() error {
	t.endCell()
	if len(t.row) == 0 {
		return nil
	}
	t.fillMerged()
	row := t.row
	t.row, t.rows = nil, t.rows+1
	t.whole.Spent += len(row)
	if t.whole.Spent > t.whole.Limits.OrMax().Cells {
		return t.whole.TooLarge(t.line)
	}
	return t.grid.Add(t.line, row)
}
