package event

import "testing"

func TestCleanText(t *testing.T) {
	for text, want := range map[string]string{
		"\tNorth \u00A0 Gate\n":  "North Gate",
		"\x1b[32mNorth\x1b[0m\a": "North",
		"\u202ENorth\u200B":      "North",
		"Jose\u0301":             "José",
	} {
		if got := CleanText(text); got != want {
			t.Errorf("%q becomes %q, want %q", text, got, want)
		}
	}
}
