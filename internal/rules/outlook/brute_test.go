package outlook_test

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/rules/outlook"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	_ "github.com/drawhall/drawhall/internal/seeded"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/roundrobin"
)

// A puzzle is a position small enough to try every result of every match left.
type puzzle struct {
	*outlook.Outlook
	book       *rulebook.Rulebook
	pointsOnly bool
}

var (
	chessCodes = strings.Fields("DE DE WIN BPG BWG PS SB SB SB/C1 SSB KS ARO TPR APRO H2H(PTS,WIN) LOTS")
	swissCodes = strings.Fields("BH BH/C1 BH/M1 FB AOB SB SOS DE WIN PS TPR")
	goalCodes  = strings.Fields("GD GF GA AG AW WIN SB DE H2H(PTS) H2H(GD,AG)/TWO H2H(GF,PTS,GA)")
	rallyCodes = strings.Fields("GD GF PD PF H2H(WIN)/TWO H2H(GD,PD) H2H(PF) GR PR PR PSHARE PLAYED H2H(GR,PR) H2H(PTS)/LAST")

	// Short games keep badminton's results few enough to try.
	formats = []string{"best of 3 to 2, cap 3", "best of 3 to 2, no setting", "2 games to 3, cap 4", "1 game to 6, cap 8", "best of 3 to 3, no setting, start 1-0, decider to 2", "all 3 games to 2, no setting"}
)

// drawPuzzle draws one under any built-in rulebook, or under tie-breaks of its
// own, with results so few that ties abound.
func drawPuzzle(t *rapid.T, maxCombinations int) puzzle {
	return drawPuzzleUnder(t, rapid.SampledFrom(append(slices.DeleteFunc(settings.Names(), func(name string) bool {
		return slices.Contains(badminton.FormatNames(), name) && !slices.Contains([]string{"simple", "bwf-21", "2x21"}, name)
	}), "chess", "chess", "chess", "chess", "chess", "bwf-21", "volleyball; rank-by=points")).Draw(t, "rules"), maxCombinations)
}

func drawPuzzleUnder(t *rapid.T, rules string, maxCombinations int) puzzle {
	s := scene{settings: "rules=" + rules, matches: "1 A B"}
	_, book := s.build(t)
	codes, played, bye := goalCodes, strings.Fields("1-0 0-1 0-0 1-1 1-0 0-1 2-1 0-2"), ""
	switch traits := book.Notation.Traits(); {
	case !traits.HasScore():
		codes, played = chessCodes, strings.Fields("1-0 0-1 1/2-1/2 1-0 0-1 1/2-1/2 1/2-1/2 +/-")
		if rapid.Bool().Draw(t, "swiss") {
			codes, bye, s.settings = swissCodes, "bye", s.settings+"; system=swiss"
		}
	case traits.NoDraws:
		played = strings.Fields("1-0 0-1 2-1 0-2")
	case traits.Sets:
		s.settings += "; scoring=" + rapid.SampledFrom(formats).Draw(t, "format")
		_, book = s.build(t)
		codes, played = rallyCodes, nil
		for _, result := range allResults(book.Notation, 0) {
			played = append(played, book.Notation.Write(result))
		}
		if rapid.IntRange(0, 5).Draw(t, "walkovers") == 5 {
			played = append(played, slices.Repeat([]string{"walkover:home"}, len(played)/6)...)
		}
	}
	if rapid.IntRange(0, 2).Draw(t, "own tie-breaks") == 2 {
		s.settings += "; tiebreaks=" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(codes), 1, 3).Draw(t, "codes"), ",") +
			"; restart=" + rapid.SampledFrom([]string{"never", "after-block", "after-any"}).Draw(t, "restart")
	}
	s.settings += rapid.SampledFrom([]string{"", "", "", "", "", "; points=3-2-0", "; points=4-2-1", "; adjust=E1=-1", "; fact=LOTS:E2=1"}).Draw(t, "twist")

	most := 2
	for ways := len(allResults(book.Notation, 3)); pow(ways, most+1) <= maxCombinations; {
		most++
	}
	s.matches = drawMatches(t, &s, played, bye, rapid.IntRange(0, most).Draw(t, "closed"), most)
	e, book := s.build(t)
	p := puzzle{book: book, pointsOnly: rapid.IntRange(0, 7).Draw(t, "points only") == 7}
	p.Outlook = must(outlook.New(e, book, outlook.Options{PointsOnly: p.pointsOnly}))(t)
	t.Logf("%+v", s)
	return p
}

