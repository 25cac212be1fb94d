package stages_test

import (
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

func knockoutWith(options system.Options) system.Plan {
	return system.Plan{System: "knockout", Options: options}
}

// playBracket plays the last stage, which is a bracket, to its end.
func playBracket(t rapid.TB, e *event.Event, judge func(home, away event.EntryID) int) *event.Event {
	t.Helper()
	for {
		var d *system.Draw
		d, e = next(t, play(e, judge), system.Plan{}, lot.New(0))
		if d.Step == system.Finished {
			return e
		}
	}
}

func anyWinner(t *rapid.T) func(_, _ event.EntryID) int {
	urn := anyUrn(t)
	return func(_, _ event.EntryID) int { return 2*urn.Draw(2) - 1 }
}

// playersOf returns who has a row in a stage, in the order of their ids.
func playersOf(e *event.Event, stage int) (ids []event.EntryID) {
	for _, m := range e.MatchesOf(stage) {
		ids = append(ids, m.Sides[:]...)
	}
	ids = slices.DeleteFunc(ids, func(id event.EntryID) bool { return id == event.Nobody })
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

func ranked(t rapid.TB, e *event.Event, stage int) *system.Outcome {
	t.Helper()
	o, err := stages.Rank(e, chess, standings.Options{Stage: stage})
	if err != nil {
		t.Fatal(err)
	}
	if len(o.Warnings) > 0 {
		t.Fatalf("stage %d: %v", stage, o.Warnings)
	}
	return o
}

// bracketsByPlace returns the bracket, from 1, of each entry that is not out.
func bracketsByPlace(tables []standings.Table, advance, each, brackets int, lastTakesAll bool) map[event.EntryID]int {
	want := map[event.EntryID]int{}
	for _, table := range tables {
		for place, row := range table.Rows {
			switch below := place - advance; {
			case below < 0:
				want[row.Entry] = 1
			case below/each+2 <= brackets || lastTakesAll:
				want[row.Entry] = min(below/each+2, brackets)
			}
		}
	}
	return want
}

// checkBrackets fails if an entry plays outside its bracket. It counts each bracket's matches for third place.
func checkBrackets(t rapid.TB, matches []event.Match, want map[event.EntryID]int) map[int]int {
	thirds := map[int]int{}
	for _, m := range matches {
		for _, id := range m.Sides {
			if id != event.Nobody && want[id] != m.Node.Bracket {
				t.Fatalf("entry %d plays %s, and belongs in bracket %d", id, m.ID, want[id])
			}
		}
		if m.Node.Part == event.ThirdPlace {
			thirds[m.Node.Bracket]++
		}
	}
	return thirds
}

func TestEachPlaceLeadsToItsBracket(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		groups, brackets := rapid.IntRange(2, 5).Draw(t, "groups"), rapid.IntRange(2, 3).Draw(t, "brackets")
		advance, lower := rapid.IntRange(1, 2).Draw(t, "advance"), rapid.IntRange(0, 2).Draw(t, "lower")
		each := lower
		if lower == 0 {
			each = advance
		}
		size := groups*(advance+(brackets-1)*each) + rapid.IntRange(0, groups+1).Draw(t, "more")
		_, e := next(t, entries(size, 0), system.Plan{System: "groups", Options: system.Options{"groups": groups}}, anyUrn(t))
		options := system.Options{"advance": advance, "brackets": brackets, "advance-lower": lower, "third-place": groups*advance > 3}
		if options["ahead"] = rapid.Bool().Draw(t, "ahead"); options["ahead"] == false {
			e = play(e, lowerWins)
		}
		_, e = next(t, e, knockoutWith(options), anyUrn(t))
		e = playBracket(t, play(e, lowerWins), anyWinner(t))

		want := bracketsByPlace(ranked(t, e, 1).Tables, advance, each, brackets, lower == 0)
		sizes := map[int]int{}
		for _, bracket := range want {
			sizes[bracket]++
		}
		thirds := checkBrackets(t, e.MatchesOf(2), want)
		o := ranked(t, e, 2)
		winners := []event.EntryID{o.Bracket.Champion()}
		for _, branch := range o.Bracket.Lower() {
			winners = append(winners, branch.Final().Winner().Entry)
		}
		rows, first := o.Tables[0].Rows, 0
		if len(playersOf(e, 2)) != len(want) || len(winners) != brackets || len(rows) != size {
			t.Fatalf("%d of %d play, %d win and %d are placed", len(playersOf(e, 2)), len(want), len(winners), len(rows))
		}
		for i, winner := range winners {
			if row := rows[first]; row.Entry != winner || row.Rank != first+1 || row.Shared {
				t.Fatalf("entry %d wins bracket %d, and place %d is %+v", winner, i+1, first+1, row)
			}
			if hasThird := options["third-place"] == true && sizes[i+1] > 3; hasThird != (thirds[i+1] == 1) {
				t.Fatalf("bracket %d of %d entries has %d matches for third place", i+1, sizes[i+1], thirds[i+1])
			}
			first += sizes[i+1]
		}
	})
}

