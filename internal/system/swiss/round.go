package swiss

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system"
)

// pairRound pairs the first round of a Swiss or a McMahon, or the next.
func pairRound(d *system.Drawer) error {
	e, book, setup := d.Event, cmp.Or(d.Book, new(rulebook.Rulebook)), setupOf(d.Plan)
	paired := e.RoundsPaired(1)
	d.Step = system.Drawn
	if paired > 0 {
		d.Step = system.Continued
	} else if err := system.CheckEntries(e); err != nil {
		return err
	}
	if setup.Rounds = cmp.Or(setup.Rounds, pairing.Announced(e, book)); setup.Rounds == 0 && paired == 0 {
		setup.Rounds = pairing.UsualRounds(len(slices.DeleteFunc(slices.Clone(e.Entries), func(entry event.Entry) bool { return entry.Withdrawn })))
		d.Note(phrase.New("pairing.rounds_chosen", "count", setup.Rounds))
	}
	if setup.Rounds > 0 && paired >= setup.Rounds {
		if err := system.Unfinished(e.Matches); err != nil {
			return err
		}
		return fault.New("draw.what_next", "stage", 1)
	}
	if book.Points == (rulebook.Scale{}) { // a first draw needs no rulebook
		book = &rulebook.Rulebook{Points: rulebook.Scale{Win: event.One, Draw: event.Half, ForfeitWin: event.One, Bye: event.One}}
	}
	p, err := pairing.Prepare(e, book, d.Stage.System, setup, d.Plan.Has(system.InOrder), d.Urn)
	if err != nil {
		return err
	}
	if d.Round, err = pairing.Pair(p.Event, book, 0); err != nil {
		return err
	}
	if p.StartList != nil || paired == 0 {
		d.Lists = []system.List{{Entries: pairing.Field(p.Event)}}
		if last := slices.IndexFunc(d.Lists[0].Entries, func(id event.EntryID) bool { return p.Entry(id).Number == p.Stages[0].Accelerated }); last >= 0 {
			p.Stages[0].Accelerated = last + 1 // the list closes any gaps in the numbers
		}
	}
	d.Stage, d.Matches = p.Stages[0], append(e.MatchesOf(1), d.Round.Rows()...)
	d.Notes, d.Warnings = append(d.Notes, p.Notes...), p.Warnings
	return nil
}

func setupOf(p system.Plan) pairing.Setup {
	return pairing.Setup{
		Rounds:      p.Count(Rounds),
		FirstColour: event.Colour(p.Text(FirstColour)),
		Baku:        p.Has(Baku),
		Bar:         p.Grade(Bar),
		Floor:       p.Grade(Floor),
		NoHandicap:  p.Has(NoHandicap),
	}
}
