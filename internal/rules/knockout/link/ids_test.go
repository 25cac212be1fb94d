package link

import (
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

func TestAnIDGivesItsRound(t *testing.T) {
	for id, want := range map[string]string{
		"F": "knockout.final", "sf2": "knockout.semi_finals", "R32-16": "knockout.round_of lines=32", "3rd": "drawn.third_place",
		"C-QF1": "knockout.in_consolation reached=knockout.quarter_finals", "": "", "SF3": "", "C-3RD": "", "Play-off": "",
	} {
		if got := knockout.Title(parse(id, event.MainDraw)).String(); got != want {
			t.Errorf("%q is %q, not %q", id, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, id := range []string{"F", "c-sf2", "QF5", "R16-8", "R8-1", "R24-1", "F1", "R-0", "3RD2"} {
		f.Add(id)
	}
	f.Fuzz(func(t *testing.T, id string) {
		if node := parse(id, event.MainDraw); node != nil && (node.Width < 1 || node.Name != strings.ToUpper(id)) {
			t.Errorf("%q is at %+v", id, node)
		}
	})
}
