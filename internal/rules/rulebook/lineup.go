package rulebook

import (
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// CheckLineUp holds one team's line-up against the format and its squad's order. A rubber
// may be left empty. The place of each fault has the rubber's name as its field.
func (f *TieFormat) CheckLineUp(team *event.Entry, side event.Side, lineUp event.LineUp) error {
	if len(lineUp) != len(f.Rubbers) {
		return fault.New("teams.line_up.length", "team", team.Name, "given", len(lineUp), "wanted", len(f.Rubbers))
	}
	c := lineUpCheck{format: f, team: team, side: side, lineUp: lineUp}
	for i := range lineUp {
		c.checkRubber(i)
	}
	if len(c.faults) > 0 {
		return c.faults
	}
	c.checkLoads()
	c.checkPositions()
	return c.faults.Err()
}

type lineUpCheck struct {
	format *TieFormat
	team   *event.Entry
	side   event.Side
	lineUp event.LineUp
	faults fault.List
}

func (c *lineUpCheck) add(rubber int, code string, args ...any) {
	name := c.format.Rubbers[rubber].Name
	c.faults.Add(fault.Place{Field: name}, code, append(args, "team", c.team.Name, "rubber", name)...)
}

func (c *lineUpCheck) member(id event.PersonID) *event.Member {
	return &c.team.Squad[c.team.SquadIndex(id)]
}

func (c *lineUpCheck) checkRubber(index int) {
	rubber, players := &c.format.Rubbers[index], c.lineUp[index]
	wanted := len(rubber.Positions[c.side])
	if wanted == 0 {
		wanted = min(len(players), 2)
	}
	switch {
	case len(players) == 0:
	case slices.ContainsFunc(players, func(id event.PersonID) bool { return c.team.SquadIndex(id) < 0 }):
		c.add(index, "teams.line_up.stranger")
	case len(players) != wanted, len(players) == 2 && players[0] == players[1]:
		c.add(index, "teams.line_up.players", "count", wanted)
	case !c.fitsSex(rubber.Sex, players):
		c.add(index, "teams.line_up.sex."+string(rubber.Sex))
	}
}

// fitsSex gives a player whose sex is not known the benefit of the doubt.
func (c *lineUpCheck) fitsSex(sex Sex, players []event.PersonID) bool {
	count := map[string]int{}
	for _, id := range players {
		count[c.member(id).Sex]++
	}
	switch sex {
	case Men:
		return count["w"] == 0
	case Women:
		return count["m"] == 0
	case Mixed:
		return count["m"] < 2 && count["w"] < 2
	}
	return true
}

// checkLoads finds the rubber that is one too many for a player.
func (c *lineUpCheck) checkLoads() {
	singles, doubles := map[event.PersonID]int{}, map[event.PersonID]int{}
	for i, players := range c.lineUp {
		played, most, code := singles, c.format.MaxSingles, "teams.line_up.max_singles"
		if len(players) == 2 {
			played, most, code = doubles, c.format.MaxDoubles, "teams.line_up.max_doubles"
		}
		for _, id := range players {
			played[id]++
			name := c.member(id).Tagged()
			if most > 0 && played[id] == most+1 {
				c.add(i, code, "name", name, "most", most)
			} else if all := c.format.MaxRubbers; all > 0 && singles[id]+doubles[id] == all+1 {
				c.add(i, "teams.line_up.max_rubbers", "name", name, "most", all)
			}
		}
	}
}

// A seating says who holds each position.
type seating map[int]event.PersonID

// checkPositions looks for a way to give each player one position. The two of a pair may
// be named in either order, so it tries both, and reports from the way that got furthest.
func (c *lineUpCheck) checkPositions() {
	furthest, seated := 0, seating(nil)
	var seat func(from int, held seating) bool
	seat = func(from int, held seating) bool {
		furthest = max(furthest, from)
		if from == len(c.lineUp) {
			seated = held
			_, _, isOutOfOrder := c.outOfOrder(held)
			return !isOutOfOrder
		}
		for _, players := range c.orders(from, held) {
			next, ok := held.with(c.format.Rubbers[from].Positions[c.side], players)
			if ok && seat(from+1, next) {
				return true
			}
		}
		return false
	}
	switch {
	case seat(0, seating{}):
	case seated == nil:
		c.add(furthest, "teams.line_up.position")
	default:
		above, below, _ := c.outOfOrder(seated)
		at := slices.IndexFunc(c.lineUp, func(players []event.PersonID) bool { return slices.Contains(players, below) })
		c.add(at, "teams.line_up.order", "name", c.member(below).Tagged(), "other", c.member(above).Tagged())
	}
}

// orders returns the ways to read a rubber's players, the squad's order first. A pair
// whose positions only ever play together needs no second way.
func (c *lineUpCheck) orders(index int, held seating) [][]event.PersonID {
	players := slices.Clone(c.lineUp[index])
	slices.SortFunc(players, func(a, b event.PersonID) int { return c.team.SquadIndex(a) - c.team.SquadIndex(b) })
	own := c.format.Rubbers[index].Positions[c.side]
	if len(players) < 2 || len(own) < 2 || own[0] == own[1] {
		return [][]event.PersonID{players}
	}
	isParted := slices.ContainsFunc(c.format.Rubbers, func(r Rubber) bool {
		return slices.Contains(r.Positions[c.side], own[0]) != slices.Contains(r.Positions[c.side], own[1])
	})
	if !isParted && held[own[0]] == 0 && own[0] != Anybody && own[0] < own[1] {
		return [][]event.PersonID{players}
	}
	return [][]event.PersonID{players, {players[1], players[0]}}
}

// with returns the seating with players in positions, unless one of either is taken.
func (s seating) with(positions []int, players []event.PersonID) (seating, bool) {
	next := maps.Clone(s)
	for i := range min(len(positions), len(players)) {
		position, id := positions[i], players[i]
		if position == Anybody || next[position] == id {
			continue
		}
		if next[position] != 0 || slices.Contains(slices.Collect(maps.Values(next)), id) {
			return nil, false
		}
		next[position] = id
	}
	return next, true
}

// outOfOrder returns a player who is seated below somebody who follows in the squad.
func (c *lineUpCheck) outOfOrder(held seating) (above, below event.PersonID, found bool) {
	if c.format.Order != SquadOrder {
		return 0, 0, false
	}
	for _, position := range slices.Sorted(maps.Keys(held)) {
		above, below = below, held[position]
		if above != 0 && c.team.SquadIndex(below) < c.team.SquadIndex(above) {
			return above, below, true
		}
	}
	return 0, 0, false
}
