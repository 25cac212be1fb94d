package standings_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	_ "github.com/drawhall/drawhall/internal/seeded"
	"github.com/drawhall/drawhall/roundrobin"
)

var (
	chessResults = []string{"1-0", "0-1", "1/2-1/2", "1/2-1/2", "+/-", "-/+", "-/-", "0-0", ""}
	goalResults  = []string{"1-0", "0-1", "0-0", "1-1", "2-1", "0-2", "walkover:home", ""}
	gameResults  = []string{"21-19 21-19", "19-21 19-21", "21-10 19-21 21-19", "10-21 21-19 10-21", "21-10 21-10", ""}

	anyChess   = strings.Fields("DE DE/P WIN WON BPG BWG PS PS/C1 REP STD SB SB/C1 SB/M1 SB/P SSB ARO ARO/M1 TPR PTP APRO APPO H2H(PTS,WIN) LOTS")
	swissChess = append(strings.Fields("BH BH/C1 BH/M1 BH/P FB FB/C2 AOB AOB/F"), anyChess...)
	robinChess = append(strings.Fields("KS KS/L-1"), anyChess...)
)

// scenes are small events under any rulebook, with results so few that ties abound.
var scenes = rapid.Custom(func(t *rapid.T) scene {
	var s scene
	results, byes := goalResults, []string{""}
	codes := func(from []string) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(from), 1, 4).Draw(t, "codes"), ",")
	}
	switch rules := rapid.SampledFrom(strings.Fields(
		"swiss swiss swiss chess chess bwf-21 fifa fifa-2022 uefa premier-league la-liga serie-a scotland austria russia-2011 futsal volleyball table-tennis")).Draw(t, "rules"); rules {
	case "swiss":
		s.settings, results, byes = "rules=chess; system=swiss; tiebreaks="+codes(swissChess), chessResults, []string{"bye", "1", "1/2", "0"}
	case "chess":
		s.settings, results = "rules=chess; tiebreaks="+codes(robinChess), chessResults
	case "bwf-21":
		s.settings, results = "rules=bwf-21", gameResults
	case "volleyball", "table-tennis":
		s.settings, results = "rules="+rules, []string{"9 9 9", "-9 -9 -9", "5 -9 9 -5 9", "-5 9 -9 -9", "walkover:home", "7-3 retired:away", ""}
	default:
		s.settings = "rules=" + rules
	}
	size, cycles := rapid.IntRange(2, 7).Draw(t, "size"), rapid.IntRange(1, 2).Draw(t, "cycles")
	var matches []string
	for p := range must(roundrobin.New(size, cycles, roundrobin.FIDE))(t).All() {
		if p.Away == 0 {
			matches = append(matches, fmt.Sprintf("%d E%d - %s", p.Round, p.Home, rapid.SampledFrom(byes).Draw(t, "bye")))
		} else {
			matches = append(matches, fmt.Sprintf("%d E%d E%d %s", p.Round, p.Home, p.Away, rapid.SampledFrom(results).Draw(t, "result")))
		}
	}
	s.matches = strings.Join(matches, ";")
	return s
})

func ranksByNumber(report *standings.Report) map[int]int {
	ranks := map[int]int{}
	for _, row := range report.Tables[0].Rows {
		ranks[report.Event.Entry(row.Entry).Number] = row.Rank
	}
	return ranks
}

func TestRenamingAndShufflingChangeNoRank(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e, resolved := scenes.Draw(t, "scene").build(t)
		want := ranksByNumber(must(standings.Rank(e, &resolved.Book, standings.Options{}))(t))

		urn, other := lot.New(rapid.Uint64().Draw(t, "seed")), e.Clone()
		lot.Shuffle(urn, other.Entries)
		lot.Shuffle(urn, other.Matches)
		newID := map[event.EntryID]event.EntryID{}
		for i := range other.Entries {
			entry := &other.Entries[i]
			newID[entry.ID] = event.EntryID(i + 1)
			entry.ID, entry.Name = event.EntryID(i+1), "Namesake"
		}
		for i, m := range other.Matches {
			other.Matches[i].Sides = [2]event.EntryID{newID[m.Sides[0]], newID[m.Sides[1]]}
		}
		if got := ranksByNumber(must(standings.Rank(other, &resolved.Book, standings.Options{}))(t)); !maps.Equal(got, want) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestRanksFollowPointsAndCountThoseAbove(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := scenes.Draw(t, "scene").rank(t).Tables[0].Rows
		for i, row := range rows[1:] {
			above := rows[i]
			shares := row.Rank == above.Rank && row.Shared && above.Shared && row.Points == above.Points
			follows := row.Rank == i+2 && (row.Points < above.Points || row.Points == above.Points && row.DecidedBy.Name != "")
			if !shares && !follows {
				t.Fatalf("%+v stands under %+v", row, above)
			}
		}
	})
}

