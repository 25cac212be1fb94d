package records

import "slices"

// A Gatherer builds a table whose rows need not all have the same columns. Its
// zero value is ready for use.
type Gatherer struct {
	columns []string
	index   map[string]int
	used    []bool
	rows    [][]any
}

// Order puts some columns first, should any row have them. The others follow
// as they appear.
func (g *Gatherer) Order(columns ...string) {
	for _, column := range columns {
		g.find(column)
	}
}

// Next begins a row.
func (g *Gatherer) Next() { g.rows = append(g.rows, make([]any, len(g.columns))) }

// Set sets a cell of the current row.
func (g *Gatherer) Set(column string, value any) {
	at, row := g.find(column), &g.rows[len(g.rows)-1]
	*row = append(*row, make([]any, max(at+1-len(*row), 0))...)
	(*row)[at], g.used[at] = value, true
}

func (g *Gatherer) find(column string) int {
	at, ok := g.index[column]
	if !ok {
		if g.index == nil {
			g.index = map[string]int{}
		}
		at = len(g.columns)
		g.index[column], g.columns, g.used = at, append(g.columns, column), append(g.used, false)
	}
	return at
}

// Table returns what was gathered, and ends the use of g.
func (g *Gatherer) Table() Table {
	for i, row := range g.rows {
		g.rows[i] = usedOf(append(row, make([]any, len(g.columns)-len(row))...), g.used)
	}
	return Table{Columns: usedOf(g.columns, g.used), Rows: slices.Values(g.rows)}
}

func usedOf[T any](all []T, used []bool) []T {
	kept := all[:0]
	for i, item := range all {
		if used[i] {
			kept = append(kept, item)
		}
	}
	return kept
}
