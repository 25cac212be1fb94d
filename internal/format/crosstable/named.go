package crosstable

import (
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// NumberColumns finds each table whose columns are headed by the names of its
// rows, in their order, and heads them 1 to N instead. It reports whether there
// was one.
func NumberColumns(g *grid.Grid) (found bool) {
	const fewest = 3 // two names may stand like this on a sheet without headers
	for at, header := range g.Rows {
		if at >= grid.HeadRows && !found {
			break
		}
		names, first, n := namedColumns(header, g.Rows[at+1:])
		if n < fewest {
			continue
		}
		header.Cells[names], found = string(sheet.Name), true
		for i := range n {
			header.Cells[first+i] = strconv.Itoa(i + 1)
		}
	}
	return found
}

// namedColumns returns the column of the names in rows, and the run of n headers
// to its right that repeats them.
func namedColumns(header grid.Row, rows []grid.Row) (names, first, n int) {
	const leftmost = 4 // a place, a number and a title may come before the name
	for names = 0; names < min(leftmost, len(header.Cells)) && len(rows) > 0; names++ {
		name := rows[0].Cell(names)
		first = names + 1 + slices.Index(header.Cells[names+1:], name)
		if first == names || !strings.ContainsFunc(name, func(r rune) bool { return r > '9' }) {
			continue
		}
		for n < len(rows) && header.Cell(first+n) != "" && header.Cell(first+n) == rows[n].Cell(names) {
			n++
		}
		return names, first, n
	}
	return 0, 0, 0
}
