package intake_test

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/infer"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/format/records"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/format/trf"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	_ "github.com/drawhall/drawhall/internal/seeded"
	"github.com/drawhall/drawhall/roundrobin"
)

// readTeams reads a file of chess teams as the terminal does.
func readTeams(data []byte) (*event.Event, *rulebook.Rulebook, error) {
	f, err := intake.Open("f", data, intake.Options{Teams: true})
	if err != nil {
		return nil, nil, err
	}
	s, err := settings.Resolve(nil, []settings.Line{{Key: "rules", Value: "chess"}}, f.GuessedTie, f.Settings)
	if err != nil {
		return nil, nil, err
	}
	f.Tie = s.Book.Tie
	events, _, err := f.Events(s.Book.Notation)
	if err != nil {
		return nil, nil, err
	}
	infer.Systems(events[0], &s.Book)
	return events[0], &s.Book, nil
}

// A drawnLeague is a round robin of chess teams, with what each took from each on each board.
type drawnLeague struct {
	text  string
	taken map[[2]int][]event.Points
}

func drawLeague(t *rapid.T) drawnLeague {
	size, boards := rapid.IntRange(2, 6).Draw(t, "teams"), rapid.IntRange(1, 4).Draw(t, "boards")
	results := map[string][2]event.Points{
		"1-0": {event.One, 0}, "0-1": {0, event.One}, "1/2-1/2": {event.Half, event.Half}, "+/-": {event.One, 0}, "-/+": {0, event.One},
	}
	l := drawnLeague{"round,home,away,rubber,home_players,away_players,result\n", map[[2]int][]event.Points{}}
	table, _ := roundrobin.New(size, 1, roundrobin.FIDE)
	for p := range table.All() {
		home, away := rapid.Permutation([]int{1, 2, 3, 4, 5}).Draw(t, "home"), rapid.Permutation([]int{1, 2, 3, 4, 5}).Draw(t, "away")
		for board := 0; board < boards && p.Away != 0; board++ {
			result := rapid.SampledFrom([]string{"1-0", "0-1", "1/2-1/2", "+/-", "-/+"}).Draw(t, "result")
			l.text += fmt.Sprintf("%d,ทีม %d,ทีม %d,%d,P%d,P%d,%s\n", p.Round, p.Home, p.Away, board+1, home[board], away[board], result)
			l.taken[[2]int{p.Home, p.Away}] = append(l.taken[[2]int{p.Home, p.Away}], results[result][0])
			l.taken[[2]int{p.Away, p.Home}] = append(l.taken[[2]int{p.Away, p.Home}], results[result][1])
		}
	}
	return l
}

const teamCodes = "MP GP BC TBR EMMSB EMGSB EGMSB EGGSB"

// figures reads the rules literally, and returns a line of [teamCodes] for each team.
func (l drawnLeague) figures() (lines []string) {
	scores := func(pair [2]int) (points [2]event.Points) {
		var against event.Points
		for board, own := range l.taken[pair] {
			points[1], against = points[1]+own, against+l.taken[[2]int{pair[1], pair[0]}][board]
		}
		points[0] = map[bool]event.Points{true: 2 * event.One}[points[1] > against] + map[bool]event.Points{true: event.One}[points[1] == against]
		return points
	}
	figures := map[int]*[8]event.Points{}
	for pair, boards := range l.taken {
		if figures[pair[0]] == nil {
			figures[pair[0]] = new([8]event.Points)
		}
		own := figures[pair[0]]
		own[0], own[1], own[3] = own[0]+scores(pair)[0], own[1]+scores(pair)[1], own[3]+boards[0]
		for board, points := range boards {
			own[2] += event.Points(board+1) * points
		}
	}
	for pair := range l.taken {
		for kind := range 4 {
			figures[pair[0]][4+kind] += figures[pair[1]][kind/2].Times(scores(pair)[kind%2])
		}
	}
	for team, own := range figures {
		lines = append(lines, fmt.Sprintf("ทีม %d %v", team, own[:]))
	}
	slices.Sort(lines)
	return lines
}

func TestTeamsHaveTheirFiguresInEveryKindOfFile(t *testing.T) {
	show, _ := rulebook.Parse(teamCodes)
	rapid.Check(t, func(t *rapid.T) {
		league := drawLeague(t)
		data := []byte(league.text)
		for _, kind := range []string{rapid.SampledFrom([]string{"trf", "csv", "json", "trf", "xlsx"}).Draw(t, "kind"), "trf", "csv"} {
			e, book, err := readTeams(data)
			if err != nil {
				t.Fatalf("before %s: %v\n%s", kind, err, data)
			}
			plain := *book
			plain.TieBreaks, plain.SwissTieBreaks = nil, nil
			report, err := standings.Rank(e, &plain, standings.Options{Show: show})
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, row := range report.Tables[0].Rows {
				got = append(got, fmt.Sprint(e.Entry(row.Entry).Name, " ", row.Figures))
			}
			if slices.Sort(got); !slices.Equal(got, league.figures()) {
				t.Fatalf("before %s:\ngot  %q\nwant %q\n%s", kind, got, league.figures(), data)
			}
			var out bytes.Buffer
			if err := writeTeams(&out, kind, e, book); err != nil {
				t.Fatal(err)
			}
			data = out.Bytes()
		}
	})
}

func writeTeams(w io.Writer, kind string, e *event.Event, book *rulebook.Rulebook) error {
	events := []*event.Event{e}
	switch kind {
	case "csv":
		return records.WriteCSV(w, sheet.Table(events, book.Notation))
	case "json":
		return records.WriteJSON(w, sheet.Table(events, book.Notation))
	case "xlsx":
		return sheet.WriteXLSX(w, events, book.Notation, nil)
	}
	report, err := trf.NewReport(events, book, nil)
	if err != nil {
		return err
	}
	return trf.Write(w, report)
}

// Whatever is read as teams can be ranked, explained and written without a panic.
func FuzzTeams(f *testing.F) {
	const rows = "round,home,away,rubber,home_players,away_players,result\n1,N,S,1,A,B,1-0\n1,S,N,2,C,D,+/-\n1,N,S,,,,won:home\n2,N,E,,,,1.5-0.5\n2,S,,,,,bye\n"
	f.Add(rows)
	player := "001 %4d      %-33s" + strings.Repeat(" ", 44) + "%s\n"
	f.Add(fmt.Sprintf(player+player+player, 1, "A", "   2 w 1", 2, "B", "   1 b 0", 3, "C", "0000 - +") +
		fmt.Sprintf("310   1 %-65s   1    3\n310   2 %-65s   2\n310   3 E\n", "N", "S") +
		"192 FIDE_TEAM_GP_MP\n352 WB\n362 TW 3.0   TD 1.0\n300 001 002 001 0002 0000\n320  1.0  2.0 003\n330 +- 002 003 001\n240 H 002 0002\n299    -1.0   0.5  001 0002\n")
	show, _ := rulebook.Parse(teamCodes + " EDEBB SSSC BBE")
	f.Fuzz(func(t *testing.T, text string) {
		e, book, err := readTeams([]byte(text))
		if err != nil || book.Tie == nil || len(e.Matches) == 0 {
			return
		}
		if report, err := standings.Rank(e, book, standings.Options{Show: show, Explain: true}); err == nil {
			standings.BoardPrizes(report, book, 0)
		}
		_ = writeTeams(io.Discard, "trf", e, book) // it may lack players
		if err := writeTeams(io.Discard, "csv", e, book); err != nil {
			t.Fatal(err)
		}
	})
}
