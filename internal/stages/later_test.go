package stages_test

import (
	"fmt"
	"math/bits"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/infer"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

// playedGroups returns groups of seeds in which the better seed always wins.
func playedGroups(t rapid.TB, size, groups int, urn *lot.Urn) ([]system.List, *event.Event) {
	d, e := next(t, entries(size, size), system.Plan{System: "groups", Options: system.Options{"groups": groups}}, urn)
	return d.Lists, play(e, lowerWins)
}

func linesOf(matches []event.Match) map[event.EntryID]int {
	lines := map[event.EntryID]int{}
	for i, m := range matches {
		if m.Round == 1 {
			lines[m.Sides[event.Home]], lines[m.Sides[event.Away]] = 2*i, 2*i+1
		}
	}
	delete(lines, event.Nobody)
	return lines
}

// The edges of a first round lead to the places that its entries took, also after an exchange.
func TestQualifiersKeepTheirPlaces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		groups, urn := rapid.IntRange(2, 7).Draw(t, "groups"), anyUrn(t)
		lists, e := playedGroups(t, 3*groups, groups, urn)
		d, _ := next(t, e, system.Plan{System: "knockout", Options: system.Options{"advance": 2}}, urn)
		if err := d.Exchange(lists[0].Entries[0], lists[1].Entries[1]); err != nil {
			t.Fatal(err)
		}
		lines := linesOf(d.Matches)
		for _, list := range lists {
			for place, id := range list.Entries[:2] {
				edge := d.Matches[lines[id]/2].Node.From[lines[id]%2]
				if edge != (event.Feed{Kind: event.PlaceIn, Group: list.Name, Place: place + 1}) {
					t.Fatalf("number %d of group %s comes from %+v", place+1, list.Name, edge)
				}
			}
		}
	})
}

func TestGroupsIntoAKnockout(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		groups, advance, urn := rapid.IntRange(2, 17).Draw(t, "groups"), rapid.IntRange(1, 4).Draw(t, "advance"), anyUrn(t)
		lists, e := playedGroups(t, groups*(advance+1), groups, urn)
		// Deductions put the next-placed in the order of their groups.
		for i, list := range lists {
			e.Adjustments = append(e.Adjustments, event.Adjustment{Entry: list.Entries[advance], Points: -event.Whole(i)})
		}
		best := rapid.IntRange(0, groups).Draw(t, "best")
		d, _ := next(t, e, system.Plan{System: "knockout", Options: system.Options{"advance": advance, "best": best}}, urn)

		lines := linesOf(d.Matches)
		worstWithBye, bestWithout := 0, advance
		for i, list := range lists {
			for place, id := range list.Entries {
				switch line, in := lines[id]; {
				case in != (place < advance || i < best):
					t.Fatalf("place %d of group %d is in: %v", place+1, i, in)
				case in && d.Matches[line/2].IsBye():
					worstWithBye = max(worstWithBye, place)
				case in:
					bestWithout = min(bestWithout, place)
				}
			}
		}
		if worstWithBye > bestWithout {
			t.Fatalf("place %d has a bye, and place %d has none", worstWithBye+1, bestWithout+1)
		}
		if len(d.Warnings) > 0 && (best == 0 && advance <= 2 || groups > 2 && advance > 1 && len(lines)&(len(lines)-1) == 0) {
			t.Fatal(d.Warnings)
		}
		checkApart(t, lists, lines, advance, len(d.Warnings) > 0)
	})
}

// checkApart holds the promises about who may meet when. Two of a kind meet only
// in the final, up to four in the semi-finals, and so on. Byes may bring the
// later ones of a group closer, and into the first round only with a warning.
func checkApart(t *rapid.T, lists []system.List, lines map[event.EntryID]int, advance int, warned bool) {
	rounds := bits.Len(uint(len(lines) - 1))
	meet := func(a, b event.EntryID) int { return bits.Len(uint(lines[a] ^ lines[b])) }
	for i, list := range lists {
		for _, other := range lists[:i] {
			if meet(list.Entries[0], other.Entries[0]) < rounds+1-bits.Len(uint(len(lists)-1)) {
				t.Fatalf("the winners of %s and %s meet early", list.Name, other.Name)
			}
		}
		for place, id := range list.Entries {
			latest := rounds + 1 - bits.Len(uint(place))
			if _, in := lines[id]; !in || warned && (place > 1 || advance == 1) {
				continue
			} else if place > 1 && len(lines) < 1<<rounds {
				latest = min(latest, 2)
			}
			if slices.ContainsFunc(list.Entries[:place], func(mate event.EntryID) bool { return meet(id, mate) < latest }) {
				t.Fatalf("place %d of group %s can meet a group mate before round %d", place+1, list.Name, latest)
			}
		}
	}
}

