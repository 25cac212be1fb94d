package courts_test

import (
	"fmt"
	"math/bits"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/courts"
)

// tournament returns events of pairs, with groups of about four whose top two
// go into a knockout. So many times, somebody is also entered in another event.
func tournament(urn *lot.Urn, sizes []int, twice int) []*event.Event {
	var events []*event.Event
	people := 0
	for i, size := range sizes {
		e := &event.Event{Name: fmt.Sprint("E", i+1), Stages: []event.Stage{{}, {System: "knockout"}}}
		for range size {
			people += 2
			e.Enter(event.Entry{Name: fmt.Sprint("Pair ", people/2), People: []event.Person{person(people - 1), person(people)}})
		}
		addGroupsAndKnockout(e)
		events = append(events, e)
	}
	for range twice {
		from, to := events[urn.Draw(len(events))], events[urn.Draw(len(events))]
		for to == from && len(events) > 1 {
			to = events[urn.Draw(len(events))]
		}
		if p := from.Entries[urn.Draw(len(from.Entries))].People[0]; !isEntered(to, p) {
			to.Entries[urn.Draw(len(to.Entries))].People[1] = p
		}
	}
	return events
}

func person(id int) event.Person {
	return event.Person{ID: event.PersonID(id), Name: fmt.Sprint("P", id)}
}

func isEntered(e *event.Event, p event.Person) bool {
	for _, entry := range e.Entries {
		if entry.People[0] == p || entry.People[1] == p {
			return true
		}
	}
	return false
}

func addGroupsAndKnockout(e *event.Event) {
	groups := max(1, (len(e.Entries)+1)/4)
	for g := range groups {
		var members []event.EntryID
		for id := g + 1; id <= len(e.Entries); id += groups {
			members = append(members, event.EntryID(id))
		}
		rounds := len(members) - 1 + len(members)%2
		for b := range members {
			for a := range b {
				round := (a + b) % rounds
				if b == rounds {
					round = 2 * a % rounds
				}
				e.Matches = append(e.Matches, event.Match{
					Stage: 1, Round: round + 1, Group: fmt.Sprint("G", g), Sides: [2]event.EntryID{members[a], members[b]},
				})
			}
		}
	}

	size := 1 << bits.Len(uint(2*groups-1))
	lines := make([]event.Feed, size)
	for i := range 2 * groups {
		lines[2*i%size+2*i/size] = event.Feed{Kind: event.PlaceIn, Place: i/groups + 1, Group: fmt.Sprint("G", i%groups)}
	}
	for round := 1; len(lines) > 1; round++ {
		var winners []event.Feed
		for i := 0; i < len(lines); i += 2 {
			id := fmt.Sprintf("K%d-%d", round, i/2)
			e.Matches = append(e.Matches, event.Match{ID: id, Stage: 2, Round: round, Feeds: [2]event.Feed(lines[i:])})
			winners = append(winners, event.Feed{Kind: event.WinnerOf, Match: id})
		}
		lines = winners
	}
}

// hall returns one that opens at 08:00 on a dated day and never has to close.
func hall(count, minutes, rest int) courts.Hall {
	open := courts.At(event.Date{Year: 2027, Month: 1, Day: 9}, event.Clock{Minutes: 8 * 60})
	h := courts.Hall{
		Sessions: []courts.Session{{Open: open, Close: open + 100*courts.Day}}, Rules: courts.Rules{Rest: rest},
		Minutes: func(*event.Event, *event.Match) int { return minutes },
	}
	for i := range count {
		h.Courts = append(h.Courts, fmt.Sprint(i+1))
	}
	return h
}

// bigDay is 130 pairs in 5 events, of whose players about 20 are in two.
func bigDay(seed uint64) []*event.Event {
	return tournament(lot.New(seed), []int{32, 32, 26, 24, 16}, 20)
}
