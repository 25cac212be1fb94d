package trf

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/swiss"
)

const afterOneRound = `001    2      Birch                             2100                             0.0    3     4 b 0
001    1      Ash                               2200                             1.0    1     3 w 1
001    3      Cedar                             2000                             0.0    4     1 b 0
001    4      Dale                              1900                             1.0    2     2 w 1
`

func TestDirections(t *testing.T) {
	for lines, want := range map[string]string{
		"XXC rank black1":               "unstated black 0 {[] [] [] [2 1 3 4] }",
		"152 W\nXXC white1":             "unstated white 0 {[] [] [] [] }",
		"XXZ 4 2\nXXZ 2":                "unstated  0 {[{4 1 2 1} {2 1 2 1}] [] [] [] }",
		"XXP 1 2 4\n260   2   3    1 4": "unstated  0 {[] [{0 0 [1 2 4]} {2 3 [1 4]}] [] [] }",
		"240 H 002    4\nXXZ 4":         "unstated  0 {[] [] [] [] }",
		"XXA    2       0.5":            "unstated  0 {[] [] [{2 2 [2] 0.5}] [] }",
		"192 FIDE_DUTCH_2026_BAKU":      "swiss  2 {[] [] [] [] }",
		"192 FIDE_DUTCH_BAKU\n250       1.0   1   2    1    2\nXXA    1  1.0": "swiss  0 {[] [] [{1 1 [1 2] 1} {2 2 [1 2] 1}] [] }",
	} {
		read, err := Read("", afterOneRound+lines)
		if err != nil {
			t.Fatal(err)
		}
		if got := directionsOf(read.Event); got != want {
			t.Errorf("%q reads as %s, not %s", lines, got, want)
		}
	}
}

func directionsOf(e *event.Event) string {
	s := e.Stages[0]
	return fmt.Sprint(cmp.Or(s.System, "unstated"), " ", s.FirstColour, " ", s.Accelerated, " ", e.Constraints)
}

func TestADirectionThatCannotBeFollowedStopsOnlyAPairing(t *testing.T) {
	for lines, want := range map[string]string{
		"192 FIDE_DUBOV":                  "5 trf.other_system",
		"192 FIDE_DUTCH_2017":             "5 trf.other_system",
		"XXQ 1":                           "5 trf.unsupported",
		"XXC green1":                      "5 trf.unsupported",
		"310   1 Team":                    "5 trf.has_teams",
		"152 B\nXXC white1":               "6 trf.two_colours",
		"XXZ 9":                           "5 trf.no_such_player",
		"XXP 1":                           "5 trf.bad_record",
		"XXA 1 1.0 1.0":                   "5 trf.not_a_number",
		"250  2.0  1.0   1   2    1    2": "5 trf.bad_record",
		"XXA    1  1.0\nXXA    1  0.5":    "6 trf.two_bonuses",
		"162  X 0.0":                      "5 trf.value_unsupported",
	} {
		read, err := Read("", afterOneRound+lines)
		if err != nil {
			t.Fatal(err)
		}
		_, err = pairing.Prepare(read.Event, settings.Book("chess"), 1, "swiss", pairing.Setup{}, nil)
		if f := fault.Of(err); len(f) == 0 || fmt.Sprint(f[0].Place, " ", f[0].Phrase.Code) != want {
			t.Errorf("%q gives %v, not %s", lines, err, want)
		}
	}
}

// withNextRound returns the report of a text after one more round, or nil.
func withNextRound(text string) (*Report, int) {
	read, err := Read("", text)
	if err != nil || len(read.Event.Entries) > 50 {
		return nil, 0
	}
	book := settings.Book("chess")
	book.Points = read.Scale
	prepared, err := pairing.Prepare(read.Event, book, 1, "swiss", pairing.Setup{}, lot.New(1))
	if err != nil {
		return nil, 0
	}
	round, err := pairing.Pair(prepared.Event, book, 1, 0)
	if err != nil {
		return nil, 0
	}
	read.Event = prepared.Event
	read.Event.Matches = append(read.Event.Matches, round.Rows()...)
	return read, round.Number
}

func TestAmendLeavesTheRestAlone(t *testing.T) {
	const rest = "### a comment\nFRA    1      national data\n"
	text := strings.NewReplacer("Ash     ", "Ash ต้น ", "Dale  ", "Däle ").Replace(afterOneRound)
	report, round := withNextRound(rest + text + "XXZ 2\n")
	got, ok := Amend(strings.ReplaceAll(rest+text+"XXZ 2\n", "\n", "\r"), report, round)
	want := rest + strings.NewReplacer(
		"4 b 0\n", "4 b 0  0000 - Z\n", "3 w 1\n", "3 w 1     4 b\n", "0.0    4     1 b 0\n", "1.0    4     1 b 0  0000 - U\n", "2 w 1\n", "2 w 1     1 w\n",
	).Replace(text)
	got = strings.ReplaceAll(got, "\r", "\n")
	if !ok || got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

// Whatever can be paired can be written back, or anew, and reads with that round.
func FuzzDirections(f *testing.F) {
	for _, lines := range []string{"", "XXZ 2\nXXC rank", "XXP 1 4\nXXA    1  1.0  1.0", "240 H 002    3\n260   2   2    1    4\nXXS W=3 D=1"} {
		f.Add(afterOneRound + lines)
	}
	f.Fuzz(func(t *testing.T, text string) {
		report, round := withNextRound(text)
		if report == nil || strings.ContainsAny(text, "\r\x1a\ufeff") || !utf8.ValidString(text) { // which decoding sees to
			return
		}
		var anew strings.Builder
		if err := Write(&anew, report); err != nil {
			t.Fatal(err)
		}
		amended, _ := Amend(text, report, round)
		for _, written := range []string{amended, strings.ReplaceAll(anew.String(), "\r", "")} {
			again, err := Read("", written)
			if err != nil || len(again.Event.Constraints.Refused) > 0 || !sameBoards(again.Event, report.Event, round) {
				t.Fatalf("%v in\n%s", err, written)
			}
		}
	})
}

func sameBoards(a, b *event.Event, round int) bool {
	first, second := swiss.Published(a, 1, round), swiss.Published(b, 1, round)
	return len(first) == len(second) && !slices.ContainsFunc(first, func(board swiss.Board) bool { return !slices.Contains(second, board) })
}
