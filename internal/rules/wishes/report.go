package wishes

import (
	"slices"

	"github.com/drawhall/drawhall/internal/rules/calendar"
)

// A Calendar is a league's games, and how they meet its wishes.
type Calendar struct {
	*League
	Games     []calendar.Game
	Flaws     calendar.Flaws    // only one made by hand has any
	Misses    [][]calendar.Miss // by wish
	Conflicts []Conflict
	Numbers   []int // with a table: the clubs by their numbers, or nil if the games are not the table's
	Breaks    int
	Changes   int // the games that are not as in the old calendar
}

// Judge holds any games against the wishes, each game on the date that it has.
func (l *League) Judge(games []calendar.Game) *Calendar {
	judge := l.bare().Judge(games)
	c := &Calendar{League: l, Games: games, Flaws: judge.Flaws(), Misses: make([][]calendar.Miss, len(l.Wishes))}
	diary := l.diaryOf(games)
	for i := range l.Wishes {
		w := &l.Wishes[i]
		for _, r := range l.rules(w) {
			c.Misses[i] = append(c.Misses[i], judge.Misses(r)...)
		}
		if misses, judged := diary.misses(w); judged {
			c.Misses[i] = misses
		}
	}
	c.Breaks = judge.Deviation(calendar.Rule{Kind: calendar.AllBreaks, Teams: l.all(), Rounds: calendar.Below(l.Rounds())})
	if l.Table != NoTable {
		c.Numbers = l.numbers(games)
	}
	for _, g := range l.Old {
		if !slices.Contains(games, g) {
			c.Changes++
		}
	}
	return c
}

// A Tally counts the musts and the other wishes.
type Tally struct {
	Musts, MustsMet   int
	Wishes, WishesMet int
	Cost              int // each weight, times the steps by which its wish is missed
}

// Tally returns the calendar's.
func (c *Calendar) Tally() (t Tally) {
	for i, w := range c.Wishes {
		all, met := &t.Wishes, &t.WishesMet
		if w.IsMust() {
			all, met = &t.Musts, &t.MustsMet
		}
		*all++
		if len(c.Misses[i]) == 0 {
			*met++
		}
		for _, m := range c.Misses[i] {
			t.Cost += w.Weight * m.By
		}
	}
	return t
}

// A Status says whether a calendar can be used. Its value is the word for it in data.
type Status string

// The statuses.
const (
	Met        Status = "met"        // every must is
	Impossible Status = "impossible" // it is proved that not all musts can be
	NotFound   Status = "not-found"  // the search did not meet them all in the time
	Unmet      Status = "unmet"      // a must is not, and no search has said why
	Flawed     Status = "flawed"     // the games are not the league's round robin
)

// Status returns the calendar's.
func (c *Calendar) Status() Status {
	switch t := c.Tally(); {
	case !c.Flaws.None() || c.Table != NoTable && c.Numbers == nil:
		return Flawed
	case t.MustsMet == t.Musts && c.Unjudged == 0:
		return Met
	case slices.ContainsFunc(c.Conflicts, func(c Conflict) bool { return c.Proved }):
		return Impossible
	case len(c.Conflicts) > 0:
		return NotFound
	}
	return Unmet
}

// A Verdict is how one wish fares for one club.
type Verdict struct {
	*Wish
	By     int          // the steps by which it is missed; 0 if it is met
	Missed calendar.Set // in which rounds
}

// Verdicts returns one for each wish that speaks of a club.
func (c *Calendar) Verdicts(club int) (verdicts []Verdict) {
	for i := range c.Wishes {
		if !c.Wishes[i].Clubs.Has(club) {
			continue
		}
		v := Verdict{Wish: &c.Wishes[i]}
		for _, m := range c.Misses[i] {
			if m.Teams.Has(club) {
				v.By, v.Missed = v.By+m.By, v.Missed|m.Rounds
			}
		}
		verdicts = append(verdicts, v)
	}
	return verdicts
}

// IsGeneral reports whether a wish speaks of all clubs.
func (l *League) IsGeneral(w *Wish) bool { return w.Clubs == l.all() }

// A Cell is one round of a club's season.
type Cell struct {
	Venue    calendar.Venue // 0 if it is free
	Opponent int
	Unmet    []*Wish
}

// BreaksMust reports whether a must is among the unmet wishes.
func (c Cell) BreaksMust() bool { return slices.ContainsFunc(c.Unmet, (*Wish).IsMust) }

// Season returns a club's row of the home-and-away grid.
func (c *Calendar) Season(club int) []Cell {
	cells := make([]Cell, c.Rounds())
	for _, g := range c.Games {
		switch club {
		case g.Home:
			cells[g.Round] = Cell{Venue: calendar.Home, Opponent: g.Away}
		case g.Away:
			cells[g.Round] = Cell{Venue: calendar.Away, Opponent: g.Home}
		}
	}
	for _, v := range c.Verdicts(club) {
		for round := range (v.Missed & calendar.Below(len(cells))).All() { // not those after a split
			cells[round].Unmet = append(cells[round].Unmet, v.Wish)
		}
	}
	return cells
}
