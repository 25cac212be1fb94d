package crosstable

import (
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/grid"
	"github.com/drawhall/drawhall/internal/sport"
)

// maxCycles is how many games a cell may hold.
const maxCycles = 64

// A Game is a meeting of two rows, played or not.
type Game struct {
	Rows      [2]int
	Round     int // known only in a wall chart
	Result    event.Result
	NoColours bool
	Place     fault.Place
}

// A ReadFunc reads a whole result, as [sport.Notation.Read] does.
type ReadFunc func(text string, bye bool) (event.Result, error)

var spellings = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("0.50", "½", "0,50", "½", "1.00", "1", "1,00", "1", "0.00", "0", "0,00", "0",
		"1/2", "½", "0.5", "½", "0,5", "½", "=", "½", "1.0", "1", "0.0", "0", "1,0", "1", "0,0", "0",
		"–", "-", "—", "-", "−", "-", ":", "-", " ", "")
})

// plain returns a cell without spaces, and with one sign for a half and a dash.
func plain(cell string) string { return spellings().Replace(sport.Digits(cell)) }

// IsThreePoint reports whether the cells are chess games scored 3, 1 and 0.
func (t *Table) IsThreePoint() bool {
	return t.has(func(cell string) bool { return cell == "3" }) && !t.has(func(cell string) bool { return strings.Trim(cell, "310+-") != "" })
}

func (t *Table) has(is func(plain string) bool) bool {
	for i, row := range t.cells {
		for j, cell := range row {
			if i != j && is(plain(cell)) {
				return true
			}
		}
	}
	return false
}

// A cellReader reads the games of a cell from its row's side. Of a chess game
// it knows only that side's outcome.
type cellReader struct {
	traits     *sport.Traits
	read       ReadFunc
	threePoint bool
	forfeits   bool // without a "+" anywhere, a dash is a game not played yet
}

func (t *Table) reader(traits *sport.Traits, read ReadFunc) cellReader {
	return cellReader{traits, read, t.IsThreePoint(), t.has(func(cell string) bool { return strings.Contains(cell, "+") })}
}

func (c cellReader) games(cell string) ([]event.Result, error) {
	if strings.Trim(plain(cell), "-.*·?") == "" && (!c.forfeits || !strings.Contains(plain(cell), "-")) {
		return nil, nil
	}
	if games, ok := c.chessGames(plain(cell)); ok && !c.traits.HasScore() {
		return games, nil
	}
	whole, err := c.read(cell, false)
	if err == nil {
		return []event.Result{whole}, nil
	}
	if !c.traits.HasScore() {
		if half, err := c.read(cell, true); err == nil && half.Outcomes[event.Home] == event.Draw { // "1/2", turned into a date
			return []event.Result{{Kind: event.Played, Outcomes: half.Outcomes}}, nil
		}
		return nil, fault.New("crosstable.bad_chess_cell", "text", cell)
	}
	var games []event.Result
	for word := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(" ,;/", r) }) {
		game, wordErr := c.read(word, false)
		games = append(games, game)
		if wordErr != nil || !c.traits.Goals || len(games) > maxCycles {
			return nil, err
		}
	}
	return games, nil
}

// chessGames reads a sign for each game: "1", "½0", "1 +".
func (c cellReader) chessGames(signs string) (games []event.Result, ok bool) {
	if own, other, _ := strings.Cut(signs, "-"); own != "" && other != "" && len([]rune(signs)) == 3 && !c.forfeits {
		return nil, false // a whole result, such as "1-0"
	}
	for _, sign := range signs {
		game := event.Result{Kind: event.Played}
		switch own := &game.Outcomes[event.Home]; {
		case sign == '3' && c.threePoint, sign == '1' && !c.threePoint:
			*own = event.Win
		case sign == '½', sign == '1':
			*own = event.Draw
		case sign == '0':
			*own = event.Loss
		case sign == '+':
			game.Kind, *own = event.Forfeit, event.Win
		case sign == '-' && c.forfeits:
			game.Kind, *own = event.Forfeit, event.Loss
		case strings.ContainsRune("-.*·", sign):
			game.Kind = event.Pending
		case sign == ',' || sign == ';':
			continue
		default:
			return nil, false
		}
		games = append(games, game)
	}
	return games, len(games) <= maxCycles && !strings.Contains(signs, "1.5")
}

// Tally returns how many cells hold games, and how many of those can be read.
func (t *Table) Tally(traits *sport.Traits, read ReadFunc) (fitting, written int) {
	if t.ByRound {
		if traits.HasScore() {
			return 0, 1
		}
		return 1, 1
	}
	cells, faults := t.readCells(t.reader(traits, read))
	for _, row := range cells {
		for _, games := range row {
			fitting += min(len(games), 1)
		}
	}
	return fitting, fitting + len(faults)
}

