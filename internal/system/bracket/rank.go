package bracket

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/system"
)

// Rank orders the entries of a knockout by how far they have come, and after
// them the others by their place in the stage that they left.
func (Knockout) Rank(o *system.Outcome, book *rulebook.Rulebook, afterRound int) error {
	e, stage := o.Event, o.Event.Stages[o.Stage-1]
	matches := slices.DeleteFunc(e.MatchesOf(o.Stage), func(m event.Match) bool { return afterRound > 0 && m.Round > afterRound })
	o.Warnings.Take(fault.Place{}, system.FillPlaces(e, book, o.Stage, matches))
	bracket, err := knockout.Read(e.WithStage(o.Stage, stage, matches), o.Stage)
	if err != nil {
		o.Warnings.Take(fault.Place{}, err)
		o.Warnings.Add(fault.Place{}, "draw.no_bracket")
		return nil
	}
	o.Warnings = append(o.Warnings, bracket.Level()...)
	places := asWritten(bracket.Places(), e.Matches)
	places = withDirect(e, o.Stage, places)
	for next := o.Stage; next > 1; {
		s, err := system.WholeSourceOf(e, book, next, 0)
		if err != nil {
			return err
		}
		if s.Bracket != nil {
			places = withBeaten(s, asWritten(s.Bracket.Places(), e.Matches), places)
		} else {
			places = withOthers(s, places)
		}
		next = s.Stage
	}

	rows, err := wholeEvent(e, book, o.Stage)
	if err != nil {
		return err
	}
	o.Bracket, o.Reached = bracket, map[event.EntryID]phrase.Phrase{}
	table := standings.Table{Matches: matches, Finished: bracket.IsFinished()}
	for i, p := range places {
		shared := i > 0 && places[i-1].Rank == p.Rank || i+1 < len(places) && places[i+1].Rank == p.Rank
		table.Rows = append(table.Rows, standings.Row{Entry: p.Entry, Rank: p.Rank, Shared: shared, Points: rows[p.Entry].Points, Record: rows[p.Entry].Record})
		o.Reached[p.Entry] = p.Reached
	}
	o.TieBreaks, o.Columns = nil, nil
	o.Tables = []standings.Table{table}
	return nil
}

// asWritten lists those who share a place as the matches first name them, which
// is the same on the desk and on its exported sheet. Their ids are not.
func asWritten(places []knockout.Placing, matches []event.Match) []knockout.Placing {
	first := map[event.EntryID]int{}
	for _, m := range matches {
		for _, id := range m.Sides {
			first[id] = cmp.Or(first[id], len(first)+1)
		}
	}
	slices.SortStableFunc(places, func(a, b knockout.Placing) int { return cmp.Or(a.Rank-b.Rank, first[a.Entry]-first[b.Entry]) })
	return places
}

// withOthers adds to places the source's entries that have none yet.
func withOthers(s *system.Source, places []knockout.Placing) []knockout.Placing {
	placed := map[event.EntryID]bool{}
	for _, p := range places {
		placed[p.Entry] = true
	}
	var rows []standings.Row
	for _, table := range s.Tables {
		rows = append(rows, table.Rows...)
		if table.Finished {
			continue
		}
		for _, row := range table.Rows {
			if !placed[row.Entry] {
				places, placed[row.Entry] = stillIn(places, row.Entry, phrase.New("knockout.still_in")), true
			}
		}
	}
	slices.SortStableFunc(rows, func(a, b standings.Row) int { return cmp.Compare(a.Rank, b.Rank) })
	rows = slices.DeleteFunc(append(rows, s.Struck...), func(row standings.Row) bool { return placed[row.Entry] })
	for i, row := range rows {
		p := knockout.Placing{Entry: row.Entry, Rank: len(places) + 1,
			Reached: phrase.New("draw.took_place", "rank", row.Rank, "where", system.InGroup(row.Group))}
		if row.Rank == 0 {
			p.Reached = phrase.New("draw.did_not_finish")
		}
		if i > 0 && row.Rank == rows[i-1].Rank {
			p.Rank = places[len(places)-1].Rank
		}
		places = append(places, p)
	}
	return places
}

// withBeaten is like withOthers, for the places in a bracket. That of a qualifying draw names its own rounds.
func withBeaten(s *system.Source, earlier, places []knockout.Placing) []knockout.Placing {
	placed := map[event.EntryID]bool{}
	for _, p := range places {
		placed[p.Entry] = true
	}
	earlier = slices.DeleteFunc(earlier, func(p knockout.Placing) bool { return placed[p.Entry] })
	for i, p := range earlier {
		if p.Rank == 1 && !s.IsFinished() {
			places = stillIn(places, p.Entry, p.Reached)
			continue
		}
		p.Rank = len(places) + 1
		if i > 0 && earlier[i].Rank == earlier[i-1].Rank {
			p.Rank = places[len(places)-1].Rank
		}
		if !s.Bracket.IsQualifying() {
			p.Reached = phrase.New("knockout.in_stage", "stage", s.Stage, "reached", p.Reached)
		}
		places = append(places, p)
	}
	return places
}

// withDirect puts first those who skip a stage.
func withDirect(e *event.Event, stage int, places []knockout.Placing) []knockout.Placing {
	var direct []knockout.Placing
	for _, id := range e.DirectEntries(stage) {
		direct = append(direct, knockout.Placing{Entry: id, Rank: 1, Reached: phrase.New("knockout.direct")})
	}
	for i := range places {
		if places[i].Rank > 1 {
			places[i].Rank += len(direct)
		}
	}
	return append(direct, places...)
}

// stillIn adds an entry whose stage is not finished to those who share first place.
func stillIn(places []knockout.Placing, id event.EntryID, reached phrase.Phrase) []knockout.Placing {
	at := len(places)
	for ; at > 0 && places[at-1].Rank > 1; at-- {
		places[at-1].Rank++
	}
	return slices.Insert(places, at, knockout.Placing{Entry: id, Rank: 1, Reached: reached})
}

// wholeEvent adds up each entry's matches up to a stage, play-offs aside.
func wholeEvent(e *event.Event, book *rulebook.Rulebook, last int) (map[event.EntryID]standings.Row, error) {
	flat := &event.Event{Entries: e.Entries, Stages: []event.Stage{{System: Name}}}
	for _, m := range e.Matches {
		if m.Stage <= last && !e.Stages[m.Stage-1].Traits().SettlesTie {
			m.Stage, m.Group = 1, ""
			flat.Matches = append(flat.Matches, m)
		}
	}
	report, err := standings.Rank(flat, &rulebook.Rulebook{Notation: book.Notation, Points: book.Points}, standings.Options{})
	if err != nil {
		return nil, err
	}
	rows := map[event.EntryID]standings.Row{}
	for _, row := range report.Tables[0].Rows {
		rows[row.Entry] = row
	}
	return rows, nil
}
