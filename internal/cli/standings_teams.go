package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/ranking"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/terminal"
)

// otherTables are the flags that ask for players' results in an event of teams, or
// for clubs' results in an event of players.
type otherTables struct {
	players, boardPrizes bool
	minGames, clubs      int
}

func (o *otherTables) addFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&o.players, "players", false, "")
	cmd.Flags().BoolVar(&o.boardPrizes, "board-prizes", false, "")
	countFlag(cmd, &o.minGames, "min-games")
	countFlag(cmd, &o.clubs, "clubs")
}

func (o *otherTables) ofPlayers() bool { return o.players || o.boardPrizes }

func (o *otherTables) check(cmd *cobra.Command) error {
	given := slices.DeleteFunc([]string{"players", "board-prizes", "clubs", "crosstable", "explain", "across"},
		func(name string) bool { return !cmd.Flags().Changed(name) })
	switch {
	case o.minGames > 0 && !o.ofPlayers():
		return usage("outlook.flag_needs", "flag", "--min-games", "other", "--players")
	case len(given) > 1 && (o.ofPlayers() || o.clubs > 0):
		return usage("teams.flags_clash", "flag", "--"+given[0], "other", "--"+given[1])
	}
	return nil
}

// printPlayers writes the averages of each event, or its board prizes.
func (v *standingsView) printPlayers(out *output) error {
	if v.book.Tie == nil {
		return v.within(fault.New("teams.players.no_teams"))
	}
	var data records.Gatherer
	tables := make([][][]standings.PlayerRow, len(v.ranked))
	for i, s := range v.ranked {
		tables[i] = [][]standings.PlayerRow{standings.Averages(s.Event, v.book, v.other.minGames)}
		if len(tables[i][0]) == 0 {
			v.warn(v.within(fault.New("teams.players.none")))
		}
		if v.other.boardPrizes {
			tables[i] = standings.BoardPrizes(s.Report, v.book, v.other.minGames)
		}
		s.GatherPlayers(&data, slices.Concat(tables[i]...))
	}
	return out.print(data.Table(), func(page *terminal.Page) {
		for i, s := range v.ranked {
			eventHeading(page, s.Event)
			page.Paragraph(0, v.playersRule())
			for _, rows := range tables[i] {
				v.playersGrid(page, s, rows)
			}
		}
	})
}

func (v *standingsView) playersRule() string {
	least := strings.TrimPrefix(strconv.Itoa(v.other.minGames), "0")
	if v.other.boardPrizes {
		return v.say("teams.players.prizes_rule", "least", least)
	}
	return v.say("teams.players.averages_rule", "least", least)
}

func (v *standingsView) playersGrid(page *terminal.Page, s ranking.Standings, rows []standings.PlayerRow) {
	if len(rows) == 0 {
		return
	}
	page.Gap()
	if board := rows[0].Board; v.other.boardPrizes && board > len(s.Tie.Rubbers) {
		page.Heading(v.say("teams.players.reserves"))
	} else if v.other.boardPrizes {
		page.Heading(v.say("teams.players.board", "board", board))
	}
	figure := func(title string) terminal.Column { return terminal.Column{Title: title, Right: true, Decimal: true} }
	grid := terminal.Grid{Columns: []terminal.Column{
		{Title: v.say("standings.column.rank"), Right: true}, {Title: v.say("standings.column.name")}, {Title: v.say("teams.players.team")},
		figure(v.say("standings.column.played")), figure(v.say("standings.column.points")), figure("%"),
	}}
	isRated := slices.ContainsFunc(rows, func(row standings.PlayerRow) bool { return row.Performance != standings.None })
	if isRated {
		grid.Columns = append(grid.Columns, figure("TPR"))
	}
	for _, row := range rows {
		cells := []string{
			ranking.Rank(standings.Row{Rank: row.Rank, Shared: row.Shared}), strings.TrimSpace(row.Tagged()), s.Event.Entry(row.Team).Name,
			strconv.Itoa(row.Record.Played), row.Points.String(), row.Percentage.String(),
		}
		if row.Performance != standings.None {
			cells = append(cells, row.Performance.String())
		}
		grid.Add(cells...)
	}
	page.Grid(grid)
}

// printClubs writes the team standings of each individual event.
func (v *standingsView) printClubs(out *output) error {
	var data records.Gatherer
	tables := make([][]standings.ClubRow, len(v.ranked))
	for i, s := range v.ranked {
		clubs, err := s.Clubs(v.other.clubs)
		if err != nil {
			return v.within(err)
		}
		tables[i] = clubs
		s.GatherClubs(&data, clubs)
	}
	return out.print(data.Table(), func(page *terminal.Page) {
		for i, s := range v.ranked {
			eventHeading(page, s.Event)
			page.Paragraph(0, v.say("teams.clubs.rule", "best", v.other.clubs))
			page.Gap()
			page.Grid(v.clubsGrid(s, tables[i]))
		}
	})
}

func (v *standingsView) clubsGrid(s ranking.Standings, clubs []standings.ClubRow) terminal.Grid {
	grid := terminal.Grid{Columns: []terminal.Column{
		{Title: v.say("standings.column.rank"), Right: true}, {Title: v.say("standings.column.name")},
		{Title: v.say("standings.column.points"), Right: true, Decimal: true}, {Title: v.say("teams.clubs.ranks"), Right: true}, {Title: v.say("teams.clubs.counted")},
	}}
	for _, club := range clubs {
		var counted []string
		for _, row := range club.Best {
			counted = append(counted, fmt.Sprintf("%s %v", s.Event.Entry(row.Entry).Name, row.Points))
		}
		rank := ranking.Rank(standings.Row{Rank: club.Rank, Shared: club.Shared})
		grid.Add(rank, club.Name, club.Points.String(), strconv.Itoa(club.Ranks), strings.Join(counted, "; "))
	}
	return grid
}
