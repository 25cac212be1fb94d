package system

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
)

// A Source is the standings from which a later stage is drawn.
type Source struct {
	Stage  int
	Tables []standings.Table // without the entries that are struck out
	Struck []standings.Row
	Open   error // says what is still to be played, play-offs included

	Bracket *knockout.Bracket // if the stage is one

	event      *event.Event
	book       *rulebook.Rulebook
	afterRound int
	warnings   fault.List
	passedOver []event.EntryID
}

// SourceOf returns the tables that say who goes on to a stage: those of
// [WholeSourceOf], without the entries that withdrew before they were drawn into it.
func SourceOf(e *event.Event, book *rulebook.Rulebook, next, afterRound int) (*Source, error) {
	s, err := WholeSourceOf(e, book, next, afterRound)
	if err != nil {
		return nil, err
	}
	s.passOver(next)
	return s, nil
}

// passOver takes out of the tables those who have withdrawn and are not in the next
// stage, so that those below them move up. A sheet tells of a withdrawal by a result,
// though from a Swiss an entry may have come back since.
func (s *Source) passOver(next int) {
	left := map[event.EntryID]bool{}
	drawn := map[event.EntryID]bool{}
	for i := range s.event.Matches {
		m := &s.event.Matches[i]
		for side, id := range m.Sides {
			gaveUp := m.Result.Kind == event.Withdrawal && m.Result.Outcomes[side] == event.Loss
			left[id] = left[id] || m.Stage == s.Stage && gaveUp && !s.event.Stages[s.Stage-1].Traits().PairsRounds
			drawn[id] = drawn[id] || m.Stage == next
		}
	}
	for i := range s.Tables {
		var staying []standings.Row
		for _, row := range s.Tables[i].Rows {
			if (left[row.Entry] || s.event.Entry(row.Entry).Withdrawn) && !drawn[row.Entry] {
				s.passedOver = append(s.passedOver, row.Entry)
			} else {
				staying = append(staying, row)
			}
		}
		s.Tables[i].Rows = staying
	}
}

// WholeSourceOf ranks the stage before the given one. A play-off is part of the
// stage that it orders, and the halves of a split make one table.
func WholeSourceOf(e *event.Event, book *rulebook.Rulebook, next, afterRound int) (*Source, error) {
	stage := e.TableBefore(next)
	s := &Source{event: e, book: book, Stage: stage, afterRound: afterRound}
	if e.Stages[stage-1].Traits().Bracket {
		return s, s.readBracket()
	}
	report, err := standings.Rank(e, book, standings.Options{Stage: stage, AfterRound: afterRound})
	if err != nil {
		return nil, err
	}
	s.warnings = report.Warnings
	s.Open = Unfinished(slices.DeleteFunc(slices.Clone(e.CountingMatches()), func(m event.Match) bool { return m.Stage < stage || m.Stage >= next }))
	for _, table := range report.Tables {
		table.Finished = table.Finished && !awaitsDecider(e, stage, table)
		if at := slices.IndexFunc(table.Rows, func(row standings.Row) bool { return row.Rank == 0 }); at >= 0 {
			s.Struck, table.Rows = append(s.Struck, table.Rows[at:]...), table.Rows[:at]
		}
		if report.Traits().CarriesTable && len(s.Tables) > 0 {
			s.Tables[0].Rows = slices.Concat(s.Tables[0].Rows, table.Rows)
			s.Tables[0].Finished = s.Tables[0].Finished && table.Finished
		} else {
			s.Tables = append(s.Tables, table)
		}
	}
	if len(s.Tables) == 1 {
		s.Tables[0].Group = ""
	}
	return s, nil
}

func awaitsDecider(e *event.Event, stage int, table standings.Table) bool {
	return slices.ContainsFunc(e.Extras, func(m event.Match) bool {
		isHere := func(row standings.Row) bool { return row.Entry == m.Sides[event.Home] }
		return m.Extra == event.Decider && m.Stage == stage && m.IsOpen() && slices.ContainsFunc(table.Rows, isHere)
	})
}

// Source returns the tables of points that a later stage is drawn from. A projection counts as finished.
func (d *Drawer) Source() (*Source, error) {
	if d.Event.Stages[d.Number-2].Traits().Bracket {
		return nil, fault.New("draw.after_knockout")
	}
	return d.anySource()
}

