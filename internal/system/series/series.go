// Package series is the system of a match between two entries.
package series

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system"
)

// Name is the system's.
const Name event.System = "match"

// UntilDecided ends the match once the leader cannot be caught.
var UntilDecided = system.Option{Name: "until-decided"}

const usualGames, maxGames = 6, 1000

// Series is several games between two entries, with colours alternating.
type Series struct{ system.Table }

// Declare implements [system.System].
func (Series) Declare() system.Declaration {
	return system.Declaration{
		Name:    Name,
		Traits:  event.Traits{Keeps: []string{"until-decided"}},
		Options: []system.Option{system.Advance, system.Best, system.Games, system.InOrder, UntilDecided},
		Grows:   true,
	}
}

// Suggest implements [system.System].
func (s Series) Suggest(entries int, book *rulebook.Rulebook, later bool) system.Options {
	options := s.Table.Suggest(entries, book, later)
	options[system.Games.Name] = usualGames
	return options
}

// Draw gives a match that is played until it is decided only the games that are sure to be needed.
func (Series) Draw(d *system.Drawer) error {
	ids, err := d.Listed()
	games := d.Plan.Count(system.Games)
	switch {
	case err != nil:
		return err
	case len(ids) != 2:
		return fault.New("draw.match_of_two", "count", len(ids))
	case games == 0:
		return fault.New("draw.how_many_games")
	case games > maxGames:
		return fault.New("draw.too_many_matches", "most", maxGames)
	case d.Plan.Has(UntilDecided):
		d.Stage.Games = games
		games = games/2 + 1
	}
	return d.AllPlayAll(system.List{Entries: d.Numbered(ids)}, system.Calendar{Cycles: games}, 0)
}

// Continue implements [system.System].
func (s Series) Continue(d *system.Drawer) (err error) {
	if contest, ok := system.ContestOf(d.Event, d.Book, d.Number); ok {
		d.Note(contest.Verdict())
	}
	d.Matches, err = s.Follow(d.Event, d.Book, d.Number)
	return err
}

// Follow adds the games that have become sure to be needed: those up to the
// first that could put the leader out of reach.
func (Series) Follow(e *event.Event, book *rulebook.Rulebook, stage int) ([]event.Match, error) {
	games := e.MatchesOf(stage)
	contest, ok := system.ContestOf(e, book, stage)
	if !ok {
		return games, nil
	}
	last := slices.MaxFunc(games, func(a, b event.Match) int {
		return cmp.Or(cmp.Compare(a.Round, b.Round), cmp.Compare(a.Place.Line, b.Place.Line))
	})
	played := len(slices.DeleteFunc(slices.Clone(games), func(m event.Match) bool { return m.IsOpen() }))
	needed := min(e.Stages[stage-1].Games, played+contest.GamesNeeded())
	sides := last.Sides
	for round := max(last.Round, len(games)) + 1; len(games) < needed; round++ {
		slices.Reverse(sides[:])
		games = append(games, event.Match{Stage: stage, Round: round, Group: last.Group, Sides: sides})
	}
	return games, nil
}

// Rank adds the score of the match.
func (Series) Rank(o *system.Outcome, book *rulebook.Rulebook, _ int) error {
	o.AddContest(book)
	return nil
}