// drawMatches draws a round robin, or one that has split, and leaves some of its last matches open.
func drawMatches(t *rapid.T, s *scene, played []string, bye string, fewer, most int) string {
	size, cycles := rapid.SampledFrom([]int{4, 4, 3, 5, 6, 2}).Draw(t, "size"), rapid.IntRange(1, 2).Draw(t, "cycles")
	rounds := math.MaxInt
	if bye != "" { // a Swiss, in which most never meet
		size, rounds = 2*size+cycles, rapid.IntRange(2, 3).Draw(t, "rounds")
	}
	table := must(roundrobin.New(size, cycles, roundrobin.FIDE))(t)
	var fixtures, byes []string
	for p := range table.All() {
		if p.Round > rounds {
			break
		}
		if p.Away == 0 {
			byes = append(byes, fmt.Sprintf("%d E%d - %s", p.Round, p.Home, bye))
		} else {
			fixtures = append(fixtures, fmt.Sprintf("%d E%d E%d ", p.Round, p.Home, p.Away))
		}
	}
	open := most - fewer/2
	if after := table.Rounds(); size == 6 && slices.Contains(played, "0-0") && !strings.Contains(s.settings, "SB") && rapid.Bool().Draw(t, "split") {
		s.settings += fmt.Sprintf("; split=3; split-after=%d; carry=%s", after, rapid.SampledFrom([]string{"whole", "half-down"}).Draw(t, "carry"))
		for i, pair := range []string{"E4 E5", "E5 E6", "E6 E4", "E1 E2", "E2 E3", "E3 E1"} {
			fixtures = append(fixtures, fmt.Sprintf("%d %s ", after+1+i%3, pair))
		}
		open = min(open, 6)
	}
	for i := range len(fixtures) - open {
		fixtures[i] += rapid.SampledFrom(played).Draw(t, "result")
	}
	return strings.Join(append(fixtures, byes...), ";")
}

func pow(n, times int) int {
	product := 1
	for range times {
		product *= n
	}
	return product
}

// allResults lists what a match can come to, with up to so many goals a side.
func allResults(n sport.Notation, goals int) (results []event.Result) {
	seen := map[[2][2]int]bool{}
	add := func(text string) {
		if r, err := n.Read(text, false); err == nil && (n.Sport == sport.Chess || !seen[[2][2]int{r.Score, r.Rallies}]) {
			results, seen[[2][2]int{r.Score, r.Rallies}] = append(results, r), true
		}
	}
	var play func(games []badminton.Score, text string)
	play = func(games []badminton.Score, text string) {
		add(text + "[10-7]")
		add(text + "[7-10]")
		for i := range pow(n.Scoring.Target+3, 2) {
			score := badminton.Score{i / (n.Scoring.Target + 3), i % (n.Scoring.Target + 3)}
			longer := append(slices.Clip(games), score)
			if n.Scoring.Check(longer) == nil {
				add(text + score.String())
			} else if n.Scoring.CheckUnfinished(append(slices.Clip(longer), n.Scoring.Start)) == nil {
				play(longer, text+score.String()+" ")
			}
		}
	}
	switch {
	case n.Sport == sport.Chess:
		for _, text := range []string{"1-0", "1/2-1/2", "0-1"} {
			add(text)
		}
	case n.Traits().Goals:
		for i := range pow(goals+1, 2) {
			add(fmt.Sprintf("%d-%d", i/(goals+1), i%(goals+1)))
		}
	default:
		play(nil, "")
	}
	return results
}

// A world is one way for a table to end.
type world struct {
	results map[int]*event.Result // by match
	places  [][2]int              // by row: the places that it shares
}

// each visits every way for a table to end, with as many goals as the
// combinations allow, and returns how many that is.
func (p puzzle) each(table, maxCombinations int, visit func(world)) (goals int) {
	rows := p.Report.Tables[table].Rows
	seated := 0
	for seated < len(rows) && rows[seated].Rank > 0 {
		seated++
	}
	rows = rows[:seated]
	seatOf := func(id event.EntryID) int {
		for seat, row := range rows {
			if row.Entry == id {
				return seat
			}
		}
		return -1
	}
	open := slices.DeleteFunc(p.Open(), func(i int) bool { return seatOf(p.Report.Event.Matches[i].Sides[0]) < 0 })
	for goals = 3; goals < 20 && pow(goals+2, 2*len(open)) <= maxCombinations; {
		goals++
	}
	ranker, results := p.Report.Tables[table].Ranker(), allResults(p.book.Notation, goals)
	numbers, ranks, points := ranker.Open(), make([]int, len(rows)), make([]event.Points, len(rows))
	scale := p.book.SortScale()
	w := world{map[int]*event.Result{}, make([][2]int, len(rows))}
	for combination := range pow(len(results), len(open)) {
		for seat, row := range rows {
			points[seat] = row.SortKey
		}
		for i, match := range open {
			w.results[match], combination = &results[combination%len(results)], combination/len(results)
			ranker.Set(numbers[i], w.results[match])
			for side, id := range p.Report.Event.Matches[match].Sides {
				points[seatOf(id)] += scale.Of(w.results[match], event.Side(side))
			}
		}
		ranker.Order(ranks)
		for seat := range rows {
			w.places[seat] = sharedPlaces(rows[0].Rank, len(rows), func(other int) int {
				if p.pointsOnly {
					return int(points[other] - points[seat])
				}
				return ranks[seat] - ranks[other]
			})
		}
		visit(w)
	}
	return goals
}

// sharedPlaces returns an entry's places, given by how much each is above it.
func sharedPlaces(first, count int, above func(other int) int) [2]int {
	places := [2]int{first, first - 1}
	for other := range count {
		if lead := above(other); lead > 0 {
			places[0]++
			places[1]++
		} else if lead == 0 {
			places[1]++
		}
	}
	return places
}
