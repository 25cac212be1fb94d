package standings

import (
	"iter"
	"slices"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/sport"
)

// Diagonal marks where an entry would meet itself.
const Diagonal = "×"

// A Crosstable holds every result of a table, a line for each of its rows.
// Entries are numbered by their line, from 1.
type Crosstable struct {
	Columns []string
	Cells   [][]string // each from the side of its line's entry
	AtHome  bool       // a line has only its entry's home matches, as a league prints them
	ByRound bool       // a column is a round, not an opponent

	// Meetings are what Cells put into text, for those who show them otherwise.
	Meetings iter.Seq[Meeting]
}

// A Meeting is a match with a result, in the cell of one of its sides.
type Meeting struct {
	Line, Column int // from 0
	Match        *event.Match
	Side         event.Side
	Opponent     int // its line, unless the match is a bye
}

// shape returns the number of a crosstable's columns, and whether they are rounds.
func (r *Report) shape(t *Table) (width int, byRound bool) {
	if rounds := event.LastRound(t.Matches); rounds > 0 && r.Traits().Partial {
		return rounds, true
	}
	return len(t.Rows), false
}

// CheckCrosstables refuses a report with a table too large to be laid out so.
func (r *Report) CheckCrosstables() error {
	for i := range r.Tables {
		if width, _ := r.shape(&r.Tables[i]); width*len(r.Tables[i].Rows) > MaxCells {
			return fault.New("standings.crosstable_too_large", "most", MaxCells)
		}
	}
	return nil
}

// Crosstable returns a column for each opponent or, where most never meet, for
// each round. It has none if [Report.CheckCrosstables] refuses the table.
func (r *Report) Crosstable(t *Table, n sport.Notation) Crosstable {
	width, byRound := r.shape(t)
	if width*len(t.Rows) > MaxCells {
		return Crosstable{Cells: make([][]string, len(t.Rows))}
	}
	prefix := ""
	if byRound {
		prefix = "R"
	}
	cross := Crosstable{ByRound: byRound, AtHome: !byRound && n.Traits().HomeAndAway && isHomeAndAway(t.Matches)}
	for i := range width {
		cross.Columns = append(cross.Columns, prefix+strconv.Itoa(i+1))
	}
	for i := range t.Rows {
		cross.Cells = append(cross.Cells, make([]string, width))
		if !byRound {
			cross.Cells[i][i] = Diagonal
		}
	}
	cross.Meetings = cross.meetings(t)
	for at := range cross.Meetings {
		if text := &cross.Cells[at.Line][at.Column]; byRound {
			*text = r.roundCell(at.Match, at.Side, at.Opponent+1, n)
		} else {
			*text = join(*text, r.cell(at.Match, at.Side, n), n)
		}
	}
	return cross
}

func (c Crosstable) meetings(t *Table) iter.Seq[Meeting] {
	lines := make(map[event.EntryID]int, len(t.Rows))
	for i, row := range t.Rows {
		lines[row.Entry] = i
	}
	return func(yield func(Meeting) bool) {
		for i := range t.Matches {
			m := &t.Matches[i]
			for _, side := range [...]event.Side{event.Home, event.Away} {
				line, listed := lines[m.Sides[side]]
				opponent, placed := lines[m.Sides[side.Other()]]
				column := opponent
				if c.ByRound {
					column, placed = m.Round-1, m.Round > 0
				}
				shown := listed && placed && m.Result.IsFinal() && (side == event.Home || !c.AtHome)
				if shown && !yield(Meeting{line, column, m, side, opponent}) {
					return
				}
			}
		}
	}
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

func (r *Report) cell(m *event.Match, side event.Side, n sport.Notation) string {
	result := m.Result.From(side)
	switch {
	case n.Traits().HasScore():
		return n.Write(result)
	case r.Tie != nil:
		return r.Tie.GamePoints(&result, event.Home).String()
	case result.Kind == event.Bye:
		return "1"
	case result.Kind == event.Forfeit || result.Kind == event.Withdrawal:
		return [...]string{event.Loss: "-", event.Draw: "=", event.Win: "+"}[result.Outcomes[event.Home]]
	}
	return [...]string{event.Loss: "0", event.Draw: "½", event.Win: "1"}[result.Outcomes[event.Home]]
}

// roundCell is as chess prints it: the opponent, the colour, the result.
func (r *Report) roundCell(m *event.Match, side event.Side, opponent int, n sport.Notation) string {
	switch {
	case m.IsBye():
		return r.cell(m, side, n)
	case !n.Traits().Colours:
		return strconv.Itoa(opponent) + ": " + r.cell(m, side, n)
	}
	return strconv.Itoa(opponent) + [...]string{event.Home: "w", event.Away: "b"}[side] + r.cell(m, side, n)
}

func join(earlier, later string, n sport.Notation) string {
	if earlier != "" && n.Traits().HasScore() {
		earlier += ";"
	}
	return strings.TrimSpace(earlier + " " + later)
}
