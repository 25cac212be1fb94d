package pairing_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	_ "github.com/drawhall/drawhall/internal/stages" // declares the systems
)

var book = &rulebook.Rulebook{Points: rulebook.Scale{Win: event.One, Draw: event.Half, ForfeitWin: event.One, Bye: event.One}}

// The ids of the entries A, B, C and so on.
const (
	idA event.EntryID = iota + 1
	idB
	idC
	idD
	idE
)

// threeRounds leaves nothing to the lot.
var threeRounds = pairing.Setup{Rounds: 3, FirstColour: event.White}

// enter adds an entry, whose name is the next letter.
func enter(e *event.Event, entry event.Entry) {
	entry.ID = event.EntryID(len(e.Entries) + 1)
	entry.Name = string(rune('A' + len(e.Entries)))
	e.Entries = append(e.Entries, entry)
}

func rated(ratings ...int) *event.Event {
	e := new(event.Event)
	for _, rating := range ratings {
		enter(e, event.Entry{Rating: rating})
	}
	return e
}

// strongestFirst returns an event whose start numbers will follow the alphabet.
func strongestFirst(entries int) *event.Event {
	e := new(event.Event)
	for i := range entries {
		enter(e, event.Entry{Rating: 2400 - 100*i})
	}
	return e
}

func prepare(t *testing.T, e *event.Event, system event.System, setup pairing.Setup) *pairing.Prepared {
	t.Helper()
	p, err := pairing.Prepare(e, book, 1, system, setup, lot.New(1))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func newSwiss(t *testing.T, entries int) *event.Event {
	t.Helper()
	return prepare(t, strongestFirst(entries), "swiss", threeRounds).Event
}

func pair(t *testing.T, e *event.Event, number int) *pairing.Round {
	t.Helper()
	round, err := pairing.Pair(e, book, 1, number)
	if err != nil {
		t.Fatal(err)
	}
	return round
}

// play adds a round to its event. The lower start number wins each game.
func play(e *event.Event, round *pairing.Round) {
	for _, row := range round.Rows() {
		if !row.IsBye() {
			row.Result = event.Result{Kind: event.Played, Outcomes: [2]event.Outcome{event.Win, event.Loss}}
			if e.Entry(row.Sides[event.Away]).Number < e.Entry(row.Sides[event.Home]).Number {
				slices.Reverse(row.Result.Outcomes[:])
			}
		}
		e.Matches = append(e.Matches, row)
	}
}

func afterOneRound(t *testing.T, entries int) *event.Event {
	t.Helper()
	e := newSwiss(t, entries)
	play(e, pair(t, e, 0))
	return e
}

func names(e *event.Event, ids []event.EntryID) string {
	var letters string
	for _, id := range ids {
		if id != event.Nobody {
			letters += e.Entry(id).Name
		}
	}
	return letters
}

func wantField(t *testing.T, e *event.Event, want string) {
	t.Helper()
	if got := names(e, pairing.Field(e, 1)); got != want {
		t.Errorf("the field is %s, want %s", got, want)
	}
}

// wantBoards takes boards as "AC DB E": White first, and the bye alone.
func wantBoards(t *testing.T, e *event.Event, boards []pairing.Board, want string) {
	t.Helper()
	var written []string
	for _, board := range boards {
		written = append(written, names(e, board[:]))
	}
	if got := strings.Join(written, " "); got != want {
		t.Errorf("the boards are %q, want %q", got, want)
	}
}

func wantFaults(t *testing.T, err error, want ...string) {
	t.Helper()
	if got := fault.Codes(err); !slices.Equal(got, want) {
		t.Errorf("the faults are %v, want %v", got, want)
	}
}

func codes(phrases []phrase.Phrase) []string {
	var all []string
	for _, p := range phrases {
		all = append(all, p.Code)
	}
	return all
}

func wantPhrases(t *testing.T, phrases []phrase.Phrase, want ...string) {
	t.Helper()
	if got := codes(phrases); !slices.Equal(got, want) {
		t.Fatalf("the phrases are %v, want %v", got, want)
	}
}
