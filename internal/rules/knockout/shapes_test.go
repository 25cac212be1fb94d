package knockout_test

import (
	"fmt"
	"maps"
	"math/bits"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/knockout/link"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

var (
	double    = event.Stage{System: "double-elimination"}
	oneFinal  = event.Stage{System: "double-elimination", OneFinal: true}
	allPlaces = event.Stage{System: "knockout", DownTo: system.AllPlaces}
	twoLegs   = event.Stage{System: "knockout", Legs: 2}
	page      = event.Stage{System: "page-play-off"}
)

func read(t rapid.TB, e *event.Event) *knockout.Bracket {
	t.Helper()
	b, err := knockout.Read(e, 1)
	if err != nil {
		t.Fatalf("%v in %s", err, show(e.Matches))
	}
	return b
}

func isReady(m event.Match) bool { return m.IsOpen() && !slices.Contains(m.Sides[:], event.Nobody) }

// win gives a match to a side, and sends that on. A second leg is won by more than any first.
func win(t rapid.TB, e *event.Event, at int, side event.Side) *event.Event {
	e = e.Clone()
	var score [2]int
	score[side] = 1 + e.Matches[at].Leg()
	e.Matches[at].Result = event.Result{Kind: event.Played, Score: score, Outcomes: event.Outcomes(score)}
	return e.WithStage(1, e.Stages[0], read(t, e).Advance(false))
}

// playOut plays so many matches by lot, or all that are left.
func playOut(t rapid.TB, e *event.Event, matches int, urn *lot.Urn) *event.Event {
	e = e.WithStage(1, e.Stages[0], read(t, e).Advance(false))
	for at := slices.IndexFunc(e.Matches, isReady); at >= 0 && matches > 0; at = slices.IndexFunc(e.Matches, isReady) {
		e = win(t, e, at, event.Side(urn.Draw(2)))
		matches--
	}
	return e
}

const all = 1 << 20

func ranksOf(b *knockout.Bracket) map[event.EntryID]int {
	ranks := map[event.EntryID]int{}
	for _, p := range b.Places() {
		ranks[p.Entry] = p.Rank
	}
	return ranks
}

func played(e *event.Event) []event.Match {
	return slices.DeleteFunc(slices.Clone(e.Matches), func(m event.Match) bool { return m.IsBye() })
}

func pairOf(m event.Match) [2]event.EntryID {
	return [2]event.EntryID{slices.Min(m.Sides[:]), slices.Max(m.Sides[:])}
}

func TestDoubleEliminationPutsOutAfterTwoLosses(t *testing.T) {
	earliestRematch := map[int]int{8: 3, 16: 4, 32: 5, 64: 7} // by lines, the round of the losers' bracket
	shared := slices.Concat([]int{1, 2, 3, 4, 5, 5, 7, 7}, slices.Repeat([]int{9}, 4), slices.Repeat([]int{13}, 4))
	rapid.Check(t, func(t *rapid.T) {
		size, urn := rapid.IntRange(2, 40).Draw(t, "size"), lot.New(rapid.Uint64().Draw(t, "seed"))
		stage := rapid.SampledFrom([]event.Stage{double, oneFinal}).Draw(t, "stage")
		e := playOut(t, drawn(size, stage, urn), all, urn)
		ranks, losses, met := ranksOf(read(t, e)), map[event.EntryID]int{}, map[[2]event.EntryID]bool{}
		for _, m := range played(e) {
			if m.Node.Part == event.Losers && met[pairOf(m)] && m.Node.Round < earliestRematch[knockout.Size(size)] {
				t.Fatalf("%s is a rematch in %s", m.ID, show(e.Matches))
			}
			met[pairOf(m)] = true
			winner, _ := m.Result.Winner()
			losses[m.Sides[winner.Other()]]++
		}
		for id, rank := range ranks {
			mayHaveOne := rank == 1 || rank == 2 && stage.OneFinal
			if losses[id] > 2 || losses[id] < 2 && !mayHaveOne || rank == 1 && losses[id] == 2 {
				t.Fatalf("place %d has %d losses in %s", rank, losses[id], show(e.Matches))
			}
		}
		if got := slices.Sorted(maps.Values(ranks)); size == knockout.Size(size) && size <= 16 && !slices.Equal(got, shared[:size]) {
			t.Fatalf("the places are %v", got)
		}
	})
}

func TestEveryPlaceIsTakenOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size, urn := rapid.IntRange(2, 33).Draw(t, "size"), lot.New(rapid.Uint64().Draw(t, "seed"))
		e := playOut(t, drawn(size, allPlaces, urn), all, urn)
		ranks, needed := ranksOf(read(t, e)), 0
		for i, rank := range slices.Sorted(maps.Values(ranks)) {
			needed += bits.OnesCount(uint(i))
			if rank != i+1 {
				t.Fatalf("the places are %v", ranks)
			}
		}
		for _, m := range played(e) {
			winner, _ := m.Result.Winner()
			rank := ranks[m.Sides[winner]]
			if rank > ranks[m.Sides[winner.Other()]] || m.Node.Place > 0 && m.Node.Width == 1 && rank != m.Node.Place {
				t.Fatalf("the winner of %s has place %d in %s", m.ID, rank, show(e.Matches))
			}
		}
		if len(played(e)) != needed {
			t.Fatalf("%d entries play %d matches, want %d", size, len(played(e)), needed)
		}
	})
}

