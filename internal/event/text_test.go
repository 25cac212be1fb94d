package event

import (
	"encoding/json"
	"reflect"
	"testing"
)

// A field that JSON leaves out would be lost at the desk's next start.
func TestAMatchKeepsAllButItsOriginInJSON(t *testing.T) {
	feed := Feed{Kind: BestOf, Match: "QF1", Group: "A", Place: 3, Rank: 2}
	result := Result{
		Kind: Retired, Outcomes: [2]Outcome{Win, Loss}, Score: [2]int{2, 0}, Rallies: [2]int{42, 3}, Games: [][2]int{{21, 3}},
		Decider: [2]Outcome{Loss, Win}, ShootOut: [2]int{3, 4}, Unrated: true, Disqualified: true, Left: true,
		TieBreaks: [][2]int{{7, 5}}, OfTie: true, TotalOnly: true, GamePoints: [2]Points{Half, One},
	}
	want := Match{
		ID: "SF1", Number: 7, Stage: 2, Round: 3, Group: "A", Sides: [2]EntryID{1, 2}, Feeds: [2]Feed{feed}, Result: result,
		Node:  &Node{Name: "SF1", Part: MainDraw, Width: 2, From: [2]Feed{feed}},
		Extra: Friendly, NoColours: true, Handicap: 2, Date: Date{2026, 3, 1}, Time: Clock{Known: true}, Court: "1", Notes: []Note{{"umpire", "U"}},
		Rubbers: []Match{{Number: 8}}, Name: "MD", Players: [2][]PersonID{{1, 2}, {3, 4}}, Reversed: true,
	}
	for _, value := range []any{feed, result, want} {
		for field, v := range reflect.ValueOf(value).Fields() {
			if v.IsZero() && field.Tag.Get("json") != "-" {
				t.Errorf("this test leaves %s empty", field.Name)
			}
		}
	}
	var got Match
	data, _ := json.Marshal(want)
	if err := json.Unmarshal(data, &got); err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("%s reads as %+v, %v", data, got, err)
	}
}
