package stages

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// series draws a match: two entries, with colours alternating. One that is
// played until it is decided gets only the games that are sure to be needed.
func (d *drawer) series() error {
	d.Stage.System = event.Series
	games := d.Plan.Games
	switch {
	case len(d.field) != 2:
		return fault.New("draw.match_of_two", "count", len(d.field))
	case games == 0:
		return fault.New("draw.how_many_games")
	case games > mostGames:
		return fault.New("draw.too_many_matches", "most", mostGames)
	case d.Plan.UntilDecided:
		d.Stage.Games, games = games, games/2+1
	}
	d.Plan.Calendar = Calendar{Cycles: games}
	return d.allPlayAll(List{Entries: d.numbered(d.listed())}, 0)
}

// mostGames bounds a match.
const mostGames = 1000

// addGames adds the games that have become sure to be needed: those up to the
// first that could put the leader out of reach.
func (d *drawer) addGames() {
	contest, ok := contestOf(d.event, d.book, d.Number)
	if !ok {
		return
	}
	d.note(contest.Verdict())
	last := slices.MaxFunc(d.Matches, func(a, b event.Match) int {
		return cmp.Or(cmp.Compare(a.Round, b.Round), cmp.Compare(a.Place.Line, b.Place.Line))
	})
	home, away := last.Sides[event.Away], last.Sides[event.Home]
	played := len(slices.DeleteFunc(slices.Clone(d.Matches), isOpen))
	for round := max(last.Round, len(d.Matches)) + 1; len(d.Matches) < min(d.Stage.Games, played+contest.sure()); round++ {
		d.add(round, last.Group, home, away)
		home, away = away, home
	}
}