func TestPlacesOfEachShape(t *testing.T) {
	for _, c := range []struct {
		stage      event.Stage
		rows, want string
	}{
		{double, "A>B C>D A>C B>D C>B A>C", "A1 C2 B3 D4"},
		{double, "A>B C>D A>C B>D C>B A<C", "A1 C1 B3 D4"},
		{double, "A>B C>D A>C B>D C>B A<C C<A", "A1 C2 B3 D4"},
		{oneFinal, "A>B C>D A>C B>D C>B A<C", "C1 A2 B3 D4"},
		{double, "A>B C>D A>C B>D C>B CwA", "C1 A2 B3 D4"},
		{double, "AwB C>D A>C C<D A>D", "A1 D2 C3 B4"},
		{page, "A<B C<D A<D B<D", "D1 B2 A3 C4"},
		{event.Stage{System: "knockout", DownTo: 5}, "A>B C>D E>F G>H A>C E>G B>D F<H A>E C<G B<H", "A1 E2 G3 C4 H5 B6 D7 F7"},
	} {
		e := sheet(c.stage, c.rows)
		var got []string
		for _, p := range read(t, e).Places() {
			got = append(got, fmt.Sprint(e.Entry(p.Entry).Name, p.Rank))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: the places are %v, want %s", c.rows, got, c.want)
		}
	}
}

func TestTheTieOfTwoLegs(t *testing.T) {
	goals := func(home, away int) event.Result {
		score := [2]int{home, away}
		return event.Result{Kind: event.Played, Score: score, Outcomes: event.Outcomes(score)}
	}
	shootOut := func(r event.Result) event.Result {
		r.Decider = [2]event.Outcome{event.Loss, event.Win}
		return r
	}
	walkover := goals(3, 0)
	walkover.Kind = event.Forfeit
	for _, c := range []struct {
		name          string
		first, second event.Result // A is at home in the first
		awayGoals     bool
		want          string
	}{
		{"on aggregate", goals(3, 0), goals(2, 0), false, "A"},
		{"a first leg alone", goals(3, 0), event.Result{}, false, ""},
		{"level", goals(2, 1), goals(1, 0), false, "knockout.level_tie"},
		{"a shoot-out after a win", goals(2, 1), shootOut(goals(1, 0)), false, "A"},
		{"away goals", goals(2, 1), goals(1, 0), true, "B"},
		{"level away goals", goals(2, 1), shootOut(goals(2, 1)), true, "A"},
		{"a shoot-out after away goals", goals(2, 1), shootOut(goals(1, 0)), true, "B knockout.decider_after_away_goals"},
		{"a needless shoot-out", goals(0, 1), shootOut(goals(1, 1)), false, "B knockout.needless_decider"},
		{"a shoot-out in the first", shootOut(goals(1, 1)), goals(1, 0), false, "B knockout.decider_in_first_leg"},
		{"the leader stays away", goals(5, 0), walkover, false, "B"},
		{"chess", results["="], results["<"], false, "A"},
	} {
		stage := twoLegs
		stage.AwayGoals = c.awayGoals
		e := sheet(stage, "A-B C-D B-A D-C")
		e.Matches[0].Result, e.Matches[2].Result = c.first, c.second
		b := read(t, e)
		got := fault.Codes(b.Level().Err())
		if winner := b.Main[0][0].Winner().Entry; winner != event.Nobody {
			got = slices.Insert(got, 0, e.Entry(winner).Name)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func anyShape(t *rapid.T, most int) (*event.Event, *lot.Urn) {
	stage := rapid.SampledFrom([]event.Stage{
		double, oneFinal, allPlaces, twoLegs, page, {System: "knockout"}, {System: "knockout", ThirdPlace: true},
		{System: "knockout", DownTo: 5, Legs: 2}, {System: "knockout", Consolation: true},
	}).Draw(t, "stage")
	size, urn := rapid.IntRange(2, most).Draw(t, "size"), lot.New(rapid.Uint64().Draw(t, "seed"))
	if stage.Equal(page) {
		size = 4
	}
	return drawn(size, stage, urn), urn
}

// Sorted or not, and with its ids or in the order of play without them, a sheet gives the same bracket.
func TestEveryShapeReadsBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e, urn := anyShape(t, 20)
		e = playOut(t, e, rapid.IntRange(0, 40).Draw(t, "matches"), urn)
		again, withIDs := e.Clone(), rapid.Bool().Draw(t, "ids") || e.Stages[0].Consolation
		for i := range again.Matches {
			again.Matches[i].Node = nil
			if !withIDs {
				again.Matches[i].ID = ""
			}
		}
		if withIDs {
			lot.Shuffle(urn, again.Matches)
		}
		link.Stage(again, 1)
		if got, want := ranksOf(read(t, again)), ranksOf(read(t, e)); !maps.Equal(got, want) {
			t.Fatalf("the places are %v, want %v, in %s", got, want, show(e.Matches))
		}
	})
}

