package standings

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// Unsettled are entries that share a place, which no further match will change.
type Unsettled struct {
	Group   string
	Rank    int
	Entries []event.EntryID
	Awaits  rulebook.Name // the outside fact that would part them; failing any other, lots
}

// Unsettled returns the shared places of the tables that are finished.
func (r *Report) Unsettled() (ties []Unsettled) {
	for _, table := range r.Tables {
		for i, row := range table.Rows {
			if !table.Finished || !row.Shared {
				continue
			}
			if i == 0 || table.Rows[i-1].Rank != row.Rank {
				ties = append(ties, Unsettled{Group: table.Group, Rank: row.Rank, Awaits: cmp.Or(row.Awaits, rulebook.Lots)})
			}
			tie := &ties[len(ties)-1]
			tie.Entries = append(tie.Entries, row.Entry)
		}
	}
	return ties
}
