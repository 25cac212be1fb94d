package teamswiss

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A randomEvent has absences, forfeits, bans and, in some, acceleration.
type randomEvent struct {
	Options
	urn         *lot.Urn
	teams       []Team // with no bonus
	gamePoints  bool   // are the primary score
	accelerated bool
}

func newEvent(seed uint64, size, rounds int) *randomEvent {
	urn := lot.New(seed)
	e := &randomEvent{urn: urn, gamePoints: urn.Draw(3) == 0, accelerated: urn.Draw(4) == 0}
	e.Options = Options{Round: 1, Rounds: rounds, Initial: event.Side(urn.Draw(2))}
	e.Wishes = [...]rulebook.ColourWishes{rulebook.TypeA, rulebook.TypeB, rulebook.NoWishes}[urn.Draw(3)]
	for n := 1; n <= size; n++ {
		e.teams = append(e.teams, Team{ID: event.EntryID(n), Name: fmt.Sprint("Team ", n), Number: n, Odd: n%2 == 1})
	}
	for range urn.Draw(2) * urn.Draw(size) {
		e.keepApart(&e.teams[urn.Draw(size)], &e.teams[urn.Draw(size)])
	}
	return e
}

func (*randomEvent) keepApart(x, y *Team) {
	x.Apart = append(x.Apart, y.ID)
	y.Apart = append(y.Apart, x.ID)
}

func (e *randomEvent) bonus(x *Team) event.Points {
	if e.accelerated && e.Round <= 2 && x.Number <= len(e.teams)/2 {
		return event.Whole(3 - e.Round)
	}
	return 0
}

// present returns the teams of the next round.
func (e *randomEvent) present() (teams []Team) {
	for _, x := range e.teams {
		if e.urn.Draw(20) > 0 {
			x.Bonus = e.bonus(&x)
			x.Score += x.Bonus
			teams = append(teams, x)
		}
	}
	return teams
}

func (e *randomEvent) award(x *Team, halves int) {
	matchPoints, gamePoints := event.Whole(1+cmp.Compare(halves, 4)), event.Points(halves)*event.Half
	if e.gamePoints {
		matchPoints, gamePoints = gamePoints, matchPoints
	}
	x.Score += matchPoints
	x.Secondary += gamePoints
}

func (e *randomEvent) play(matches [][2]event.EntryID) {
	for i := range e.teams {
		x := &e.teams[i]
		x.Floated = false
		x.Opponents = append(x.Opponents, event.Nobody)
	}
	for _, match := range matches {
		x := &e.teams[match[white]-1]
		if match[black] == event.Nobody {
			x.NoBye = true
			e.award(x, 4)
			continue
		}
		y := &e.teams[match[black]-1]
		if e.urn.Draw(15) == 0 {
			x.NoBye = true
			e.award(x, 8)
			continue
		}
		x.Floated = x.Score+e.bonus(x) != y.Score+e.bonus(y)
		y.Floated = x.Floated
		x.Colours = append(x.Colours, white)
		y.Colours = append(y.Colours, black)
		x.Opponents[e.Round-1], y.Opponents[e.Round-1] = y.ID, x.ID
		halves := e.urn.Draw(5) + e.urn.Draw(5)
		e.award(x, halves)
		e.award(y, 8-halves)
	}
	e.Round++
}

func sorted(matches [][2]event.EntryID) [][2]event.EntryID {
	return slices.SortedFunc(slices.Values(matches), func(a, b [2]event.EntryID) int { return cmp.Compare(a[0], b[0]) })
}

// eachRound plays small events, up to as many rounds as they have teams, so that many run out of pairings.
func eachRound(t *testing.T, visit func(teams []Team, o Options, r *Round)) {
	events, _ := strconv.Atoi(os.Getenv("SWISS_EVENTS"))
	for seed := range cmp.Or(events, 150) {
		size := 3 + seed%11
		e := newEvent(uint64(seed), size, size-seed%3)
		for e.Round <= e.Rounds {
			teams := e.present()
			r, ok := Pair(teams, e.Options)
			visit(teams, e.Options, r)
			if t.Failed() {
				t.Fatalf("seed %d, %+v\n%+v", seed, e.Options, teams)
			}
			if !ok {
				break
			}
			e.play(r.Matches)
		}
	}
}

func TestEqualsTheLiteralReading(t *testing.T) {
	paired, impossible := 0, 0
	eachRound(t, func(teams []Team, o Options, r *Round) {
		var got [][2]event.EntryID
		if r == nil {
			impossible++
		} else {
			paired++
			got = sorted(r.Matches)
		}
		if want := sorted(literal{o}.pair(teams)); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
	t.Logf("%d pairings and %d impossible rounds", paired, impossible)
}

// Sixty scores are more than one cost can hold.
func TestUpfloaterIsTheHighestOfManyScores(t *testing.T) {
	for _, want := range []event.EntryID{3, 14, 15, 16, 59, 60} {
		e := newEvent(1, 60, 9)
		for i := range e.teams {
			x := &e.teams[i]
			x.Score, x.Apart = event.Whole(60-i), nil
			if i > 0 && x.ID < want {
				e.keepApart(&e.teams[0], x)
			}
		}
		r, ok := Pair(e.teams, e.Options)
		if !ok || !slices.Contains(r.Matches[0][:], want) {
			t.Errorf("team 1 does not meet %d: %v", want, r)
		}
	}
}

// BenchmarkPair times each round of an event, by either primary score.
func BenchmarkPair(b *testing.B) {
	for _, size := range []int{200, 1000} {
		for _, score := range []string{"MP", "GP"} {
			e := newEvent(1, size, 11)
			e.gamePoints, e.accelerated, e.Wishes = score == "GP", false, rulebook.TypeB
			for e.Round <= e.Rounds {
				teams := e.present()
				b.Run(fmt.Sprintf("teams=%d/score=%s/round=%d", size, score, e.Round), func(b *testing.B) {
					for b.Loop() {
						_, _ = Pair(teams, e.Options)
					}
				})
				r, ok := Pair(teams, e.Options)
				if !ok {
					b.Fatal("no pairing")
				}
				e.play(r.Matches)
			}
		}
	}
}