func TestByesGoToTheBestWinners(t *testing.T) {
	lists, e := playedGroups(t, 21, 7, lot.New(1))
	best := []event.EntryID{lists[2].Entries[0], lists[5].Entries[0]}
	for _, id := range best {
		e.Adjustments = append(e.Adjustments, event.Adjustment{Entry: id, Points: event.One})
	}
	for seed := range uint64(10) {
		d, _ := next(t, e, system.Plan{System: "knockout", Options: system.Options{"advance": 2}}, lot.New(seed))
		for _, m := range d.Matches {
			if m.IsBye() != slices.Contains(best, m.Sides[event.Home]) {
				t.Errorf("seed %d: %s has %v", seed, m.ID, m.Sides)
			}
		}
	}
}

func TestABracketMadeAheadIsFilledInPlace(t *testing.T) {
	urn := lot.New(1)
	_, e := next(t, entries(12, 12), system.Plan{System: "groups", Options: system.Options{"groups": 3}}, urn)
	_, e = next(t, e, system.Plan{System: "knockout", Options: system.Options{"advance": 2, "ahead": true, "third-place": true, "consolation": "groups"}}, urn)
	for i := range e.Matches {
		e.Matches[i].Court = fmt.Sprint(i)
	}
	planned := e.Matches
	if d, _ := next(t, e, system.Plan{}, nil); d.Step != system.Waiting {
		t.Errorf("with no results the step is %v", d.Step)
	}
	early, err := stages.Rank(e, chess, standings.Options{Stage: 2})
	if err != nil || len(early.Tables[0].Rows) != 12 || early.Tables[0].Rows[11].Rank != 1 || early.Reached[12].Code != "knockout.still_in" {
		t.Errorf("before the groups end: %+v, %v", early, err)
	}
	for d := new(system.Draw); d.Step != system.Finished; {
		d, e = next(t, play(e, lowerWins), system.Plan{}, nil)
		if len(d.Warnings) > 0 {
			t.Fatal(d.Warnings)
		}
	}
	if !slices.EqualFunc(planned, e.Matches, func(a, b event.Match) bool { return a.ID == b.ID && a.Court == b.Court }) {
		t.Errorf("the rows have changed: %v", e.Matches)
	}
	outcome, err := stages.Rank(e, chess, standings.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var ranks []int
	for _, row := range outcome.Tables[0].Rows {
		ranks = append(ranks, row.Rank)
	}
	if want := []int{1, 2, 3, 4, 5, 5, 7, 8, 9, 9, 11, 11}; !slices.Equal(ranks, want) || outcome.Tables[0].Rows[0].Entry != 1 {
		t.Errorf("the ranks are %v, want %v", ranks, want)
	}
}

func TestACorrectionIsReported(t *testing.T) {
	urn := lot.New(1)
	lists, e := playedGroups(t, 12, 3, urn)
	a, b := lists[0].Entries, lists[1].Entries
	e.Adjustments = []event.Adjustment{{Entry: a[2], Points: event.Half}}
	_, e = next(t, e, system.Plan{System: "knockout", Options: system.Options{"advance": 2, "best": 1}}, urn)
	rival := e.Clone()
	rival.Adjustments = []event.Adjustment{{Entry: b[2], Points: event.Half}}
	for name, c := range map[string]struct {
		event *event.Event
		want  int
	}{
		"as drawn":             {e, 0},
		"the same go through":  {reverse(e, b[0], b[1]), 0},
		"another runner-up":    {reverse(e, b[1], b[2]), 1},
		"another best third":   {rival, 1},
		"another third at all": {reverse(e, a[2], a[3]), 1},
	} {
		if got := stages.Review(c.event, chess); len(got) != c.want {
			t.Errorf("%s: %v", name, got)
		}
	}
}

func TestTiesAndUnfinishedStagesStopTheDraw(t *testing.T) {
	urn := lot.New(1)
	_, league := next(t, entries(6, 0), system.Plan{}, urn)
	_, groups := playedGroups(t, 9, 3, urn)
	_, cup := next(t, groups, system.Plan{System: "knockout", Options: system.Options{"advance": 1}}, urn)
	decided, level := play(league, lowerWins), play(league, allDrawn)
	for _, c := range []struct {
		event *event.Event
		plan  system.Plan
		want  string
	}{
		{league, system.Plan{System: "knockout", Options: system.Options{"advance": 4}}, "draw.unfinished"},
		{league, system.Plan{System: "play-off", Options: system.Options{"places": [2]int{1}}}, "draw.unfinished"},
		{level, system.Plan{System: "knockout", Options: system.Options{"advance": 4}}, "draw.tie"},
		{level, system.Plan{System: "knockout", Options: system.Options{"advance": 6}}, ""},
		{groups, system.Plan{System: "knockout", Options: system.Options{"advance": 2, "best": 2}}, "draw.tie"},
		{groups, system.Plan{System: "knockout", Options: system.Options{"advance": 2, "best": 4}}, "draw.too_many_best"},
		{groups, system.Plan{System: "knockout", Options: system.Options{"advance": 4}}, "draw.too_many_advance"},
		{groups, system.Plan{System: "knockout"}, "draw.how_many_advance"},
		{groups, system.Plan{System: "groups", Options: system.Options{"groups": 2, "advance": 2}}, ""},
		{groups, system.Plan{System: "split"}, "draw.split_needs_league"},
		{groups, system.Plan{}, "draw.what_next"},
		{play(cup, allDrawn), system.Plan{}, "knockout.level"},
		{cup, system.Plan{System: "round-robin", Options: system.Options{"advance": 2}}, "draw.unfinished"},
		{decided, system.Plan{System: "split"}, "draw.split_where"},
		{decided, system.Plan{System: "play-off", Options: system.Options{"places": [2]int{1, 2}}}, "draw.play_off_not_level"},
		{decided, system.Plan{System: "play-off", Options: system.Options{"places": [2]int{1}}}, "draw.play_off_alone"},
		{decided, system.Plan{System: "play-off", Options: system.Options{"places": [2]int{7}}}, "draw.play_off_no_places"},
	} {
		if _, err := stages.Next(c.event, chess, c.plan, urn); strings.Join(fault.Codes(err), " ") != c.want {
			t.Errorf("%+v: got %v, want %q", c.plan, err, c.want)
		}
	}
}

func TestAPlayOffSettlesWhoGoesOn(t *testing.T) {
	urn := lot.New(1)
	_, e := next(t, entries(4, 0), system.Plan{}, urn)
	e = play(e, func(home, away event.EntryID) int {
		if home+away == 5 && home*away == 6 { // 2 and 3 draw
			return 0
		}
		return lowerWins(home, away)
	})
	final := system.Plan{System: "match", Options: system.Options{"advance": 2, "games": 4}}
	if _, err := stages.Next(e, chess, final, urn); !slices.Equal(fault.Codes(err), []string{"draw.tie"}) {
		t.Fatalf("before the play-off: %v", err)
	}
	d, e := next(t, e, system.Plan{System: "play-off", Options: system.Options{"places": [2]int{2}}}, urn)
	if len(d.Matches) != 2 || d.Matches[0].Sides[event.Home] != d.Matches[1].Sides[event.Away] {
		t.Errorf("the play-off is %v", d.Matches)
	}
	d, _ = next(t, play(e, func(home, away event.EntryID) int { return lowerWins(away, home) }), final, urn)
	if got := slices.Sorted(slices.Values(d.Lists[0].Entries)); d.Number != 3 || !slices.Equal(got, []event.EntryID{1, 3}) {
		t.Errorf("stage %d is between %v", d.Number, got)
	}
}

func TestSplit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size, urn, book := rapid.IntRange(4, 16).Draw(t, "size"), anyUrn(t), *chess
		book.Split.Upper = rapid.IntRange(2, size-2).Draw(t, "upper")
		_, e := next(t, entries(size, 0), system.Plan{}, urn)
		e, rounds := play(e, lowerWins), event.LastRound(e.Matches)

		plan := system.Plan{System: "split", Options: system.Options{"after-round": 1, "lower-by-table": rapid.Bool().Draw(t, "by table")}}
		projected, err := stages.Next(e, &book, plan, urn)
		if err != nil || projected.Stage.Projection != 1 {
			t.Fatalf("the projection is %v, %v", projected, err)
		}
		plan = plan.With(system.AfterRound, nil)
		d, err := stages.Next(projected.Apply(e), &book, plan, urn)
		if err != nil || d.Number != 2 || d.Stage.Projection != 0 {
			t.Fatalf("the split is %v, %v", d, err)
		}
		upper, lower := d.Lists[0].Entries, d.Lists[1].Entries
		if len(upper) != book.Split.Upper || !slices.IsSorted(upper) || slices.Max(upper) > slices.Min(lower) || plan.Options["lower-by-table"] == true && !slices.IsSorted(lower) {
			t.Fatalf("the halves are %v and %v", upper, lower)
		}
		for _, half := range d.Apply(e).Groups(2) {
			if half.Matches[0].Round != rounds+1 {
				t.Fatalf("the %s half begins in round %d", half.Name, half.Matches[0].Round)
			}
		}
	})
}

