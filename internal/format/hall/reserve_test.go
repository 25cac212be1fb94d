package hall

import (
	"testing"
	"time"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/locale"
	"github.com/drawhall/drawhall/internal/rules/courts"
)

var reservedEvents = []*event.Event{{Name: "Mixed doubles"}, {Name: "U=12 final"}, {Name: "Badminton cup"}}

func readReserved(text string) ([]courts.Reservation, error) {
	terms := Terms{Courts: "1-4,Show", Reserve: []string{text}, Sports: []string{"badminton", "goals", "badminton"}}
	h, err := terms.Read(reservedEvents, time.Time{})
	return h.Reserved, err
}

func readReservation(text string) string {
	reserved, err := readReserved(text)
	if err != nil {
		return fault.Codes(err)[0]
	}
	return reserved[0].String()
}

func TestReadingAReservation(t *testing.T) {
	for text, want := range map[string]string{
		"mixed  Doubles = 3":          "Mixed doubles=3",
		"Mixed doubles Semifinal=1-2": "Mixed doubles semi-finals=1,2",
		"U=12 final=1":                "U=12 final=1",
		"Football=show":               "goals=Show",
		"badminton finals=1, Show":    "badminton final=1,Show",
		"Final = Court 1":             "final=1",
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

func TestAReservationIsWrittenInTheReadersLanguage(t *testing.T) {
	reserved := []courts.Reservation{{Of: "badminton", Round: courts.Final, Courts: []string{"1", "2"}}}
	if got := WriteReserved(reserved, reservedEvents, locale.Thai.Word)[0]; got != "แบดมินตัน รอบชิงชนะเลิศ = 1, 2" {
		t.Errorf("it is written as %q", got)
	}
}

// What is read can be written into the form in any language, and is then read alike.
func FuzzReservation(f *testing.F) {
	for _, round := range []string{"", "round of 16", "round of 8", "round 3", "third place", "knockout", "semi-finals", "final"} {
		f.Add("Mixed doubles " + round + "=1-2, show")
		f.Add("goals " + round + "=3")
	}
	f.Fuzz(func(t *testing.T, text string) {
		reserved, err := readReserved(text)
		if err != nil {
			return
		}
		for _, language := range locale.All {
			written := WriteReserved(reserved, reservedEvents, language.Word)[0]
			if again := readReservation(written); again != reserved[0].String() {
				t.Errorf("%q is written as %q, and that is read as %q", text, written, again)
			}
		}
	})
}
