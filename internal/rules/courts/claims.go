package courts

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// A claim is a person whom a match needs, or may need if the results go their way.
type claim struct {
	person int
	chance chance
}

// A chance says how far a person is from playing in a match.
type chance int

const (
	sure   chance = iota // they are named in it
	next                 // one match, or one group, decides it
	remote               // they would have to get through several
)

// isFarFetched reports whether two claims on a person would need many results to clash.
func isFarFetched(a, b chance) bool { return min(a, b) > sure && max(a, b) == remote }

// identify numbers the people. An entry that names none stands for one of its own.
func (g *graph) identify() {
	type seen struct{ person, event int }
	known := map[event.PersonID]seen{}
	g.players = map[event.PersonID]int{}
	number := func(p event.Person, i int) int {
		s, ok := known[p.ID]
		if !ok || p.ID == 0 {
			s = seen{len(g.names), i}
			known[p.ID], g.names, g.shared = s, append(g.names, p.Name), append(g.shared, false)
		}
		g.shared[s.person] = g.shared[s.person] || s.event != i
		return s.person
	}
	for i, e := range g.events {
		members := make([][]int, len(e.Entries)+1)
		for _, entry := range e.Entries {
			people := entry.People
			if len(people) == 0 {
				people = []event.Person{{Name: entry.Name}}
			}
			for _, p := range people {
				members[entry.ID] = append(members[entry.ID], number(p, i))
			}
			for _, member := range entry.Squad {
				g.players[member.ID] = number(member.Person, i)
			}
		}
		g.members = append(g.members, members)
	}
}

// claim finds whom each match needs. Of those who may reach it, only the ones
// in several events matter.
func (g *graph) claim(feeds [][2][]int) {
	sides := make([][2][]claim, len(g.jobs))
	for _, j := range g.sorted {
		job, m := &g.jobs[j], g.match(j)
		for side, id := range m.Sides {
			for _, person := range g.peopleOf(j, event.Side(side)) {
				sides[j][side] = append(sides[j][side], claim{person, sure})
			}
			if id == event.Nobody {
				sides[j][side] = g.hopefuls(feeds[j][side], m.Feeds[side].Kind, sides)
			}
		}
		job.claims = slices.Concat(sides[j][event.Home], sides[j][event.Away])
	}
}

// peopleOf returns who is named for a side of a job. A team may play several rubbers at once, so a rubber needs only its players.
func (g *graph) peopleOf(j int, side event.Side) []int {
	m := g.match(j)
	if m.Parent == 0 {
		return g.members[g.jobs[j].ref.Event][m.Sides[side]]
	}
	var people []int
	for _, id := range m.Players[side] {
		people = append(people, g.players[id])
	}
	return people
}

// hopefuls returns who may come out of the feeders, each with their best chance.
func (g *graph) hopefuls(feeders []int, kind event.FeedKind, sides [][2][]claim) []claim {
	var all []claim
	for _, feeder := range feeders {
		for _, side := range sidesThatGoOn(g.match(feeder), kind) {
			for _, c := range sides[feeder][side] {
				if g.jobs[feeder].open || c.chance == sure {
					c.chance = min(c.chance+1, remote)
				}
				if g.shared[c.person] {
					all = append(all, c)
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b claim) int { return cmp.Or(a.person-b.person, int(a.chance-b.chance)) })
	return slices.CompactFunc(all, func(a, b claim) bool { return a.person == b.person })
}

// sidesThatGoOn returns the sides of m that a kind of feed may take from it.
func sidesThatGoOn(m *event.Match, kind event.FeedKind) []event.Side {
	switch winner, decided := m.Result.Winner(); {
	case decided && kind == event.WinnerOf:
		return []event.Side{winner}
	case decided && kind == event.LoserOf:
		return []event.Side{winner.Other()}
	}
	return []event.Side{event.Home, event.Away}
}
