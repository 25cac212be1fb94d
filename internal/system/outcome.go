package system

import (
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// An Outcome is a stage's standings, with what its system adds to them.
type Outcome struct {
	*standings.Report
	Contest *Contest // of a match or a Scheveningen

	// A knockout has one table, which places all entries of the event. Its
	// points and records are those of the whole event, and decide nothing.
	Bracket *knockout.Bracket
	Reached map[event.EntryID]phrase.Phrase
}

// AddContest gives the outcome the score between its two sides.
func (o *Outcome) AddContest(book *rulebook.Rulebook) {
	contest, ok := ContestOf(o.Event, book, o.Stage)
	if !ok {
		return
	}
	o.Contest = &contest
	last := &o.Tables[len(o.Tables)-1]
	last.Notes = append(last.Notes, contest.Verdict())
}
