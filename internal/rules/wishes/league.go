// Package wishes is a league's calendar as its secretary sees it: clubs, round
// dates and wishes, which package calendar solves and judges as rules.
//
// Clubs and rounds are numbered from 0, and worded by name and from 1.
package wishes

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/calendar"
	"github.com/drawhall/drawhall/roundrobin"
)

// The limits of a league, beside those of a [calendar.Problem].
const (
	MaxWishes = 1000
	MaxWeight = 1000
)

// A League is a season to be planned.
type League struct {
	Title  string
	Clubs  []string
	Dates  []event.Date // of each round, rising; or none
	Format calendar.Format
	Table  Table
	Wishes []Wish

	// Old is the calendar so far, if the season is planned again. Its Played
	// games stay, and as many of the others as the wishes allow.
	Old, Played []calendar.Game

	// What [FixturesOf] has found: the games that are not on their round's date,
	// and those after a split.
	ownDates   map[calendar.Game]event.Date
	afterSplit []datedGame

	// Unjudged counts the musts that are left out, since they no longer fit the clubs or the dates.
	Unjudged int
}

// A Table is a printed table that a league's rules prescribe, so that only the
// clubs' numbers can be chosen.
type Table string

// The tables.
const (
	NoTable     Table = ""
	Berger      Table = "berger"
	LeagueTable Table = "league"
)

// Rounds returns the number of rounds.
func (l *League) Rounds() int { return l.bare().Rounds() }

func (l *League) all() calendar.Set { return calendar.Below(len(l.Clubs)) }

// bare returns the problem without any rule.
func (l *League) bare() *calendar.Problem {
	return &calendar.Problem{Teams: len(l.Clubs), Format: l.Format}
}

// Check refuses a league that cannot be planned as it is stated.
func (l *League) Check() error {
	if err := l.bare().Check(); err != nil {
		return err
	}
	switch {
	case len(l.Dates) > 0 && len(l.Dates) != l.Rounds():
		return fault.New("wishes.dates_count", "clubs", len(l.Clubs), "once", l.Format == calendar.Single, "rounds", l.Rounds(), "dates", len(l.Dates))
	case l.Table == LeagueTable && l.Format == calendar.Mirrored:
		return fault.New("wishes.league_mirrored")
	case l.Table != NoTable && l.Old != nil:
		return fault.New("wishes.table_again")
	case len(l.Wishes) > MaxWishes:
		return fault.New("calendar.too_many_rules")
	}
	return l.problem(nil).Check()
}

// table returns the games of the prescribed table, with club c as number c+1.
func (l *League) table() []calendar.Game {
	switch {
	case l.Table == LeagueTable:
		return l.bare().Table(roundrobin.League)
	case l.Format == calendar.Mirrored:
		return l.bare().Table(roundrobin.Plain)
	}
	return l.bare().Table(roundrobin.FIDE)
}

// numbers returns the clubs in the order of their numbers, if some games are those of the table.
func (l *League) numbers(games []calendar.Game) []int {
	table := l.table()
	for first := range l.Clubs {
		clubs := make([]int, len(l.Clubs))
		clubs[0] = first
		for _, g := range table {
			if g.Home == 0 || g.Away == 0 {
				clubs[g.Home+g.Away] = opponent(games, first, g.Round)
			}
		}
		if !slices.ContainsFunc(table, func(g calendar.Game) bool {
			return !slices.Contains(games, calendar.Game{Home: clubs[g.Home], Away: clubs[g.Away], Round: g.Round})
		}) {
			return clubs
		}
	}
	return nil
}

// opponent returns -1 for a club that is free.
func opponent(games []calendar.Game, club, round int) int {
	for _, g := range games {
		if g.Round == round && (g.Home == club || g.Away == club) {
			return g.Home + g.Away - club
		}
	}
	return -1
}
