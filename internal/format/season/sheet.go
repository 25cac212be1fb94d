package season

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/wishes"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
)

// unmetColumn marks the matches of a sheet at which a must is not met.
const unmetColumn = "unmet"

// Entries finds each of a league's clubs among an event's entries, by its name.
// It fails unless they are the same, but for entries that have withdrawn.
func Entries(l *wishes.League, e *event.Event) ([]event.EntryID, error) {
	var faults fault.List
	ids := make([]event.EntryID, len(l.Clubs))
	for _, entry := range e.Entries {
		club := slices.IndexFunc(l.Clubs, func(name string) bool { return fold(name) == fold(entry.Name) })
		switch {
		case club >= 0 && ids[club] != event.Nobody:
			faults.Add(entry.Place, "season.twice", "text", entry.Name)
		case club >= 0:
			ids[club] = entry.ID
		case !entry.Withdrawn:
			faults = append(faults, unknownClub(l.Clubs, entry.Name).At(entry.Place))
		}
	}
	if club := slices.Index(ids, event.Nobody); club >= 0 && faults == nil {
		faults.Add(fault.Place{}, "season.not_entered", "name", l.Clubs[club])
	}
	return ids, faults.Err()
}

// Event returns a calendar as a round robin, as [wishes.Calendar.Event] does. Given
// words, it notes the unmet musts beside their matches.
func Event(c *wishes.Calendar, old *wishes.Fixtures, word func(phrase.Phrase) string) *event.Event {
	e := c.Event(old, func(m *event.Match, unmet []*wishes.Wish) {
		m.Notes = slices.DeleteFunc(slices.Clone(m.Notes), func(n event.Note) bool { return n.Header == unmetColumn })
		var texts []string
		for i, w := range unmet {
			if word != nil && w.IsMust() && !slices.Contains(unmet[:i], w) {
				texts = append(texts, word(c.DescribeWhole(w)))
			}
		}
		if texts != nil {
			m.Notes = append(m.Notes, event.Note{Header: unmetColumn, Text: strings.Join(texts, "; ")})
		}
	})
	if len(e.Stages) == 0 {
		e.Stages = []event.Stage{{System: roundrobin.Name}}
	}
	return e
}
