package badminton_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/badminton"
)

const (
	home = badminton.Home
	away = badminton.Away
)

// script reads actions from words: "h" and "a" are rallies, "20h" is twenty
// of them, "20=" is twenty for each side in turn, and "red:a" is that kind for that side.
func script(text string) []badminton.Action {
	sides := map[string][]badminton.Side{"h": {home}, "a": {away}, "=": {home, away}, "": {home}}
	var actions []badminton.Action
	for word := range strings.FieldsSeq(text) {
		if kind, side, ok := strings.Cut(word, ":"); ok {
			actions = append(actions, badminton.Action{Kind: badminton.Kind(kind), Side: sides[side][0]})
			continue
		}
		times := 1
		_, _ = fmt.Sscanf(word, "%d", &times) // once, if there is no number
		for range times {
			for _, side := range sides[word[len(word)-1:]] {
				actions = append(actions, badminton.Action{Kind: badminton.Rally, Side: side})
			}
		}
	}
	return actions
}

func play(t testing.TB, rules, text string) (badminton.Match, error) {
	t.Helper()
	m, err := badminton.Doubles(format(t, rules))
	for _, action := range script(text) {
		if err != nil {
			t.Fatalf("%s: before %v: %v", text, action, err)
		}
		m, err = m.Apply(action)
	}
	return m, err
}

func describe(m badminton.Match) string {
	text := fmt.Sprint(m.Games())
	note := func(holds bool, word string) {
		if holds {
			text += " " + word
		}
	}
	cues := m.Cues()
	note(cues.Interval, "interval")
	note(cues.ChangeEnds, "change")
	note(cues.GamePoint, "called")
	for side, letter := range []string{"h", "a"} {
		winner, won := m.Winner()
		note(m.GamePoint(badminton.Side(side)), "game:"+letter)
		note(m.MatchPoint(badminton.Side(side)), "match:"+letter)
		note(won && int(winner) == side, "won:"+letter)
	}
	note(m.OnLeft() == away, "swapped")
	note(m.Over(), "by:"+string(m.Ending()))
	return text
}

func TestMatch(t *testing.T) {
	for _, c := range []struct{ rules, script, want string }{
		{"bwf-21", "11h", "[11-0] interval"},
		{"bwf-21", "11h 11a", "[11-11]"},
		{"bwf-21", "11h let:", "[11-0]"},
		{"bwf-21", "20h", "[20-0] called game:h"},
		{"bwf-21", "20h 19a", "[20-19] game:h"},
		{"bwf-21", "20= h", "[21-20] game:h"},
		{"bwf-21", "29=", "[29-29] called game:h game:a"},
		{"bwf-21", "21h 29=", "[21-0 29-29] called game:h match:h game:a swapped"},
		{"bwf-21", "21h 21a 11a", "[21-0 0-21 0-11] interval change swapped"},
		{"bwf-21", "ends:a 21h", "[21-0]"},
		{"bwf-15", "15a 20= a", "[0-15 20-21] won:a swapped by:rally"},
		{"simple", "20=", "[20-20] called game:h match:h game:a match:a"},
		{"5x11", "6h", "[6-0]"},
		{"5x11", "22h 22a 6h", "[11-0 11-0 0-11 0-11 6-0] interval change swapped"},
		{"5x11, set to 13", "10= 2h", "[12-10] called game:h"},
		{"2x21", "21h 20a", "[21-0 0-20] called game:a swapped"},
		{"2x21", "21h 21a", "[21-0 0-21] swapped by:rally"},
		{"1x21, start 6-0", "8h", "[14-0] interval change swapped"},
		{"1x21, start -5-0", "13h", "[8-0] interval change swapped"},

		{"bwf-21", "red:h", "[]"},
		{"bwf-21", "play: red:h", "[0-1]"},
		{"bwf-21", "10h yellow:a red:a", "[11-0] interval"},
		{"bwf-21", "21h red:h serve:a", "[21-0 0-1] swapped"},
		{"simple", "20h red:a", "[21-0] won:h by:red"},
		{"simple", "21h red:h", "[21-0] won:h by:rally"},
		{"bwf-21", "21h 20h retire:h", "[21-0 20-0] won:a swapped by:retire"},
		{"bwf-21", "a black:a", "[0-1] won:h by:black"},
		{"bwf-21", "serve:a walkover:h", "[] won:a by:walkover"},
		{"bwf-21", "h suspend: play: h", "[2-0]"},
	} {
		m, err := play(t, c.rules, c.script)
		if got := describe(m); err != nil || got != c.want {
			t.Errorf("%s, %s: got %q, %v; want %q", c.rules, c.script, got, err, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]badminton.Reason{
		"smash:":                badminton.ErrAction,
		"42h h":                 badminton.ErrOver,
		"retire:h black:a":      badminton.ErrOver,
		"h serve:h":             badminton.ErrBegun,
		"21h walkover:a":        badminton.ErrBegun,
		"21h serve:a":           badminton.ErrServingSide,
		"play: red:a serve:a":   badminton.ErrServingSide,
		"suspend: h":            badminton.ErrSuspended,
		"yellow:a 21h yellow:a": badminton.ErrWarned,
	} {
		if _, err := play(t, "bwf-21", text); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", text, err, want)
		}
	}
	if _, err := (badminton.Match{}).Apply(badminton.Action{Kind: badminton.Rally}); err == nil {
		t.Error("the zero Match took a rally")
	}
	if _, err := badminton.Singles(badminton.Format{}); !errors.Is(err, badminton.ErrGames) {
		t.Errorf("the zero Format: got %v", err)
	}
}

// Law 11.4: the serve passes from the first server to the first receiver's
// partner, the first server's partner, the first receiver, and round again.
func TestOrderOfService(t *testing.T) {
	m, _ := play(t, "bwf-21", "serve:h")
	order := []badminton.Player{{Side: home}, {Side: away, Slot: 1}, {Side: home, Slot: 1}, {Side: away}}
	for turn := range 12 {
		if got := m.Server(); got != order[turn%4] {
			t.Fatalf("turn %d: %v serves", turn, got)
		}
		if turn%3 == 0 {
			m, _ = m.Apply(badminton.Action{Kind: badminton.Rally, Side: m.Server().Side})
		}
		m, _ = m.Apply(badminton.Action{Kind: badminton.Rally, Side: m.Receiver().Side})
	}
}

func TestApplyAllocatesNothing(t *testing.T) {
	start, _ := play(t, "bwf-21", "")
	actions := script("serve:a yellow:h yellow:h 29= let: red:h 21h serve:a 21a h")
	allocs := testing.AllocsPerRun(10, func() {
		m := start
		for _, action := range actions {
			m, _ = m.Apply(action)
		}
	})
	if allocs != 0 {
		t.Errorf("a match took %v allocations", allocs)
	}
}

func BenchmarkRally(b *testing.B) {
	for _, c := range []struct{ name, before string }{{"first", ""}, {"after-175", "29= h 29= a 28= h"}} {
		m, _ := play(b, "bwf-21", c.before)
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = m.Apply(badminton.Action{Kind: badminton.Rally, Side: away})
			}
		})
	}
}
