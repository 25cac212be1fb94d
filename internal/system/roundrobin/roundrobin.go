// Package roundrobin has the systems in which all play all: in one table, or in groups.
package roundrobin

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
)

// The names of the systems here. All three draw a stage that is a round robin.
const (
	Name                event.System = "round-robin"
	GroupsName          event.System = "groups"
	MatchTournamentName event.System = "match-tournament"
)

// Varma keeps clubmates from meeting in the last rounds.
var Varma = system.Option{Name: "varma", Orders: true, Excludes: []string{system.InOrder.Name}}

// RoundRobin lets all play all, by a Berger table.
type RoundRobin struct{ system.Table }

// Declare implements [system.System].
func (RoundRobin) Declare() system.Declaration {
	return system.Declaration{
		Name:    Name,
		Traits:  event.Traits{AllPlayAll: true},
		Options: system.WithLines(system.Advance, system.Best, system.Cycles, Varma, system.InOrder, system.Variant, system.NoExchange, system.ByLot),
	}
}

// Draw implements [system.System].
func (RoundRobin) Draw(d *system.Drawer) error { return draw(d, system.CalendarOf(d.Plan)) }

func draw(d *system.Drawer, calendar system.Calendar) error {
	ids, err := d.Listed()
	if err != nil {
		return err
	}
	if !d.Plan.Has(Varma) {
		bowl := &system.Bowl{Field: slices.Clone(ids), Lines: len(ids)}
		if err := d.Obey(bowl); err != nil {
			return err
		}
		ids = d.Numbered(ids)
		system.Arrange(bowl, ids, func(id event.EntryID) event.EntryID { return id })
		return d.AllPlayAll(system.List{Entries: ids}, calendar, 0)
	}
	// The size is checked first, since a Varma draw of a huge field is slow.
	table, err := calendar.Table(len(ids))
	if err != nil {
		return err
	}
	if err := d.CheckSize(table.Rounds(), table.Boards()); err != nil {
		return err
	}
	ids, err = varma(d, ids)
	if err != nil {
		return err
	}
	return d.AllPlayAll(system.List{Entries: ids}, calendar, 0)
}

// MatchTournament is a round robin of four cycles, unless the plan says otherwise.
type MatchTournament struct{ RoundRobin }

// Declare implements [system.System].
func (m MatchTournament) Declare() system.Declaration {
	declared := m.RoundRobin.Declare()
	declared.Name = MatchTournamentName
	declared.VariantOf = Name
	return declared
}

// Draw implements [system.System].
func (MatchTournament) Draw(d *system.Drawer) error {
	calendar := system.CalendarOf(d.Plan)
	calendar.Cycles = cmp.Or(calendar.Cycles, 4)
	return draw(d, calendar)
}
