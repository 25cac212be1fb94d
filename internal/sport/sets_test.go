package sport_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/locale"
	_ "github.com/drawhall/drawhall/internal/seeded"
	"github.com/drawhall/drawhall/internal/sport"
)

// playSets plays a match point by point, and returns its sets in full and in the short form.
func playSets(t *rapid.T, n sport.Notation) (full, short []string) {
	f, sets := n.Scoring, []badminton.Score{{}}
	for {
		last := len(sets) - 1
		sets[last][rapid.IntRange(0, 1).Draw(t, "winner")]++
		over := f.Check(sets) == nil
		if !over && f.CheckUnfinished(append(slices.Clip(sets), badminton.Score{})) != nil {
			continue
		}
		set := sets[last]
		text, loser := set.String(), fmt.Sprint(set[1])
		if set[0] < set[1] {
			loser = fmt.Sprint("-", set[0])
		}
		if n.Traits().TieBreaks && set[0]+set[1] == 13 {
			text += fmt.Sprintf("(%d)", rapid.IntRange(0, 20).Draw(t, "tie-break"))
		}
		if n.Traits().TieBreaks && last == 2 && rapid.Bool().Draw(t, "match tie-break") {
			text = rapid.SampledFrom([]string{"[10-0]", "[8-10]", "[13-11]"}).Draw(t, "points")
		}
		full, short = append(full, text), append(short, loser)
		if over {
			return full, short
		}
		sets = append(sets, badminton.Score{})
	}
}

func TestWhatIsPlayedReadsBackFromEitherSide(t *testing.T) {
	for _, name := range settings.Names() {
		n := settings.Book(name).Notation
		if !n.Traits().ShortForm && !n.Traits().TieBreaks {
			continue
		}
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			full, short := playSets(t, n)
			text := strings.Join(full, " ")
			played := rapid.IntRange(1, len(full)).Draw(t, "sets played")
			if played < len(full) {
				text = strings.Join(full[:played], " ") + " retired:away"
			}
			r, err := n.Read(text, false)
			if err != nil || n.Write(r) != text {
				t.Fatalf("%q is written %q, %v", text, n.Write(r), err)
			}
			turned := r.From(event.Away)
			if again, err := n.Read(n.Write(turned), false); err != nil || !reflect.DeepEqual(again, turned) {
				t.Fatalf("%q from the other side is %+v, %v", text, again, err)
			}
			if joined, err := n.Join(n.Split(r)); err != nil || joined != text {
				t.Fatalf("%q is split and joined as %q, %v", text, joined, err)
			}
			if n.Traits().ShortForm && played == len(full) {
				brief := fmt.Sprintf("%d:%d (%s)", r.Score[0], r.Score[1], strings.Join(short, ", "))
				if again, err := n.Read(brief, false); err != nil || !reflect.DeepEqual(again, r) {
					t.Fatalf("%q is %q, %v; want %q", brief, n.Write(again), err, text)
				}
			}
		}))
	}
}

func TestAFaultSpeaksTheSportsWords(t *testing.T) {
	for _, c := range []struct{ rules, text, english, thai string }{
		{"bwf-21", "21-20 21-9", "game 1 cannot end at 21-20: it takes 22 points", "เกมที่ 1"},
		{"takraw", "16-14 15-3", "set 1 cannot end at 16-14: it takes 17 points", "เซตที่ 1"},
		{"volleyball", "25-1 1-25 25-1 1-25 25-19", "set 5 cannot reach 25-19", "เซตที่ 5"},
		{"tennis", "6-5 6-0", "set 1 cannot end at 6-5: it takes 7 games", "7 เกม"},
		{"tennis", "4-6 7-6(10-8)", "not over after set 2", "เซตที่ 2"},
		{"padel", "6-4 6-4 [10-7]", "set 3", "เซตที่ 3"},
	} {
		_, err := settings.Book(c.rules).Notation.Read(c.text, false)
		if err == nil {
			t.Fatalf("%s accepts %q", c.rules, c.text)
		}
		english, thai := locale.English.Fault(fault.Of(err)[0]), locale.Thai.Fault(fault.Of(err)[0])
		if !strings.Contains(english, c.english) || !strings.Contains(thai, c.thai) {
			t.Errorf("%s, %q: %s; %s", c.rules, c.text, english, thai)
		}
	}
}
