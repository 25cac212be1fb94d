package stages

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// split divides a league. The upper half takes its numbers from the table, and
// both halves go on counting rounds where the league ends.
func (d *drawer) split(s *source) error {
	d.Stage.System = event.Split
	upper, table := d.book.Split.Upper, s.tables[0]
	switch entries := len(table.Rows); {
	case len(s.tables) > 1 || d.event.Stages[s.options.Stage-1].System == event.Split:
		return fault.New("draw.split_needs_league")
	case upper == 0:
		return fault.New("draw.split_where")
	case upper < 2 || upper > entries-2:
		return fault.New("draw.split_size", "upper", upper, "entries", entries)
	}
	if err := s.tieAcross(table.Rows, upper, inGroup("")); err != nil && d.Stage.Projection == 0 {
		return err
	}

	byTable := upper
	if d.Plan.LowerByTable {
		byTable = len(table.Rows)
	}
	ids := d.order(table, byTable)
	lot.Shuffle(d.urn, ids[byTable:])

	after := lastRound(table.Matches)
	if after == 0 { // the sheet gives no rounds
		after = len(table.Matches) / (len(ids) / 2)
	}
	if err := d.allPlayAll(List{standings.Upper, ids[:upper:upper]}, after); err != nil {
		return err
	}
	return d.allPlayAll(List{standings.Lower, ids[upper:]}, after)
}
