package intake

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/sheet"
)

// checkMatches reports what no event can have, whatever its system.
func checkMatches(e *event.Event, r *report) {
	type matchID struct {
		stage int
		id    string
	}
	ids := map[matchID]int{}
	lines := make(map[turn]int, 2*len(e.Matches))
	for _, m := range e.Matches {
		ids[matchID{m.Stage, m.ID}]++
		if home := m.Sides[event.Home]; home != event.Nobody && home == m.Sides[event.Away] {
			r.faults.Add(m.Place, "intake.meets_itself", "name", e.Entry(home).Name)
			continue
		}
		for _, id := range m.Sides {
			if id == event.Nobody || m.Round == 0 {
				continue
			}
			if line, twice := lines[turn{m.Stage, m.Round, id}]; twice {
				r.faults.Add(m.Place, "intake.twice_in_round", "name", e.Entry(id).Name, "round", m.Round, "line", line)
			} else {
				lines[turn{m.Stage, m.Round, id}] = m.Place.Line
			}
		}
	}
	for _, m := range e.Matches {
		for _, feed := range m.Feeds {
			if n := ids[matchID{m.Stage, feed.Match}]; feed.Match != "" && n != 1 {
				r.faults.Add(m.Place, "intake.feed_lost", "feed", sheet.WriteFeed(feed), "id", feed.Match, "rows", n)
			}
		}
	}
}

// checkSecondLegs reports each decider beside a score that is not level, unless the same
// two have another match in the stage that levels it. A bracket with legs checks its own.
func checkSecondLegs(e *event.Event, faults map[fault.Place]fault.Fault, r *report) {
	if len(faults) == 0 {
		return
	}
	type lead struct {
		stage   int
		sides   [2]event.EntryID
		outcome event.Outcome
		goals   int
	}
	leadOf := func(m *event.Match, side event.Side) lead {
		result := m.Result.From(side)
		if result.OfTie {
			result.Score = [2]int{int(result.GamePoints[event.Home]), int(result.GamePoints[event.Away])}
		}
		return lead{m.Stage, [2]event.EntryID{m.Sides[side], m.Sides[side.Other()]}, result.Outcomes[event.Home], result.Score[event.Home] - result.Score[event.Away]}
	}
	leads := map[lead]bool{}
	for i := range e.Matches {
		leads[leadOf(&e.Matches[i], event.Home)] = true
	}
	for i := range e.Matches {
		m := &e.Matches[i]
		levelling := leadOf(m, event.Home)
		slices.Reverse(levelling.sides[:]) // the same lead, for the other side at home
		if f, needsLeg := faults[m.Place]; needsLeg && e.Stages[m.Stage-1].Legs < 2 && !leads[levelling] {
			r.faults = append(r.faults, f)
		}
	}
}
