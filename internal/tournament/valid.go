package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// The rules trust the values that they are given. These checks hold the facts
// of a journal from elsewhere to what a command or a file reader can produce.

const (
	maxStages = 99
	maxRounds = 9999
	maxScore  = 1_000_000
	maxPoints = 100 * event.One
)

func validRulebook(book *rulebook.Rulebook) bool {
	p := book.Points
	points := []event.Points{p.Win, p.Draw, p.Loss, p.ForfeitWin, p.ForfeitLoss, p.Bye, p.CloseWin, p.CloseLoss}
	return book.Notation.Sport != nil && validTieFormat(book.Tie) && slices.Min(points) >= 0 && slices.Max(points) <= maxPoints &&
		inRange(maxRating, book.Unrated) && inRange(maxRounds, book.Rounds, book.Split.Upper, book.Split.After) &&
		inRange(rulebook.MaxCriteria, len(book.TieBreaks), len(book.SwissTieBreaks), len(book.McMahonTieBreaks), len(book.AcrossTieBreaks))
}

func (e *Event) fits(m *event.Match) bool {
	home, away := m.Sides[event.Home], m.Sides[event.Away]
	return m.Stage >= 1 && m.Stage <= len(e.Stages) && inRange(maxRounds, m.Round) &&
		inRange(len(e.Entries), int(home), int(away)) && (home != away || home == event.Nobody) &&
		validResult(&m.Result, m) && e.validRubbers(m) && (m.Extra == "" || validExtra(m))
}

func validExtra(m *event.Match) bool {
	isPlain := m.Node == nil && m.Feeds == [2]event.Feed{} && !slices.Contains(m.Sides[:], event.Nobody)
	return isPlain && slices.Contains([]event.Extra{event.Friendly, event.Decider, event.Annulled}, m.Extra)
}

func validResult(r *event.Result, m *event.Match) bool {
	if !inRange(maxScore, r.Score[0], r.Score[1], r.Rallies[0], r.Rallies[1]) || len(r.TieBreaks) > len(r.Games) {
		return false
	}
	if !r.IsFinal() {
		return r.Outcomes == [2]event.Outcome{}
	}
	isBye := r.Kind == event.Bye || r.Kind == event.GrantedBye
	return isBye == m.IsBye() && r.Outcomes[event.Home] != 0 && (isBye || r.Outcomes[event.Away] != 0)
}

func inRange(most int, numbers ...int) bool {
	return slices.Min(numbers) >= 0 && slices.Max(numbers) <= most
}
