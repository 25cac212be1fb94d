package standings

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// The names of a split's halves where the sheet gives none.
const (
	Upper = "upper"
	Lower = "lower"
)

// WithSplit makes a split that only the settings state a stage of its own, as
// it is on a sheet that Drawhall drew.
func WithSplit(e *event.Event, split rulebook.Split) (*event.Event, error) {
	switch {
	case split.Upper == 0 || slices.ContainsFunc(e.Stages, func(s event.Stage) bool { return s.Traits().CarriesTable }):
		return e, nil
	case split.Upper >= len(e.Entries):
		return nil, fault.New("standings.split_too_large", "upper", split.Upper, "count", len(e.Entries))
	}
	if len(e.Stages) > 1 && e.Stages[1].IsStated() { // it was drawn on the table as it stood
		return e, nil
	}
	played := make([]int, len(e.Entries)+1)
	var after []int
	for i := range e.Matches {
		m := &e.Matches[i]
		home, away := &played[m.Sides[event.Home]], &played[m.Sides[event.Away]]
		*home++
		*away++
		// A file without rounds lists its matches as they were played.
		if m.Stage == 1 && split.After > 0 && cmp.Or(m.Round, min(*home, *away)) > split.After {
			after = append(after, i)
		}
	}
	if after == nil {
		return e, nil
	}
	e = e.Clone()
	e.Stages = slices.Insert(e.Stages, 1, event.Stage{System: rulebook.SplitSystem})
	for i := range e.Matches {
		if e.Matches[i].Stage > 1 { // such as play-offs
			e.Matches[i].Stage++
		}
	}
	for _, i := range after {
		e.Matches[i].Stage = 2
	}
	for i := range e.Extras {
		if m := &e.Extras[i]; m.Stage > 1 || m.Extra != event.Annulled || m.Round > split.After {
			m.Stage++
		}
	}
	return e, nil
}

// rankSplit ranks each half on the points carried over and those won since.
// Every other criterion takes in the whole season.
func (k *ranking) rankSplit() error {
	first := k.Event.TableBefore(k.Stage)
	before, err := rankStage(k.beforeSplit(first), k.book, first, Options{})
	if err != nil {
		return err
	}
	var rows []Row
	for _, table := range before.Tables {
		rows = append(rows, slices.DeleteFunc(table.Rows, func(row Row) bool { return row.Rank == 0 })...)
	}
	rows = append(rows, k.keptInSplit(rows)...)
	halves, err := k.halves(rows)
	if err != nil {
		return err
	}

	season := event.Group{Matches: matchesOf(k.Event, first, k.Stage)}
	for _, row := range rows {
		season.Entries = append(season.Entries, row.Entry)
	}
	r := k.ranker(season)
	for _, row := range rows {
		p := r.player(row.Entry)
		carried, roundedOff := k.book.Split.Carry.Of(row.Points)
		p.bonus, p.roundedOff, p.reasons.beforeSplit = p.bonus+carried-row.Points, roundedOff, row.Points
	}
	rank := 1
	for _, half := range halves {
		half.Matches = slices.DeleteFunc(slices.Clone(season.Matches), func(m event.Match) bool {
			return !slices.Contains(half.Entries, m.Sides[event.Home])
		})
		k.Tables = append(k.Tables, k.table(r, r.playersOf(half.Entries), rank, half))
		rank += len(half.Entries)
	}
	last := &k.Tables[len(k.Tables)-1]
	last.Notes = append(last.Notes, phrase.New("standings.carried."+string(cmp.Or(k.book.Split.Carry, rulebook.Whole))))
	return nil
}

// keptInSplit returns rows for those who play in a split although a correction has
// taken them out of the table before it. They carry nothing over.
func (k *ranking) keptInSplit(before []Row) (rows []Row) {
	if k.Event.Seats[k.Stage] == nil { // on a sheet, such a name is a mistake
		return nil
	}
	for _, half := range k.Event.Groups(k.Stage) {
		for _, id := range half.Entries {
			if !slices.ContainsFunc(before, func(row Row) bool { return row.Entry == id }) {
				rows = append(rows, Row{Entry: id, Rank: len(before) + 1})
			}
		}
	}
	return rows
}

