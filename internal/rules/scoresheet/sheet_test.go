package scoresheet

import (
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/fault"
	_ "github.com/drawhall/drawhall/internal/seeded"
)

var short = badminton.Format{Games: 3, Target: 2}

func second(n int) time.Time { return time.Unix(int64(n), 0) }

// tapped makes a tap of each word, a second apart. "h" and "a" are rallies.
func tapped(words string) (Sheet, error) {
	s, _ := Rules{Format: short}.Blank(false)
	var taps []Tap
	for i, word := range strings.Fields(words) {
		action := badminton.Action{Kind: badminton.Kind(word)}
		if side := slices.Index([]string{"h", "a"}, word); side >= 0 {
			action = badminton.Action{Kind: badminton.Rally, Side: badminton.Side(side)}
		}
		taps = append(taps, Tap{action, second(i)})
	}
	return s.Apply(taps...)
}

func TestAWholeSheet(t *testing.T) {
	s, err := tapped("start serve shuttle h a undo h shuttle shuttle undo red h h yellow undo red confirm")
	if codes := fault.Codes(err); !slices.Equal(codes, []string{"laws.warned"}) || s.Taps() != 13 {
		t.Fatalf("a warning after a fault gave %v after %d taps", codes, s.Taps())
	}
	if s, err = tapped("start serve shuttle h a undo h shuttle shuttle undo red h h red confirm"); err != nil {
		t.Fatal(err)
	}
	if got := Result(s.Match()); got != "2-0 2-1" || s.Shuttles() != 2 || !s.Confirmed() {
		t.Errorf("%s with %d shuttles, confirmed: %v", got, s.Shuttles(), s.Confirmed())
	}
	times := []time.Time{s.Started(), s.Began(), s.Ended(), s.Changed()}
	if want := []time.Time{second(0), second(3), second(12), second(13)}; !slices.Equal(times, want) {
		t.Errorf("times %v, want %v", times, want)
	}
	var told []string
	for _, l := range s.Lines() {
		if side, ok := l.Point(); ok {
			told = append(told, "12"[l.Game():][:1]+"ha"[side:][:1]+l.Score().String())
		}
	}
	if got := strings.Join(told, " "); got != "1h1-0 1h2-0 2a0-1 2h1-1 2h2-1" {
		t.Errorf("the points were %s", got)
	}
}

func TestRefusals(t *testing.T) {
	for words, code := range map[string]string{
		"start undo":           "scoresheet.nothing_to_undo",
		"start start":          "laws.begun",
		"h leave":              "laws.begun",
		"h h h confirm":        "scoresheet.not_over",
		"h h h h h":            "laws.over",
		"h h h h confirm undo": "scoresheet.closed",
		"serve h undo leave h": "scoresheet.closed",
		"smash":                "laws.action",
	} {
		s, err := tapped(words)
		if !slices.Equal(fault.Codes(err), []string{code}) || s.Taps() != strings.Count(words, " ") {
			t.Errorf("%s: %v after %d taps, want %s at the last", words, err, s.Taps(), code)
		}
	}
}

func TestASheetIsItsTapsWithoutThoseUndone(t *testing.T) {
	kinds := []badminton.Kind{badminton.Rally, badminton.Rally, Undo, Shuttle, badminton.Red, badminton.Let, badminton.Serve, badminton.Retire}
	rapid.Check(t, func(t *rapid.T) {
		blank, _ := Rules{Format: short}.Blank(true)
		s, standing := blank, []Tap{}
		for i, kind := range rapid.SliceOfN(rapid.SampledFrom(kinds), 10, 60).Draw(t, "kinds") {
			tap := Tap{badminton.Action{Kind: kind, Side: badminton.Side(rapid.IntRange(0, 1).Draw(t, "side"))}, second(i)}
			var err error
			s, err = s.Apply(tap)
			switch {
			case err != nil:
			case kind == Undo:
				standing = standing[:len(standing)-1]
			default:
				standing = append(standing, tap)
			}
		}
		want, err := blank.Apply(standing...)
		if err != nil || s.Match() != want.Match() || s.Shuttles() != want.Shuttles() || !slices.Equal(s.Lines(), want.Lines()) {
			t.Fatalf("%v, want %v (%v)", s.Lines(), want.Lines(), err)
		}
	})
}
