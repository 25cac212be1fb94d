package event

import "testing"

var byeWords = map[string]Outcome{
	"( half point bye )": Draw, "1/2 BYE": Draw, "bye (½)": Draw, "Full-point bye": Win, "0 pt bye": Loss,
	"bye": 0, "Bye 1": 0, "Half Moon Bye": 0, "Onebye": 0,
}

func TestByeWorth(t *testing.T) {
	for text, want := range byeWords {
		if got := ByeWorth(text); got != want {
			t.Errorf("%q is worth %d, not %d", text, got, want)
		}
	}
}

// The desk accepts no name that a file would take for a bye.
func FuzzByeWorth(f *testing.F) {
	for text := range byeWords {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if ByeWorth(text) != 0 && !IsReserved(text) {
			t.Errorf("%q is a bye, and may be a name", text)
		}
	})
}
