package badminton_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/badminton"
)

var (
	tableTennis = badminton.Laws{Service: badminton.InTurns, Turn: 2, Receiver: true, Halfway: 5, Penalty: true}
	takraw      = badminton.Laws{Service: badminton.InTurns, Turn: 1, Halfway: 8}
	beach       = badminton.Laws{Service: badminton.ToWinner, EndsEvery: [2]int{7, 5}}
	tennis      = badminton.Laws{Service: badminton.ByGames}
	goals       = badminton.Laws{Service: badminton.NoService}
)

// A court plays rallies written as "h" and "a". The home pair is A and B, the away pair X and Y.
type court struct {
	*testing.T
	badminton.Match
}

func onCourt(t *testing.T, rules string, laws badminton.Laws, doubles bool) *court {
	m, err := badminton.Open(format(t, rules), laws, doubles)
	if err != nil {
		t.Fatal(err)
	}
	return &court{t, m}
}

func (c *court) do(a badminton.Action) {
	c.Helper()
	var err error
	if c.Match, err = c.Apply(a); err != nil {
		c.Fatalf("%v: %v", a, err)
	}
}

func letter(p badminton.Player) string { return [2]string{"AB", "XY"}[p.Side][p.Slot:][:1] }

// play returns who served each rally, with "|" where the sides changed ends.
func (c *court) play(rallies string) (servers string) {
	c.Helper()
	for _, r := range rallies {
		servers += letter(c.Server())
		left := c.OnLeft()
		c.do(badminton.Action{Kind: badminton.Rally, Side: badminton.Side(strings.IndexRune("ha", r))})
		if c.OnLeft() != left {
			servers += "|"
		}
	}
	return servers
}

func (c *court) wants(rallies, servers string) {
	c.Helper()
	if got := c.play(rallies); got != servers {
		c.Fatalf("at %v the servers were %s, not %s", c.Games(), got, servers)
	}
}

func TestTableTennisServesInTwosAndInOnesFromTenAll(t *testing.T) {
	c := onCourt(t, "best of 3 to 11, no cap", tableTennis, false)
	c.wants(strings.Repeat("ha", 10), strings.Repeat("AAXX", 5))
	c.wants("hahh", "AXAX|")
	c.wants(strings.Repeat("a", 11), "XXAAXXAAXXA|") // the other side opens, with no interval
	c.wants("hhhhhh", "AAXXA|A")
	c.do(badminton.Action{Kind: badminton.Expedite})
	c.wants("aaa", "XAX")
}

func TestTableTennisDoubles(t *testing.T) {
	c := onCourt(t, "best of 3 to 11, no cap", tableTennis, true)
	pair := func(want string) {
		t.Helper()
		if got := letter(c.Server()) + letter(c.Receiver()); got != want {
			t.Fatalf("at %v it is %s, not %s", c.Games(), got, want)
		}
	}
	for _, want := range []string{"AX", "XB", "BY", "YA", "AX"} {
		pair(want)
		c.play("hh")
	}
	c.play("h")
	pair("XA") // A served to X, and B to Y
	c.wants(strings.Repeat("a", 11), "XXAAYYBBXXA|")
	pair("AX")
	c.play("hhhh")
	pair("BY")
	c.play("h")
	pair("BX") // the receivers swap at the change of ends
}

func TestTakrawServesInTurnAndPlaysOnAtSixteenFourteen(t *testing.T) {
	c := onCourt(t, "best of 3 to 15, set to 17", takraw, false)
	c.wants(strings.Repeat("ha", 14)+"hhh", strings.Repeat("AX", 15)+"A|")
	c.wants(strings.Repeat("a", 15), strings.Repeat("XA", 7)+"X|")
	c.wants(strings.Repeat("h", 9), "AXAXAXAX|A")
}

func TestBeachVolleyball(t *testing.T) {
	c := onCourt(t, "best of 3 to 21, no cap, decider to 15", beach, true)
	c.wants("hhahahaah", "AAAXBYA|XX")
	c.play(strings.Repeat("h", 16))
	c.wants("a", "Y") // the other side opens, though it lost
	c.play(strings.Repeat("a", 20))
	if got := c.play("hhhhhh"); got[5] != '|' {
		t.Errorf("the deciding set went %s", got)
	}
}

func TestTennis(t *testing.T) {
	c := onCourt(t, "best of 3 to 6, cap 7", tennis, true)
	c.wants("hhhaaahahh", "AAAAAAAAAA|") // through deuce
	c.wants("aaaahhhhaaaa", "XXXXBBBB|YYYY")
	c.play(strings.Repeat("hhhhaaaa", 4))
	if !c.IsTieBreak() || c.Score() != (badminton.Score{6, 6}) {
		t.Fatalf("no tie-break at %v", c.Score())
	}
	c.wants("hahahahahaha", "AXXBBY|YAAXXB|")
	if c.GamePoint(badminton.Home) {
		t.Error("6-6 in a tie-break is a set point")
	}
	c.wants("hh", "BY|")
	points, _ := c.TieBreak(0)
	if got := fmt.Sprint(c.Games(), points, c.Server().Side); got != "[7-6] 8-6 1" {
		t.Errorf("the set, its tie-break and the next server's side are %s", got)
	}
	c.play(strings.Repeat("h", 23))
	if !c.MatchPoint(badminton.Home) {
		t.Error("5-0, 40-0 is no match point")
	}
}

func TestGoalsRunUntilFullTime(t *testing.T) {
	c := onCourt(t, "1 game to 2, no setting", goals, false)
	if _, err := c.Apply(badminton.Action{Kind: badminton.Deduct}); !errors.Is(err, badminton.ErrAction) {
		t.Errorf("a goal below none gives %v", err)
	}
	c.play("hhhaa")
	won, _ := c.Apply(badminton.Action{Kind: badminton.Finish})
	if side, ok := won.Winner(); !ok || side != badminton.Home {
		t.Errorf("3-2 is won by %v, %v", side, ok)
	}
	c.do(badminton.Action{Kind: badminton.Deduct})
	c.do(badminton.Action{Kind: badminton.Finish})
	if _, isWon := c.Winner(); isWon || !c.Over() || fmt.Sprint(c.Games()) != "[2-2]" {
		t.Errorf("it ends %v, won: %v", c.Games(), isWon)
	}
}

func TestLawsThatMakeNoSense(t *testing.T) {
	for _, laws := range []badminton.Laws{{Turn: 2}, {Service: "sideways"}, {Service: badminton.InTurns}, {Service: badminton.ToWinner, Rest: -1}} {
		if _, err := badminton.Open(badminton.BWF21(), laws, false); !errors.Is(err, badminton.ErrLaws) {
			t.Errorf("%+v gives %v", laws, err)
		}
	}
}
