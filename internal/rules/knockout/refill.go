package knockout

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// Refill returns all of a knockout's matches, with the sides of those not yet
// played taken afresh from the earlier results. Unlike [Bracket.Advance], it
// follows a correction. A match keeps all else that its row had.
func Refill(e *event.Event, stage int) ([]event.Match, error) {
	b, err := Read(e, stage)
	if err != nil {
		return nil, err
	}
	first, rows := b.Main[0][0].Round, map[string]event.Match{}
	settled := slices.DeleteFunc(b.Advance(false), func(m event.Match) bool {
		if m.Round > first && !m.Result.IsFinal() {
			rows[m.ID] = m
			return true
		}
		return false
	})
	if b, err = Read(e.WithStage(stage, e.Stages[stage-1], settled), stage); err != nil {
		return nil, err
	}
	matches := b.Advance(true)
	for i, m := range matches {
		if row, ok := rows[m.ID]; ok {
			row.Sides, row.Feeds = m.Sides, m.Feeds
			matches[i] = row
		}
	}
	return matches, nil
}
