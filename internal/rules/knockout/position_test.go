package knockout

import "testing"

func TestTitleNamesTheRoundOfAnID(t *testing.T) {
	for id, want := range map[string]string{
		"F": "knockout.final", "sf2": "knockout.semi_finals", "R32-16": "knockout.round_of lines=32", "3RD": "drawn.third_place",
		"C-QF1": "knockout.in_consolation reached=knockout.quarter_finals", "": "", "SF3": "", "Play-off": "",
	} {
		if got := Title(id).String(); got != want {
			t.Errorf("%q is %q, not %q", id, got, want)
		}
	}
}
