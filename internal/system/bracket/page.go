package bracket

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system"
)

// PageName is that of [Page].
const PageName event.System = "page-play-off"

// PageSize is how many play in a Page play-off.
const PageSize = 4

// Page is the play-off of the top four in which first and second have two chances to reach the final.
type Page struct{ Knockout }

// Declare implements [system.System].
func (Page) Declare() system.Declaration {
	return system.Declaration{
		Name:    PageName,
		Traits:  event.Traits{Bracket: true, Opening: event.Page},
		Options: []system.Option{system.AfterRound, system.Ahead},
		Grows:   true,
	}
}

// Suggest has nothing to ask.
func (Page) Suggest(int, *rulebook.Rulebook, bool) system.Options { return system.Options{} }

// Draw takes the top four of a table, the top two of two groups, or a field of four by its seeds.
func (Page) Draw(d *system.Drawer) error {
	plan := d.Plan
	if d.Number > 1 && d.Event.Stages[d.Number-2].Qualifiers == 0 {
		groups := len(d.Event.Groups(d.Event.TableBefore(d.Number)))
		if d.Event.Stages[d.Event.TableBefore(d.Number)-1].Traits().CarriesTable {
			groups = 1
		}
		if groups > 2 {
			return fault.New("draw.page_of_groups", "count", groups)
		}
		d.Plan = plan.With(system.Advance, PageSize/max(groups, 1))
	}
	field, _, err := d.Qualify(system.Qualifying{Places: d.Plan.Has(system.Ahead)})
	d.Plan = plan
	if err != nil {
		return err
	}
	if len(field) != PageSize {
		return fault.New("draw.page_of_four", "count", len(field))
	}
	d.Matches = knockout.Lines(field).FirstRound(d.Number, event.Page)
	_, err = advance(d)
	return err
}

// Continue implements [system.System].
func (Page) Continue(d *system.Drawer) error { return playOn(d, advance) }
