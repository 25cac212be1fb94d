package bracket

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/system"
)

// Admit gives the entry the bye of the lowest seed that has not played yet.
func (k Knockout) Admit(e *event.Event, stage int, late event.EntryID, _ string) ([]event.Match, error) {
	matches := e.MatchesOf(stage)
	hasPlayed := func(id event.EntryID) bool {
		return slices.ContainsFunc(matches, func(m event.Match) bool {
			return !m.IsBye() && (m.Result.IsFinal() || m.HasBegun()) && slices.Contains(m.Sides[:], id)
		})
	}
	var byes []*event.Match
	for i := range matches {
		m := &matches[i]
		if m.IsBye() && m.Round == matches[0].Round && m.Sides[event.Home] != event.Nobody && !knockout.InConsolation(*m) && !hasPlayed(m.Sides[event.Home]) {
			byes = append(byes, m)
		}
	}
	if slices.ContainsFunc(matches, func(m event.Match) bool { return knockout.InConsolation(m) && (m.Result.IsFinal() || m.HasBegun()) }) {
		return nil, fault.New("late.no_bye")
	}
	seed := func(m *event.Match) int { return cmp.Or(e.Entry(m.Sides[event.Home]).Seed, system.Unseeded) }
	slices.SortStableFunc(byes, func(a, b *event.Match) int { return cmp.Compare(seed(b), seed(a)) })
	kept := len(k.Misplaced(e, stage))
	for _, bye := range byes {
		was := *bye
		bye.Sides[event.Away], bye.Result = late, event.Result{}
		if len(k.Misplaced(e.WithStage(stage, e.Stages[stage-1], matches), stage)) <= kept {
			return matches, nil
		}
		*bye = was // its loser would drop to where others have played on already
	}
	return nil, fault.New("late.no_bye")
}

// Release gives the entry's first opponent a bye. The later matches follow from that.
func (Knockout) Release(e *event.Event, stage int, entry event.EntryID) ([]event.Match, error) {
	matches := e.MatchesOf(stage)
	for i := range matches {
		m := &matches[i]
		side := slices.Index(m.Sides[:], entry)
		if side < 0 {
			continue
		}
		m.Result = event.Result{}
		if m.Round == matches[0].Round {
			m.Sides = [2]event.EntryID{m.Sides[event.Side(side).Other()]}
			m.Date, m.Time, m.Court = event.Date{}, event.Clock{}, ""
		}
	}
	after, err := knockout.Refill(e.WithStage(stage, e.Stages[stage-1], matches), stage)
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(after, func(m event.Match) bool { return !m.IsBye() }) {
		return nil, fault.New("late.too_few_left")
	}
	return after, nil
}
