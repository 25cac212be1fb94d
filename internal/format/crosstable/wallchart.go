package crosstable

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// A wall chart is the crosstable of a Swiss. It has a column for each round, whose
// cells are pairings and byes.

// NoRow is the second row of a bye.
const NoRow = -1

var roundHeader = sync.OnceValue(func() *regexp.Regexp {
	const word = `(?:r|rd|rnd|round|runde|тур|รอบ|รอบที่)`
	return regexp.MustCompile(`(?i)^(?:` + word + `\.? ?(\d{1,3})|(\d{1,3})\.? ?` + word + `\.?)$`)
})

// heading returns the number in a column's header: "3", "R3" or "3.Rd". Else 0.
func heading(cell string) int {
	if n := whole(cell); n > 0 || len(cell) > 30 || !strings.ContainsAny(cell, "0123456789") {
		return n
	}
	if m := roundHeader().FindStringSubmatch(cell); m != nil {
		return whole(m[1] + m[2])
	}
	return 0
}

// A chart is the cells of a wall chart, read in one notation.
type chart struct {
	pairings [][]pairing // by row and round
	numbers  []int       // by row: what its opponents call it
	rows     map[int]int // by number
}

// readChart returns the reading in which most games stand in the rows of both their
// players, and how many cells that is. The rows go by their places or by one of the
// numberings, each a number for each row.
func readChart(cells [][]string, numberings ...[]int) (best chart, most int) {
	places := make([]int, len(cells))
	for row := range places {
		places[row] = row + 1
	}
	top := -1
	for _, notation := range notations() {
		pairings, read := readPairings(notation, cells)
		for _, numbers := range append([][]int{places}, numberings...) {
			c := chart{pairings, numbers, make(map[int]int, len(numbers))}
			for row, number := range numbers {
				c.rows[number] = row
			}
			answered := c.countAnswered()
			if len(c.rows) == len(cells) && 2*answered+read > top {
				best, most, top = c, answered, 2*answered+read
			}
		}
	}
	return best, most
}

// readPairings also counts the cells that are pairings.
func readPairings(notation *regexp.Regexp, cells [][]string) (pairings [][]pairing, count int) {
	known := map[string]pairing{}
	pairings = make([][]pairing, len(cells))
	for row := range cells {
		for _, cell := range cells[row] {
			p, ok := known[cell]
			if !ok {
				p = readPairing(notation, cell)
				known[cell] = p
			}
			pairings[row] = append(pairings[row], p)
			count += min(p.opponent, 1)
		}
	}
	return pairings, count
}

// answer returns the opponent's row in a round, if that names the row in turn, and not
// the same colour.
func (c chart) answer(row, round int) (other int, ok bool) {
	own := c.pairings[row][round]
	other, ok = c.rows[own.opponent]
	if !ok || own.opponent == 0 || other == row {
		return NoRow, false
	}
	theirs := c.pairings[other][round]
	return other, theirs.opponent == c.numbers[row] && (own.colour == "" || own.colour != theirs.colour)
}

func (c chart) countAnswered() (count int) {
	for row := range c.pairings {
		for round := range c.pairings[row] {
			if _, ok := c.answer(row, round); ok {
				count++
			}
		}
	}
	return count
}

// answered says how much cells look like a wall chart.
func answered(cells [][]string) int {
	_, count := readChart(cells)
	return count
}

