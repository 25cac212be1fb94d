package locale

import (
	"testing"

	"github.com/drawhall/drawhall/internal/event"
)

func TestADateInAPhraseIsTheReadersOnAPage(t *testing.T) {
	for l, want := range map[*Language]string{Thai: "2026-03-14", Thai.OnPage(): "14 มี.ค. 2569", English.OnPage(): "14 Mar 2026"} {
		if got := l.Say("tournament.when", "date", event.Date{Year: 2026, Month: 3, Day: 14}, "time", event.Clock{}); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
