package stages_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	_ "github.com/drawhall/drawhall/internal/seeded"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

func TestGroupsSpreadSizesSeedsAndClubs(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(2, 60).Draw(t, "size")
		groups := rapid.IntRange(1, size/2).Draw(t, "groups")
		e := entries(size, rapid.IntRange(0, size).Draw(t, "seeds"), anyClubs(t, size)...)
		d, _ := next(t, e, system.Plan{System: "groups", Options: system.Options{"groups": groups}}, anyUrn(t))

		even := func(what string, counts func(*event.Entry) bool) (most int) {
			var sums []int
			for _, list := range d.Lists {
				sums = append(sums, len(slices.DeleteFunc(slices.Clone(list.Entries), func(id event.EntryID) bool { return !counts(e.Entry(id)) })))
			}
			if len(sums) != groups || slices.Max(sums)-slices.Min(sums) > 1 {
				t.Fatalf("%s: the groups have %v", what, sums)
			}
			return slices.Max(sums)
		}
		even("entries", func(*event.Entry) bool { return true })
		crowded := false
		for _, entry := range e.Entries {
			even("seeds", func(other *event.Entry) bool { return other.Seed != 0 && other.Seed <= entry.Seed })
			crowded = even("clubmates", func(other *event.Entry) bool { return other.Club != "" && other.Club == entry.Club }) > 1 || crowded
			if entry.Seed != 0 && entry.Seed <= groups && d.Lists[entry.Seed-1].Entries[0] != entry.ID {
				t.Fatalf("seed %d does not head its group", entry.Seed)
			}
		}
		if colours, _ := cards(t, d.Matches); len(colours) != size || crowded != (len(stages.Clashes(d, e)) > 0) {
			t.Fatalf("%d entries play, with the clashes %v", len(colours), stages.Clashes(d, e))
		}
	})
}

func TestLotsAreEven(t *testing.T) {
	const draws = 4000
	urn := lot.New(1)
	for _, c := range []struct {
		plan  system.Plan
		event *event.Event
		where func(*system.Draw) int // entry 8 has landed, of four places
	}{
		{system.Plan{}, entries(8, 0), func(d *system.Draw) int { return slices.Index(d.Lists[0].Entries, 8) / 2 }},
		{system.Plan{System: "groups", Options: system.Options{"group-size": 3}}, entries(12, 4, "a", "b", "c", "d", "", "", "", "e", "e", "e", "", ""), func(d *system.Draw) int {
			return slices.IndexFunc(d.Lists, func(l system.List) bool { return slices.Contains(l.Entries, 8) })
		}},
	} {
		var counts [4]int
		for range draws {
			d, _ := next(t, c.event, c.plan, urn)
			counts[c.where(d)]++
		}
		if slices.Min(counts[:]) < 890 || slices.Max(counts[:]) > 1110 { // four standard deviations
			t.Errorf("%+v: the four places are drawn %v times", c.plan, counts)
		}
	}
}

func TestVarmaReportsExactlyTheLateMeetings(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(2, 30).Draw(t, "size")
		clubs := rapid.SliceOfN(rapid.SampledFrom([]string{"", "a", "a", "b", "c"}), size, size).Draw(t, "clubs")
		clubs[0] = "a"
		e := entries(size, 0, clubs...)
		d, after := next(t, e, system.Plan{Options: system.Options{"varma": true, "cycles": 1}}, anyUrn(t))
		late := 0
		for i, turn := range d.Turns {
			late += turn.Late
			if i > 0 && len(turn.Entries) > len(d.Turns[i-1].Entries) || after.Entry(turn.Entries[0]).Number != turn.Numbers[0] {
				t.Fatalf("turn %d of %v", i, d.Turns)
			}
		}
		if len(stages.Clashes(d, e)) != late || (late > 0) != (len(d.Warnings) > 0) {
			t.Fatalf("%d late games, but %v and %v", late, stages.Clashes(d, e), d.Warnings)
		}
	})
}

func isBalanced(colours string) bool {
	surplus := 2*strings.Count(colours, "W") - len(colours)
	return max(surplus, -surplus) <= 1 && !strings.Contains(colours, "WWW") && !strings.Contains(colours, "BBB")
}

