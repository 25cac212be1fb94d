package grid

import "testing"

func TestClean(t *testing.T) {
	for cell, want := range map[string]string{
		"\tNorth \u00A0 Gate\n":  "North Gate",
		"\x1b[32mNorth\x1b[0m\a": "North",
		"\u202ENorth\u200B":      "North",
		"Jose\u0301":             "José",
	} {
		if got := Clean(cell); got != want {
			t.Errorf("%q becomes %q, want %q", cell, got, want)
		}
	}
}
