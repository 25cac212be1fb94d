package standings

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A PlayerRow is what one player of a team has made of the rubbers played. Forfeits count for nobody.
type PlayerRow struct {
	Team event.EntryID
	event.Member
	Board int // the player's place in the squad; reserves share one more than a tie has boards

	Rank        int // 0 with too few games
	Shared      bool
	Record      Record
	Points      event.Points
	Percentage  event.Points
	Performance event.Points // [None] unless all opponents are rated

	ratings int                             // of the opponents, added up; -1 if one has none
	against map[event.PersonID]event.Points // the points taken from each
}

// Players returns the results of all who have played for a team, in the order of the squads.
func Players(e *event.Event, book *rulebook.Rulebook) []PlayerRow {
	boards := len(book.Tie.Rubbers)
	squads := make([][]PlayerRow, len(e.Entries)+1)
	for _, team := range e.Entries {
		for i, m := range team.Squad {
			row := PlayerRow{Team: team.ID, Member: m, Board: min(i, boards) + 1, against: map[event.PersonID]event.Points{}}
			if m.Reserve {
				row.Board = boards + 1
			}
			squads[team.ID] = append(squads[team.ID], row)
		}
	}
	for i := range e.Matches {
		tie := &e.Matches[i]
		for _, rubber := range tie.Rubbers {
			kind := rubber.Result.Kind
			if kind != event.Played && kind != event.Retired || slices.Contains(tie.Sides[:], event.Nobody) {
				continue
			}
			for side, team := range tie.Sides {
				opponents := e.Entry(tie.Sides[1-side]).Members(rubber.Players[1-side])
				for _, id := range rubber.Players[side] {
					if at := e.Entry(team).SquadIndex(id); at >= 0 {
						squads[team][at].add(rubber.Result.From(event.Side(side)), opponents, book)
					}
				}
			}
		}
	}
	rows := slices.DeleteFunc(slices.Concat(squads...), func(row PlayerRow) bool { return row.Record.Played == 0 })
	for i := range rows {
		rows[i].sumUp()
	}
	return rows
}

// add counts a rubber, told from the player's side.
func (row *PlayerRow) add(result event.Result, opponents []event.Member, book *rulebook.Rulebook) {
	record, points := &row.Record, book.Tie.Points.Of(&result, event.Home)
	record.Played++
	*[...]*int{event.Loss: &record.Lost, event.Draw: &record.Drawn, event.Win: &record.Won}[result.Outcomes[event.Home]]++
	for side := range result.Score {
		record.Score[side] += result.Score[side]
		record.Rallies[side] += result.Rallies[side]
	}
	row.Points += points
	rating := 0
	if len(opponents) == 1 {
		rating = cmp.Or(opponents[0].Rating, book.Unrated)
		row.against[opponents[0].ID] += points
	}
	if rating == 0 || row.ratings < 0 {
		row.ratings = -1
	} else {
		row.ratings += rating
	}
}

// sumUp works out the percentage and the performance (C.07 art. 10.2), at 1, ½ and 0 a game.
func (row *PlayerRow) sumUp() {
	games := row.Record.Played
	score := event.Whole(row.Record.Won) + event.Points(row.Record.Drawn)*event.Half
	row.Percentage, row.Performance = divide(100*score, games, event.Hundredth), None
	if row.ratings > 0 {
		percent := int(divide(score, games, event.Hundredth) / event.Hundredth)
		row.Performance = divide(event.Whole(row.ratings), games, event.One) + event.Whole(difference(percent))
	}
}

// Averages ranks a team event's players by their percentage, and then by the rubbers that they
// played. Those with fewer than the least follow, without a rank.
func Averages(e *event.Event, book *rulebook.Rulebook, least int) []PlayerRow {
	rows := Players(e, book)
	keys := func(row *PlayerRow) []event.Points {
		return []event.Points{row.Percentage, event.Points(row.Record.Played)}
	}
	rankPlayers(rows, func(row *PlayerRow) bool { return row.Record.Played >= least }, keys)
	return rows
}

// BoardPrizes ranks the players of each board, and last the reserves, by performance; then by their
// own games, the games played, the percentage and their team's rank (ECU tournament rules, B.7).
// On a board where somebody has met an unrated player, the percentage comes first.
// Unless the least is given, a player needs 70% of the rounds, and a reserve half.
func BoardPrizes(teams *Report, book *rulebook.Rulebook, least int) [][]PlayerRow {
	teamRank, rounds := map[event.EntryID]int{}, map[event.EntryID]int{}
	for _, table := range teams.Tables {
		for _, row := range table.Rows {
			teamRank[row.Entry] = cmp.Or(row.Rank, len(teams.Event.Entries))
		}
	}
	most := 0
	for _, m := range teams.Event.Matches {
		for _, id := range m.Sides {
			if id != event.Nobody && !m.IsBye() && m.Result.IsFinal() {
				rounds[id]++
				most = max(most, rounds[id])
			}
		}
	}
	boards := make([][]PlayerRow, len(book.Tie.Rubbers)+1)
	for _, row := range Players(teams.Event, book) {
		boards[row.Board-1] = append(boards[row.Board-1], row)
	}
	for i, rows := range boards {
		percent := 70
		if i == len(book.Tie.Rubbers) {
			percent = 50
		}
		needed := cmp.Or(least, (percent*most+99)/100)
		rankBoard(rows, func(row *PlayerRow) bool { return row.Record.Played >= needed }, teamRank)
	}
	return boards
}

func rankBoard(rows []PlayerRow, qualifies func(*PlayerRow) bool, teamRank map[event.EntryID]int) {
	first := func(row *PlayerRow) event.Points { return row.Performance }
	if slices.ContainsFunc(rows, func(row PlayerRow) bool { return qualifies(&row) && row.Performance == None }) {
		first = func(row *PlayerRow) event.Points { return row.Percentage }
	}
	mutual := map[event.PersonID]event.Points{}
	for i := range rows {
		for j := range rows {
			if a, b := &rows[i], &rows[j]; qualifies(b) && first(a) == first(b) {
				mutual[a.ID] += a.against[b.ID] - b.against[a.ID]
			}
		}
	}
	rankPlayers(rows, qualifies, func(row *PlayerRow) []event.Points {
		return []event.Points{first(row), mutual[row.ID], event.Points(row.Record.Played), row.Percentage, event.Points(-teamRank[row.Team])}
	})
}

// rankPlayers sorts rows by their keys, the higher first, and ranks those who qualify.
func rankPlayers(rows []PlayerRow, qualifies func(*PlayerRow) bool, keys func(*PlayerRow) []event.Points) {
	order := func(a, b PlayerRow) int {
		return cmp.Or(cmp.Compare(count(qualifies(&b)), count(qualifies(&a))), slices.Compare(keys(&b), keys(&a)))
	}
	slices.SortStableFunc(rows, order)
	for i := 0; i < len(rows) && qualifies(&rows[i]); i++ {
		rows[i].Rank = i + 1
		if i > 0 && order(rows[i-1], rows[i]) == 0 {
			rows[i].Rank, rows[i].Shared, rows[i-1].Shared = rows[i-1].Rank, true, true
		}
	}
}
