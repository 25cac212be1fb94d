package outlook_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// tieTotals plays every rubber in every way, and returns the totals at which a tie ends.
func tieTotals(book *rulebook.Rulebook, stops bool) (totals []event.Result) {
	ways := [][2]event.Outcome{{event.Win, event.Loss}, {event.Loss, event.Win}, {event.Draw, event.Draw}}
	if !book.Notation.CanDraw() {
		ways = ways[:2]
	}
	for combination := range pow(len(ways), len(book.Tie.Rubbers)) {
		tie := event.Match{Rubbers: book.Tie.NewRubbers()}
		for i := 0; !tie.Result.IsFinal(); i, combination = i+1, combination/len(ways) {
			tie.Rubbers[i].Result = event.Result{Kind: event.Played, Outcomes: ways[combination%len(ways)]}
			tie.Result = book.Tie.Decide(&tie, stops).Result
		}
		if !slices.ContainsFunc(totals, func(r event.Result) bool { return r.GamePoints == tie.Result.GamePoints }) {
			totals = append(totals, event.TieTotal(tie.Result.GamePoints))
		}
	}
	return totals
}

func TestTeamsPlacesAreThoseOfTryingEveryTotal(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rules := rapid.SampledFrom([]string{
			"rules=chess; boards=2", "rules=chess; boards=3; rank-by=game-points", "rules=chess; boards=2; tiebreaks=EGGSB,EDEBT",
			"rules=chess; boards=2; system=swiss; tiebreaks=SSSC; adjust=A=-0.5GP", "rules=bwf-21; tie=thomas-cup",
			"rules=table-tennis; tie=corbillon", "rules=bwf-21; rubbers=4; points=2-1-0; per-game-point=1",
		}).Draw(t, "rules")
		e, book := scene{rules, "1 A B; 1 C D; 2 A C; 2 D B; 3 D A; 3 B C"}.build(t)
		e.Stages[0].System = event.System(map[bool]string{false: "round-robin", true: "swiss"}[strings.Contains(rules, "swiss")])
		totals := tieTotals(book, book.Tie.StopsIn(e.Stages[0].System))
		for i := range 4 {
			e.Matches[i].Result = rapid.SampledFrom(totals).Draw(t, "total")
		}
		o := must(outlook.New(e, book, outlook.Options{}))(t)
		best, worst := map[event.EntryID]int{1: 9, 2: 9, 3: 9, 4: 9}, map[event.EntryID]int{}
		for combination := range pow(len(totals), 2) {
			ended := e.Clone()
			ended.Matches[4].Result, ended.Matches[5].Result = totals[combination%len(totals)], totals[combination/len(totals)]
			rows := must(standings.Rank(ended, book, standings.Options{}))(t).Tables[0].Rows
			for _, row := range rows {
				places := sharedPlaces(1, len(rows), func(other int) int { return row.Rank - rows[other].Rank })
				best[row.Entry], worst[row.Entry] = min(best[row.Entry], places[0]), max(worst[row.Entry], places[1])
			}
		}
		for _, p := range o.Places(background, outlook.Effort{})[0].Prospects {
			if got, want := fmt.Sprint(p.Best, p.Worst), fmt.Sprint(best[p.Entry], worst[p.Entry]); got != want {
				t.Fatalf("entry %d: places %s, want %s", p.Entry, got, want)
			}
		}
	})
}