func TestSilliGivesAllTheSameNumberOfOpponents(t *testing.T) {
	for size := 2; size <= 30; size++ {
		for games := 1 + size%2; games < size; games += 1 + size%2 {
			d, _ := next(t, entries(size, 0), system.Plan{System: "silli", Options: system.Options{"games": games}}, lot.New(1))
			colours, opponents := cards(t, d.Matches)
			for id := range event.EntryID(size) {
				if own := opponents[id+1]; len(own) != games || distinct(own) != games || !isBalanced(colours[id+1]) {
					t.Errorf("%d games among %d: entry %d meets %v with %s", games, size, id+1, own, colours[id+1])
				}
			}
			if rounds := event.LastRound(d.Matches); rounds != games+size%2 {
				t.Errorf("%d games among %d take %d rounds", games, size, rounds)
			}
		}
	}
}

func TestSilliEvensOutTheOpponents(t *testing.T) {
	for _, c := range []struct{ size, games int }{{18, 8}, {27, 8}, {40, 10}, {101, 10}} {
		urn, e := lot.New(2), entries(c.size, 0)
		for i := range e.Entries {
			e.Entries[i].Rating = 1500 + urn.Draw(1000)
		}
		d, _ := next(t, e, system.Plan{System: "silli", Options: system.Options{"games": c.games}}, urn)
		_, opponents := cards(t, d.Matches)
		var averages []int
		for _, own := range opponents {
			sum := 0
			for _, id := range own {
				sum += e.Entry(id).Rating
			}
			averages = append(averages, sum/c.games)
		}
		// Plain lots leave about 300 between the luckiest and the unluckiest.
		if spread := slices.Max(averages) - slices.Min(averages); spread > 90 {
			t.Errorf("%+v: the opponents' averages differ by %d", c, spread)
		}
	}
}

func TestScheveningenBalancesColours(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		north, south, cycles := rapid.IntRange(1, 9).Draw(t, "north"), rapid.IntRange(1, 9).Draw(t, "south"), rapid.IntRange(1, 2).Draw(t, "cycles")
		e := entries(north+south, 0, slices.Concat(slices.Repeat([]string{"North"}, north), slices.Repeat([]string{"South"}, south))...)
		urn := anyUrn(t)
		d, e := next(t, e, system.Plan{System: "scheveningen", Options: system.Options{"cycles": cycles}}, urn)
		colours, opponents := cards(t, d.Matches)
		surplus := 0
		for id, own := range opponents {
			white, others := 2*strings.Count(colours[id], "W")-len(own), north
			if int(id) <= north {
				surplus, others = surplus+white, south
			}
			if distinct(own) != others || len(own) != cycles*others || white*white > 1 || e.Entry(own[0]).Club == e.Entry(id).Club {
				t.Fatalf("entry %d meets %v with %s", id, own, colours[id])
			}
		}

		// The sheet alone tells the teams, in any order of its rows.
		e = play(e, lowerWins)
		e.Entries = entries(north+south, 0).Entries
		lot.Shuffle(urn, e.Matches)
		contest, _ := system.ContestOf(e, chess, 1)
		if winner := contest.Sides[0]; surplus*surplus > 1 || winner.Name != "North" || winner.Points != event.Whole(cycles*north*south) {
			t.Fatalf("North has %d Whites too many, and %+v wins", surplus, winner)
		}
	})
}

func TestAMatchUntilDecidedPlaysNoGameTooMany(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		games := rapid.IntRange(1, 12).Draw(t, "games")
		d, e := next(t, entries(2, 0), system.Plan{System: "match", Options: system.Options{"games": games, "until-decided": true}}, anyUrn(t))
		lead, played := 0, 0
		for d.Step != system.Finished {
			d, e = next(t, play(e, func(home, away event.EntryID) int {
				if max(lead, -lead) > games-played {
					t.Fatalf("game %d of %d is played at %+d", played+1, games, lead)
				}
				result := rapid.IntRange(-1, 1).Draw(t, "result")
				lead, played = lead+result, played+1
				return result * int(away-home)
			}), system.Plan{}, nil)
		}
		colours, _ := cards(t, e.Matches)
		if played > games || played < games && max(lead, -lead) <= games-played || strings.Contains(colours[1], "WW") || strings.Contains(colours[1], "BB") {
			t.Fatalf("the match of %d ends at %+d after %s", games, lead, colours[1])
		}
	})
}

