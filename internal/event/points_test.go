package event

import "testing"

func TestParsePoints(t *testing.T) {
	for text, want := range map[string]string{
		"4": "4", "4.50": "4.5", "7,75": "7.75", "4½": "4.5", "½": "0.5", ".5": "0.5",
		"-8": "-8", "−0.05": "-0.05", "+3": "3",
	} {
		if got, ok := ParsePoints(text); !ok || got.String() != want {
			t.Errorf("ParsePoints(%q) = %v, %v; want %s", text, got, ok, want)
		}
	}
	for _, text := range []string{"", "-", ".", "1.234", "1,000", "1e3", "--1", "-+1", "1.5½", "1_0", "12345678"} {
		if got, ok := ParsePoints(text); ok {
			t.Errorf("ParsePoints(%q) = %v; want a refusal", text, got)
		}
	}
}

func FuzzParsePoints(f *testing.F) {
	f.Add("-4,25")
	f.Add("12½")
	f.Fuzz(func(t *testing.T, text string) {
		p, ok := ParsePoints(text)
		if !ok {
			return
		}
		if again, _ := ParsePoints(p.String()); again != p {
			t.Errorf("%q is %v, which reads back as %v", text, p, again)
		}
	})
}
