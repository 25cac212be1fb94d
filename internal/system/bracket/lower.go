package bracket

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/system"
)

// The options that give the next places of each group brackets of their own.
var (
	Brackets     = system.Option{Name: "brackets", Kind: system.Count, Max: knockout.MaxBrackets, LaterOnly: true}
	AdvanceLower = system.Option{Name: "advance-lower", Kind: system.Count, LaterOnly: true, Rare: true}
)

// CountOf returns how many brackets a plan draws from the stage before.
func CountOf(plan system.Plan) int {
	if plan.Text(Consolation) == GroupLosers {
		return 2
	}
	return max(plan.Count(Brackets), 1)
}

func checkBrackets(plan system.Plan) error {
	switch count := plan.Count(Brackets); {
	case count > Brackets.Max:
		return fault.New("draw.too_many_brackets", "most", Brackets.Max).At(fault.Place{Field: Brackets.Name})
	case count > 1 && plan.Has(Consolation):
		return fault.New("draw.brackets_and_consolation")
	case CountOf(plan) == 1 && plan.Has(AdvanceLower):
		return fault.New("draw.lower_needs_brackets")
	}
	return nil
}

// lowerLines returns the last place of each lower bracket, but for one that takes all the rest.
func lowerLines(plan system.Plan, advance int) (lines []int) {
	each := cmp.Or(plan.Count(AdvanceLower), advance)
	for lower := 1; lower < CountOf(plan); lower++ {
		if lower < CountOf(plan)-1 || plan.Has(AdvanceLower) {
			lines = append(lines, advance+lower*each)
		}
	}
	return lines
}

// drawLower draws the first round of each lower bracket, from the rest of the entrants.
func drawLower(d *system.Drawer, rest, all []knockout.Entrant) error {
	lines := lowerLines(d.Plan, max(d.Plan.Count(system.Advance), 1))
	for lower := 1; lower < CountOf(d.Plan); lower++ {
		count := len(rest)
		if lower <= len(lines) {
			count = len(slices.DeleteFunc(slices.Clone(rest), func(e knockout.Entrant) bool { return e.From.Place > lines[lower-1] }))
		}
		if count < 2 {
			return fault.New("draw.too_few_below", "bracket", knockout.BracketName(lower+1))
		}
		for _, m := range drawLines(d, lower, rest[:count], all).FirstLegs(d.Number, d.Stage, event.MainDraw) {
			m.Node = knockout.InLower(m.Node, lower)
			m.ID = m.Node.Name
			d.Matches = append(d.Matches, m)
		}
		rest = rest[count:]
	}
	return nil
}
