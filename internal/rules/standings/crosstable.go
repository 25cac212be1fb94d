package standings

import (
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/notation"
)

// Diagonal marks where an entry would meet itself.
const Diagonal = "×"

// A Crosstable holds every result of a table, a line for each of its rows.
// Entries are numbered by their line, from 1.
type Crosstable struct {
	Columns []string
	Cells   [][]string // each from the side of its line's entry
	AtHome  bool       // a line has only its entry's home matches, as a league prints them
}

// Crosstable returns a column for each opponent or, in a Swiss, for each round.
func (r *Report) Crosstable(t *Table, n notation.Notation) Crosstable {
	lines := make(map[event.EntryID]int, len(t.Rows))
	for i, row := range t.Rows {
		lines[row.Entry] = i
	}
	byRound := r.System == event.Swiss && lastRound(t.Matches) > 0
	width, prefix := len(t.Rows), ""
	if byRound {
		width, prefix = lastRound(t.Matches), "R"
	}
	cross := Crosstable{AtHome: !byRound && n.Sport == notation.Goals && isHomeAndAway(t.Matches)}
	for i := range width {
		cross.Columns = append(cross.Columns, prefix+strconv.Itoa(i+1))
	}
	for i := range t.Rows {
		cross.Cells = append(cross.Cells, make([]string, width))
		if !byRound {
			cross.Cells[i][i] = Diagonal
		}
	}
	for i := range t.Matches {
		m := &t.Matches[i]
		for _, side := range [...]event.Side{event.Home, event.Away} {
			line, listed := lines[m.Sides[side]]
			opponent, met := lines[m.Sides[side.Other()]]
			switch {
			case !listed || !m.Result.IsFinal() || cross.AtHome && side == event.Away:
			case byRound && m.Round > 0:
				cross.Cells[line][m.Round-1] = roundCell(m, side, opponent+1, n)
			case met && !byRound:
				cross.Cells[line][opponent] = join(cross.Cells[line][opponent], cell(m, side, n), n)
			}
		}
	}
	return cross
}

func isHomeAndAway(matches []event.Match) bool {
	hosted := map[[2]event.EntryID]bool{}
	for i := range matches {
		hosted[matches[i].Sides] = true
	}
	return slices.ContainsFunc(matches, func(m event.Match) bool {
		return hosted[[2]event.EntryID{m.Sides[event.Away], m.Sides[event.Home]}]
	})
}

func cell(m *event.Match, side event.Side, n notation.Notation) string {
	result := m.Result.From(side)
	switch {
	case n.Sport != notation.Chess:
		return n.Write(result)
	case result.Kind == event.Bye:
		return "1"
	case result.Kind == event.Forfeit || result.Kind == event.Withdrawal:
		return [...]string{event.Loss: "-", event.Draw: "=", event.Win: "+"}[result.Outcomes[event.Home]]
	}
	return [...]string{event.Loss: "0", event.Draw: "½", event.Win: "1"}[result.Outcomes[event.Home]]
}

// roundCell is as chess prints it: the opponent, the colour, the result.
func roundCell(m *event.Match, side event.Side, opponent int, n notation.Notation) string {
	switch {
	case m.IsBye():
		return cell(m, side, n)
	case n.Sport != notation.Chess:
		return strconv.Itoa(opponent) + ": " + cell(m, side, n)
	}
	return strconv.Itoa(opponent) + [...]string{event.Home: "w", event.Away: "b"}[side] + cell(m, side, n)
}

func join(earlier, later string, n notation.Notation) string {
	if earlier != "" && n.Sport != notation.Chess {
		earlier += ";"
	}
	return strings.TrimSpace(earlier + " " + later)
}