func (t *Table) readCells(c cellReader) (cells [][][]event.Result, faults fault.List) {
	known := map[string][]event.Result{}
	cells = make([][][]event.Result, len(t.cells))
	for i, row := range t.cells {
		cells[i] = make([][]event.Result, len(row))
		for j, cell := range row {
			games, ok := known[cell]
			if !ok && i != j {
				var err error
				games, err = c.games(cell)
				if err == nil {
					known[cell] = games
				}
				faults.Take(t.place(i, j), err)
			}
			if i != j {
				cells[i][j] = games
			}
		}
	}
	return cells, faults
}

func (t *Table) place(i, j int) fault.Place { return t.grid.Place(t.Rows[i].Line, t.starts[j]) }

// Games returns every meeting of the table. A game is written in the rows of both
// its sides, or of one. But if most scores in goals differ from the cell across
// the diagonal, each cell is a match of its own with the row at home.
func (t *Table) Games(traits *sport.Traits, read ReadFunc) (games []Game, faults fault.List) {
	switch {
	case t.ByRound && !traits.HasScore():
		return t.chartGames()
	case t.ByRound:
		faults.Add(t.grid.Place(t.Header.Line, 0), "intake.chess_only")
		return nil, faults
	}
	cells, faults := t.readCells(t.reader(traits, read))
	cycles, compared := 1, 0
	for _, row := range cells {
		for _, cell := range row {
			cycles = max(cycles, len(cell))
		}
	}
	if cycles*len(cells)*len(cells) > grid.MaxRows {
		faults.Take(fault.Place{}, t.grid.TooLarge(t.Header.Line))
		return nil, faults
	}
	var disputes fault.List
	for i := range cells {
		for j := i + 1; j < len(cells); j++ {
			own, theirs := cells[i][j], cells[j][i]
			results, agreed := joinCells(own, theirs, cycles)
			compared += min(len(own), len(theirs), 1)
			if !agreed {
				disputes.Add(t.place(i, j), "crosstable.sides_disagree", "name", t.Rows[i].Cell(t.NameColumn), "own", t.cells[i][j],
					"other", t.Rows[j].Cell(t.NameColumn), "theirs", t.cells[j][i], "line", t.Rows[j].Line)
			}
			for _, result := range results {
				games = append(games, Game{Rows: [2]int{i, j}, Result: result, NoColours: true, Place: t.place(i, j)})
			}
		}
	}
	if traits.HomeAndAway && len(disputes) > 1 && 2*len(disputes) > compared {
		return t.homeAndAway(cells, cycles), faults
	}
	return games, append(faults, disputes...)
}

func (t *Table) homeAndAway(cells [][][]event.Result, cycles int) (games []Game) {
	for i := range cells {
		for j, cell := range cells[i] {
			for cycle := 0; cycle < cycles && i != j; cycle++ {
				games = append(games, Game{Rows: [2]int{i, j}, Result: nth(cell, cycle), Place: t.place(i, j)})
			}
		}
	}
	return games
}

func nth(games []event.Result, i int) event.Result {
	if i < len(games) {
		return games[i]
	}
	return event.Result{}
}

func joinCells(own, theirs []event.Result, cycles int) (results []event.Result, agreed bool) {
	agreed = len(own) == len(theirs) || len(own) == 0 || len(theirs) == 0
	for cycle := range cycles {
		other := nth(theirs, cycle)
		result, ok := join(nth(own, cycle), other.From(event.Away))
		if !ok {
			result, agreed = event.Result{}, false
		}
		results = append(results, result)
	}
	return results, agreed
}

// join makes one result of a game as its two rows give it.
func join(a, b event.Result) (event.Result, bool) {
	if a.Kind == event.Pending {
		a, b = b, a
	}
	if !a.IsFinal() || a.Outcomes[event.Home] != 0 && a.Outcomes[event.Away] != 0 {
		return a, b.Kind == event.Pending || reflect.DeepEqual(a, b)
	}
	for side, outcome := range a.Outcomes {
		if outcome == 0 && b.Kind == event.Pending {
			a.Outcomes[side] = event.Win + event.Loss - a.Outcomes[1-side]
		} else if outcome == 0 {
			a.Outcomes[side] = b.Outcomes[side]
		}
	}
	a.Kind = max(a.Kind, b.Kind) // "+" against "0" is a forfeit
	drawnForfeit := a.Kind == event.Forfeit && slices.Contains(a.Outcomes[:], event.Draw)
	return a, !slices.Contains(a.Outcomes[:], 0) && !drawnForfeit && a.Outcomes[event.Home]+a.Outcomes[event.Away] <= event.Win+event.Loss
}
