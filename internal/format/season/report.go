package season

import (
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/wishes"
)

// Report returns a row for each club and each wish that speaks of it.
func Report(c *wishes.Calendar, word func(phrase.Phrase) string) records.Table {
	return records.Table{
		Columns: []string{"club", "kind", "wish", "must", "weight", "met", "missed_by", "rounds", "line", "note"},
		Fields:  Fields(c),
		Rows: func(yield func([]any) bool) {
			for club, name := range c.Clubs {
				for _, v := range c.Verdicts(club) {
					if !yield([]any{name, string(v.Kind), word(c.Describe(v.Wish)), v.IsMust(), v.Weight,
						v.By == 0, v.By, wishes.Spans(v.Missed), v.Place.Line, v.Note}) {
						return
					}
				}
			}
		},
	}
}

// Fields returns what JSON says of a whole calendar. A conflict names its wishes by their lines.
func Fields(c *wishes.Calendar) []records.Field {
	type conflict struct {
		Proved bool  `json:"proved"`
		Lines  []int `json:"lines"`
	}
	conflicts := make([]conflict, len(c.Conflicts))
	for i, each := range c.Conflicts {
		conflicts[i].Proved = each.Proved
		for _, w := range each.Wishes {
			conflicts[i].Lines = append(conflicts[i].Lines, c.Wishes[w].Place.Line)
		}
	}
	var numbers []string
	for _, club := range c.Numbers {
		numbers = append(numbers, c.Clubs[club])
	}
	t := c.Tally()
	return []records.Field{
		{Name: "status", Value: c.Status()},
		{Name: "musts", Value: t.Musts}, {Name: "musts_met", Value: t.MustsMet},
		{Name: "wishes", Value: t.Wishes}, {Name: "wishes_met", Value: t.WishesMet},
		{Name: "cost", Value: t.Cost}, {Name: "breaks", Value: c.Breaks}, {Name: "changes", Value: c.Changes},
		{Name: "numbers", Value: numbers}, {Name: "conflicts", Value: conflicts},
	}
}