func TestATieBetweenLowerBracketsStopsTheDraw(t *testing.T) {
	_, e := next(t, entries(6, 0), system.Plan{}, lot.New(1))
	e = play(e, func(home, away event.EntryID) int {
		if home+away == 9 && min(home, away) == 4 {
			return 0
		}
		return lowerWins(home, away)
	})
	_, err := stages.Next(e, chess, knockoutWith(system.Options{"advance": 2, "brackets": 3}), lot.New(1))
	if codes := fault.Codes(err); !slices.Equal(codes, []string{"draw.tie"}) {
		t.Errorf("with fourth and fifth level: %v", codes)
	}
	next(t, e, knockoutWith(system.Options{"advance": 2, "brackets": 2}), lot.New(1))
}

// beatenInQualifying returns who lost in the first stage, and counts the matches played in all.
func beatenInQualifying(e *event.Event) (map[event.EntryID]bool, int) {
	beaten, played := map[event.EntryID]bool{}, 0
	for _, m := range e.Matches {
		if winner, won := m.Result.Winner(); won && !m.IsBye() {
			played++
			beaten[m.Sides[winner.Other()]] = beaten[m.Sides[winner.Other()]] || m.Stage == 1
		}
	}
	return beaten, played
}

func TestQualifiersJoinTheDirectEntries(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		qualifiers, direct := 1<<rapid.IntRange(0, 3).Draw(t, "qualifiers"), rapid.IntRange(1, 12).Draw(t, "direct")
		size := direct + qualifiers + rapid.IntRange(1, 20).Draw(t, "losers")
		seeds := rapid.IntRange(0, size).Draw(t, "seeds")
		_, e := next(t, entries(size, seeds), knockoutWith(system.Options{"qualifiers": qualifiers, "direct": direct}), anyUrn(t))
		ahead := rapid.Bool().Draw(t, "ahead")
		if !ahead {
			e = playBracket(t, e, anyWinner(t))
			if o := ranked(t, e, 1); o.Bracket.Champion() != event.Nobody || len(o.Tables[0].Rows) != size {
				t.Fatalf("the qualifying has champion %d, and places %d", o.Bracket.Champion(), len(o.Tables[0].Rows))
			}
		}
		_, e = next(t, e, knockoutWith(system.Options{"ahead": ahead}), anyUrn(t))
		e = playBracket(t, e, anyWinner(t))

		beaten, played := beatenInQualifying(e)
		var want []event.EntryID
		for id := event.EntryID(1); int(id) <= size; id++ {
			if !beaten[id] {
				want = append(want, id)
			}
		}
		if got := playersOf(e, 2); !slices.Equal(got, want) || len(got) != direct+qualifiers || played != size-1 {
			t.Fatalf("the main draw has %v, not %v; %d entries play %d matches", got, want, size, played)
		}
		if first := playersOf(e, 1)[0]; int(first) != direct+1 {
			t.Fatalf("entry %d qualifies, although %d enter directly", first, direct)
		}
		o := ranked(t, e, 2)
		for i, row := range o.Tables[0].Rows {
			if beaten[row.Entry] != (i >= len(want)) || len(o.Tables[0].Rows) != size {
				t.Fatalf("entry %d is number %d of %d", row.Entry, i+1, len(o.Tables[0].Rows))
			}
		}
		lines := o.Bracket.Main[0]
		top, bottom := lines[0].Sides[event.Home].Entry, lines[len(lines)-1].Sides
		if min(seeds, direct) >= 2 && (top != 1 || !slices.Contains(bottom[:], knockout.Side{Entry: 2})) {
			t.Fatalf("entry %d is at the top, and %v at the bottom", top, bottom)
		}
	})
}

