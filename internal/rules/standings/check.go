package standings

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// MaxCells bounds entries times rounds where every round of every entry counts,
// and the cells of a crosstable.
const MaxCells = 2_000_000

// check refuses the criteria that the rules forbid for this stage, or for which
// the event lacks the data, and warns of what may surprise.
func (k *ranking) check() error {
	matches := matchesOf(k.Event, k.Stage)
	traits := k.book.Notation.Traits()
	noRounds := slices.ContainsFunc(matches, func(m event.Match) bool { return m.Round == 0 })
	noColours := slices.ContainsFunc(matches, func(m event.Match) bool { return m.NoColours })
	noNumbers := slices.ContainsFunc(k.Event.Entries, func(e event.Entry) bool { return e.Number == 0 && !e.Withdrawn })
	scoring := k.book.Notation.In(k.Event, k.Stage).Scoring
	allPlayAll := k.Traits().AllPlayAll

	var faults fault.List
	for _, c := range k.Columns {
		switch nowhere := (fault.Place{}); {
		case c.Is(rulebook.NeedsTeams) && k.book.Tie == nil:
			faults.Add(nowhere, "teams.code_needs_teams", "code", c.Code)
		case c.Is(rulebook.Ratio) && c.Is(rulebook.NeedsTeams) && k.book.Notation.CanDraw():
			faults.Add(nowhere, "standings.other_sport", "code", c.Code, "rules", k.book.Name)
		case c.Is(rulebook.SwissOnly) && allPlayAll && k.book.Edition >= 2026:
			faults.Add(nowhere, "standings.buchholz_in_round_robin", "code", c.Code)
		case c.Name == rulebook.Koya && k.Traits().PairsRounds:
			faults.Add(nowhere, "standings.koya_in_swiss", "code", c.Code)
		case c.Is(rulebook.NeedsScores) && !traits.HasScore(), c.Is(rulebook.NeedsRallies|rulebook.Ratio) && !traits.Sets:
			faults.Add(nowhere, "standings.other_sport", "code", c.Code, "rules", k.book.Name)
		case c.Is(rulebook.Ratio) && c.Is(rulebook.NeedsRallies) && slices.Min(scoring.Start[:]) < 0:
			faults.Add(nowhere, "standings.ratio_with_points_owed", "code", c.Code)
		case c.Is(rulebook.NeedsRounds) && noRounds:
			faults.Add(nowhere, "standings.needs_rounds", "code", c.Code)
		case c.Is(rulebook.NeedsColours) && noColours:
			faults.Add(nowhere, "standings.needs_colours", "code", c.Code)
		case c.Name == rulebook.PairingNumber && noNumbers:
			faults.Add(nowhere, "standings.needs_numbers", "code", c.Code)
		}
	}
	if k.Traits().PairsRounds && traits.Swiss && noRounds && !equallyMany(matches) {
		faults.Add(matches[0].Place, "standings.swiss_needs_rounds")
	}
	byRound := k.Traits().PairsRounds || slices.ContainsFunc(k.Columns, func(c rulebook.Criterion) bool { return c.Is(rulebook.NeedsRounds) })
	if rounds := event.LastRound(matches); byRound && rounds*len(k.Event.Entries) > MaxCells {
		faults.Add(fault.Place{}, "standings.too_many_rounds", "entries", len(k.Event.Entries), "rounds", rounds, "most", MaxCells)
	}
	k.warnOfUnrated()
	k.warnOfByes(matches)
	return faults.Err()
}

// equallyMany reports whether all entries have the same number of rows, so that
// nobody can have missed a round.
func equallyMany(matches []event.Match) bool {
	rows := map[event.EntryID]int{}
	for _, m := range matches {
		rows[m.Sides[event.Home]]++
		rows[m.Sides[event.Away]]++
	}
	delete(rows, event.Nobody)
	for _, n := range rows {
		if n != rows[matches[0].Sides[event.Home]] {
			return false
		}
	}
	return true
}

// warnOfUnrated tells that art. 10 drops the rating tie-breaks.
func (k *ranking) warnOfUnrated() {
	rated := slices.DeleteFunc(slices.Clone(k.Columns), func(c rulebook.Criterion) bool { return !c.Is(rulebook.NeedsRatings) })
	at := slices.IndexFunc(k.Event.Entries, func(e event.Entry) bool { return e.Rating == 0 })
	if len(rated) > 0 && at >= 0 && k.book.Unrated == 0 {
		entry := k.Event.Entries[at]
		k.Warnings.Add(entry.Place, "standings.unrated", "name", entry.Name, "codes", joinCodes(rated))
	}
}

// warnOfByes tells that a free round has been given a point.
func (k *ranking) warnOfByes(matches []event.Match) {
	if !k.Traits().AllPlayAll || k.Traits().CarriesTable || !k.book.Notation.Traits().ByePoints || k.book.Points.Bye == 0 || k.book.Tie != nil {
		return
	}
	if at := slices.IndexFunc(matches, func(m event.Match) bool { return m.Result.Kind == event.Bye }); at >= 0 {
		k.Warnings.Add(matches[at].Place, "standings.bye_in_round_robin", "points", k.book.Points.Bye)
	}
}
