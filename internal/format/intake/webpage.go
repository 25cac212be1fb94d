package intake

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/crosstable"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/webpage"
)

// openPage reads the first table of a web page that holds matches, with the others of its
// kind: a page has one for each round or group. Without any, it reads the page's plain text.
func openPage(name, text string, opts Options) (*File, error) {
	page, err := webpage.Read(name, text, opts.Limits.Limits)
	if err != nil {
		return nil, err
	}
	joined := &grid.Grid{File: name}
	var kind []string
	var leftOut fault.List
	for _, g := range slices.DeleteFunc(page.Tables, func(g *grid.Grid) bool { return !holdsMatches(g) && !crosstable.NumberColumns(g) }) {
		at, score := bestRow(g, matchesLikeness)
		own := []string{"crosstable"}
		if score >= wholeHeader {
			own = g.Rows[at].Cells
		}
		_, unread := openGrid(g, opts)
		err = cmp.Or(err, unread)
		if unread != nil || kind != nil && !slices.Equal(own, kind) {
			leftOut.Add(g.Place(g.Rows[at].Line, 0), "intake.table_left_out", "text", excerpt(strings.Join(g.Rows[at].Filled(), ", ")))
			continue
		}
		kind, joined.Rows = own, append(joined.Rows, g.Rows...)
	}
	switch {
	case kind == nil && err != nil:
		return nil, err
	case kind == nil && strings.TrimSpace(page.Plain) != "":
		return openTable(name, page.Plain, opts)
	case kind == nil:
		return nil, fault.New("intake.no_table").At(fault.Place{File: name})
	}
	f, err := openGrid(joined, opts)
	if err != nil {
		return nil, err
	}
	f.warnings = append(f.warnings, leftOut...)
	return f, nil
}

// entriesOfPage returns the longest table of a web page that has a column of names.
func entriesOfPage(name, text string, opts Options) (*grid.Grid, error) {
	page, err := webpage.Read(name, text, opts.Limits.Limits)
	if err != nil {
		return nil, err
	}
	var best *grid.Grid
	for _, g := range page.Tables {
		if _, score := bestRow(g, entriesLikeness); score > 0 && (best == nil || len(g.Rows) > len(best.Rows)) {
			best = g
		}
	}
	if best == nil {
		return nil, fault.New("intake.no_table").At(fault.Place{File: name})
	}
	return best, nil
}
