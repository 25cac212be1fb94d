package settings

import (
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/fault"
)

var typedValues = map[string]string{
	"points\u00a0=\u00a03-1-0 # as usual":     "3-1-0",
	"rules = uefa\t#2024":                     "uefa",
	`rules = "my # rules"  # mine`:            "my # rules",
	"adjust = East\u00a0=\u202f-2 #late":      "East = -2",
	"adjust = Anan #12 = -1: rule #5 # check": "Anan #12 = -1: rule #5",
	"adjust = Team # 1=-2":                    "Team # 1=-2",
	"apart = Anan #1; Anan #b # siblings":     "Anan #1; Anan #b",
	"fact = LOTS: Anan #2 = 1 #drawn":         "LOTS: Anan #2 = 1",
}

func TestValuesAsTyped(t *testing.T) {
	for text, want := range typedValues {
		if got, err := ParseLine(text, fault.Place{}); err != nil || got.Value != want {
			t.Errorf("%q has the value %q, not %q (%v)", text, got.Value, want, err)
		}
	}
}

// A comment only ever cuts a value short, and a name that Drawhall writes never begins one.
func FuzzComments(f *testing.F) {
	for text := range typedValues {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if got := withoutComment("adjust", text); !strings.HasPrefix(text, got) {
			t.Errorf("%q became %q", text, got)
		}
		value := " " + quoteName(text) + "=-1"
		if got := withoutComment("adjust", value); got != value {
			t.Errorf("%q became %q", value, got)
		}
	})
}
