package ranking

import (
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// A Category is a part of the field with a prize list of its own: the women, or
// the entries that were given a category such as "U14".
type Category struct {
	Women bool
	Name  string
}

// Has reports whether an entry belongs to c.
func (c Category) Has(entry *event.Entry) bool {
	if c.Women {
		return !slices.ContainsFunc(entry.People, func(p event.Person) bool { return p.Sex != "w" }) && len(entry.People) > 0
	}
	return entry.Category == c.Name
}

// Categories returns those to which some of the entries belong, but not all.
// Where each group counts its places from 1 there are none, since no order holds
// between the groups.
func (s Standings) Categories() []Category {
	if len(s.Tables) > 1 && !s.Traits().CarriesTable {
		return nil
	}
	rows, names := s.rows(), map[string]bool{}
	for _, row := range rows {
		names[s.Event.Entry(row.Entry).Category] = true
	}
	delete(names, "")
	all := []Category{{Women: true}}
	for _, name := range slices.Sorted(maps.Keys(names)) {
		all = append(all, Category{Name: name})
	}
	return slices.DeleteFunc(all, func(c Category) bool {
		has := func(row standings.Row) bool { return c.Has(s.Event.Entry(row.Entry)) }
		return !slices.ContainsFunc(rows, has) || !slices.ContainsFunc(rows, func(row standings.Row) bool { return !has(row) })
	})
}

// Within returns a category's rows in their order, with places counted from 1.
func (s Standings) Within(c Category) []standings.Row {
	overall := slices.DeleteFunc(s.rows(), func(row standings.Row) bool { return !c.Has(s.Event.Entry(row.Entry)) })
	rows := slices.Clone(overall)
	for i := range rows {
		rows[i].Shared = false
		switch {
		case overall[i].Rank == 0:
		case i > 0 && overall[i].Rank == overall[i-1].Rank:
			rows[i].Rank, rows[i].Shared, rows[i-1].Shared = rows[i-1].Rank, true, true
		default:
			rows[i].Rank = i + 1
		}
	}
	return rows
}

func (s Standings) rows() (rows []standings.Row) {
	for _, table := range s.Tables {
		rows = append(rows, table.Rows...)
	}
	return rows
}