func TestBadFirstStages(t *testing.T) {
	twice := entries(4, 2)
	twice.Entries[3].Seed = 2
	twice.Entries[0].People, twice.Entries[1].People = []event.Person{{ID: 1}, {ID: 2}}, []event.Person{{ID: 3}, {ID: 1}}
	for _, c := range []struct {
		event *event.Event
		plan  system.Plan
		want  string
	}{
		{entries(1, 0), system.Plan{}, "draw.too_few"},
		{twice, system.Plan{}, "draw.person_twice draw.seed_twice"},
		{entries(4, 0), system.Plan{System: "ladder"}, "draw.unknown"},
		{entries(4, 0), system.Plan{Options: system.Options{"groups": -1}}, "draw.negative"},
		{entries(500, 0), system.Plan{}, "draw.too_many_matches"},
		{entries(4, 0), system.Plan{Options: system.Options{"cycles": 3, "variant": system.League}}, "draw.league_cycles"},
		{entries(4, 0), system.Plan{Options: system.Options{"varma": true}}, "draw.varma_needs_clubs"},
		{entries(7, 0), system.Plan{System: "groups", Options: system.Options{"groups": 4}}, "draw.too_many_groups"},
		{entries(7, 0), system.Plan{System: "groups"}, "draw.how_many_groups"},
		{entries(3, 0), system.Plan{System: "knockout", Options: system.Options{"third-place": true}}, "draw.no_third_place"},
		{entries(5, 0), system.Plan{System: "knockout", Options: system.Options{"consolation": "first-round"}}, "draw.no_first_round_losers"},
		{entries(3, 0), system.Plan{System: "match", Options: system.Options{"games": 2}}, "draw.match_of_two"},
		{entries(6, 0, "a", "b", "c"), system.Plan{System: "scheveningen"}, "draw.two_teams"},
		{entries(7, 0), system.Plan{System: "silli", Options: system.Options{"games": 3}}, "draw.silli_odd"},
		{entries(7, 0), system.Plan{System: "silli", Options: system.Options{"games": 8}}, "draw.silli_too_many"},
		{entries(8, 0), system.Plan{System: "split"}, "draw.needs_table"},
	} {
		if _, err := stages.Next(c.event, nil, c.plan, lot.New(1)); strings.Join(fault.Codes(err), " ") != c.want {
			t.Errorf("%+v: got %v, want %s", c.plan, err, c.want)
		}
	}
}

func TestExchange(t *testing.T) {
	e := entries(4, 2, "a", "b", "a", "b")
	d, _ := next(t, e, system.Plan{System: "groups", Options: system.Options{"groups": 2}}, lot.New(1))
	if err := d.Exchange(3, 4); err != nil || !slices.Equal(d.Lists[0].Entries, []event.EntryID{1, 3}) ||
		d.Matches[0].Sides != [2]event.EntryID{1, 3} || len(stages.Clashes(d, e)) != 2 {
		t.Errorf("after the exchange: %v, %v, %v", d.Lists, stages.Clashes(d, e), err)
	}
	d, _ = next(t, e, system.Plan{System: "scheveningen"}, lot.New(1))
	if d.Exchange(1, 2) == nil || d.Exchange(1, 9) == nil || d.Exchange(1, 3) != nil {
		t.Error("only team-mates can change places")
	}
}

func TestAPlanSurvivesJSON(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var plan, again system.Plan
		plan.System = rapid.SampledFrom(stages.Names()).Draw(t, "system")
		for _, option := range stages.Options() {
			values := map[system.Kind]*rapid.Generator[any]{
				system.Switch: rapid.Just(true).AsAny(),
				system.Count:  rapid.IntMin(1).AsAny(),
				system.Places: rapid.Just([2]int{3, 5}).AsAny(),
			}
			value := cmp.Or(values[option.Kind], rapid.StringN(1, 9, -1).AsAny())
			plan = plan.With(option, value.Draw(t, option.Name))
		}
		data, _ := json.Marshal(plan)
		if err := json.Unmarshal(data, &again); err != nil || !reflect.DeepEqual(plan, again) {
			t.Fatalf("%s reads as %+v, %v", data, again, err)
		}
	})
}

func BenchmarkDraw1024(b *testing.B) {
	clubs := make([]string, 97)
	for i := range clubs {
		clubs[i] = fmt.Sprint("Club ", i*i%41)
	}
	e, urn := entries(1024, 256, clubs...), lot.New(1)
	groups := system.Plan{System: "groups", Options: system.Options{"group-size": 4}}
	_, played := next(b, e, groups, urn)
	for _, c := range []struct {
		name  string
		event *event.Event
		plan  system.Plan
	}{
		{"groups", e, groups},
		{"knockout", e, system.Plan{System: "knockout", Options: system.Options{"separate-clubs": true}}},
		{"knockout-with-byes", entries(999, 256, clubs...), system.Plan{System: "knockout", Options: system.Options{"separate-clubs": true}}},
		{"groups-into-knockout", play(played, lowerWins), system.Plan{System: "knockout", Options: system.Options{"advance": 2, "consolation": "groups"}}},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				next(b, c.event, c.plan, urn)
			}
		})
	}
}
