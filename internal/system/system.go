// Package system says what a system of play must answer, and gives it the tools:
// its field, the table before it, lots, and a round robin to build on.
//
// Each system is a package below this one. Package stages has the list of them.
package system

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A System is a way of deciding who meets whom. It keeps no state: each method is
// given the event. Most systems embed [Table], and so need only Declare and Draw.
type System interface {
	Declare() Declaration
	// Check refuses a plan that no field could be drawn by.
	Check(plan Plan) error
	// Draw makes the matches of a new stage.
	Draw(d *Drawer) error
	// Suggest returns options that make a start, for a field of so many entries.
	Suggest(entries int, book *rulebook.Rulebook, later bool) Options
	// Clashes reports what a new stage was meant to avoid and does not, perhaps
	// after it was changed by hand.
	Clashes(draw *Draw, e *event.Event) fault.List
	// Continue adds what is due next to a stage under way, when the organiser asks.
	Continue(d *Drawer) error
	// Follow returns a stage's matches after a result has been entered or changed, or an
	// entry has withdrawn: with all that follows by itself. It may return nil for no change.
	Follow(e *event.Event, book *rulebook.Rulebook, stage int) ([]event.Match, error)
	// Misplaced returns, by their numbers, the matches that have a result although earlier
	// results of the stage send other entries there. It gives those entries, as far as they are known.
	Misplaced(e *event.Event, stage int) map[int][2]event.EntryID
	// Admit returns a stage's matches with a late entry among them. Nobody else gets another opponent.
	Admit(e *event.Event, stage int, late event.EntryID, group string) ([]event.Match, error)
	// Release returns a stage's matches without one of its entries, which has no results.
	Release(e *event.Event, stage int, entry event.EntryID) ([]event.Match, error)
	// Rank adds to a stage's table of points, or replaces it.
	Rank(o *Outcome, book *rulebook.Rulebook, afterRound int) error
	// Review reports the matches that the results before them do not lead to.
	Review(e *event.Event, book *rulebook.Rulebook, stage int) fault.List
}

// A Declaration is all that is known of a system before it is used.
type Declaration struct {
	Name event.System // goes into sheets and journals, so it can never change
	// VariantOf names the system of the stages that this one draws, if that is another.
	VariantOf event.System
	event.Traits
	Options []Option // flags, API fields and form controls are made from these

	LaterOnly bool // it is drawn from the table of the stage before
	Grows     bool // a plan that names it continues such a stage, and draws no other
}

// Takes reports whether the system reads an option.
func (d Declaration) Takes(option Option) bool {
	return slices.ContainsFunc(d.Options, func(own Option) bool { return own.Name == option.Name })
}

// Table answers for a system whose matches are all drawn at once, and ranked on points.
type Table struct{}

// Check accepts any plan.
func (Table) Check(Plan) error { return nil }

// Suggest takes the first two of each group into a later stage.
func (Table) Suggest(_ int, _ *rulebook.Rulebook, later bool) Options {
	if later {
		return Options{Advance.Name: UsualAdvance}
	}
	return Options{}
}

// Clashes finds none.
func (Table) Clashes(*Draw, *event.Event) fault.List { return nil }

// Continue has nothing to add. Once all is played, the next stage must be named.
func (Table) Continue(d *Drawer) error {
	if Unfinished(d.Matches) == nil {
		return fault.New("draw.what_next", "stage", d.Number)
	}
	return nil
}

// Follow changes nothing.
func (Table) Follow(*event.Event, *rulebook.Rulebook, int) ([]event.Match, error) { return nil, nil }

// Misplaced finds none.
func (Table) Misplaced(*event.Event, int) map[int][2]event.EntryID { return nil }

// Admit refuses.
func (Table) Admit(*event.Event, int, event.EntryID, string) ([]event.Match, error) {
	return nil, fault.New("late.too_late")
}

// Release refuses.
func (Table) Release(*event.Event, int, event.EntryID) ([]event.Match, error) {
	return nil, fault.New("late.fixed_field")
}

// Rank leaves the table as it is.
func (Table) Rank(*Outcome, *rulebook.Rulebook, int) error { return nil }

// Review finds nothing.
func (Table) Review(*event.Event, *rulebook.Rulebook, int) fault.List { return nil }
