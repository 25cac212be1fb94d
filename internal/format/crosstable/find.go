// Package crosstable reads a table with a row and a numbered column for each
// entry, of chess, goals or badminton.
package crosstable

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/sport"
)

// MaxEntries is how many the crosstables of one file may have together.
const MaxEntries = 500

// A Table is a crosstable whose results are still text.
type Table struct {
	Caption    string // the line above it
	Header     grid.Row
	Rows       []grid.Row // in the order of the numbered columns
	NameColumn int
	After      int  // the first column to the right of the numbered ones
	ByRound    bool // it is a wall chart

	grid   *grid.Grid
	starts []int      // where each numbered column begins
	cells  [][]string // cells[i][j] is row i's games against row j
}

// Size returns N if a row has the headers 1 to N after at least one other, else 0.
func Size(row grid.Row) int { return len(numbered(row)) }

// numbered returns the columns of the longest run 1, 2, 3... Empty headers may
// stand between them, where each game of a double round has a column.
func numbered(row grid.Row) (best []int) {
	var run []int
	for i, cell := range row.Cells {
		switch n := heading(cell); {
		case cell == "" || i == 0:
		case n == len(run)+1:
			run = append(run, i)
		case n == 1:
			run = []int{i}
		default:
			run = nil
		}
		if len(run) > max(len(best), 1) {
			best = run
		}
	}
	return best
}

// whole returns the number in "3", "3." or "๓", or 0.
func whole(cell string) int {
	if cell == "" || len(cell) > 12 {
		return 0
	}
	n, _ := strconv.ParseUint(strings.TrimSuffix(strings.TrimSuffix(sport.Digits(cell), ".0"), "."), 10, 16)
	return int(n)
}

// Find returns the crosstables of a grid, the first of which has its header in
// the given row. Several are the groups of one event.
func Find(g *grid.Grid, at int) (tables []*Table, err error) {
	entries := 0
	for at < len(g.Rows) {
		t := &Table{Header: g.Rows[at], grid: g, starts: numbered(g.Rows[at])}
		t.After = 2*t.starts[len(t.starts)-1] - t.starts[len(t.starts)-2]
		next := g.Rows[at+1 : min(at+4, len(g.Rows))]
		t.ByRound = slices.ContainsFunc(next, func(row grid.Row) bool { return slices.ContainsFunc(t.cut(row), isPairing) })
		if at > 0 && len(g.Rows[at-1].Filled()) == 1 {
			t.Caption = g.Rows[at-1].Filled()[0]
		}
		if t.ByRound {
			at = t.gatherChart(at + 1)
			tables = append(tables, t)
			continue
		}
		entries += len(t.starts)
		if entries > MaxEntries {
			return nil, fault.New("crosstable.too_large", "most", MaxEntries).At(g.Place(t.Header.Line, 0))
		}
		at = t.gather(at + 1)
		if len(t.Rows) != len(t.starts) {
			return nil, fault.New("crosstable.not_square", "columns", len(t.starts), "rows", len(t.Rows)).At(g.Place(t.Header.Line, t.starts[0]))
		}
		t.restoreDiagonal()
		t.order()
		tables = append(tables, t)
	}
	return tables, nil
}

// gather takes the rows from at up to the next table, whose index it returns.
func (t *Table) gather(at int) (next int) {
	rows, n := t.grid.Rows, len(t.starts)
	t.NameColumn = t.findNames(rows[at:min(at+n, len(rows))])
	for ; at < len(rows); at++ {
		row := rows[at]
		if len(t.Rows) >= n && Size(row) > 0 && (Size(row) > 2 || row.Cell(t.NameColumn) == t.Header.Cell(t.NameColumn)) {
			break
		}
		cells := t.cut(row)
		switch hasGames := strings.Join(cells, "") != ""; {
		case row.Cell(t.NameColumn) == "" && hasGames && len(t.Rows) > 0 && row.Cell(0) == "": // the second cycle's line
			for j, cell := range cells {
				last := t.cells[len(t.cells)-1]
				last[j] = strings.TrimSpace(last[j] + " " + cell)
			}
		case row.Cell(t.NameColumn) == "", sheet.Recognise(row.Cell(t.NameColumn)) == sheet.Points:
		case slices.Equal(row.Cells, t.Header.Cells):
		case len(t.Rows) < n || hasGames:
			t.Rows = append(t.Rows, row)
			if len(t.cells) < n {
				t.cells = append(t.cells, cells)
			}
		}
	}
	return at
}