// gatherChart takes the rows from at on that have a name and something played. It
// returns the index of the next section's header, after which the rows count from 1 again.
func (t *Table) gatherChart(at int) (next int) {
	rows := t.grid.Rows
	t.NameColumn = t.findNames(rows[at:min(at+grid.HeadRows, len(rows))])
	for ; at < len(rows); at++ {
		row, cells := rows[at], t.cut(rows[at])
		switch name := row.Cell(t.NameColumn); {
		case name == t.Header.Cell(t.NameColumn):
			if Size(row) > 0 && at+1 < len(rows) && whole(rows[at+1].Filled()[0]) == 1 {
				return at
			}
		case name == "" || len(row.Filled()) == 1 || sheet.Recognise(cells[0]) == sheet.Round: // a remark, or a header's upper line
		case len(t.Rows) > 0 && isSecondLine(row, name, cells):
			for round, colour := range cells {
				last := t.cells[len(t.cells)-1]
				if colour != "" && isPairing(last[round]) {
					last[round] += " " + colour
				}
			}
		default:
			t.Rows, t.cells = append(t.Rows, row), append(t.cells, cells)
		}
	}
	return at
}

// isSecondLine recognises the line that US Chess has under each player, with the id and
// the ratings under the name, and the colours under the games.
func isSecondLine(row grid.Row, name string, cells []string) bool {
	isColour := func(cell string) bool { return cell == "" || cell == "W" || cell == "B" }
	hasFigures := strings.Contains(name, "->") || whole(name[:min(len(name), 4)]) > 0
	return hasFigures && whole(row.Filled()[0]) == 0 && !slices.ContainsFunc(cells, func(cell string) bool { return !isColour(cell) })
}

// numberings returns the columns to the left of the games that have a number for each row.
func (t *Table) numberings() (columns [][]int) {
	const leftmost = 4
	for column := range min(t.starts[0], leftmost) {
		numbers := make([]int, len(t.Rows))
		for i, row := range t.Rows {
			numbers[i] = whole(row.Cell(column))
		}
		if !slices.Contains(numbers, 0) {
			columns = append(columns, numbers)
		}
	}
	return columns
}

// survey returns how many cells name an opponent who has no row, the highest of their
// numbers, and whether the games that were played are written with plus and minus.
func (c chart) survey() (missing, highest int, plusIsPlayed bool) {
	plusIsPlayed = true
	for _, row := range c.pairings {
		for _, p := range row {
			if _, there := c.rows[p.opponent]; p.opponent > 0 && !there {
				missing, highest = missing+1, max(highest, p.opponent)
			}
			if slices.Contains([]string{"1", "0", "w", "l"}, p.sign) {
				plusIsPlayed = false
			}
		}
	}
	return missing, highest, plusIsPlayed
}

// chartGames returns the games and byes of a wall chart, round by round.
func (t *Table) chartGames() (games []Game, faults fault.List) {
	c, _ := readChart(t.cells, t.numberings()...)
	missing, highest, plusIsPlayed := c.survey()
	if missing > 1 {
		faults.Add(t.place(len(t.Rows)-1, 0), "crosstable.cut_off", "rows", len(t.Rows), "number", highest)
		return nil, faults
	}
	for round := range t.starts {
		for row := range t.cells {
			cell, own := t.cells[row][round], c.pairings[row][round]
			game := Game{Rows: [2]int{row, NoRow}, Round: round + 1, Place: t.place(row, round)}
			other, mutual := c.answer(row, round)
			bye, isBye := readBye(cell)
			agreed := false
			if mutual {
				theirs := c.pairings[other][round]
				mirrored := theirs.result(plusIsPlayed)
				game.Result, agreed = join(own.result(plusIsPlayed), mirrored.From(event.Away))
				game.Rows[1], game.NoColours = other, own.colour == "" && theirs.colour == ""
				if own.colour == event.Black || theirs.colour == event.White || game.NoColours && other < row {
					continue // the other row gives the game
				}
			}
			switch {
			case agreed:
				games = append(games, game)
			case own.opponent > 0:
				faults.Add(game.Place, "crosstable.not_answered", "name", t.Rows[row].Cell(t.NameColumn), "text", cell, "round", round+1, "row", own.opponent)
			case !isBye:
				faults.Add(game.Place, "crosstable.bad_chart_cell", "text", cell)
			case bye.IsFinal():
				game.Result = bye
				games = append(games, game)
			}
		}
	}
	return games, faults
}