// Two seeds enter at the semi-finals, and four more at the round before.
func TestSeedsEnterInSteps(t *testing.T) {
	e := entries(16, 4)
	for _, options := range []system.Options{{"qualifiers": 2, "direct": 4}, {"qualifiers": 2, "direct": 2}, nil} {
		_, e = next(t, e, knockoutWith(options), lot.New(1))
		e = playBracket(t, e, lowerWins)
	}
	for stage, want := range map[int][]event.EntryID{2: {3, 4, 5, 6}, 3: {1, 2, 3, 4}} {
		if got := playersOf(e, stage); got[0] != want[0] || got[1] != want[1] || got[2] != want[2] || len(got) != len(want) {
			t.Errorf("stage %d has %v, want %v", stage, got, want)
		}
	}
	if rows := ranked(t, e, 3).Tables[0].Rows; len(rows) != 16 || rows[4].Rank != 5 || rows[6].Rank != 7 {
		t.Errorf("the places are %+v", rows)
	}
}

func TestTheBeatenFinalistReplacesAQualifierWhoWithdraws(t *testing.T) {
	_, e := next(t, entries(8, 0), knockoutWith(system.Options{"qualifiers": 2, "in-order": true}), lot.New(1))
	e = playBracket(t, e, lowerWins)
	e.Entry(1).Withdrawn = true
	_, e = next(t, e, knockoutWith(nil), lot.New(1))
	if got := playersOf(e, 2); !slices.Equal(got, []event.EntryID{2, 4}) {
		t.Errorf("the main draw has %v", got)
	}
}

func TestAnyStageFollowsAKnockout(t *testing.T) {
	_, open := next(t, entries(12, 0, "a", "b"), knockoutWith(system.Options{"in-order": true}), lot.New(1))
	e := playBracket(t, open, lowerWins)
	for _, declared := range stages.Systems() {
		advance := 4
		if declared.Name == "match" {
			advance = 2
		}
		plan := system.Plan{System: declared.Name, Options: system.Options{"advance": advance, "groups": 2, "games": 2, "rounds": 2}}
		d, err := stages.Next(e, chess, plan, lot.New(1))
		switch {
		case declared.LaterOnly && !declared.Bracket:
			if !slices.Equal(fault.Codes(err), []string{"draw.after_knockout"}) {
				t.Errorf("%s: %v", declared.Name, err)
			}
		case declared.Graded: // these entries have no grades
		case err != nil:
			t.Errorf("%s: %v", declared.Name, err)
		case !slices.Equal(playersOf(d.Apply(e), 2), []event.EntryID{1, 2, 3, 4}[:advance]):
			t.Errorf("%s has %v", declared.Name, playersOf(d.Apply(e), 2))
		}
	}
	roundRobin := system.Plan{System: "round-robin", Options: system.Options{"advance": 6}}
	if _, err := stages.Next(e, chess, roundRobin, lot.New(1)); !slices.Equal(fault.Codes(err), []string{"draw.tie_in_bracket"}) {
		t.Errorf("six of the last eight: %v", err)
	}
	// The later rounds have no rows yet, and are still to be played.
	if _, err := stages.Next(play(open, lowerWins), chess, roundRobin, lot.New(1)); !system.IsUnfinished(err) {
		t.Errorf("after one round: %v", err)
	}
}
