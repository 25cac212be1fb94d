package stages

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/system"
	"github.com/drawhall/drawhall/internal/system/bracket"
	"github.com/drawhall/drawhall/internal/system/roundrobin"
)

// listed returns the positions from the list of entries that a plan is to obey.
func listed(e *event.Event, plan system.Plan) []event.Position {
	if len(e.Matches) > 0 || plan.Has(system.ByLot) {
		return nil
	}
	return e.ListedPositions()
}

// AsListed adds to a plan for a first stage what the list of entries makes plain:
// groups, and how many, if it names groups; a knockout if it gives lines.
func AsListed(e *event.Event, plan system.Plan) system.Plan {
	positions := listed(e, plan)
	groups := len(roundrobin.GroupsAmong(positions))
	switch {
	case plan.System != event.Unstated || len(positions) == 0:
	case groups > 0:
		plan.System = roundrobin.GroupsName
	default:
		plan.System = bracket.Name
	}
	takesCount := Declared(plan.System).Takes(roundrobin.GroupCount)
	if takesCount && groups > 0 && !plan.Has(roundrobin.GroupCount) && !plan.Has(roundrobin.GroupSize) {
		plan = plan.With(roundrobin.GroupCount, groups)
	}
	return plan
}
