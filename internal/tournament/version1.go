package tournament

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout/link"
)

// linkVersion1 gives a bracket the nodes that version 1 did not store. It links
// the whole stage again when a match is new, as a late entry reshapes the consolation.
// The places by which entries qualified are not known.
func (e *Event) linkVersion1(set []event.Match) {
	linked := map[int]bool{}
	for _, m := range set {
		if e.Match(m.Number).Node == nil && e.Stages[m.Stage-1].Traits().Bracket && !linked[m.Stage] {
			link.Stage(e.Event, m.Stage)
			linked[m.Stage] = true
		}
	}
}
