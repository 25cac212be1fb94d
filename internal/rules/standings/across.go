package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// rankAcross makes one table of the entries that took the same place in their
// groups: who is the best third?
func (k *ranking) rankAcross() error {
	groups, err := rankStage(k.Event, k.book, k.Stage, Options{})
	if err != nil {
		return err
	}
	place := k.opts.Across
	contenders := func(t Table) []Row {
		return slices.DeleteFunc(slices.Clone(t.Rows[:ranked(t)]), func(row Row) bool { return slices.Contains(k.opts.PassedOver, row.Entry) })
	}
	tables := slices.DeleteFunc(groups.Tables, func(t Table) bool { return len(contenders(t)) < place })
	if len(tables) == 0 {
		return fault.New("standings.no_such_place", "place", place)
	}
	smallest := ranked(slices.MinFunc(tables, func(a, b Table) int { return ranked(a) - ranked(b) }))

	var pool event.Group
	var rivals, dropped []event.EntryID
	rowOf, unequal := map[event.EntryID]Row{}, false
	for _, table := range tables {
		rows := table.Rows[:ranked(table)]
		rival := contenders(table)[place-1]
		rivals = append(rivals, rival.Entry)
		rowOf[rival.Entry] = rival
		unequal = unequal || len(rows) > smallest
		counted := len(rows)
		if k.book.Unequal != rulebook.PerMatch {
			counted = smallest
		}
		for i, row := range rows {
			if i < counted || row.Entry == rival.Entry {
				pool.Entries = append(pool.Entries, row.Entry)
			} else {
				dropped = append(dropped, row.Entry)
			}
		}
		if rival.Shared || counted < len(rows) && rows[counted-1].Rank == rows[counted].Rank {
			k.Warnings.Add(fault.Place{}, "standings.across_tied", "group", table.Group)
		}
		pool.Matches = append(pool.Matches, table.Matches...)
	}

	r := k.ranker(pool)
	r.perMatch = unequal && k.book.Unequal == rulebook.PerMatch
	players := r.playersOf(rivals)
	for _, p := range players {
		p.oldLot = rowOf[p.ID].DecidedBy.Name == rulebook.Lots
	}
	table := k.table(r, players, 1, pool)
	for i := range table.Rows {
		table.Rows[i].Group = rowOf[table.Rows[i].Entry].Group
	}
	switch {
	case r.perMatch:
		table.Notes = append(table.Notes, phrase.New("standings.per_match"))
	case unequal:
		table.Notes = append(table.Notes, phrase.New("standings.dropped_last", "names", k.Event.Names(dropped)))
	}
	k.Tables = []Table{table}
	return nil
}

// ranked counts the rows that are not struck out. They come first.
func ranked(t Table) int {
	if at := slices.IndexFunc(t.Rows, func(row Row) bool { return row.Rank == 0 }); at >= 0 {
		return at
	}
	return len(t.Rows)
}

// IsTiedInGroup reports whether a warning is that a group's own tie leaves open who is compared.
func IsTiedInGroup(warning fault.Fault) bool { return warning.Phrase.Code == "standings.across_tied" }
