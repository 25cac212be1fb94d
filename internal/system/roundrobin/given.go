package roundrobin

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/system"
)

// GroupsAmong returns the groups that positions name, with "2" before "10" and "Z" before "AA".
func GroupsAmong(positions []event.Position) (names []string) {
	for _, p := range positions {
		if p.Group != "" {
			names = append(names, p.Group)
		}
	}
	slices.SortFunc(names, compareGroups)
	return slices.Compact(names)
}

func compareGroups(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) }

// bowlOf names so many groups, as they are given or else by letters, and obeys what is given.
func bowlOf(d *system.Drawer, field []knockout.Entrant, count int) (*system.Bowl, error) {
	names := GroupsAmong(d.Given)
	given := len(names)
	if given > count {
		return nil, fault.New("bowl.more_groups", "groups", names, "count", count)
	}
	for i := 0; len(names) < count; i++ {
		if !slices.Contains(names[:given], groupName(i)) {
			names = append(names, groupName(i))
		}
	}
	slices.SortFunc(names, compareGroups)
	bowl := &system.Bowl{Field: knockout.Lines(field).Entries(), Groups: names}
	return bowl, d.Obey(bowl)
}

// fillUp adds to the given groups those who have none, the strongest first. Each joins
// a smallest group: of those, one with the fewest of its club, by lot.
func fillUp(d *system.Drawer, bowl *system.Bowl, field []knockout.Entrant) [][]event.EntryID {
	family := map[event.EntryID]string{}
	for _, entrant := range field {
		family[entrant.Entry] = cmp.Or(entrant.Group, entrant.Club)
	}
	groups := make([][]event.EntryID, len(bowl.Groups))
	order := make([]int, len(groups))
	for i, name := range bowl.Groups {
		groups[i], order[i] = bowl.Members(name), i
	}
	for _, id := range bowl.Left() {
		mates := func(group int) (count int) {
			for _, other := range groups[group] {
				if family[id] != "" && family[other] == family[id] {
					count++
				}
			}
			return count
		}
		lot.Shuffle(d.Urn, order)
		best := slices.MinFunc(order, func(a, b int) int { return cmp.Or(len(groups[a])-len(groups[b]), mates(a)-mates(b)) })
		groups[best] = append(groups[best], id)
	}
	return groups
}
