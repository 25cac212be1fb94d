package outlook

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// A witness is a way for a race to end.
type witness struct {
	*race
	picks   []int8        // a game with none may end anyhow
	tallies map[int]tally // by game, where the typical one will not do
}

// Suppositions returns results for the games left in a table, after which the
// limit's entry has the place that the limit has reached.
func (o *Outlook) Suppositions(limit Limit) []Supposition {
	w := limit.witness
	suppositions := make([]Supposition, len(w.picks))
	for game, pick := range w.picks {
		e := &o.endings[max(pick, 0)]
		t, given := w.tallies[game]
		if !given {
			t = e.typical
		}
		suppositions[game] = Supposition{w.games[game].match, e.result(t)}
	}
	return suppositions
}

// Witness returns the event, up to its stage, with a limit's suppositions as results.
func (o *Outlook) Witness(limit Limit) *event.Event {
	e := o.Report.Event.Clone()
	for _, s := range o.Suppositions(limit) {
		e.Matches[s.Match].Result = s.Result
	}
	if len(o.Open()) > 0 {
		e.Stages = e.Stages[:o.Report.Stage]
		e.Matches = slices.DeleteFunc(e.Matches, func(m event.Match) bool { return m.Stage > o.Report.Stage })
	}
	return e
}
