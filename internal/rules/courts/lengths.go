package courts

import (
	"math"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// UsualMinutes is how long a match holds its court unless the organiser says otherwise.
const UsualMinutes = 30

// A Length is for every match, or for those of an event, a stage, a system or an [event.Scope].
type Length struct {
	Of      string `json:"of,omitzero"`
	Minutes int    `json:"minutes"`
}

// Lengths say for how long matches hold their courts. A length for some
// matches prevails over one for all, and a later one over an earlier.
type Lengths []Length

// Minutes returns for how long a match holds its court. Share says how long its format
// lasts beside its event's usual one, to which a length for the whole event refers.
func (lengths Lengths) Minutes(e *event.Event, m *event.Match, share float64) int {
	own := Length{Minutes: lengths.General()}
	for _, l := range lengths {
		if l.Of != "" && l.appliesTo(e, m) {
			own = l
		}
	}
	if share == 1 || own.Of != "" && !strings.EqualFold(own.Of, e.Name) {
		return own.Minutes
	}
	const step = 5 // which keeps a timetable easy to read
	minutes := float64(own.Minutes) * share
	if minutes < 2*step {
		return max(int(math.Round(minutes)), 1)
	}
	return min(step*int(math.Round(minutes/step)), Day)
}

// General returns the length of a match that has none of its own.
func (lengths Lengths) General() int {
	for _, l := range slices.Backward(lengths) {
		if l.Of == "" {
			return l.Minutes
		}
	}
	return UsualMinutes
}

// AppliesWithin reports whether l names some of an event's matches.
func (l Length) AppliesWithin(e *event.Event) bool {
	return slices.ContainsFunc(e.Matches, func(m event.Match) bool { return l.appliesTo(e, &m) })
}

func (l Length) appliesTo(e *event.Event, m *event.Match) bool {
	stage := &e.Stages[m.Stage-1]
	if strings.EqualFold(e.Name, l.Of) || strings.EqualFold(stage.Name, l.Of) || strings.EqualFold(string(stage.System), l.Of) {
		return true
	}
	scope, err := event.ParseScope(l.Of)
	return err == nil && scope.Has(e, m)
}
