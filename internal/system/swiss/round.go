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
func pairRound(d *system.Drawer, e *event.Event) error {
	book, setup := cmp.Or(d.Book, new(rulebook.Rulebook)), setupOf(d.Plan)
	paired := e.RoundsPaired(d.Number)
	d.Step = system.Drawn
	if paired > 0 {
		d.Step = system.Continued
	} else if err := system.CheckEntries(e); err != nil {
		return err
	}
	setup.Rounds = cmp.Or(setup.Rounds, pairing.Announced(e, book, d.Number))
	if setup.Rounds == 0 && paired == 0 {
		setup.Rounds = pairing.UsualRounds(fieldSize(e, d.Number))
		d.Note(phrase.New("pairing.rounds_chosen", "count", setup.Rounds))
	}
	if setup.Rounds > 0 && paired >= setup.Rounds {
		if err := system.Unfinished(e.Matches); err != nil {
			return err
		}
		return fault.New("draw.what_next", "stage", d.Number)
	}
	if book.Points == (rulebook.Scale{}) { // a first draw needs no rulebook
		book = &rulebook.Rulebook{Points: rulebook.Scale{Win: event.One, Draw: event.Half, ForfeitWin: event.One, Bye: event.One}}
	}
	p, err := pairing.Prepare(e, book, d.Number, d.Stage.System, setup, d.Urn)
	if err != nil {
		return err
	}
	d.Round, err = pairing.Pair(p.Event, book, d.Number, 0)
	if err != nil {
		return err
	}
	d.Stage = p.Stages[d.Number-1]
	if p.StartList != nil || paired == 0 {
		field := pairing.Field(p.Event, d.Number)
		d.Lists = []system.List{{Entries: field}}
		lastOfA := slices.IndexFunc(field, func(id event.EntryID) bool { return p.Entry(id).NumberIn(d.Number) == d.Stage.Accelerated })
		if lastOfA >= 0 {
			d.Stage.Accelerated = lastOfA + 1 // the list closes any gaps in the numbers
		}
	}
	d.Matches = append(e.MatchesOf(d.Number), d.Round.Rows()...)
	d.Notes = append(d.Notes, p.Notes...)
	d.Warnings = append(d.Warnings, p.Warnings...)
	return nil
}

// fieldSize counts those who are to play a stage's first round.
func fieldSize(e *event.Event, stage int) (size int) {
	for i := range e.Entries {
		entry := &e.Entries[i]
		if !entry.Withdrawn && (stage == 1 || entry.NumberIn(stage) > 0) {
			size++
		}
	}
	return size
}

func setupOf(p system.Plan) pairing.Setup {
	return pairing.Setup{
		Rounds:      p.Count(Rounds),
		InOrder:     p.Has(system.InOrder),
		FirstColour: event.Colour(p.Text(FirstColour)),
		Baku:        p.Has(Baku),
		Bar:         p.Grade(Bar),
		Floor:       p.Grade(Floor),
		NoHandicap:  p.Has(NoHandicap),
	}
}
