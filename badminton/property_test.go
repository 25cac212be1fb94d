package badminton_test

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/badminton"
	_ "github.com/drawhall/drawhall/internal/seeded"
)

// formats draws every sort of valid format, with short games.
func formats() *rapid.Generator[badminton.Format] {
	return rapid.Custom(func(t *rapid.T) badminton.Format {
		between := func(low, high int) int { return rapid.IntRange(low, high).Draw(t, "") }
		f := badminton.Format{
			Games: between(1, 5), PlayAll: between(0, 1) == 1, Target: between(1, 7),
			Setting:      badminton.Setting(between(0, 2)),
			IntervalRest: time.Duration(between(0, 2)) * time.Minute,
			GameRest:     time.Duration(between(0, 2)) * time.Minute,
		}
		least := f.Target
		if f.Games%2 == 1 {
			f.Decider.Target = between(0, 7)
			if f.Decider.Target > 0 {
				least = min(least, f.Decider.Target)
			}
			f.Decider.Interval, f.Decider.ChangeEnds = between(0, least-1), between(0, least-1)
		}
		if f.Setting == badminton.ToCap || f.Setting == badminton.TwoClear && between(0, 1) == 1 {
			f.Cap = max(f.Target, f.Decider.Target) + between(1, 3)
			f.Decider.Cap = f.Games % 2 * between(0, 1) * 9
		}
		f.Interval = between(0, least-1)
		f.Start = badminton.Score{between(-2, least-1), between(-2, least-1)}
		return f
	})
}

func actions(kinds ...badminton.Kind) *rapid.Generator[badminton.Action] {
	return rapid.Custom(func(t *rapid.T) badminton.Action {
		bit := rapid.IntRange(0, 1)
		return badminton.Action{
			Kind: rapid.SampledFrom(kinds).Draw(t, "kind"), Side: badminton.Side(bit.Draw(t, "side")),
			Slot: bit.Draw(t, "slot"), Receiver: bit.Draw(t, "receiver"),
		}
	})
}

func TestEveryFormatRoundTrips(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := formats().Draw(t, "format")
		if got, err := badminton.ParseFormat(f.String()); got != f {
			t.Fatalf("%q gives %#v, %v", f, got, err)
		}
	})
}

func TestScorerAndCheckerAgree(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := formats().Draw(t, "format")
		m, _ := badminton.Doubles(f)
		for !m.Over() {
			if err := f.CheckUnfinished(m.Games()); err != nil || f.Check(m.Games()) == nil {
				t.Fatalf("%v in play: %v", m.Games(), err)
			}
			action := actions(badminton.Rally).Draw(t, "rally")
			if err := f.Check(f.Concede(m.Games(), action.Side)); err != nil {
				t.Fatalf("%v conceded: %v", m.Games(), err)
			}
			next, _ := m.Apply(action)
			winner, won := next.Winner()
			if m.GamePoint(action.Side) != next.Cues().GameOver || m.MatchPoint(action.Side) != (won && winner == action.Side) {
				t.Fatalf("at %v game point or match point is wrong", m.Games())
			}
			m = next
		}
		if err := f.Check(m.Games()); err != nil {
			t.Fatal(err)
		}
	})
}

// The checker accepts no score that rallies cannot reach.
func TestCheckerAcceptsOnlyWhatCanBePlayed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := formats().Filter(func(f badminton.Format) bool { return f.Games == 1 }).Draw(t, "format")
		over := map[badminton.Score]bool{}
		var explore func(badminton.Match)
		explore = func(m badminton.Match) {
			if _, seen := over[m.Score()]; seen || max(m.Score()[0], m.Score()[1]) > 14 {
				return
			}
			over[m.Score()] = m.Over()
			for _, action := range script("h a") {
				next, _ := m.Apply(action)
				explore(next)
			}
		}
		m, _ := badminton.Singles(f)
		explore(m)
		for i := range 18 * 18 {
			score := []badminton.Score{{i/18 - 3, i%18 - 3}}
			ended, reached := over[score[0]]
			if (f.Check(score) == nil) != ended || (f.CheckUnfinished(score) == nil) != (reached && !ended) {
				t.Fatalf("%v: reached %t, ended %t", score, reached, ended)
			}
		}
	})
}

// Any earlier state, kept for undo, is the one that the stored actions replay to.
func TestUndoAndReplay(t *testing.T) {
	kinds := append(slices.Repeat([]badminton.Kind{badminton.Rally}, 8),
		badminton.Let, badminton.Serve, badminton.Ends, badminton.Suspend, badminton.Play, badminton.Yellow, badminton.Red)
	rapid.Check(t, func(t *rapid.T) {
		m, _ := badminton.Doubles(formats().Draw(t, "format"))
		history, log := []badminton.Match{m}, []badminton.Action{}
		for _, action := range rapid.SliceOfN(actions(kinds...), 20, 80).Draw(t, "actions") {
			next, err := m.Apply(action)
			if err != nil {
				if next != m {
					t.Fatalf("%v was refused, yet changed the match", action)
				}
				continue
			}
			checkPositions(t, next)
			m, history, log = next, append(history, next), append(log, action)
		}

		stored, _ := json.Marshal(log)
		var read []badminton.Action
		if err := json.Unmarshal(stored, &read); err != nil {
			t.Fatal(err)
		}
		m, _ = badminton.Doubles(m.Format())
		for i, action := range read {
			if m != history[i] {
				t.Fatalf("state %d differs", i)
			}
			m, _ = m.Apply(action)
		}
	})
}

func checkPositions(t *rapid.T, m badminton.Match) {
	server, receiver, last := m.Server(), m.Receiver(), m.Last()
	court := badminton.Court(m.Score()[server.Side] & 1)
	if server.Side == receiver.Side || m.InCourt(server.Side, court) != server || m.InCourt(receiver.Side, court) != receiver {
		t.Fatalf("at %v, %v serves to %v from the wrong court", m.Score(), server, receiver)
	}
	if last.Kind == badminton.Rally && server.Side != last.Side ||
		last.Kind == badminton.Serve && (server != badminton.Player{Side: last.Side, Slot: last.Slot} || receiver.Slot != last.Receiver) {
		t.Fatalf("after %v, %v serves to %v", last, server, receiver)
	}
}