// The outlook gives exactly the places and the meetings that playing on in every way brings.
func TestOutlookEqualsEveryWayToPlayOn(t *testing.T) {
	type meeting struct {
		own, other event.EntryID
		round      string
	}
	rapid.Check(t, func(t *rapid.T) {
		e, urn := anyShape(t, 12)
		left := len(played(playOut(t, e, all, lot.New(1))))
		e = playOut(t, e, max(left-rapid.IntRange(0, 8).Draw(t, "left"), 0), urn)
		places, meetings := map[event.EntryID][2]int{}, map[meeting]bool{}
		var playOn func(e *event.Event, depth int)
		playOn = func(e *event.Event, depth int) {
			if at := slices.IndexFunc(e.Matches, isReady); at >= 0 {
				m := e.Matches[at]
				tie := *m.Node
				tie.Leg = 0
				if round := knockout.Title(&tie).String(); depth == 0 || m.ID != knockout.SecondFinal {
					meetings[meeting{m.Sides[0], m.Sides[1], round}], meetings[meeting{m.Sides[1], m.Sides[0], round}] = true, true
				}
				playOn(win(t, e, at, event.Home), depth+1)
				playOn(win(t, e, at, event.Away), depth+1)
				return
			}
			ranks := ranksOf(read(t, e))
			for id, rank := range ranks {
				last := len(slices.DeleteFunc(slices.Collect(maps.Values(ranks)), func(other int) bool { return other > rank }))
				known, seen := places[id]
				if !seen {
					known[0] = rank
				}
				places[id] = [2]int{min(known[0], rank), max(known[1], last)}
			}
		}
		playOn(e, 0)

		outlook, said := read(t, e).Outlook(), map[meeting]bool{}
		for _, p := range outlook.Prospects() {
			if places[p.Entry] != [2]int{p.Best, p.Worst} {
				t.Fatalf("entry %d: places %d to %d, want %v, in %s", p.Entry, p.Best, p.Worst, places[p.Entry], show(e.Matches))
			}
			for _, m := range outlook.Meetings(p.Entry) {
				for _, other := range m.Opponents {
					said[meeting{p.Entry, other.Entry, m.Round.String()}] = true
				}
			}
		}
		if !maps.Equal(said, meetings) {
			t.Fatalf("the meetings are\n%v, want\n%v, in %s", said, meetings, show(e.Matches))
		}
	})
}

// Two who meet now cannot both go on, so each can meet the other again only where winner and loser join.
func TestOpponentsOfAFreshDoubleElimination(t *testing.T) {
	e := sheet(double, "A-B C-D E-F G-H")
	var got []string
	for _, m := range read(t, e).Outlook().Meetings(1) {
		names := ""
		for _, side := range m.Opponents {
			names += e.Entry(side.Entry).Name
		}
		got = append(got, names)
	}
	// Winners' rounds 1 and 2, losers' 1, winners' final, losers' 2 to 4, grand final.
	if want := "B CD CD EFGH EFGH BCDEFGH BCDEFGH BCDEFGH"; strings.Join(got, " ") != want {
		t.Errorf("A can meet %v, want %s", got, want)
	}
}

func TestPagesHoldEveryFixtureOfEveryShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		e, _ := anyShape(t, 130)
		rounds, matches := rapid.IntRange(3, 6).Draw(t, "rounds"), rapid.SampledFrom([]int{4, 8}).Draw(t, "matches")
		b, seen := read(t, e), map[*knockout.Fixture]bool{}
		for _, page := range knockout.Pages(append(b.Branches, knockout.Branch{Tree: b.Main}), rounds, matches) {
			room := matches + 1
			for _, section := range page {
				room -= len(section.Tree[0]) + 1
				if room < 0 || len(section.Tree) > rounds {
					t.Fatalf("the page with %s is too full", section.Tree[0][0].ID)
				}
				for _, f := range slices.Concat(section.Tree...) {
					seen[f], seen[f.FirstLeg] = true, true
				}
			}
		}
		for _, f := range b.Fixtures() {
			if !seen[f] && !f.IsBye() {
				t.Fatalf("%s is on no page", f.ID)
			}
		}
	})
}

func BenchmarkDrawDoubleElimination(b *testing.B) {
	e := new(event.Event)
	for i := range 1024 {
		entry := event.Entry{Name: fmt.Sprint("Entry ", i+1), Club: fmt.Sprint("Club ", i%100)}
		if i < 32 {
			entry.Seed = i + 1
		}
		e.Enter(entry)
	}
	plan := system.Plan{System: double.System, Options: system.Options{"separate-clubs": true, "ahead": true}}
	for b.Loop() {
		draw, err := stages.Next(e, nil, plan, lot.New(1))
		if err != nil || len(draw.Matches) != 2047 {
			b.Fatal(err)
		}
	}
}
