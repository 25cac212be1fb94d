package calendar

import (
	"cmp"
	"slices"
)

// A Judge counts what a calendar costs, plainly and from nothing. The search
// has its own books, and the tests hold the two equal.
type Judge struct {
	problem *Problem
	seasons [][]fixture // by team, in the order of rounds
	rounds  map[Meeting][]int
}

// A fixture is a game as one of its teams sees it.
type fixture struct {
	round, opponent int
	venue           Venue
}

// Judge returns the judge of some games, which need not make a round robin.
func (p *Problem) Judge(games []Game) *Judge {
	j := &Judge{p, make([][]fixture, p.Teams), map[Meeting][]int{}}
	for _, g := range slices.SortedStableFunc(slices.Values(games), byRound) {
		j.seasons[g.Home] = append(j.seasons[g.Home], fixture{g.Round, g.Away, Home})
		j.seasons[g.Away] = append(j.seasons[g.Away], fixture{g.Round, g.Home, Away})
		j.rounds[Meeting{g.Home, g.Away}] = append(j.rounds[Meeting{g.Home, g.Away}], g.Round)
	}
	return j
}

func byRound(a, b Game) int { return cmp.Compare(a.Round, b.Round) }

// Cost returns the cost of all rules. The [Flaws] count as hard.
func (j *Judge) Cost() Cost {
	flaws := j.Flaws()
	cost := Cost{Hard: len(flaws.Missing) + len(flaws.Clashes) + 2*len(flaws.Misplaced)}
	for _, r := range j.problem.Rules {
		if r.Hard {
			cost.Hard += r.Penalty * j.Deviation(r)
		} else {
			cost.Soft += r.Penalty * j.Deviation(r)
		}
	}
	return cost
}

// Flaws are what keeps games from being a round robin of the problem's format.
type Flaws struct {
	Missing   []Meeting
	Clashes   []Game    // each further game of a team in a round, with that team as Home
	Misplaced []Meeting // the pairs whose return game is not where the format wants it
}

// None reports whether there is no flaw.
func (f Flaws) None() bool { return len(f.Missing)+len(f.Clashes)+len(f.Misplaced) == 0 }

// Flaws returns the flaws of the games.
func (j *Judge) Flaws() (f Flaws) {
	for team, season := range j.seasons {
		for i := 1; i < len(season); i++ {
			if season[i].round == season[i-1].round {
				f.Clashes = append(f.Clashes, Game{team, season[i].opponent, season[i].round})
			}
		}
	}
	format, half := j.problem.Format, j.problem.Half()
	for _, m := range Below(j.problem.Teams).Pairs() {
		back := Meeting{m.Away, m.Home}
		both := SetOf(j.rounds[m]...) | SetOf(j.rounds[back]...)
		if j.rounds[m] == nil && (format != Single || both == 0) {
			f.Missing = append(f.Missing, m)
		}
		if j.rounds[back] == nil && format != Single {
			f.Missing = append(f.Missing, back)
		}
		if format == Phased && j.count(m.Home, Anywhere, one(m.Away), Below(half)) != 1 ||
			format == Mirrored && both.Last()-both.First() != half {
			f.Misplaced = append(f.Misplaced, m)
		}
	}
	return f
}

// Deviation returns by how many steps the calendar misses a rule.
func (j *Judge) Deviation(r Rule) (sum int) {
	for _, m := range j.Misses(r) {
		sum += m.By
	}
	return sum
}

// A Miss is one count of a rule that lies outside its limits.
type Miss struct {
	Teams  Set // whose games were counted
	Rounds Set // where those games are; where they are wanted, if there are too few
	By     int
}

// Misses returns where the calendar misses a rule.
func (j *Judge) Misses(r Rule) (misses []Miss) {
	j.counts(&r, func(count int, teams, found, looked Set) {
		if count < r.Min {
			found = looked
		}
		if by := r.outside(count); by > 0 {
			misses = append(misses, Miss{teams, found, by})
		}
	})
	return misses
}

