package prospects

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/system"
)

// BracketPlaces has a row for each entry of some ranked brackets.
func BracketPlaces(ranked []*system.Outcome, word func(phrase.Phrase) string) records.Table {
	var rows [][]any
	var stages []basis
	for _, o := range ranked {
		stages = append(stages, basis{Event: o.Event.Name, Stage: o.Stage, Assumptions: []string{word(phrase.New("outlook.bracket.assumption"))}})
		for _, p := range o.Bracket.Outlook().Prospects() {
			rows = append(rows, []any{o.Event.Entry(p.Entry).Name, p.Best, p.Worst, word(p.Reached), o.Event.Name})
		}
	}
	return records.Table{
		Columns: []string{"name", "best", "worst", "reached", "event"},
		Rows:    slices.Values(rows),
		Fields:  []records.Field{{Name: "stages", Value: stages}},
	}
}

// Opponents has a row for each round and each opponent that an entry can meet in it.
func Opponents(e *event.Event, p knockout.Prospect, meetings []knockout.Meeting, word func(phrase.Phrase) string) records.Table {
	var rows [][]any
	for _, m := range meetings {
		for _, side := range m.Opponents {
			name := word(knockout.Awaited(side.Feed))
			if side.Entry != event.Nobody {
				name = e.Entry(side.Entry).Name
			}
			rows = append(rows, []any{word(m.Round), name})
		}
	}
	return records.Table{
		Columns: []string{"round", "opponent"},
		Rows:    slices.Values(rows),
		Fields:  []records.Field{{Name: "name", Value: e.Entry(p.Entry).Name}, {Name: "best", Value: p.Best}, {Name: "worst", Value: p.Worst}},
	}
}
