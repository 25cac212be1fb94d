package system

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	berger "github.com/drawhall/drawhall/roundrobin"
)

// A Draw is one stage as a step leaves it.
type Draw struct {
	Plan    Plan
	Number  int // of the stage
	Stage   event.Stage
	Matches []event.Match // all of the stage's; any that it had before come first
	Step    Step

	Before []event.Match // all of the bracket before, if the step has taken that on too

	Lists    []List
	Bowl     *Bowl           // nil unless people can make this draw with lots
	Turns    []VarmaTurn     // of a Varma draw
	Round    *pairing.Round  // of a Swiss: the one that is new
	Notes    []phrase.Phrase // what the matches do not show
	Warnings fault.List      // about the event as it was
}

// A Step says what a draw has done.
type Step uint8

// The steps.
const (
	Drawn     Step = iota + 1 // the stage is new
	Continued                 // it has further matches, or names where it had feeds
	Waiting                   // nothing, until more results are in
	Finished                  // nothing, since all is played
)

// A List holds the entries of a group, a half or a team by start number.
type List struct {
	Name    string
	Entries []event.EntryID
}

// Apply returns e after the draw.
func (d *Draw) Apply(e *event.Event) *event.Event {
	if d.Before != nil {
		e = e.WithStage(d.Number-1, e.Stages[d.Number-2], d.Before)
	}
	e = e.WithStage(d.Number, d.Stage, d.Matches)
	e.SetStartList(d.Number, d.StartList())
	return e
}

// StartList returns the entries by the start numbers that the draw gives them, if it does.
// A later stage has numbers of its own only if it is paired by them.
func (d *Draw) StartList() []event.EntryID {
	if len(d.Lists) != 1 || d.Number > 1 && !d.Stage.Traits().PairsRounds {
		return nil
	}
	return d.Lists[0].Entries
}

// Exchange lets two entries of a newly drawn stage or round change places.
func (d *Draw) Exchange(a, b event.EntryID) error {
	if d.Round != nil {
		return d.exchangeInRound(a, b)
	}
	plays := func(id event.EntryID) bool {
		return id != event.Nobody && slices.ContainsFunc(d.Matches, func(m event.Match) bool { return slices.Contains(m.Sides[:], id) })
	}
	fixedLists := d.Stage.Traits().CarriesTable || d.Stage.Traits().TwoTeams
	if d.Step != Drawn || !plays(a) || !plays(b) ||
		fixedLists && slices.Contains(d.Lists[0].Entries, a) != slices.Contains(d.Lists[0].Entries, b) {
		return fault.New("draw.no_exchange")
	}
	exchange := func(ids []event.EntryID) {
		for i, id := range ids {
			switch id {
			case a:
				ids[i] = b
			case b:
				ids[i] = a
			}
		}
	}
	for i := range d.Matches {
		exchange(d.Matches[i].Sides[:])
	}
	knockout.ExchangeEdges(d.Matches, a, b)
	for _, list := range d.Lists {
		exchange(list.Entries)
	}
	d.Turns = nil // they no longer lead to these numbers
	return nil
}

// exchangeInRound is [Draw.Exchange] for a Swiss, whose start numbers stay.
func (d *Draw) exchangeInRound(a, b event.EntryID) error {
	if err := d.Round.Exchange(a, b); err != nil {
		return err
	}
	rows := d.Round.Rows()
	copy(d.Matches[len(d.Matches)-len(rows):], rows)
	return nil
}

// A VarmaTurn is a federation's, or a club's, in a Varma draw.
type VarmaTurn struct {
	Federation string          // empty for an entry that has none
	Entries    []event.EntryID // in the order of the pick's numbers
	berger.Pick
}

// Describe says who has the nth turn, and which envelope it picks.
func (t VarmaTurn) Describe(n int) phrase.Phrase {
	var name any = t.Federation
	if t.Federation == "" {
		name = phrase.New("drawn.no_federation")
	}
	if t.Envelope == "" {
		return phrase.New("drawn.turn", "turn", n, "name", name)
	}
	if len(t.Open) == 1 {
		t.Open = nil
	}
	return phrase.New("drawn.picks", "turn", n, "name", name, "open", strings.Join(t.Open, "/"), "envelope", t.Envelope)
}
