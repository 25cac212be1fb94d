package wishes

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/calendar"
)

var set = calendar.SetOf

func league(clubs int, format calendar.Format, list ...Wish) *League {
	l := &League{Format: format, Wishes: list}
	for i := range clubs {
		l.Clubs = append(l.Clubs, fmt.Sprint("Club ", i+1))
	}
	for i := range list {
		if list[i].Clubs == 0 {
			list[i].Clubs = l.all()
		}
		if list[i].Rounds == 0 {
			list[i].Rounds = calendar.Below(l.Rounds())
		}
	}
	return l
}

func plan(t testing.TB, l *League, steps int) *Calendar {
	if err := l.Check(); err != nil {
		t.Fatal(err)
	}
	return l.Plan(t.Context(), l.Contradictions(t.Context()), calendar.Budget{Steps: steps, Walks: 1}, lot.New(1))
}

// ordinary is a league of 16 with 40 musts, all of which one calendar meets.
func ordinary(t testing.TB, format calendar.Format, seed uint64) *League {
	general := []Wish{{Kind: GamesRunning, Number: 2}, {Kind: FewBreaks, Number: 5}, {Kind: Balanced, Number: 2}, {Kind: SharedGround, Clubs: set(0, 1)}}
	if format != calendar.Single {
		general = append(general, Wish{Kind: ReturnGap, Number: 5})
	}
	urn, l := lot.New(seed), league(16, format, general...)
	p := l.musts(l.mustsBut(nil))
	p.Rules = append(p.Rules, calendar.Rule{Kind: calendar.Games, Hard: true, Penalty: 1, Teams: set(2, 3), Against: l.all(), Venue: calendar.Home, Rounds: set(0, 1)})
	witness := p.Solve(t.Context(), calendar.Budget{Steps: 50_000_000, Walks: 1}, urn).Games
	for len(l.Wishes) < 40 {
		club, other, round := urn.Draw(16), urn.Draw(16), urn.Draw(l.Rounds()-2)
		w := []Wish{
			{Kind: NotAtHome, Clubs: set(club), Rounds: set(round, round+1)},
			{Kind: HomeAfter, Clubs: set(club), Rounds: set(round, urn.Draw(l.Rounds()))},
			{Kind: MatchIn, Clubs: set(club, other), Rounds: set(round, round+1)},
			{Kind: MatchNotIn, Clubs: set(club, other, urn.Draw(16)), Rounds: calendar.Below(5)},
			{Kind: StrongRunning, Clubs: set(club), Against: set(4, 5, 6), Number: 1},
			{Kind: NotAway, Clubs: set(club), Rounds: set(round)},
		}[len(l.Wishes)%6]
		l.Wishes = append(l.Wishes, w)
		if l.Judge(witness).Status() != Met {
			l.Wishes = l.Wishes[:len(l.Wishes)-1]
		}
	}
	return l
}

// BenchmarkOrdinaryLeague goes from the wishes to the first calendar that meets
// every must. The limit on breaks is by far the hardest, so it is also tried as a weighted wish.
func BenchmarkOrdinaryLeague(b *testing.B) {
	for _, format := range calendar.Formats() {
		var leagues []*League
		for weight, breaks := range []string{"must", "wish"} {
			b.Run(string(format)+"/"+breaks, func(b *testing.B) {
				for len(leagues) < 3 {
					leagues = append(leagues, ordinary(b, format, uint64(len(leagues)+1)))
				}
				for i := 0; b.Loop(); i++ {
					l := leagues[i%len(leagues)]
					l.Wishes[slices.IndexFunc(l.Wishes, func(w Wish) bool { return w.Kind == FewBreaks })].Weight = weight
					contradictions := l.Contradictions(b.Context())
					found := l.musts(l.mustsBut(nil)).Solve(b.Context(), calendar.Budget{Steps: 100_000_000}, lot.New(uint64(i)))
					if contradictions != nil || found.Cost.Hard > 0 {
						b.Fatal(contradictions, found.Cost)
					}
				}
			})
		}
	}
}

func TestAnOrdinaryLeagueMeetsEveryMust(t *testing.T) {
	l := ordinary(t, calendar.Mirrored, 1)
	found := l.musts(l.mustsBut(nil)).Solve(t.Context(), calendar.Budget{Steps: 10_000_000, Walks: 1}, lot.New(1))
	if c := l.Judge(found.Games); c.Status() != Met {
		t.Errorf("%s: %+v", c.Status(), c.Tally())
	}
}

