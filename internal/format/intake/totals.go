package intake

import (
	"fmt"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/sport"
)

// A printedTotal is the points that a file gives for an entry.
type printedTotal struct {
	points  event.Points
	known   bool
	guessed bool // its column may hold something else
	place   fault.Place
}

// scalesOf returns the ways in which a sport's totals are counted, the expected
// one first.
func scalesOf(traits *sport.Traits, threePoint bool) []rulebook.Scale {
	const one, two, three = event.One, 2 * event.One, 3 * event.One
	scale := func(win, draw, loss event.Points) rulebook.Scale {
		return rulebook.Scale{Win: win, Draw: draw, Loss: loss, ForfeitWin: win, Bye: win}
	}
	switch {
	case traits.Sets:
		return []rulebook.Scale{scale(one, 0, 0), scale(two, one, 0), scale(three, one, 0), scale(two, one, one), scale(three, two, one)}
	case traits.Goals || threePoint:
		return []rulebook.Scale{scale(three, one, 0), scale(two, one, 0)}
	}
	return []rulebook.Scale{scale(one, event.Half, 0), scale(three, one, 0), scale(two, one, 0)}
}

// checkTotals holds the totals, in the order of the entries, against the games
// under the scale that explains most of them. A total may leave out adjustments,
// and byes for a round that has not been paired.
func checkTotals(e *event.Event, totals []printedTotal, scales []rulebook.Scale, r *report) {
	best, wrong := 0, disagreements(e, totals, scales[0])
	if len(wrong) > 0 && r.points.Win > 0 {
		if byRules := disagreements(e, totals, r.points); len(byRules) <= len(wrong) {
			wrong = byRules
		}
	}
	for i := 1; i < len(scales) && 2*len(wrong) > len(totals); i++ {
		if other := disagreements(e, totals, scales[i]); 2*len(other) < len(totals) {
			best, wrong = i, other
		}
	}
	if totals[0].guessed && 2*len(wrong) >= len(totals) {
		return
	}
	if best > 0 {
		r.warnings.Add(totals[0].place, "intake.other_scale", "points", fmt.Sprintf("%v-%v-%v", scales[best].Win, scales[best].Draw, scales[best].Loss))
	}
	r.warnings = append(r.warnings, wrong...)
}

func disagreements(e *event.Event, totals []printedTotal, scale rulebook.Scale) (wrong fault.List) {
	round := 0
	for i := range e.Matches {
		if m := &e.Matches[i]; !m.IsBye() {
			round = max(round, m.Round)
		}
	}
	paired := *e
	for n := len(e.Matches); n > 0 && e.Matches[n-1].Round > round; n-- {
		paired.Matches = e.Matches[:n-1]
	}
	whole, sofar := scale.Totals(e), scale.Totals(&paired)
	added := make([]event.Points, len(whole))
	for _, a := range e.Adjustments {
		added[a.Entry] += a.Points
	}
	for i, total := range totals {
		id := i + 1
		agrees := func(points event.Points) bool { return total.points == points || total.points == points+added[id] }
		if total.known && !agrees(whole[id]) && !agrees(sofar[id]) {
			wrong.Add(total.place, "intake.total_differs", "name", e.Entries[i].Name, "printed", total.points, "counted", whole[id]+added[id])
		}
	}
	return wrong
}