// cut returns a row's cell under each number.
func (t *Table) cut(row grid.Row) []string {
	cells := make([]string, len(t.starts))
	for j, start := range t.starts {
		end := t.After
		if j+1 < len(t.starts) {
			end = t.starts[j+1]
		}
		cells[j] = strings.TrimSpace(strings.Join(row.Cells[min(start, len(row.Cells)):min(end, len(row.Cells))], " "))
	}
	return cells
}

// Before returns how many columns stand left of the results.
func (t *Table) Before() int { return t.starts[0] }

// findNames returns the column that is headed as the names or, failing that, the
// one to the left of the results with the most different words in it.
func (t *Table) findNames(rows []grid.Row) int {
	best, most := 0, -1
	for column := range t.starts[0] {
		names, letters := map[string]bool{}, 0
		for _, row := range rows {
			if cell := row.Cell(column); strings.ContainsFunc(cell, unicode.IsLetter) && strings.Trim(cell, "IVX-–.") != "" {
				names[cell], letters = true, letters+len(cell)
			}
		}
		score := 1000*len(names) + min(letters/max(len(rows), 1), 4) // longer than a federation's code, and then leftmost
		switch sheet.Recognise(t.Header.Cell(column)) {
		case sheet.Name, sheet.Surname:
			score += 2 << 24
		case sheet.Team:
			score += 1 << 24
		}
		if score > most {
			best, most = column, score
		}
	}
	return best
}

// restoreDiagonal mends a table whose rows are each one cell short, because the empty
// cells of the diagonal were lost in copying.
func (t *Table) restoreDiagonal() {
	n, last := len(t.starts), len(t.Header.Cells)-1
	for t.Header.Cells[last] == "" {
		last--
	}
	if t.After-t.starts[0] != n {
		return
	}
	rows, cells := make([]grid.Row, n), make([][]string, n)
	padded, alike := false, true
	for i, row := range t.Rows {
		if row.Cell(last) != "" {
			return
		}
		padded, alike = padded || len(row.Cells) > last, alike && t.cells[i][i] == t.cells[0][0]
		rows[i] = grid.Row{Line: row.Line, Cells: slices.Insert(slices.Clone(row.Cells), min(t.starts[i], len(row.Cells)), "")}
		cells[i] = t.cut(rows[i])
	}
	if (!padded || !alike) && symmetry(cells) > symmetry(t.cells) {
		t.Rows, t.cells = rows, cells
	}
}

// order mends a table whose rows were sorted by place while its columns kept
// the start numbers, which some column to the left then holds.
func (t *Table) order() {
	rows, cells := t.Rows, t.cells
	for column := range t.starts[0] {
		other := Table{Rows: make([]grid.Row, len(rows)), cells: make([][]string, len(rows))}
		for i, row := range rows {
			if n := whole(row.Cell(column)); 1 <= n && n <= len(rows) {
				other.Rows[n-1], other.cells[n-1] = row, cells[i]
			}
		}
		if !slices.ContainsFunc(other.cells, func(row []string) bool { return row == nil }) && symmetry(other.cells) > symmetry(t.cells) {
			t.Rows, t.cells = other.Rows, other.cells
		}
	}
}

// symmetry says how much cells look like a crosstable of any sport: the pairs
// that mirror each other, and the marks on the diagonal that are alike.
func symmetry(cells [][]string) (score int) {
	for i := range cells {
		if cells[i][i] == cells[0][0] {
			score++
		}
		for j := range i {
			if a, b := plain(cells[i][j]), plain(cells[j][i]); a != "" && mirrorText(a) == b {
				score += 2
			}
		}
	}
	return score
}

func mirrorText(cell string) string {
	if own, other, ok := strings.Cut(cell, "-"); ok && own != "" && other != "" {
		return other + "-" + own
	}
	return strings.Map(func(r rune) rune {
		if at := strings.IndexRune("10+-½", r); at >= 0 {
			return []rune("01-+½")[at]
		}
		return '?'
	}, cell)
}
