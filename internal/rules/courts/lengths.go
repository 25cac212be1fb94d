package courts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// UsualMinutes is how long a match holds its court unless the organiser says otherwise.
const UsualMinutes = 30

// A Length is for every match, or for those of an event, a stage or a system.
type Length struct {
	Of      string `json:"of,omitzero"`
	Minutes int    `json:"minutes"`
}

// Lengths say for how long matches hold their courts. A length for some
// matches prevails over one for all, and a later one over an earlier.
type Lengths []Length

// Minutes serves as [Hall.Minutes].
func (lengths Lengths) Minutes(e *event.Event, m *event.Match) int {
	minutes := 0
	for _, l := range lengths {
		if l.Of != "" && l.appliesTo(e, m) {
			minutes = l.Minutes
		}
	}
	return cmp.Or(minutes, lengths.General())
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
	return strings.EqualFold(e.Name, l.Of) || strings.EqualFold(stage.Name, l.Of) || strings.EqualFold(string(stage.System), l.Of)
}
