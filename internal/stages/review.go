package stages

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/system"
)

// Review reports where the results do not agree with who was drawn into a later
// round or stage, as happens when one is corrected. To learn beforehand what a
// correction would do, review a copy of the event that has it.
//
// A file's splits and play-offs are part of a table, whose standings warn of the same.
func Review(e *event.Event, book *rulebook.Rulebook) (faults fault.List) {
	for stage := range len(e.Stages) {
		faults = append(faults, ReviewStage(e, book, stage+1)...)
	}
	return faults
}

// ReviewStage is [Review] for one stage.
func ReviewStage(e *event.Event, book *rulebook.Rulebook, stage int) (faults fault.List) {
	switch {
	case e.Seats[stage] != nil:
		faults = reviewSeats(e, book, stage)
	case isSeated(e, stage) && !e.Stages[stage-1].Traits().CarriesTable && !isProjection(e, stage):
		faults = reviewQualifiers(e, book, stage)
	}
	return append(faults, of(e, stage).Review(e, book, stage)...)
}

// reviewSeats reports the entries that were kept in seats which the tables give to
// others, and the seats that are open again.
func reviewSeats(e *event.Event, book *rulebook.Rulebook, stage int) (faults fault.List) {
	seats := e.Seats[stage]
	takers := Takers(e, book, stage, seats)
	next := NextSeats(seats, seats, takers)
	substitutes := Substitutions(e, stage, seats, next)
	var open []string
	for i, seat := range seats {
		switch other := substitutes[seat.Entry]; {
		case takers[i].Entry != next[i].Entry:
			open = append(open, e.Entry(seat.Entry).Name)
		case other != event.Nobody:
			faults.Add(fault.Place{}, "draw.seat_kept", "stage", stage, "name", e.Entry(seat.Entry).Name, "other", e.Entry(other).Name)
		}
	}
	if len(open) > 0 {
		faults.Add(fault.Place{}, "draw.seats_open", "stage", stage, "names", open)
	}
	return faults
}

// overtaken says that an entry is in a stage, although one that is no worse is out.
func overtaken(e *event.Event, in, out standings.Row, stage int, where phrase.Phrase) fault.Fault {
	name, other := e.Entry(in.Entry).Name, e.Entry(out.Entry).Name
	if in.Rank == out.Rank {
		return fault.New("draw.qualifier_level", "stage", stage, "where", where, "name", name, "other", other, "rank", in.Rank)
	}
	return fault.New("draw.qualifier_differs", "stage", stage, "where", where, "name", name, "rank", in.Rank, "other", other, "others", out.Rank)
}

// reviewQualifiers looks for an entry that was left out of a stage although one
// that is no better is in: in its group or, where only some groups sent their
// thirds, among those.
func reviewQualifiers(e *event.Event, book *rulebook.Rulebook, stage int) (faults fault.List) {
	s, err := system.SourceOf(e, book, stage, 0)
	if err != nil {
		return nil //nolint:nilerr // whoever asks for that table is told why
	}
	if (len(s.Tables) == 1 || s.Bracket != nil) && !e.Stages[stage-1].IsStated() {
		return nil // not drawn here: it may well be for the third to the sixth
	}
	matches := e.MatchesOf(stage)
	for lower := 0; len(faults) == 0 && slices.ContainsFunc(matches, func(m event.Match) bool { return m.Lower() == lower }); lower++ {
		faults = reviewLine(e, s, stage, slices.DeleteFunc(slices.Clone(matches), func(m event.Match) bool { return m.Lower() > lower }))
	}
	return faults
}

// reviewLine is [reviewQualifiers] for the entries of some matches: those of a bracket and of all above it.
func reviewLine(e *event.Event, s *system.Source, stage int, matches []event.Match) (faults fault.List) {
	drawn, complete := map[event.EntryID]fault.Place{}, s.IsFinished()
	for _, m := range slices.Backward(matches) {
		drawn[m.Sides[event.Home]], drawn[m.Sides[event.Away]] = m.Place, m.Place
		complete = complete && !system.AwaitsPlace(m)
	}
	isIn := func(row standings.Row) bool { _, in := drawn[row.Entry]; return in }
	compare := func(rows []standings.Row, where phrase.Phrase) {
		out := slices.DeleteFunc(slices.Clone(rows), isIn)
		for _, in := range slices.Backward(rows) {
			if isIn(in) && len(out) > 0 && out[0].Rank <= in.Rank {
				faults = append(faults, overtaken(e, in, out[0], stage, where).At(drawn[in.Entry]))
				out = out[1:]
			}
		}
	}

	fewest, most := s.LargestGroup(), 0
	for _, table := range s.Tables {
		if table.Finished {
			compare(table.Rows, system.InGroup(table.Group))
		}
		left := len(slices.DeleteFunc(slices.Clone(table.Rows), isIn))
		most = max(most, len(table.Rows)-left)
		if left > 0 {
			fewest = min(fewest, len(table.Rows)-left)
		}
	}
	for _, row := range s.Struck {
		if isIn(row) {
			faults.Add(drawn[row.Entry], "draw.qualifier_struck", "stage", stage, "name", e.Entry(row.Entry).Name)
		}
	}
	if complete && len(faults) == 0 && fewest < most {
		rows, _ := s.Across(fewest + 1)
		compare(rows, system.Among(fewest+1))
	}
	return faults
}
