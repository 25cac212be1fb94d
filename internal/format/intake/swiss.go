package intake

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// readSwissCells reads what a row of a Swiss says of its entries: their start
// numbers and, in a McMahon, their grades and the handicap. In any other system
// such cells are the user's own.
func readSwissCells(e *event.Event, m *event.Match, f *fixture, r *report) {
	system := e.Stages[m.Stage-1].System
	numbered := m.Stage
	if system == event.Unstated { // such numbers are those of the entries
		numbered = 1
	}
	// cell returns the text if it is to be read, and keeps what may not be written again.
	cell := func(column sheet.Column, text string, belongs bool) string {
		if text != "" && !belongs {
			m.Notes = withNote(m.Notes, column, text)
		}
		if !belongs && system != event.Unstated {
			return ""
		}
		return text
	}
	check := func(column sheet.Column, text string, ok bool) bool {
		if !ok && text != "" && system != event.Unstated {
			r.faults.Add(f.place, "intake.bad_swiss_cell", "text", excerpt(text), "column", column)
		}
		return ok
	}
	for side, columns := range [...][2]sheet.Column{{sheet.HomeNumber, sheet.HomeGrade}, {sheet.AwayNumber, sheet.AwayGrade}} {
		numberText, gradeText := cell(columns[0], f.numbers[side], system.Traits().PairsRounds), cell(columns[1], f.grades[side], system.Traits().Graded)
		id := m.Sides[side]
		if m.IsBye() { // whichever side it was written on
			id = m.Sides[event.Home]
		}
		if id == event.Nobody {
			continue
		}
		entry := e.Entry(id)
		if n, ok := count(numberText); check(columns[0], numberText, ok && n > 0 && cmp.Or(entry.NumberIn(numbered), n) == n) {
			entry.SetNumberIn(numbered, n)
		}
		if grade, ok := event.ParseGrade(gradeText); check(columns[1], gradeText, ok && cmp.Or(entry.Grade, grade) == grade) {
			entry.Grade = grade
		}
	}
	text := cell(sheet.Handicap, f.handicap, system.Traits().Graded)
	if stones, ok := count(text); check(sheet.Handicap, text, ok && stones <= 9) {
		m.Handicap = stones
	}
}

// markWithdrawn finds those whose last row in a Swiss, up to the round that is
// due, says that they withdrew.
func markWithdrawn(e *event.Event) {
	last := len(e.Stages)
	if last != e.LastSwiss() {
		return
	}
	due, latest := e.RoundsPaired(last)+1, make([]int, len(e.Entries)+1)
	for i := range e.Matches {
		m := &e.Matches[i]
		for side, id := range m.Sides {
			if m.Stage == last && id != event.Nobody && latest[id] < m.Round && m.Round <= due {
				gaveUp := e.Stages[last-1].Traits().PairsRounds && m.Result.Kind == event.Withdrawal && m.Result.Outcomes[side] == event.Loss
				latest[id], e.Entry(id).Withdrawn = m.Round, m.Result.Left || gaveUp
			}
		}
	}
}