// A counted takes a count, whose it is, the rounds that make it up and the
// rounds that were looked at.
type counted func(count int, teams, found, looked Set)

func (j *Judge) counts(r *Rule, note counted) {
	switch r.Kind {
	case Games, Windows, Runs, Breaks:
		for team := range r.Teams.All() {
			j.countsOf(team, r, note)
		}
	case Hosted, AllBreaks:
		var count int
		var teams, found Set
		for team := range r.Teams.All() {
			own := j.find(team, Home, r.Against, r.Rounds)
			if r.Kind == AllBreaks {
				own = j.following(team, Anywhere, 1, r.Rounds)
			}
			count += len(own)
			if len(own) > 0 || r.Min > 0 {
				teams, found = teams|one(team), found|SetOf(own...)
			}
		}
		note(count, teams, found, r.Rounds)
	case Meetings:
		var count int
		var teams, found Set
		for _, m := range r.Meetings {
			own := j.find(m.Home, Home, one(m.Away), r.Rounds)
			count, teams, found = count+len(own), teams|SetOf(m.Home, m.Away), found|SetOf(own...)
		}
		note(count, teams, found, r.Rounds)
	case Fairness, Separation:
		for _, m := range r.Teams.Pairs() {
			j.countsBetween(m.Home, m.Away, r, note)
		}
	}
}

func (j *Judge) countsOf(team int, r *Rule, note counted) {
	list := func(found []int, looked Set) { note(len(found), one(team), SetOf(found...), looked) }
	switch r.Kind {
	case Games:
		list(j.find(team, r.Venue, r.Against, r.Rounds), r.Rounds)
	case Windows:
		for start := range j.problem.Rounds() - r.Span + 1 {
			window := Below(r.Span) << start
			list(j.find(team, r.Venue, r.Against, window), window)
		}
	case Runs:
		for _, round := range j.following(team, r.Venue, r.Max, ^Set(0)) {
			note(r.Max+1, one(team), one(round), 0)
		}
	default:
		list(j.following(team, Anywhere, 1, r.Rounds), r.Rounds)
	}
}

func (j *Judge) countsBetween(a, b int, r *Rule, note counted) {
	if r.Kind == Separation {
		if met := j.find(a, Anywhere, one(b), ^Set(0)); len(met) == 2 {
			note(met[1]-met[0]-1, SetOf(a, b), SetOf(met...), SetOf(met...))
		}
		return
	}
	widest, at := 0, 0
	for round := range r.Rounds.All() {
		lead := j.count(a, Home, ^Set(0), Below(round+1)) - j.count(b, Home, ^Set(0), Below(round+1))
		if gap := max(lead, -lead); gap > widest {
			widest, at = gap, round
		}
	}
	note(widest, SetOf(a, b), one(at), r.Rounds)
}

// find returns the round of each game that a team plays at a venue against some teams in some rounds.
func (j *Judge) find(team int, venue Venue, against, rounds Set) (found []int) {
	for _, v := range j.seasons[team] {
		if v.venue&venue != 0 && against.Has(v.opponent) && rounds.Has(v.round) {
			found = append(found, v.round)
		}
	}
	return found
}

func (j *Judge) count(team int, venue Venue, against, rounds Set) int {
	return len(j.find(team, venue, against, rounds))
}

// following returns those of some rounds in which a team plays at a venue
// where it has just played at least so many games running.
func (j *Judge) following(team int, venue Venue, games int, rounds Set) (found []int) {
	run := 0
	for i, v := range j.seasons[team] {
		run++
		if i == 0 || j.seasons[team][i-1].venue != v.venue {
			run = 0
		}
		if run >= games && v.venue&venue != 0 && rounds.Has(v.round) {
			found = append(found, v.round)
		}
	}
	return found
}
