package bracket

import (
	"math/bits"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/system"
)

// Qualifiers makes a knockout a qualifying draw, which ends when so many are left.
var Qualifiers = system.Option{Name: "qualifiers", Kind: system.Count, Rare: true}

func checkQualifying(plan system.Plan) error {
	switch count := plan.Count(Qualifiers); {
	case count == 0 && plan.Has(system.Direct):
		return fault.New("draw.direct_needs_qualifiers")
	case count == 0:
		return nil
	case bits.OnesCount(uint(count)) != 1:
		return fault.New("draw.bad_qualifiers", "count", count)
	}
	return checkNoFinal(plan)
}

// checkNoFinal refuses what a qualifying draw cannot have.
func checkNoFinal(plan system.Plan) error {
	if plan.Has(ThirdPlace) || plan.Has(Consolation) || plan.Has(DownTo) || CountOf(plan) > 1 {
		return fault.New("draw.plain_qualifying")
	}
	return nil
}

// qualifyingField returns those of a field who have to qualify: all, unless some enter directly.
func qualifyingField(d *system.Drawer, field []knockout.Entrant) ([]knockout.Entrant, error) {
	d.Stage.Qualifiers = d.Plan.Count(Qualifiers)
	field, err := d.WithoutDirect(field)
	if err == nil && len(field) <= d.Stage.Qualifiers {
		err = fault.New("draw.too_many_qualifiers", "entries", len(field), "count", d.Stage.Qualifiers)
	}
	return field, err
}
