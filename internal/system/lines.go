package system

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// The options that say what follows from a place in the new stage's own tables.
var (
	Through     = Option{Name: "through", Kind: Count, Rare: true}
	ThroughBest = Option{Name: "through-best", Kind: Count, Rare: true}
	Promoted    = Option{Name: "promoted", Kind: Count, Rare: true}
	Relegated   = Option{Name: "relegated", Kind: Count, Rare: true}
)

// WithLines returns a system's options, and those of the lines of a single table.
func WithLines(options ...Option) []Option { return append(options, Through, Promoted, Relegated) }

// KeepLines gives the stage that is drawn the lines of its plan, if its tables have room for them.
func (d *Drawer) KeepLines(declared Declaration) error {
	if !declared.Takes(Through) {
		return nil
	}
	lines := event.Lines{
		Advance: d.Plan.Count(Through), Best: d.Plan.Count(ThroughBest),
		Promoted: d.Plan.Count(Promoted), Relegated: d.Plan.Count(Relegated),
	}
	if d.Number == 1 { // with no stage before, Advance can only mean this one
		lines = lines.Or(event.Lines{Advance: d.Plan.Count(Advance), Best: d.Plan.Count(Best)})
	}
	if lines == (event.Lines{}) {
		return nil
	}
	if err := checkLines(lines, d.Apply(d.Event).Groups(d.Number)); err != nil {
		return err
	}
	if d.Book != nil && d.Book.Lines.Or(lines) != lines.Or(d.Book.Lines) {
		d.Warnings.Add(fault.Place{}, "draw.lines_overruled")
	}
	d.Stage.Lines = lines
	return nil
}

func checkLines(lines event.Lines, groups []event.Group) error {
	largest := 0
	for _, group := range groups {
		largest = max(largest, len(group.Entries))
	}
	withNext := slices.DeleteFunc(groups, func(g event.Group) bool { return len(g.Entries) <= lines.Advance })
	top := max(lines.Advance, lines.Promoted)
	switch {
	case top+lines.Relegated > largest:
		return fault.New("draw.lines_too_many", "count", top+lines.Relegated, "most", largest)
	case lines.Best > 0 && lines.Advance == 0:
		return fault.New("draw.best_needs_through")
	case lines.Best > len(withNext):
		return fault.New("draw.lines_too_many_best", "best", lines.Best, "place", lines.Advance+1, "most", len(withNext))
	}
	return nil
}
