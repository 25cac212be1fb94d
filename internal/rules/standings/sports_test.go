package standings_test

import (
	"testing"

	"github.com/drawhall/drawhall/internal/rules/standings"
)

func TestOrdersOfOtherSports(t *testing.T) {
	const (
		// A has two wins in five sets and 4 points; B and C have one win and 5 and 4 points.
		fiveSetters = "A B 20 -20 20 -20 10; A C 20 -20 20 -20 10; B C 20 20 20; C D 20 20 20; D B 20 -20 20 -20 10"
		// Sets: A 3:2, B 2:3, C 3:3.
		ring = "A B 6-0 6-0; B C 6-0 0-6 6-0; C A 6-4 4-6 6-4"
	)
	testOrders(t, []orderTest{
		{"volleyball counts wins first", scene{settings: "rules=volleyball", matches: fiveSetters}, "A B C D"},
		{"unless it goes by points", scene{settings: "rules=volleyball; rank-by=points", matches: fiveSetters}, "B A C D"},
		{"two go by their latest match", scene{settings: "rules=volleyball", matches: "1 A B 20 20 20; 2 B A 20 20 20"}, "B A"},
		{"a retirement earns nothing in table tennis", scene{settings: "rules=table-tennis", matches: "A B 9 9 9; C A 11-0 11-0 retired:home"}, "A B C"},
		// Games: A 5:3, B 3:3, C 3:5. A's win over D does not count.
		{"table tennis counts only the tied", scene{settings: "rules=table-tennis", matches: "A B 9 9 9; B C 0 0 0; C A 9 -9 9 -9 9; A D 9 -0 9 -0 9; B D 0 0 0; C D 0 0 0"}, "A B C D"},
		{"three shares of sets stand", scene{settings: "rules=tennis", matches: ring}, "A C B"},
		{"more matches played come first", scene{settings: "rules=tennis", matches: "A B 6-0 6-0; C A 6-0 6-0"}, "A C B"},
		{"padel has no such rule", scene{settings: "rules=padel", matches: "A B 6-0 6-0; C A 6-0 6-0"}, "C A B"},
		{"takraw counts sets before points", scene{settings: "rules=takraw", matches: "A B 15-13 15-13; B C 15-0 13-15 15-0; C A 15-0 13-15 15-0"}, "A C B"},
		{"pickleball counts points alone", scene{settings: "rules=pickleball", matches: "A B 11-9 11-9; B C 11-0 9-11 11-0; C A 11-0 9-11 11-0"}, "B C A"},
		{"a walkover earns nothing in basketball", scene{settings: "rules=basketball", matches: "A B 90-10; A C walkover:away"}, "A B C"},
	})
}

func TestRatiosAreComparedExactly(t *testing.T) {
	for _, c := range []struct {
		a, b standings.Ratio
		want int
	}{
		{standings.Ratio{Won: 4, Lost: 2}, standings.Ratio{Won: 5, Lost: 3}, 1},
		{standings.Ratio{Won: 1, Lost: 3}, standings.Ratio{Won: 111, Lost: 333}, 0},
		{standings.Ratio{Won: 10001, Lost: 10000}, standings.Ratio{Won: 10002, Lost: 10001}, 1},
		{standings.Ratio{Won: 999, Lost: 1}, standings.Ratio{Won: 3}, -1},
		{standings.Ratio{Won: 9}, standings.Ratio{Won: 3}, 0},
	} {
		if got := c.a.Compare(c.b); got != c.want {
			t.Errorf("%v against %v is %d, want %d", c.a, c.b, got, c.want)
		}
	}
}
