package event

// A Group is a set of entries that share a table, with their matches. A stage
// without groups is one group with no name.
type Group struct {
	Name    string
	Entries []EntryID // in order of appearance
	Matches []Match   // not to be changed: they may be the event's own
}

// Groups returns the groups of a stage in order of appearance. An entry with
// no match at all belongs to an event's only stage, if that has no groups.
func (e *Event) Groups(stage int) []Group {
	var groups []Group
	rows := map[string][]int{}
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == stage {
			if rows[m.Group] == nil {
				groups = append(groups, Group{Name: m.Group})
			}
			rows[m.Group] = append(rows[m.Group], i)
		}
	}
	joined := make([]*Group, len(e.Entries)+1)
	for i := range groups {
		g := &groups[i]
		join := func(id EntryID) {
			if id != Nobody && joined[id] != g {
				joined[id], g.Entries = g, append(g.Entries, id)
			}
		}
		g.Matches = e.rows(rows[g.Name])
		for at := range g.Matches {
			join(g.Matches[at].Sides[Home])
			join(g.Matches[at].Sides[Away])
		}
		if len(e.Stages) <= 1 && len(groups) == 1 && g.Name == "" {
			for j := range e.Entries {
				if !e.Entries[j].Withdrawn {
					join(e.Entries[j].ID)
				}
			}
		}
	}
	return groups
}

// rows returns the matches at some rising indexes, without a copy if it can.
func (e *Event) rows(indexes []int) []Match {
	if first, end := indexes[0], indexes[len(indexes)-1]+1; end-first == len(indexes) {
		return e.Matches[first:end:end]
	}
	matches := make([]Match, len(indexes))
	for i, at := range indexes {
		matches[i] = e.Matches[at]
	}
	return matches
}

// IsAllPlayAll reports whether every pair of the group is scheduled equally often.
func (g Group) IsAllPlayAll() bool {
	_, equal := g.Meetings()
	return equal
}

// Meetings returns how often a pair of the group is scheduled at most, and
// whether that holds for every pair.
func (g Group) Meetings() (most int, equal bool) {
	counts, total := make(map[[2]EntryID]int, len(g.Matches)), 0
	for i := range g.Matches {
		if a, b := g.Matches[i].Sides[Home], g.Matches[i].Sides[Away]; a != Nobody && b != Nobody {
			pair := [2]EntryID{min(a, b), max(a, b)}
			counts[pair]++
			most, total = max(most, counts[pair]), total+1
		}
	}
	n := len(g.Entries)
	return most, total == most*n*(n-1)/2
}

// Linked divides entries into the sets that matches connect.
func Linked(entries []EntryID, matches []Match) [][]EntryID {
	opponents := map[EntryID][]EntryID{}
	for i := range matches {
		if a, b := matches[i].Sides[Home], matches[i].Sides[Away]; a != Nobody && b != Nobody {
			opponents[a], opponents[b] = append(opponents[a], b), append(opponents[b], a)
		}
	}
	var sets [][]EntryID
	seen := map[EntryID]bool{}
	for _, start := range entries {
		var set []EntryID
		for queue := []EntryID{start}; len(queue) > 0; queue = queue[1:] {
			if id := queue[0]; !seen[id] {
				seen[id], set = true, append(set, id)
				queue = append(queue, opponents[id]...)
			}
		}
		if set != nil {
			sets = append(sets, set)
		}
	}
	return sets
}
