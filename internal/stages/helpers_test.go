package stages_test

import (
	"fmt"
	"slices"

	"pgregory.net/rapid"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/format/settings"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

var chess = settings.Book("chess")

// entries returns an event whose first entries are seeds, and whose entries
// have the given clubs in turn.
func entries(size, seeds int, clubs ...string) *event.Event {
	e := new(event.Event)
	for i := range size {
		entry := event.Entry{Name: fmt.Sprintf("Entry %02d", i+1)}
		if i < seeds {
			entry.Seed = i + 1
		}
		if len(clubs) > 0 {
			entry.Club = clubs[i%len(clubs)]
		}
		e.Enter(entry)
	}
	return e
}

func anyClubs(t *rapid.T, size int) []string {
	return rapid.SliceOfN(rapid.SampledFrom([]string{"", "a", "b", "c", "d", "e", "f", "g"}), size, size).Draw(t, "clubs")
}

func anyUrn(t *rapid.T) *lot.Urn { return lot.New(rapid.Uint64().Draw(t, "seed")) }

// next takes a step that must succeed.
func next(t rapid.TB, e *event.Event, plan system.Plan, urn *lot.Urn) (*system.Draw, *event.Event) {
	t.Helper()
	d, err := stages.Next(e, chess, plan, urn)
	if err != nil {
		t.Fatalf("%+v: %v", plan, err)
	}
	return d, d.Apply(e)
}

// play gives each match that is ready the score that judge returns for its sides.
func play(e *event.Event, judge func(home, away event.EntryID) int) *event.Event {
	e = e.Clone()
	for i := range e.Matches {
		if m := &e.Matches[i]; m.IsOpen() && !lacksSide(*m) {
			m.Result = event.Result{Kind: event.Played, Outcomes: event.Outcomes([2]int{judge(m.Sides[0], m.Sides[1]), 0})}
		}
	}
	return e
}

func lacksSide(m event.Match) bool { return slices.Contains(m.Sides[:], event.Nobody) }

func lowerWins(home, away event.EntryID) int { return int(away - home) }
func allDrawn(_, _ event.EntryID) int        { return 0 }

// reverse turns the result between two entries round.
func reverse(e *event.Event, a, b event.EntryID) *event.Event {
	e = e.Clone()
	at := slices.IndexFunc(e.Matches, func(m event.Match) bool {
		return m.Sides == [2]event.EntryID{a, b} || m.Sides == [2]event.EntryID{b, a}
	})
	slices.Reverse(e.Matches[at].Result.Outcomes[:])
	return e
}

// cards returns each entry's colours and opponents in order, and fails if one
// is seated twice in a round.
func cards(t rapid.TB, matches []event.Match) (colours map[event.EntryID]string, opponents map[event.EntryID][]event.EntryID) {
	colours, opponents = map[event.EntryID]string{}, map[event.EntryID][]event.EntryID{}
	seated := map[[2]int]bool{}
	for _, m := range matches {
		for side, id := range m.Sides {
			if seated[[2]int{m.Round, int(id)}] && id != event.Nobody {
				t.Fatalf("entry %d is twice in round %d", id, m.Round)
			}
			seated[[2]int{m.Round, int(id)}] = true
			if !m.IsBye() {
				colours[id] += "WB"[side : side+1]
				opponents[id] = append(opponents[id], m.Sides[1-side])
			}
		}
	}
	return colours, opponents
}

func distinct(ids []event.EntryID) int { return len(slices.Compact(slices.Sorted(slices.Values(ids)))) }
