package intake

import (
	"slices"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/charset"
	"github.com/drawhall/drawhall/internal/format/grid"
)

// headRows is how far down a grid's header may stand.
const headRows = 100

// decode returns a file's text. Where the spelling of its words leaves several
// encodings, the one under which most headers are known is taken.
func decode(name string, data []byte, opts Options) (string, error) {
	readings, err := charset.Readings(name, data, opts.Encoding)
	if err != nil {
		return "", err
	}
	if len(readings) > 1 {
		known, most := map[string]int{}, 0
		for _, r := range readings {
			_, known[r.Encoding] = bestLayout(r.Text, knownHeaders)
			most = max(most, known[r.Encoding])
		}
		readings = slices.DeleteFunc(readings, func(r charset.Reading) bool { return known[r.Encoding] < most })
	}
	return charset.Only(name, readings)
}

// A likeness says how much a row looks like some kind of header; 0 is not at all.
type likeness func(grid.Row) int

// bestRow returns the index of the first row that is most like a header.
func bestRow(g *grid.Grid, like likeness) (at, score int) {
	for i, row := range g.Rows[:min(len(g.Rows), headRows)] {
		if s := like(row); s > score {
			at, score = i, s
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
	}
	return best, score
}

func readGrid(name, text string, like likeness) (*grid.Grid, error) {
	layout, _ := bestLayout(text, like)
	return grid.Read(name, text, layout)
}

func openGrid(g *grid.Grid, opts Options) (*File, error) {
	if len(g.Rows) == 0 {
		return nil, fault.New("intake.empty").At(fault.Place{File: g.File})
	}
	return openSheet(g, opts)
}
