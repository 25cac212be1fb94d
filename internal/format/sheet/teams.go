package sheet

import (
	"cmp"
	"maps"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/sport"
)

// yieldMatch writes a match's row or, for a tie between teams, one for each rubber. The
// tie's own row follows if it has something to add: a decider, or the user's notes.
func yieldMatch(yield func(map[Column]any) bool, row map[Column]any, e *event.Event, m *event.Match, n sport.Notation) bool {
	if len(m.Rubbers) == 0 || m.IsBye() || m.Result.TotalOnly || m.Result.IsFinal() && !m.Result.OfTie {
		fillNotes(row, m)
		return yield(row)
	}
	hasOwnRow := m.Result.Decider != [2]event.Outcome{} || m.Result.Kind == event.Postponed && !m.HasBegun()
	for _, note := range m.Notes {
		if Column(note.Header) == Round {
			row[Round] = note.Text
		} else {
			hasOwnRow = true
		}
	}
	for i := range m.Rubbers {
		own := maps.Clone(row)
		fillRubber(own, e, m, &m.Rubbers[i], n)
		if !yield(own) {
			return false
		}
	}
	fillNotes(row, m)
	return !hasOwnRow || yield(row)
}

func fillRubber(row map[Column]any, e *event.Event, tie, rubber *event.Match, n sport.Notation) {
	row[Rubber], row[Result] = rubber.Name, nil
	if result := n.Write(rubber.Result); result != "" {
		row[Result] = records.Verbatim(result)
	}
	for column, own := range map[Column]string{Match: rubber.ID, Date: rubber.Date.String(), Time: rubber.Time.String(), Court: rubber.Court} {
		row[column] = cmp.Or(text(own), row[column])
	}
	for side, column := range [...]Column{HomePlayers, AwayPlayers} {
		if id := tie.Sides[side]; id != event.Nobody {
			row[column] = text(strings.Join(e.Entry(id).PlayerNames(rubber.Players[side]), " / "))
		}
	}
	fillNotes(row, rubber)
}

// squadRows returns a team's row, which has no name, and one for each of its players.
func squadRows(row map[Column]any, team *event.Entry) []map[Column]any {
	row[Team], row[Name] = team.Name, nil
	rows := []map[Column]any{row}
	for _, m := range team.Squad {
		player := map[Column]any{
			Event: row[Event], Team: team.Name, Number: number(m.Number), Name: m.Name, ID: text(m.Tag), Rating: number(m.Rating),
			Federation: text(m.Federation), Title: text(m.Title), FideID: text(m.FideID), Sex: text(m.Sex), Born: text(m.Born.String()), Phone: text(m.Phone),
		}
		if m.Reserve {
			player[Reserve] = true
		}
		rows = append(rows, player)
	}
	return rows
}