// anySource is like [Drawer.Source], and also takes the places in a bracket. Those cannot be projected.
func (d *Drawer) anySource() (*Source, error) {
	round := d.Plan.Count(AfterRound)
	s, err := WholeSourceOf(d.Event, d.Book, d.Number, round)
	if err != nil {
		return nil, err
	}
	d.Warnings = s.warnings
	before := d.Number - 1
	if rounds := pairing.Announced(d.Event, d.Book, before); rounds > 0 && pairing.IsUnderWay(d.Event, d.Book) {
		d.Warnings.Add(fault.Place{}, "pairing.cut_short", "paired", d.Event.RoundsPaired(before), "rounds", rounds)
	}
	if round > 0 && s.Bracket == nil && (round < event.LastRound(d.Event.MatchesOf(s.Stage)) || !s.IsFinished()) {
		d.Stage.Projection = round
		s.Open = nil
		d.Note(phrase.New("draw.projection", "round", round))
	}
	return s, nil
}

// Across returns the rows of those who took one place in their groups, best first.
func (s *Source) Across(place int) ([]standings.Row, error) {
	if s.Bracket != nil {
		return s.acrossBracket(place), nil
	}
	options := standings.Options{Stage: s.Stage, AfterRound: s.afterRound, Across: place, PassedOver: s.passedOver}
	report, err := standings.Rank(s.event, s.book, options)
	if err != nil {
		return nil, err
	}
	return report.Tables[0].Rows, nil
}

// IsFinished reports whether nothing is left to play.
func (s *Source) IsFinished() bool { return s.Open == nil }

// LargestGroup returns the number of rows in the longest table.
func (s *Source) LargestGroup() (size int) {
	for _, table := range s.Tables {
		size = max(size, len(table.Rows))
	}
	return size
}

const tieCode = "draw.tie"

// IsTie reports whether a fault is that a tie leaves open who goes on.
func IsTie(f fault.Fault) bool { return f.Phrase.Code == tieCode }

// TieAcross is the fault of a tie across the line below the first so many
// rows, or nil. It says what would settle the tie.
func (s *Source) TieAcross(rows []standings.Row, line int, where phrase.Phrase) error {
	if line < 1 || line >= len(rows) || rows[line-1].Rank != rows[line].Rank {
		return nil
	}
	var names []string
	for _, row := range rows {
		if row.Rank == rows[line].Rank {
			names = append(names, s.event.Entry(row.Entry).Name)
		}
	}
	if s.Bracket != nil {
		return fault.New("draw.tie_in_bracket", "names", names, "rank", rows[line].Rank, "through", rows[line].Rank+len(names)-1)
	}
	settles := rulebook.Plain(cmp.Or(rows[line].Awaits, rulebook.Lots))
	return fault.New(tieCode, "names", names, "rank", rows[line].Rank, "where", where,
		"criterion", standings.Title(&settles, s.book), "code", settles.Name, "name", names[0], "stage", settles.Name.StageFor(s.Stage))
}

// InGroup words where a place is. A stage with one table has no name for it.
func InGroup(name string) phrase.Phrase { return phrase.New("draw.in_group", "group", name) }

// byLot returns rows in their order, with a lot among those that share a rank.
func byLot(rows []standings.Row, urn *lot.Urn) []standings.Row {
	rows = slices.Clone(rows)
	lot.ShuffleEquals(urn, rows, func(a, b standings.Row) bool { return a.Rank == b.Rank })
	return rows
}

// Order returns a table's entries from the top, and notes the lots that it took
// to order the first so many.
func (d *Drawer) Order(table standings.Table, needed int) []event.EntryID {
	ids := make([]event.EntryID, len(table.Rows))
	rows := byLot(table.Rows, d.Urn)
	for i, row := range rows {
		ids[i] = row.Entry
	}
	for i := 0; i < min(needed, len(rows)); {
		first := i
		for i < len(rows) && rows[i].Rank == rows[first].Rank {
			i++
		}
		if i-first > 1 {
			d.Note(phrase.New("draw.ordered_by_lot", "names", d.Event.Names(ids[first:i]), "rank", rows[first].Rank, "where", InGroup(table.Group)))
		}
	}
	return ids
}
