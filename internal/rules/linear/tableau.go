package linear

import "math"

const (
	tiny      = 1e-7
	maxPivots = 2000 // before the tableau is written afresh, to shed its rounding errors
)

// A tableau gives each basic variable, a row, in terms of those that rest at a
// bound, the columns. Every column rests at its cheaper bound, so the solution
// is the cheapest as soon as the rows are within theirs.
type tableau struct {
	ready   bool
	pivots  int
	cells   []float64
	basic   []Var
	resting []Var
	prices  []float64 // what a step up in each column costs
	values  []float64

	items   []item  // scratch for mend and pivot
	factors []int64 // scratch for refutes
}

// An item is a figure that goes with a column.
type item struct {
	column int
	figure float64
}

func (t *tableau) row(i int) []float64 { return t.cells[i*len(t.resting):][:len(t.resting)] }

// start makes every sum basic.
func (s *System) start() {
	columns, rows := len(s.costs), len(s.ends)
	s.cells, s.values = zeroed(s.cells, rows*columns), zeroed(s.values, columns+rows)
	s.resting, s.basic = zeroed(s.resting, columns), zeroed(s.basic, rows)
	s.prices = append(s.prices[:0], s.costs...)
	for column := range s.resting {
		s.resting[column] = Var(column)
	}
	for row := range s.basic {
		s.basic[row] = Var(columns + row)
		for _, t := range s.sum(row) {
			s.row(row)[t.Var] += float64(t.Times)
		}
	}
	s.ready, s.pivots = true, 0
	s.work += len(s.cells)
}

// rest puts every column at its cheaper bound.
func (s *System) rest() {
	for column, v := range s.resting {
		bound := s.least[v]
		if s.prices[column] < 0 {
			bound = s.most[v]
		}
		if float64(bound) != s.values[v] {
			s.shift(column, float64(bound)-s.values[v])
			s.values[v] = float64(bound)
		}
	}
	s.work += 4 * len(s.resting)
}

func (s *System) shift(column int, by float64) {
	s.values[s.resting[column]] += by
	for row, v := range s.basic {
		s.values[v] += by * s.cells[row*len(s.resting)+column]
	}
	s.work += 2 * len(s.basic)
}

// worst returns the row that is furthest out of bounds, or -1, and by how much
// it must change.
func (s *System) worst() (row int, gap float64) {
	row, furthest := -1, 10*tiny
	for i, v := range s.basic {
		if below := float64(s.least[v]) - s.values[v]; below > furthest {
			row, gap, furthest = i, below, below
		} else if above := s.values[v] - float64(s.most[v]); above > furthest {
			row, gap, furthest = i, -above, above
		}
	}
	return row, gap
}

// mend brings a row to its bound by the cheapest columns. Those that go all the
// way to their other bound stay columns; the last takes the row's place. It
// reports false if all of them together are not enough.
func (s *System) mend(row int, gap float64) bool {
	cells, moves := s.row(row), s.items[:0] // each with the price of a unit of help
	for column, cell := range cells {
		if math.Abs(cell) < tiny {
			continue
		}
		if v := s.resting[column]; s.room(v)*cell*gap > 0 {
			moves = append(moves, item{column, math.Abs(s.prices[column] / cell)})
		}
	}
	s.items, s.work = moves, s.work+4*len(cells)
	for len(moves) > 0 {
		cheapest := 0
		for i := range moves {
			if moves[i].figure < moves[cheapest].figure {
				cheapest = i
			}
		}
		column := moves[cheapest].column
		room := s.room(s.resting[column])
		if help := room * cells[column]; math.Abs(help) < math.Abs(gap)-tiny {
			s.shift(column, room)
			gap -= help
			moves[cheapest], moves = moves[len(moves)-1], moves[:len(moves)-1]
			continue
		}
		s.shift(column, gap/cells[column])
		s.pivot(row, column)
		return true
	}
	return false
}

// room returns the way from the bound at which v rests to its other.
func (s *System) room(v Var) float64 { return float64(s.least[v]+s.most[v]) - 2*s.values[v] }

// pivot exchanges a basic variable, which has come to a bound, with a resting one.
func (s *System) pivot(row, column int) {
	cells := s.row(row)
	inverse := 1 / cells[column]
	cells[column] = -1
	used := s.items[:0] // the cells that are not zero, which are few
	for i, cell := range cells {
		if math.Abs(cell) < tiny*tiny {
			cells[i] = 0
			continue
		}
		cells[i] *= -inverse
		used = append(used, item{i, cells[i]})
	}
	substitute := func(other []float64) {
		if factor := other[column]; factor != 0 {
			other[column] = 0
			for _, cell := range used {
				other[cell.column] += factor * cell.figure
			}
			s.work += len(used)
		}
	}
	for i := range s.basic {
		if i != row {
			substitute(s.row(i))
		}
	}
	substitute(s.prices)
	leaving := s.basic[row]
	s.values[leaving] = math.Round(s.values[leaving])
	s.basic[row], s.resting[column] = s.resting[column], leaving
	s.items, s.work = used, s.work+2*len(cells)
	s.pivots++
}
