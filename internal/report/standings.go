package report

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/stages"
	"github.com/drawhall/drawhall/internal/system"
)

// Standings is like [stages.Rank], but a round of a Swiss counts only once it has
// begun. Otherwise its bye would lead the table as soon as it is paired.
func Standings(e *event.Event, book *rulebook.Rulebook, options standings.Options) (*system.Outcome, error) {
	last := len(e.Stages)
	if last == 0 || !e.Stages[last-1].Traits().PairsRounds {
		return stages.Rank(e, book, options)
	}
	matches := e.MatchesOf(last)
	begun := lastRoundBegun(matches)
	isLater := func(m event.Match) bool { return m.Round > begun }
	hasPoints := slices.ContainsFunc(matches, func(m event.Match) bool {
		return isLater(m) && book.PrimaryPoints(&m.Result, event.Home)+book.PrimaryPoints(&m.Result, event.Away) > 0
	})
	for i := range matches {
		if isLater(matches[i]) {
			matches[i].Result = event.Result{}
		}
	}
	if begun > 0 { // the first round stays, since it names who is in the table
		matches = slices.DeleteFunc(matches, isLater)
	}
	o, err := stages.Rank(e.WithStage(last, e.Stages[last-1], matches), book, options)
	if err == nil && hasPoints && o.Stage == last && len(o.Tables) > 0 {
		o.Tables[0].Notes = append(o.Tables[0].Notes, phrase.New("standings.round_not_begun", "round", begun+1))
	}
	return o, err
}

// lastRoundBegun returns the last round in which a game has been played, or whose
// games were all forfeited.
func lastRoundBegun(matches []event.Match) (last int) {
	isOpen := map[int]bool{}
	for _, m := range matches {
		isOpen[m.Round] = isOpen[m.Round] || m.IsOpen()
	}
	for _, m := range matches {
		forfeited := m.Result.Kind == event.Forfeit || m.Result.Kind == event.Withdrawal
		if !m.IsBye() && m.Result.IsFinal() && (!forfeited || !isOpen[m.Round]) {
			last = max(last, m.Round)
		}
	}
	return last
}
