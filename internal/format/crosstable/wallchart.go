package crosstable

import (
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
)

// A wall chart is the crosstable of a Swiss. It has a column for each round, and
// a cell such as "12w1" holds the opponent's row, the colour and the result.

// NoRow is the second row of a bye.
const NoRow = -1

var (
	roundHeader = sync.OnceValue(func() *regexp.Regexp {
		const word = `(?:r|rd|rnd|round|runde|тур|รอบ|รอบที่)`
		return regexp.MustCompile(`(?i)^(?:` + word + `\.? ?(\d{1,3})|(\d{1,3})\.? ?` + word + `\.?)$`)
	})
	pairingCell = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^([1-9]\d{0,3})([wbsбч])([10½+-]?)$`) })
)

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

// A pairing is one side's cell of a game.
type pairing struct {
	opponent int // a row, from 0
	white    bool
	sign     string
}

func readPairing(cell string) (pairing, bool) {
	m := pairingCell().FindStringSubmatch(strings.ToLower(plain(cell)))
	if m == nil {
		return pairing{}, false
	}
	row, _ := strconv.Atoi(m[1])
	return pairing{row - 1, m[2] == "w" || m[2] == "б", m[3]}, true
}

func isPairing(cell string) bool {
	_, ok := readPairing(cell)
	return ok
}

// answer returns the opponent's cell of the game in a row and round, if it names
// that row in turn and the other colour.
func answer(cells [][]string, row, round int, own pairing) (pairing, bool) {
	if own.opponent >= len(cells) {
		return pairing{}, false
	}
	theirs, ok := readPairing(cells[own.opponent][round])
	return theirs, ok && theirs.opponent == row && theirs.white != own.white
}

// answered says how much cells look like a wall chart.
func answered(cells [][]string) (count int) {
	for row := range cells {
		for round, cell := range cells[row] {
			if own, ok := readPairing(cell); ok {
				if _, ok := answer(cells, row, round, own); ok {
					count++
				}
			}
		}
	}
	return count
}

// gatherChart takes the rows from at on that have a name and something played.
func (t *Table) gatherChart(at int) {
	rows := t.grid.Rows[at:]
	t.NameColumn = t.findNames(rows[:min(len(rows), grid.HeadRows)])
	for _, row := range rows {
		name := row.Cell(t.NameColumn)
		if name != "" && name != t.Header.Cell(t.NameColumn) && len(row.Filled()) > 1 {
			t.Rows, t.cells = append(t.Rows, row), append(t.cells, t.cut(row))
		}
	}
}

// chartGames returns the games and byes of a wall chart, round by round.
func (t *Table) chartGames() (games []Game, faults fault.List) {
	signs := cellReader{forfeits: true}
	result := func(sign string) event.Result {
		read, _ := signs.chessGames(sign)
		return nth(read, 0)
	}
	for round := range t.starts {
		for row := range t.cells {
			cell := t.cells[row][round]
			game := Game{Rows: [2]int{row, NoRow}, Round: round + 1, Place: t.place(row, round)}
			own, paired := readPairing(cell)
			if !paired {
				var ok bool
				game.Result, ok = readBye(cell)
				if !ok {
					faults.Add(game.Place, "crosstable.bad_chart_cell", "text", cell)
				} else if game.Result.IsFinal() {
					games = append(games, game)
				}
				continue
			}
			theirs, mutual := answer(t.cells, row, round, own)
			var agreed bool
			game.Result, agreed = join(result(own.sign), mirror(result(theirs.sign)))
			game.Rows[1] = own.opponent
			switch {
			case !mutual || own.white && !agreed:
				faults.Add(game.Place, "crosstable.not_answered", "name", t.Rows[row].Cell(t.NameColumn), "text", cell, "round", round+1, "row", own.opponent+1)
			case own.white:
				games = append(games, game)
			}
		}
	}
	return games, faults
}

// readBye reads the points of a round without an opponent, which some programs
// put after a dash. A chart does not tell a granted point from the allocated bye.
func readBye(cell string) (event.Result, bool) {
	switch strings.TrimLeft(plain(cell), "-") {
	case "":
		return event.Result{}, true
	case "1", "+", "bye":
		return event.Result{Kind: event.Bye, Outcomes: [2]event.Outcome{event.Win}}, true
	case "½":
		return event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{event.Draw}}, true
	case "0":
		return event.Result{Kind: event.GrantedBye, Outcomes: [2]event.Outcome{event.Loss}}, true
	}
	return event.Result{}, false
}