// No plan, however senseless, makes a draw panic or change the event given.
func TestAnyPlans(t *testing.T) {
	systems := append(stages.Names(), "", "", "groups", "knockout")
	urn := lot.New(1)
	flip := func() bool { return urn.Draw(3) == 0 }
	for range 600 {
		size, book := urn.Draw(13), *chess
		book.Split.Upper, book.Unfinished = urn.Draw(5)*urn.Draw(2), []rulebook.Unfinished{rulebook.Keep, rulebook.StrikeOut}[urn.Draw(2)]
		e := entries(size, urn.Draw(3), "a", "b")
		for range 8 {
			plan := system.Plan{System: systems[urn.Draw(len(systems))], Options: system.Options{
				"groups": urn.Draw(4), "advance": urn.Draw(4), "games": urn.Draw(4),
				"best": urn.Draw(3) * urn.Draw(2), "after-round": urn.Draw(3) * urn.Draw(2),
				"places": [2]int{urn.Draw(3), urn.Draw(4)}, "group": []string{"", "A"}[urn.Draw(2)],
				"varma": flip(), "in-order": flip(), "ahead": flip(),
				"third-place": flip(), "until-decided": flip(), "separate-clubs": flip(),
				"consolation": []string{"", "", "first-round", "groups"}[urn.Draw(4)],
			}}
			before := e.Clone()
			d, err := stages.Next(e, &book, plan, urn)
			if !reflect.DeepEqual(e, before) {
				t.Fatalf("%+v changes the event", plan)
			}
			if err != nil {
				continue
			}
			e = d.Apply(e)
			if !flip() {
				e = play(e, func(_, _ event.EntryID) int { return urn.Draw(5) - 2 })
			}
			if m := &e.Matches[urn.Draw(len(e.Matches))]; flip() && !lacksSide(*m) {
				m.Result = event.Result{Kind: event.Withdrawal, Outcomes: [2]event.Outcome{event.Loss, event.Outcome(1 + 2*urn.Draw(2))}}
			}
			_, _ = stages.Rank(e, &book, standings.Options{AfterRound: plan.Count(system.AfterRound)})
		}
	}
}

func TestSharedPlacesDoNotGoByID(t *testing.T) {
	e := &event.Event{Stages: []event.Stage{{System: "knockout"}}}
	for _, name := range []string{"A", "B", "C", "D"} {
		e.Enter(event.Entry{Name: name})
	}
	e.Matches = []event.Match{{ID: "SF1", Stage: 1, Round: 1, Sides: [2]event.EntryID{4, 2}}, {ID: "SF2", Stage: 1, Round: 1, Sides: [2]event.EntryID{3, 1}}}
	infer.Systems(e, settings.Book("chess"))
	outcome, err := stages.Rank(e, settings.Book("chess"), standings.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var names string
	for _, row := range outcome.Tables[0].Rows {
		names += e.Entry(row.Entry).Name
	}
	if names != "DBCA" {
		t.Errorf("got %s", names)
	}
}
