// Package split is the system of a league's last stage, in two halves.
package split

import (
	"cmp"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/system"
)

// Name is the system's. A rulebook can state a split too.
const Name = rulebook.SplitSystem

// The options of a split.
var (
	// Upper is the size of the upper half, in place of the rulebook's.
	Upper        = system.Option{Name: "split", Kind: system.Count, Doors: system.DeskOnly}
	LowerByTable = system.Option{Name: "lower-by-table"}
)

// Split divides a league into two halves, which carry their points over.
type Split struct{ system.Table }

// Declare implements [system.System].
func (Split) Declare() system.Declaration {
	return system.Declaration{
		Name:      Name,
		Traits:    event.Traits{AllPlayAll: true, CarriesTable: true},
		Options:   []system.Option{Upper, system.Cycles, LowerByTable, system.Variant, system.NoExchange, system.AfterRound},
		LaterOnly: true,
	}
}

// Suggest takes the rulebook's line, or else the middle.
func (Split) Suggest(entries int, book *rulebook.Rulebook, _ bool) system.Options {
	return system.Options{Upper.Name: cmp.Or(book.Split.Upper, entries/2)}
}

// Draw gives the upper half its numbers from the table. Both halves go on counting
// rounds where the league ends.
func (Split) Draw(d *system.Drawer) error {
	s, err := d.Source()
	if err != nil {
		return err
	}
	if !s.IsFinished() {
		return s.Open
	}
	upper, table := cmp.Or(d.Plan.Count(Upper), d.Book.Split.Upper), s.Tables[0]
	switch entries := len(table.Rows); {
	case len(s.Tables) > 1 || d.Event.Stages[s.Stage-1].Traits().CarriesTable:
		return fault.New("draw.split_needs_league")
	case upper == 0:
		return fault.New("draw.split_where")
	case upper < 2 || upper > entries-2:
		return fault.New("draw.split_size", "upper", upper, "entries", entries)
	}
	if err := s.TieAcross(table.Rows, upper, system.InGroup("")); err != nil && d.Stage.Projection == 0 {
		return err
	}

	byTable := upper
	if d.Plan.Has(LowerByTable) {
		byTable = len(table.Rows)
	}
	ids := d.Order(table, byTable)
	lot.Shuffle(d.Urn, ids[byTable:])

	after := event.LastRound(table.Matches)
	if after == 0 { // the sheet gives no rounds
		after = len(table.Matches) / (len(ids) / 2)
	}
	calendar := system.CalendarOf(d.Plan)
	if err := d.AllPlayAll(system.List{Name: standings.Upper, Entries: ids[:upper:upper]}, calendar, after); err != nil {
		return err
	}
	return d.AllPlayAll(system.List{Name: standings.Lower, Entries: ids[upper:]}, calendar, after)
}
