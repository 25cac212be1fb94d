package stages

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// swissSystem returns the system by which the plan asks for a round of the first
// stage to be paired, if it does. A sheet made by hand need not state it.
func (d *drawer) swissSystem() (event.System, bool) {
	e, asked := d.event, d.Plan.System
	if len(e.Stages) != 1 {
		return asked, len(e.Stages) == 0 && asked.IsSwiss()
	}
	stated := e.Stages[0].System
	if asked == event.Unstated && d.book != nil {
		asked, _ = standings.SystemOf(e, d.book, 1)
	}
	return asked, asked.IsSwiss() && (stated == asked || stated == event.Unstated)
}

// pairRound pairs the first round of a Swiss or a McMahon, or the next.
func (d *drawer) pairRound(system event.System) error {
	e, book, setup := d.event, cmp.Or(d.book, new(rulebook.Rulebook)), d.Plan.Setup
	paired := e.RoundsPaired(1)
	if d.Number = 1; paired > 0 {
		d.Step = Continued
	} else if err := checkEntries(e); err != nil {
		return err
	}
	if setup.Rounds = cmp.Or(setup.Rounds, pairing.Announced(e, book)); setup.Rounds == 0 && paired == 0 {
		setup.Rounds = pairing.UsualRounds(len(slices.DeleteFunc(slices.Clone(e.Entries), func(entry event.Entry) bool { return entry.Withdrawn })))
		d.note(phrase.New("pairing.rounds_chosen", "count", setup.Rounds))
	}
	if setup.Rounds > 0 && paired >= setup.Rounds {
		if err := unfinished(e.Matches); err != nil {
			return err
		}
		return fault.New("draw.what_next", "stage", 1)
	}
	if book.Points == (rulebook.Scale{}) { // a first draw needs no rulebook
		book = &rulebook.Rulebook{Points: rulebook.Scale{Win: event.One, Draw: event.Half, ForfeitWin: event.One, Bye: event.One}}
	}
	p, err := pairing.Prepare(e, book, system, setup, d.Plan.InOrder, d.urn)
	if err != nil {
		return err
	}
	if d.Round, err = pairing.Pair(p.Event, book, 0); err != nil {
		return err
	}
	if p.StartList != nil || paired == 0 {
		d.Lists = []List{{Entries: pairing.Field(p.Event)}}
		if last := slices.IndexFunc(d.Lists[0].Entries, func(id event.EntryID) bool { return p.Entry(id).Number == p.Stages[0].Accelerated }); last >= 0 {
			p.Stages[0].Accelerated = last + 1 // the list closes any gaps in the numbers
		}
	}
	d.Stage, d.Matches = p.Stages[0], append(e.MatchesOf(1), d.Round.Rows()...)
	d.Notes, d.Warnings = append(d.Notes, p.Notes...), p.Warnings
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

// warnOfRoundsLeft tells that a later stage would cut a Swiss short.
func (d *drawer) warnOfRoundsLeft() {
	if rounds := pairing.Announced(d.event, d.book); rounds > 0 && pairing.IsUnderWay(d.event, d.book) {
		d.Warnings.Add(fault.Place{}, "pairing.cut_short", "paired", d.event.RoundsPaired(1), "rounds", rounds)
	}
}