// beforeSplit returns the event without the adjustments made after the split.
func (k *ranking) beforeSplit(first int) *event.Event {
	e, last := k.Event.Clone(), cmp.Or(event.LastRound(matchesOf(k.Event, first)), k.book.Split.After)
	e.Adjustments = slices.DeleteFunc(e.Adjustments, func(a event.Adjustment) bool { return a.Round > last })
	return e
}

// halves returns the parts of the split, best first. The fixtures say who is in
// which, since they are what was played; where they do not, the table does.
func (k *ranking) halves(rows []Row) ([]event.Group, error) {
	var order []event.EntryID
	for _, row := range rows {
		order = append(order, row.Entry)
	}
	halves, upper := k.drawnHalves(order), k.book.Split.Upper
	if len(halves) < 2 {
		if upper == 0 || upper >= len(order) {
			return nil, fault.New("standings.split_unknown")
		}
		halves = []event.Group{{Name: Upper, Entries: order[:upper]}, {Name: Lower, Entries: order[upper:]}}
		if rows[upper-1].Rank == rows[upper].Rank {
			k.Warnings.Add(fault.Place{}, "standings.split_tied", "names", k.Event.Names(order[upper-1:upper+1]))
		}
	}
	top := halves[0].Entries
	for _, m := range matchesOf(k.Event, k.Stage) {
		if !m.IsBye() && slices.Contains(top, m.Sides[event.Home]) != slices.Contains(top, m.Sides[event.Away]) {
			return nil, fault.New("standings.crosses_split").At(m.Place)
		}
	}
	if upper != 0 && upper != len(top) {
		return nil, fault.New("standings.split_size", "upper", upper, "drawn", len(top))
	}
	for _, row := range rows {
		if !slices.Contains(top, row.Entry) && row.Rank < rows[len(top)].Rank {
			k.Warnings.Add(fault.Place{}, "standings.split_differs", "name", k.Event.Entry(row.Entry).Name, "rank", row.Rank)
		}
	}
	return halves, nil
}

// drawnHalves returns the groups that the split's fixtures show, if they do.
// Entries that play no more come last.
func (k *ranking) drawnHalves(order []event.EntryID) []event.Group {
	groups := k.Event.Groups(k.Stage)
	if len(groups) == 1 && groups[0].Name == "" {
		sets := event.Linked(order, groups[0].Matches)
		if len(sets) != 2 {
			return nil
		}
		groups = []event.Group{{Name: Upper, Entries: sets[0]}, {Name: Lower, Entries: sets[1]}}
	}
	rest := slices.Clone(order)
	for i := range groups {
		drawn := groups[i].Entries
		groups[i].Entries = slices.DeleteFunc(slices.Clone(rest), func(id event.EntryID) bool { return !slices.Contains(drawn, id) })
		rest = slices.DeleteFunc(rest, func(id event.EntryID) bool { return slices.Contains(drawn, id) })
	}
	groups = slices.DeleteFunc(groups, func(g event.Group) bool { return len(g.Entries) == 0 })
	slices.SortStableFunc(groups, func(a, b event.Group) int {
		return cmp.Compare(slices.Index(order, a.Entries[0]), slices.Index(order, b.Entries[0]))
	})
	if len(rest) > 0 {
		groups = append(groups, event.Group{Name: Lower, Entries: rest})
	}
	return groups
}

// suggestSplit warns when a league that nobody said was split ends with rounds
// played in two halves, after a whole round robin.
func (k *ranking) suggestSplit() {
	if !k.Inferred || !k.Traits().AllPlayAll || k.Traits().CarriesTable || len(k.Tables) != 1 {
		return
	}
	all := k.Event.Groups(k.Stage)[0]
	n, last := len(all.Entries), event.LastRound(all.Matches)
	if len(all.Matches) <= n*(n-1)/2 {
		return
	}
	for after := last - 2; after > max(last-2*n, 0); after-- {
		var early, late []event.Match
		for _, m := range all.Matches {
			if m.Round > after {
				late = append(late, m)
			} else {
				early = append(early, m)
			}
		}
		sets := event.Linked([]event.EntryID{k.Tables[0].Rows[0].Entry}, late)
		if len(sets[0]) == len(all.Entries) {
			return
		}
		if (event.Group{Entries: all.Entries, Matches: early}).IsAllPlayAll() && len(event.Linked(all.Entries, late)) == 2 {
			k.Warnings.Add(fault.Place{}, "standings.looks_split", "upper", len(sets[0]), "after", after)
			return
		}
	}
}
