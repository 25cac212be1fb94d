package mcmahon

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/swiss"
	_ "github.com/drawhall/drawhall/internal/seeded"
)

func field(stage event.Stage, grades ...event.Grade) (*event.Event, swiss.Options) {
	stage.System = "mcmahon"
	e := &event.Event{Stages: []event.Stage{stage}}
	o := swiss.Options{Stage: 1, Round: 1, Scale: rulebook.Scale{Win: event.One, Draw: event.Half, ForfeitWin: event.One, Bye: event.One}}
	for i, grade := range grades {
		o.Field = append(o.Field, e.Enter(event.Entry{Name: fmt.Sprint("P", i+1), Number: i + 1, Grade: grade}))
	}
	return e, o
}

// play adds a round to its event, with winners drawn by lot.
func play(e *event.Event, r *Round, urn *lot.Urn) {
	for _, board := range r.Boards {
		m := event.Match{Stage: 1, Round: r.Number, Sides: board, Handicap: r.Handicap(board)}
		m.Result = (event.Result{Kind: event.Played, Outcomes: event.Outcomes([2]int{1, 2 * urn.Draw(2)})})
		if m.IsBye() {
			m.Result = event.Result{Kind: event.Bye, Outcomes: [2]event.Outcome{event.Win}}
		}
		e.Matches = append(e.Matches, m)
	}
}

func TestAFirstRound(t *testing.T) {
	e, o := field(event.Stage{Bar: 2, Floor: -20}, 5, 3, 2, 2, -1, -2, -4, -9, -25, -30, -22)
	r, err := Pair(e, o)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, board := range r.Boards {
		got = append(got, fmt.Sprintf("%d-%d/%d", board[0], board[1], r.Handicap(board)))
	}
	// Above the bar and below the floor all are level. 4 kyu gives 9 kyu four stones.
	if want := "1-3/0 4-2/0 5-6/0 7-8/4 9-10/0 11-0/0"; strings.Join(got, " ") != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

func TestHandicaps(t *testing.T) {
	for _, test := range []struct {
		stage     event.Stage
		high, low event.Grade
		want      int
	}{
		{event.Stage{Bar: 3}, -3, -4, 0},
		{event.Stage{Bar: 3}, 1, -2, 1},
		{event.Stage{Bar: 3}, -1, -30, 9},
		{event.Stage{Bar: 3}, 3, -5, 0},
		{event.Stage{Bar: 3, NoHandicap: true}, -1, -9, 0},
	} {
		r, _ := Pair(field(test.stage, test.high, test.low))
		if got := r.Handicap(r.Boards[0]); got != test.want {
			t.Errorf("%v against %v: %d stones, want %d", test.high, test.low, got, test.want)
		}
	}
}

func TestWhoeverWasDrawnUpIsDrawnDown(t *testing.T) {
	// Each of the first three has 1 point after a round, P2 from being drawn up.
	e, o := field(event.Stage{Bar: 9}, 1, 1, 1, 1, 1, 2)
	win := event.Result{Kind: event.Played, Outcomes: [2]event.Outcome{event.Win, event.Loss}}
	e.Entry(6).Withdrawn, o.Round = true, 2
	e.Enter(event.Entry{Name: "P7", Number: 7, Grade: 1})
	o.Field = append(o.Field, 7)
	for _, sides := range [][2]event.EntryID{{1, 4}, {2, 6}, {3, 5}} {
		e.Matches = append(e.Matches, event.Match{Stage: 1, Round: 1, Sides: sides, Result: win})
	}
	r, err := Pair(e, o)
	if err != nil || !slices.Contains(r.Boards[0][:], 1) || !slices.Contains(r.Boards[0][:], 3) {
		t.Fatalf("got %v, %v", r, err)
	}
	if codes := fmt.Sprint(r.Explain(2)); !strings.Contains(codes, "mcmahon.why.down") || !strings.Contains(codes, "ups=1 downs=0") {
		t.Errorf("P2 is told %s", codes)
	}
}

// best tries every pairing, and returns the least of: the bye's earlier byes, its
// score, and the sum of the squared differences. It is nil if there is none.
func best(players []*player, bye bool) (least []int64) {
	if len(players) == 0 {
		return make([]int64, 3)
	}
	p, rest := players[0], players[1:]
	try := func(cost, more []int64) {
		for i := range more {
			more[i] += cost[i]
		}
		if more != nil && (least == nil || slices.Compare(more, least) < 0) {
			least = more
		}
	}
	if bye {
		try([]int64{int64(p.byes), int64(p.score), 0}, best(rest, false))
	}
	for i, q := range rest {
		if gap := int64(p.score - q.score); p.met[q.ID] == 0 {
			try([]int64{0, 0, gap * gap}, best(slices.Delete(slices.Clone(rest), i, i+1), bye))
		}
	}
	return least
}

func TestNoPairingKeepsScoresCloser(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		grades := rapid.SliceOfN(rapid.SampledFrom([]event.Grade{3, 2, 1, -1, -2, -5, -12}), 2, 9).Draw(t, "grades")
		e, o := field(event.Stage{Bar: 2}, grades...)
		urn := lot.New(rapid.Uint64().Draw(t, "seed"))
		for ; o.Round <= len(grades)+1; o.Round++ {
			before := &Round{Number: o.Round, event: e, stage: e.Stages[0]}
			if err := before.recall(o); err != nil {
				t.Fatal(err)
			}
			want := best(before.field, len(grades)%2 == 1)
			r, err := Pair(e, o)
			if err != nil {
				if want != nil || fault.Codes(err)[0] != "mcmahon.impossible" {
					t.Fatalf("round %d: %v", o.Round, err)
				}
				return
			}
			got := make([]int64, 3)
			for _, board := range r.Boards {
				p, q := &r.players[board[0]], &r.players[board[1]]
				if gap := int64(p.score - q.score); q.Entry != nil {
					got[2] += gap * gap
				} else {
					got[0], got[1] = int64(p.byes), int64(p.score)
				}
				if p.met[board[1]] > 0 || len(r.Explain(p.ID)) < 2 {
					t.Fatalf("round %d: %v is a rematch, or is not explained", o.Round, board)
				}
			}
			if !slices.Equal(got, want) {
				t.Fatalf("round %d costs %v, and the best %v", o.Round, got, want)
			}
			play(e, r, urn)
		}
		t.Fatal("more rounds are paired than there are opponents")
	})
}

func TestSuggestBar(t *testing.T) {
	grades := []event.Grade{5, 4, 4, 3, 2, 2, 2, 1, 1, 1, 1, -1, -1, -2, -3, -5, -8, -10}
	for rounds, want := range map[int]event.Grade{2: 4, 3: 3, 5: 2, 6: 2, 8: 1, 20: -10} {
		if got := SuggestBar(grades, rounds); got != want {
			t.Errorf("%d rounds: got %v, want %v", rounds, got, want)
		}
	}
}

func BenchmarkFifthRound(b *testing.B) {
	for _, size := range []int{100, 500, MaxPlayers} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			urn, grades := lot.New(1), make([]event.Grade, size)
			for i := range grades {
				grades[i] = event.Grade(6 - 26*i/size)
				if grades[i] <= 0 {
					grades[i]--
				}
			}
			e, o := field(event.Stage{Bar: 4}, grades...)
			for ; o.Round < 5; o.Round++ {
				r, _ := Pair(e, o)
				play(e, r, urn)
			}
			for b.Loop() {
				if _, err := Pair(e, o); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
