package pairing_test

import (
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/pairing"
)

func admit(t *testing.T, e *event.Event) *pairing.Prepared {
	t.Helper()
	p, err := pairing.Admit(e)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestNumbersFollowSeedsAndThenRatings(t *testing.T) {
	e := rated(1500, 2100, 0, 1800, 2500)
	e.Entry(idD).Seed = 1
	e.Entry(idE).Withdrawn = true
	p := prepare(t, e, "swiss", threeRounds)
	wantField(t, p.Event, "DBAC")
	if got := names(e, p.StartList); got != "DBAC" {
		t.Errorf("the start list is %s", got)
	}
	wantField(t, e, "") // Prepare works on a copy

	if again := prepare(t, p.Event, "swiss", threeRounds); again.StartList != nil {
		t.Errorf("with no new number, the start list is %v", again.StartList)
	}
}

func TestNumbersInTheOrderOfEntry(t *testing.T) {
	p, err := pairing.Prepare(rated(1500, 2100, 1800), book, 1, "swiss", pairing.Setup{Rounds: 3, FirstColour: event.White, InOrder: true}, nil)
	if err != nil {
		t.Fatal(err)
	}
	wantField(t, p.Event, "ABC")
}

func TestALateEntryTakesItsPlaceByStrength(t *testing.T) {
	e := afterOneRound(t, 4)
	enter(e, event.Entry{Rating: 2300}) // as B, who came first
	enter(e, event.Entry{})
	p := admit(t, e)
	wantField(t, p.Event, "ABECDF")
	wantPhrases(t, p.Notes, "pairing.late", "pairing.late")
	if note := p.Notes[0]; note.Arg("name") != "E" || note.Arg("number") != 3 {
		t.Errorf("the note is %v", note)
	}
}

func TestALateEntryGoesLastInAnUnratedField(t *testing.T) {
	e := prepare(t, rated(0, 0, 0, 0), "swiss", threeRounds).Event
	play(e, pair(t, e, 0))
	enter(e, event.Entry{Rating: 2800})
	p := admit(t, e)
	wantField(t, p.Event, "ABCDE")
	wantFaults(t, p.Warnings.Err(), "pairing.late_goes_last")
}

func TestBakusGroupKeepsItsLastMember(t *testing.T) {
	e := prepare(t, strongestFirst(10), "swiss", pairing.Setup{Rounds: 5, Baku: true}).Event
	if last := e.Stages[0].Accelerated; last != 6 {
		t.Fatalf("group A of 10 ends at %d, want 6", last)
	}
	play(e, pair(t, e, 0))
	enter(e, event.Entry{Rating: 2800})
	if last := admit(t, e).Stages[0].Accelerated; last != 7 {
		t.Errorf("after a strong late entry it ends at %d, want 7", last)
	}
}

func TestANumberThatIsGivenTwiceIsRefused(t *testing.T) {
	e := newSwiss(t, 4)
	e.Entry(idC).Number = 1
	_, err := pairing.Admit(e)
	wantFaults(t, err, "pairing.number_twice")
}
