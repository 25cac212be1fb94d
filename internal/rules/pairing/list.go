package pairing

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// RowsOf returns a round's games in the order of their boards, and then the rows
// of those who have no opponent.
func RowsOf(e *event.Event, round int) []*event.Match {
	var games, idle []*event.Match
	for i := range e.Matches {
		switch m := &e.Matches[i]; {
		case m.Stage != 1 || m.Round != round:
		case m.IsBye():
			idle = append(idle, m)
		default:
			games = append(games, m)
		}
	}
	return append(games, idle...)
}

// Scores returns what each entry has before a round, by id. An adjourned game
// counts as a draw, as it does for the pairing.
func Scores(e *event.Event, book *rulebook.Rulebook, round int) []event.Points {
	scores := make([]event.Points, len(e.Entries)+1)
	for i := range e.Entries {
		scores[i+1] = e.Stages[0].Start(&e.Entries[i])
	}
	for i := range e.Matches {
		for side, id := range e.Matches[i].Sides {
			switch m := &e.Matches[i]; {
			case m.Stage != 1 || m.Round >= round || id == event.Nobody:
			case m.Result.Kind == event.Adjourned:
				scores[id] += book.Points.Draw
			default:
				scores[id] += book.Points.Of(&m.Result, event.Side(side))
			}
		}
	}
	for _, a := range e.Adjustments {
		if a.Round < round {
			scores[a.Entry] += a.Points
		}
	}
	return scores
}