func TestContradictionsAreNamedBeforeTheSearchAndNoMoreIsLost(t *testing.T) {
	bystanders := []Wish{{Kind: GamesRunning, Number: 2}, {Kind: Away, Clubs: set(7), Rounds: set(9)}}
	for name, guilty := range map[string][]Wish{
		"at home and not":  {{Kind: AtHome, Clubs: set(0), Rounds: set(3)}, {Kind: NotAtHome, Clubs: set(0, 1), Rounds: set(2, 3)}},
		"both at home":     {{Kind: SharedGround, Clubs: set(0, 1)}, {Kind: HomeAfter, Clubs: set(0, 1), Rounds: set(4)}},
		"both away":        {{Kind: SharedGround, Clubs: set(0, 1)}, {Kind: AwayBefore, Clubs: set(0, 1), Rounds: set(4)}},
		"three on one":     {{Kind: SharedGround, Clubs: set(0, 1, 2)}},
		"most clubs away":  {{Kind: NotAtHome, Clubs: calendar.Below(7), Rounds: set(0)}},
		"two opponents":    {{Kind: MatchIn, Clubs: set(0, 1), Rounds: set(5)}, {Kind: MatchIn, Clubs: set(0, 2), Rounds: set(5)}},
		"nobody can host":  {{Kind: MatchIn, Clubs: set(0, 1), Rounds: set(5)}, {Kind: Away, Clubs: set(0, 1), Rounds: set(5)}},
		"a gap too long":   {{Kind: ReturnGap, Number: 11}},
		"nobody's a break": {{Kind: FewBreaks, Clubs: set(0), Number: 0}, {Kind: Away, Clubs: set(0), Rounds: set(1, 4)}},
	} {
		c := plan(t, league(12, calendar.Phased, slices.Concat(bystanders, guilty)...), 150_000)
		want := Conflict{Wishes: []int{2, 3}[:len(guilty)], Proved: true}
		if tally := c.Tally(); !reflect.DeepEqual(c.Conflicts, []Conflict{want}) || c.Status() != Impossible || tally.MustsMet != tally.Musts-1 {
			t.Errorf("%s: %+v, %+v", name, c.Conflicts, tally)
		}
	}
}

// Six clubs need 36 home games and have room for 26, which the proof does not count.
func TestAConflictWithoutAProofIsOnlyNotFound(t *testing.T) {
	c := plan(t, league(14, calendar.Single, Wish{Kind: Away, Clubs: set(0), Rounds: set(2)}, Wish{Kind: Balanced, Number: 7},
		Wish{Kind: HomeInARound, Clubs: calendar.Below(6), Number: 2}, Wish{Kind: MatchNotIn, Clubs: set(8, 9), Rounds: set(0)}), 100_000)
	if want := []Conflict{{Wishes: []int{1, 2}}}; !reflect.DeepEqual(c.Conflicts, want) || c.Status() != NotFound {
		t.Errorf("%s: %+v", c.Status(), c.Conflicts)
	}
}

func TestATableIsKeptAndOnlyItsNumbersChosen(t *testing.T) {
	for _, clubs := range []int{7, 8} {
		l := league(clubs, calendar.Phased, Wish{Kind: MatchIn, Clubs: set(0, 1), Rounds: set(6)}, Wish{Kind: NotAtHome, Clubs: set(0, 2), Rounds: set(0)})
		l.Table = LeagueTable
		c := plan(t, l, 5000)
		for _, g := range l.table() {
			if c.Status() != Met || !slices.Contains(c.Games, calendar.Game{Home: c.Numbers[g.Home], Away: c.Numbers[g.Away], Round: g.Round}) {
				t.Fatalf("%d clubs: %s with the numbers %v", clubs, c.Status(), c.Numbers)
			}
		}
		l.Table = Berger
		if l.Judge(c.Games).Status() != Flawed {
			t.Errorf("%d clubs: the league table passes for the Berger table", clubs)
		}
	}
}

func TestPlanningAgainKeepsWhatIsPlayedAndChangesLittle(t *testing.T) {
	l := league(12, calendar.Free)
	old := plan(t, l, 1000).Games
	for at, most := range map[int]int{30: 2, 72: 12} { // the first can change venues with its return game; the second's is played
		l.Old, l.Played, l.Wishes = old, old[:18], []Wish{{Kind: NotAtHome, Clubs: set(old[at].Home), Rounds: set(old[at].Round)}}
		c := plan(t, l, 300_000)
		if c.Status() != Met || !slices.Equal(c.Games[:18], l.Played) || c.Changes < 2 || c.Changes > most {
			t.Errorf("game %d: %s with %d changes", at, c.Status(), c.Changes)
		}
	}
}

func TestAVerdictNamesTheClubAndTheRounds(t *testing.T) {
	l := league(4, calendar.Single, Wish{Kind: NotAtHome, Clubs: set(0, 3), Rounds: set(0, 1), Weight: 3})
	c := l.Judge(l.table()) // number 1 begins with two games at home, and number 4 with one away
	if first, last := c.Verdicts(0)[0], c.Verdicts(3)[0]; first.By != 2 || Spans(first.Missed) != "1-2" || Spans(last.Missed) != "2" ||
		c.Verdicts(1) != nil || c.Tally().Cost != 9 || c.Season(3)[0].Unmet != nil || c.Season(3)[1].Unmet == nil {
		t.Errorf("%+v, %+v, %+v", first, last, c.Tally())
	}
}
