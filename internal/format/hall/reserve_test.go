package hall

import (
	"strings"
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

func readReservation(text string) string {
	terms := Terms{Courts: "1-4,Show", Reserve: []string{text}, Sports: []string{"badminton", "goals"}}
	h, err := terms.Read([]*event.Event{{Name: "Mixed doubles"}, {Name: "U=12 final"}}, time.Time{})
	if err != nil {
		return fault.Codes(err)[0]
	}
	return WriteReserved(h.Reserved)[0]
}

func TestReadingAReservation(t *testing.T) {
	for text, want := range map[string]string{
		"mixed  Doubles = 3":          "Mixed doubles=3",
		"Mixed doubles Semifinal=1-2": "Mixed doubles semi-finals=1,2",
		"U=12 final=1":                "U=12 final=1",
		"Football=show":               "goals=Show",
		"badminton finals=1, Show":    "badminton final=1,Show",
		"round of 16=1":               "round of 16=1",
		"Round 3=1":                   "round 3=1",
		"แบดมินตัน รอบชิงชนะเลิศ=๒": "badminton final=2",
		"round of 12=1":                 "plan.unknown_reserved",
		"chess=1":                       "plan.unknown_reserved",
		"=1":                            "plan.unknown_reserved",
		"final":                         "courts.bad_reservation",
		"final=":                        "courts.bad_reservation",
		"final=9":                       "courts.no_such_court",
		"Mixed doubles third place=1,1": "plan.court_twice",
	} {
		if got := readReservation(text); got != want {
			t.Errorf("%q is read as %q, not %q", text, got, want)
		}
	}
}

// What is read can be written into the form, and is then read alike.
func FuzzReservation(f *testing.F) {
	f.Add("Mixed doubles round of 16=1-2, show")
	f.Fuzz(func(t *testing.T, text string) {
		if once := readReservation(text); strings.Contains(once, "=") && readReservation(once) != once {
			t.Errorf("%q is read as %q, and that as %q", text, once, readReservation(once))
		}
	})
}
