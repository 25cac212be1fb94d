package intake

import (
	"cmp"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// uniteGroups spells each group as it first appears, whatever its case.
func uniteGroups(e *event.Event) {
	spellings := map[string]string{}
	for i := range e.Matches {
		group := &e.Matches[i].Group
		key := strings.ToLower(*group)
		*group = cmp.Or(spellings[key], *group)
		spellings[key] = *group
	}
}

// checkGroups warns once of each entry that is in two groups of a stage. A slip
// in the group's cell would take the match out of its table unseen.
func checkGroups(e *event.Event, r *report) {
	first, warned := map[turn]*event.Match{}, map[event.EntryID]bool{}
	for i := range e.Matches {
		m := &e.Matches[i]
		for _, id := range m.Sides {
			switch key := (turn{stage: m.Stage, entry: id}); {
			case id == event.Nobody || warned[id]:
			case first[key] == nil:
				first[key] = m
			case first[key].Group != m.Group:
				warned[id] = true
				r.warnings.Add(m.Place, "intake.two_groups", "name", e.Entry(id).Name, "group", m.Group,
					"other", first[key].Group, "line", first[key].Place.Line)
			}
		}
	}
}
