package paper

import (
	"cmp"
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/rules/scoresheet"
)

// played scores doubles: h and a are rallies; y, r and x are Away's second player's cards and retirement.
func played(t *testing.T, format, taps string) []band {
	t.Helper()
	f, err := badminton.ParseFormat(format)
	if err != nil {
		t.Fatal(err)
	}
	sheet, _ := scoresheet.Rules{Format: f}.Blank(true)
	for _, tap := range taps {
		action := map[rune]badminton.Action{
			'h': {Kind: badminton.Rally}, 'a': {Kind: badminton.Rally, Side: 1}, 'l': {Kind: badminton.Let},
			'y': {Kind: badminton.Yellow, Side: 1, Slot: 1}, 'r': {Kind: badminton.Red, Side: 1, Slot: 1}, 'x': {Kind: badminton.Retire, Side: 1, Slot: 1},
		}[tap]
		if sheet, err = sheet.Apply(scoresheet.Tap{Action: action}); err != nil {
			t.Fatal(err)
		}
	}
	return bandsOf(sheet.Lines())
}

func (b band) String() string {
	var rows []string
	for row := range 4 {
		text := ""
		for _, column := range b.columns {
			if column.setting {
				text += "/"
			} else {
				text += cmp.Or(column.text[row/2][row%2], ".")
			}
		}
		rows = append(rows, text)
	}
	return strings.Join(rows, " ") + " " + b.result
}

func TestEachScoreStandsInTheNextServersRow(t *testing.T) {
	// Home's second player serves first, from the right. At 0-1 the serve goes to
	// Away's player on the left, at 1-2 to Home's on the left, and so on.
	bands := played(t, "best of 3 to 3, cap 5", "alahyrhh"+"x")
	want := []string{
		"....1.2/34 S0...../.. ..12.../.. R0...WF/.. 4-2",
		"... S0. ... R0. 0-0",
	}
	var got []string
	for _, b := range bands {
		got = append(got, b.String())
	}
	if !slices.Equal(got, want) {
		t.Errorf("the bands are\n%s\nand should be\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
	if end := bands[1].ending; end == nil || *end != (ending{badminton.Player{Side: 1, Slot: 1}, badminton.Retire}) {
		t.Errorf("the match ends with %v", end)
	}
}

func TestALongGameRunsOnAndIsStruckOnce(t *testing.T) {
	bands := played(t, "1x21", strings.Repeat("ha", 29)+"a")
	if len(bands) != 2 || len(bands[0].columns) != bandWidth || bands[0].result != "" || bands[1].result != "29-30" {
		t.Fatalf("the bands are %v", bands)
	}
	if strokes := strings.Count(bands[0].String()+bands[1].String(), "/"); strokes != 4 {
		t.Errorf("%d cells are struck through", strokes)
	}
}
