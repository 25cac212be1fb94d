package system

import (
	"maps"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
)

func TestAPairFromTwoClubs(t *testing.T) {
	e := new(event.Event)
	for i, club := range []string{"North / South", "South", "East"} {
		e.Entries = append(e.Entries, event.Entry{ID: event.EntryID(i + 1), Club: club, People: make([]event.Person, 2)})
	}
	if got := drawClubs(e); !maps.Equal(got, map[event.EntryID]string{1: "South", 2: "South", 3: "East"}) {
		t.Errorf("the draw takes the clubs %v", got)
	}
	for away, want := range map[event.EntryID]string{2: "South", 3: ""} {
		if got := SharedClub(e, &event.Match{Sides: [2]event.EntryID{1, away}}); got != want {
			t.Errorf("1 and %d share %q, want %q", away, got, want)
		}
	}
}
