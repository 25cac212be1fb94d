package intake

import (
	"bytes"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/charset"
	"github.com/drawhall/drawhall/internal/format/crosstable"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/jsonrows"
	"github.com/drawhall/drawhall/internal/format/openfootball"
	"github.com/drawhall/drawhall/internal/format/pgn"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/format/trf"
	"github.com/drawhall/drawhall/internal/format/webpage"
	"github.com/drawhall/drawhall/internal/format/workbook"
)

// Open recognises the named file by its data: a sheet or a crosstable, as text, in
// a workbook or on a web page; JSON; openfootball's text; a TRF; or a PGN.
func Open(name string, data []byte, opts Options) (*File, error) {
	f, err := recognise(name, data, opts)
	if err != nil {
		return nil, err
	}
	f.limits = opts.Limits
	return f, nil
}

func recognise(name string, data []byte, opts Options) (*File, error) {
	if workbook.Is(data) {
		return openWorkbook(name, data, opts)
	}
	text, err := decode(name, data, opts)
	switch {
	case err != nil:
		return nil, err
	case webpage.Is(text):
		return openPage(name, text, opts)
	case pgn.Is(text):
		return openPGN(name, text, opts.Limits)
	case jsonrows.Is(text):
		return openTitled(jsonrows.Read, name, text, opts)
	case trf.Is(text):
		return openTRF(name, text, opts)
	}
	return openTable(name, text, opts)
}

// openTable opens text in rows, however their cells are parted.
func openTable(name, text string, opts Options) (*File, error) {
	layout, score := bestLayout(text, matchesLikeness)
	if score < wholeHeader && openfootball.Is(text) {
		return openTitled(openfootball.Read, name, text, opts)
	}
	if score < wholeCrosstable || score < wholeHeader && layout == grid.Aligned {
		if g := crosstable.FromSpaced(name, text); g != nil {
			return openGrid(g, opts)
		}
	}
	if score < wholeCrosstable {
		for other, head := range grid.Heads(text) {
			if crosstable.NumberColumns(head) {
				layout = other
				break
			}
		}
	}
	if score == 0 && layout == ',' {
		if other, isTable := tableLayout(text, opts.Columns); isTable {
			layout = other
		}
	}
	g, err := grid.Read(name, text, layout, opts.Limits.Limits)
	if err != nil {
		return nil, err
	}
	return openGrid(g, opts)
}

// openTitled opens a kind of file that comes down to a sheet and a title.
func openTitled(read func(name, text string, limits grid.Limits) (*grid.Grid, string, error), name, text string, opts Options) (*File, error) {
	g, title, err := read(name, text, opts.Limits.Limits)
	if err != nil {
		return nil, err
	}
	f, err := openGrid(g, opts)
	if err != nil {
		return nil, err
	}
	if list, ok := f.source.(*fixtures); ok {
		list.details.Title = event.CleanText(title)
	}
	return f, nil
}

// decode returns a file's text, if the file is within the limits.
func decode(name string, data []byte, opts Options) (string, error) {
	if len(data) > MaxFileSize {
		return "", fault.New("common.file_too_large", "megabytes", MaxFileSize>>20).At(fault.Place{File: name})
	}
	if max(bytes.Count(data, []byte("\n")), bytes.Count(data, []byte("\r"))) > grid.MaxCells {
		return "", (&grid.Grid{File: name}).TooLarge(0)
	}
	text, err := charset.Decode(name, data, opts.Encoding)
	return unfenced(event.WithoutColourCodes(text)), err
}

// unfenced empties the lines of a Markdown code fence, which text pasted from a
// chat often has around it.
func unfenced(text string) string {
	const fence = "```"
	if !strings.HasPrefix(text, fence) {
		return text
	}
	_, inner, _ := strings.Cut(text, "\n")
	return "\n" + strings.TrimSuffix(strings.TrimRight(inner, " \n"), fence)
}

// A likeness says how much a row looks like some kind of header; 0 is not at all.
type likeness func(grid.Row) int

// bestRow returns the index of the first row that is most like a header.
func bestRow(g *grid.Grid, like likeness) (at, score int) {
	for i, row := range g.Rows[:min(len(g.Rows), grid.HeadRows)] {
		if s := like(row); s > score {
			at, score = i, s
		}
		if score >= wholeHeader {
			break
		}
	}
	return at, score
}

// bestLayout returns the layout in which text has the likeliest header.
func bestLayout(text string, like likeness) (best grid.Layout, score int) {
	best = ','
	for layout, head := range grid.Heads(text) {
		if _, s := bestRow(head, like); s > score {
			best, score = layout, s
		}
		if score >= wholeHeader {
			break
		}
	}
	return best, score
}

// The likeness of a whole header. A sheet's rows may count 1, 2 by chance.
const (
	wholeCrosstable = 50
	wholeHeader     = 100 // of a sheet or an entries file, which ends the search
)

func matchesLikeness(row grid.Row) int {
	if size := crosstable.Size(row); size > 0 && !readHeader(row).has(sheet.Home) {
		return wholeCrosstable + min(size-2, 1)
	}
	return sheetLikeness(row)
}

func openGrid(g *grid.Grid, opts Options) (*File, error) {
	if len(g.Rows) == 0 {
		return nil, fault.New("intake.empty").At(fault.Place{File: g.File})
	}
	at, score := bestRow(g, matchesLikeness)
	if score < wholeCrosstable && crosstable.NumberColumns(g) {
		at, score = bestRow(g, matchesLikeness)
	}
	if partial, needed := bestRow(g, sheetLikeness); score < wholeHeader && needed >= 20 && partial < at {
		return openSheet(g, opts) // which lacks a column
	}
	if wholeCrosstable <= score && score < wholeHeader {
		return openCrosstable(g, slices.IndexFunc(g.Rows, func(row grid.Row) bool { return matchesLikeness(row) >= wholeCrosstable }), opts.Columns)
	}
	return openSheet(g, opts)
}

// titleAbove returns the first line above a header, if there is one.
func titleAbove(g *grid.Grid, header int) string {
	first := g.Rows[0].Filled()
	if header == 0 || isRoundHeading(first[0]) || isUpperHeader(g.Rows[0]) {
		return ""
	}
	return first[0]
}