// A ranker that is given the results one by one orders as a new one does.
func TestSetGivesTheTablesOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e, resolved := scenes.Draw(t, "scene").build(t)
		report := must(standings.Rank(e, &resolved.Book, standings.Options{}))(t)

		blank := e.Clone()
		blank.Stages[0].System = report.System
		for i := range blank.Matches {
			blank.Matches[i].Result = event.Result{}
		}
		table := must(standings.Rank(blank, &resolved.Book, standings.Options{}))(t).Tables[0]
		ranker, ranks := table.Ranker(), make([]int, len(table.Rows))
		for i := range e.Matches {
			ranker.Set(i, &e.Matches[i].Result)
			ranker.Order(ranks)
		}
		for seat, row := range table.Rows {
			name := e.Entry(row.Entry).Name
			want, sharing := rowOf(report, name).Rank, 0
			for _, rank := range ranks {
				if rank == want {
					sharing++
				}
			}
			if best, worst := ranker.Place(seat, nil); ranks[seat] != want || best != want || worst != want+sharing-1 {
				t.Fatalf("%s is ranked %d, placed %d to %d, and %d in the table", name, ranks[seat], best, worst, want)
			}
		}
		if allocations := testing.AllocsPerRun(2, func() { ranker.Order(ranks) }); allocations > 0 {
			t.Fatalf("an ordering allocates %v times", allocations)
		}
	})
}

func TestExplanationsAddUpInEveryLanguage(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		table := scenes.Draw(t, "scene").rank(t).Tables[0]
		for _, row := range table.Rows {
			if row.Rank > 0 {
				checkWorking(t, rulebook.Plain(rulebook.Points), standings.Working{Lines: row.Tally.Lines, Figure: row.Points})
			}
		}
		for _, tie := range table.Ties {
			checkWorded(t, tie.Says)
			for _, step := range tie.Steps {
				checkWorded(t, append(step.Rules, step.Title, step.Verdict)...)
				for _, w := range step.Workings {
					checkWorking(t, step.Criterion, w)
				}
			}
		}
	})
}

func checkWorking(t *rapid.T, c rulebook.Criterion, w standings.Working) {
	var sum event.Points
	for _, line := range w.Lines {
		checkWorded(t, append(line.Notes, line.What, w.Total)...)
		if !line.Cut {
			sum += line.Value
		}
	}
	if len(w.Lines) > 0 && !c.Is(rulebook.Mean) && sum != w.Figure {
		t.Fatalf("%s: the lines give %v, the figure is %v", c.Code, sum, w.Figure)
	}
}

func checkWorded(t failer, phrases ...phrase.Phrase) {
	for _, p := range phrases {
		for _, l := range locale.All {
			if text := l.Word(p); strings.Contains(text, "explain.") || strings.Contains(text, "criterion.") || strings.Contains(text, "<no value>") {
				t.Fatalf("%s: %q", l.Tag, text)
			}
		}
	}
}

func TestEveryCriterionHasItsWords(t *testing.T) {
	for _, rules := range []string{"chess", "uefa", "bwf-21"} {
		_, resolved := scene{settings: "rules=" + rules, matches: "A B"}.build(t)
		for _, code := range append(rulebook.Known(), "OTHER_AGE") {
			c := rulebook.Plain(rulebook.Name(code))
			checkWorded(t, standings.Title(&c, &resolved.Book), standings.Rule(&c, &resolved.Book))
		}
	}
}

func BenchmarkOrder(b *testing.B) {
	urn := lot.New(1)
	var matches []string
	for p := range must(roundrobin.New(20, 1, roundrobin.FIDE))(b).All() {
		matches = append(matches, fmt.Sprintf("%d E%d E%d %s", p.Round, p.Home, p.Away, chessResults[urn.Draw(4)]))
	}
	e, resolved := scene{settings: "rules=chess", matches: strings.Join(matches, ";")}.build(b)
	ranker, ranks := must(standings.Rank(e, &resolved.Book, standings.Options{}))(b).Tables[0].Ranker(), make([]int, 20)
	b.Run("table", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			ranker.Set(0, &e.Matches[0].Result)
			ranker.Order(ranks)
		}
	})
	b.Run("entry", func(b *testing.B) {
		b.ReportAllocs()
		for seat := 0; b.Loop(); seat = (seat + 1) % len(ranks) {
			ranker.Set(0, &e.Matches[0].Result)
			ranker.Place(seat, nil)
		}
	})
}
