package calendar

import "cmp"

// An index says which tallies of some rules a change can touch. It never
// changes, so all walks share it.
type index struct {
	seats, rounds int
	tallies       []tally // before any game, weighted by their penalties

	scopes []scope // by tally

	starts  []int32 // by cell: where its part of counted begins
	counted []int32 // the tallies that count the game of a cell

	gauges  [most][]gauge
	windows [most][]window
	fair    []pairwise
	apart   []pairwise
}

// A scope is where to look for the games that a tally counts.
type scope struct{ teams, rounds Set }

// A gauge adds to a tally something that a team's pattern alone decides.
type gauge struct {
	rounds Set
	tally  int32
	kind   Kind // Games, Runs or Breaks
	venue  Venue
	run    uint8
}

// A window is a rule of [Windows] for one team. Its tally is its deviation.
type window struct {
	against        [2]Set // at home, and away
	tally          int32
	span, min, max int
}

// A pairwise rule has a tally for each two of its teams.
type pairwise struct {
	*Rule
	first int32
}

func (p pairwise) tally(a, b int) int32 {
	a, b = (p.Teams & Below(min(a, b))).Len(), (p.Teams & Below(max(a, b))).Len()
	return p.first + int32(b*(b-1)/2+a)
}

func (x *index) cell(home, away, round int) int { return (home*x.seats+away)*x.rounds + round }

// maxSize bounds [Problem.size], and so the memory of a search.
const maxSize = 4_000_000

// size is at least the number of entries in the problem's indexes.
func (p *Problem) size() (size int) {
	for _, r := range p.Rules {
		switch teams := r.Teams.Len(); {
		case r.Kind == Meetings:
			size += len(r.Meetings) * r.Rounds.Len()
		case (r.Kind == Games || r.Kind == Hosted) && !p.isAll(r.Against):
			size += 2 * teams * r.Against.Len() * r.Rounds.Len()
		case r.Kind == Fairness || r.Kind == Separation:
			size += 8 * teams * teams
		default:
			size += 16 * teams
		}
	}
	return size
}

func (p *Problem) isAll(teams Set) bool { return Below(p.Teams)&^teams == 0 }

// An indexer builds an index.
type indexer struct {
	*index
	problem *Problem
	cells   [][]int32
}

func newIndex(p *Problem, hard bool) *index {
	x := indexer{&index{seats: p.seats(), rounds: p.Rounds()}, p, make([][]int32, p.seats()*p.seats()*p.Rounds())}
	for i := range p.Rules {
		if r := &p.Rules[i]; r.Hard == hard && r.Penalty > 0 {
			x.rule(r)
		}
	}
	for _, tallies := range x.cells {
		x.starts = append(x.starts, int32(len(x.counted)))
		x.counted = append(x.counted, tallies...)
	}
	x.starts = append(x.starts, int32(len(x.counted)))
	return x.index
}

// open adds a tally of a rule, for some teams.
func (x *indexer) open(r *Rule, teams Set) int32 {
	t, rounds := tally{min: int32(r.Min), max: int32(r.Max), weight: int32(r.Penalty)}, r.Rounds&Below(x.rounds)
	if r.Kind == Windows || r.Kind == Runs { // these count their own deviation
		t.min, t.max = 0, 0
	}
	x.tallies = append(x.tallies, t)
	x.scopes = append(x.scopes, scope{cmp.Or(teams, Below(x.seats)), cmp.Or(rounds, Below(x.rounds))})
	return int32(len(x.tallies) - 1)
}

func (x *indexer) rule(r *Rule) {
	switch r.Kind {
	case Games, Breaks, Windows, Runs:
		for team := range r.Teams.All() {
			x.team(team, r, x.open(r, one(team)))
		}
	case Hosted, AllBreaks:
		id := x.open(r, r.Teams)
		for team := range r.Teams.All() {
			x.team(team, r, id)
		}
	case Meetings:
		id := x.open(r, r.Concerns())
		for _, m := range r.Meetings {
			x.count(m.Home, m.Away, r.Rounds, id)
		}
	case Fairness:
		x.fair = append(x.fair, x.pairwise(r, 0))
	case Separation:
		x.apart = append(x.apart, x.pairwise(r, r.Min))
	}
}

func (x *indexer) pairwise(r *Rule, count int) pairwise {
	p := pairwise{r, int32(len(x.tallies))}
	for b := range r.Teams.All() {
		for a := range (r.Teams & Below(b)).All() {
			id := x.open(r, SetOf(a, b))
			x.tallies[id].count = int32(count)
		}
	}
	return p
}

// team lets a tally count one team's part in a rule.
func (x *indexer) team(team int, r *Rule, id int32) {
	venue := r.Venue
	if r.Kind == Hosted {
		venue = Home
	}
	var against [2]Set
	for side, v := range []Venue{Home, Away} {
		if venue&v != 0 {
			against[side] = r.Against & Below(x.problem.Teams)
		}
	}
	switch {
	case r.Kind == Breaks || r.Kind == AllBreaks:
		x.gauges[team] = append(x.gauges[team], gauge{r.Rounds, id, Breaks, Anywhere, 0})
	case r.Kind == Runs:
		x.gauges[team] = append(x.gauges[team], gauge{^Set(0), id, Runs, venue, uint8(min(r.Max, most))})
	case r.Kind == Windows:
		x.windows[team] = append(x.windows[team], window{against, id, r.Span, r.Min, r.Max})
		x.tallies[id].count = int32(r.Min * max(0, x.rounds-r.Span+1))
	case x.problem.isAll(r.Against | one(team)):
		x.gauges[team] = append(x.gauges[team], gauge{r.Rounds, id, Games, venue, 0})
	default:
		for other := range against[0].All() {
			x.count(team, other, r.Rounds, id)
		}
		for other := range against[1].All() {
			x.count(other, team, r.Rounds, id)
		}
	}
}

func (x *indexer) count(home, away int, rounds Set, id int32) {
	for round := range (rounds & Below(x.rounds)).All() {
		cell := x.cell(home, away, round)
		x.cells[cell] = append(x.cells[cell], id)
	}
}
