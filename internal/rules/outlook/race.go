package outlook

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// A race is one table with the games that it has left. Entries are known by
// their seats, which are the indexes of their rows.
type race struct {
	*Outlook
	table *standings.Table
	rows  []standings.Row // without those that are struck out
	first int             // the best place in it
	games []game

	opponents     [][]int // by seat, if only their games can bear on its tie-breaks; else nil
	weighs, rises bool    // what can be foreseen of the first tie-break
}

// A game is a match that is still to be played.
type game struct {
	match  int // among the event's
	number int // in the table's ranker
	seats  [2]int
}

func (o *Outlook) newRace(table *standings.Table) *race {
	r := &race{Outlook: o, table: table, rows: table.Rows}
	seats := map[event.EntryID]int{}
	for seat, row := range table.Rows {
		if row.Rank == 0 {
			r.rows = table.Rows[:seat]
			break
		}
		r.first, seats[row.Entry] = cmp.Or(r.first, row.Rank), seat
	}
	ranker := table.Ranker()
	// Foresight takes an entry whose points are known to have played its games.
	if scale := &o.scale; scale.Win > scale.Loss && !o.byScore && o.book.Tie == nil {
		r.weighs, r.rises = ranker.FirstWeighs(), ranker.FirstRises()
	}
	numbers := ranker.Open()
	for i := range o.Report.Event.Matches {
		m := &o.Report.Event.Matches[i]
		if m.Stage != o.Report.Stage || !m.IsOpen() || m.Group != table.Group && !o.Report.Traits().CarriesTable {
			continue
		}
		home, homeSeated := seats[m.Sides[event.Home]]
		if away, awaySeated := seats[m.Sides[event.Away]]; homeSeated && awaySeated {
			r.games = append(r.games, game{i, numbers[len(r.games)], [2]int{home, away}})
		}
	}
	if o.scope == opponentsGames && (!o.Report.Traits().AllPlayAll || o.Report.Traits().CarriesTable) {
		r.opponents = make([][]int, len(r.rows))
		for _, m := range table.Matches {
			home, homeSeated := seats[m.Sides[event.Home]]
			if away, awaySeated := seats[m.Sides[event.Away]]; homeSeated && awaySeated {
				r.opponents[home], r.opponents[away] = append(r.opponents[home], away), append(r.opponents[away], home)
			}
		}
	}
	return r
}

func (r *race) match(game int) *event.Match { return &r.Report.Event.Matches[r.games[game].match] }

func (r *race) name(seat int) string { return r.Report.Event.Entry(r.rows[seat].Entry).Name }

// isOver reports whether the table is final. Its rows then know better than its
// ranker, which leaves play-offs out.
func (r *race) isOver() bool { return len(r.games) == 0 }

func (r *race) last() int { return r.first + len(r.rows) - 1 }

// side returns the side that a seat has in a game, if it plays in it.
func (g *game) side(seat int) (event.Side, bool) {
	if g.seats[event.Away] == seat {
		return event.Away, true
	}
	return event.Home, g.seats[event.Home] == seat
}

// gamesOf returns a seat's games in the order of their rounds.
func (r *race) gamesOf(seat int) (games []int) {
	for i := range r.games {
		if _, plays := r.games[i].side(seat); plays {
			games = append(games, i)
		}
	}
	slices.SortStableFunc(games, func(a, b int) int { return r.match(a).Round - r.match(b).Round })
	return games
}

// distance is how far apart two seats are on points.
func (r *race) distance(a, b int) event.Points {
	return max(r.rows[a].SortKey-r.rows[b].SortKey, r.rows[b].SortKey-r.rows[a].SortKey)
}

// byBearing returns all games: a seat's own, and then the others from those of
// its nearest rivals outwards.
func (r *race) byBearing(seat int) []int {
	order := r.gamesOf(seat)
	own := len(order)
	for i := range r.games {
		if _, plays := r.games[i].side(seat); !plays {
			order = append(order, i)
		}
	}
	nearest := func(game int) event.Points {
		return min(r.distance(seat, r.games[game].seats[0]), r.distance(seat, r.games[game].seats[1]))
	}
	slices.SortStableFunc(order[own:], func(a, b int) int { return cmp.Compare(nearest(a), nearest(b)) })
	return order
}
