package intake

import (
	"github.com/drawhall/drawhall/internal/event"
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
