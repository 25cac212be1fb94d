package bracket

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/system"
)

// DoubleName is that of [Double].
const DoubleName event.System = "double-elimination"

// How often the final of a double elimination may be played.
const (
	Twice = "twice" // again, if the losers' champion wins it
	Once  = "once"
)

// Final is the option of a double elimination.
var Final = system.Option{Name: "final", Kind: system.Choice, Choices: []string{Twice, Once}, Default: Twice, Continuing: true}

// Double is double elimination: only a second loss puts an entry out.
type Double struct{ Knockout }

// Declare implements [system.System].
func (Double) Declare() system.Declaration {
	return system.Declaration{
		Name:   DoubleName,
		Traits: event.Traits{Bracket: true, Opening: event.Winners, Keeps: []string{"one-final"}},
		Options: []system.Option{
			system.Advance, system.Best, SeparateClubs, system.InOrder, Final, NewLots, system.AfterRound, system.Ahead, system.ByLot,
		},
		Grows: true,
	}
}

// Draw implements [system.System].
func (Double) Draw(d *system.Drawer) error {
	field, _, err := d.Qualify(system.Qualifying{Places: d.Plan.Has(system.Ahead)})
	if err != nil {
		return err
	}
	if err := drawOpening(d, field, field); err != nil {
		return err
	}
	_, err = extendDouble(d)
	return err
}

// Continue implements [system.System].
func (Double) Continue(d *system.Drawer) error { return playOn(d, extendDouble) }

// extendDouble may change the number of finals, as an event that runs late would.
func extendDouble(d *system.Drawer) (*knockout.Bracket, error) {
	if d.Plan.Has(Final) {
		d.Stage.OneFinal = d.Plan.Text(Final) == Once
	}
	for i, m := range d.Matches {
		if d.Stage.OneFinal && m.Node != nil && m.Node.Name == knockout.SecondFinal {
			if m.Result.IsFinal() {
				return nil, fault.New("draw.second_final_played").At(m.Place)
			}
			d.Matches = slices.Delete(d.Matches, i, i+1)
			break
		}
	}
	return advance(d)
}
