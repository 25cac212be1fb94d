// Package playoff is the system that orders a tie of the stage before.
package playoff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/rules/standings"
	"github.com/drawhall/drawhall/internal/system"
)

// Name is the system's.
const Name event.System = "play-off"

// The options of a play-off.
var (
	Group  = system.Option{Name: "group", Kind: system.Group}
	Places = system.Option{Name: "places", Kind: system.Places} // one place stands for all on its points
	// Mixed lets Sonneborn-Berger in the stage before decide, if the play-off ends level.
	Mixed = system.Option{Name: "mixed"}
)

// PlayOff lets entries that are level on points play for their order.
type PlayOff struct{ system.Table }

// Declare implements [system.System].
func (PlayOff) Declare() system.Declaration {
	return system.Declaration{
		Name:      Name,
		Traits:    event.Traits{SettlesTie: true, Keeps: []string{"mixed"}},
		Options:   []system.Option{Group, Places, system.Games, system.Cycles, system.InOrder, Mixed},
		LaterOnly: true,
	}
}

// Suggest takes the tie for first place.
func (PlayOff) Suggest(int, *rulebook.Rulebook, bool) system.Options {
	return system.Options{Places.Name: [2]int{1}}
}

// For returns the play-off that would settle the tie of a draw's fault. It reports
// false for any other fault, and for a tie between groups.
func For(tie fault.Fault) (system.Plan, bool) {
	where, _ := tie.Phrase.Arg("where").(phrase.Phrase)
	group, inTable := where.Arg("group").(string)
	names, _ := tie.Phrase.Arg("names").([]string)
	rank, _ := tie.Phrase.Arg("rank").(int)
	plan := system.Plan{System: Name}.With(Group, group).With(Places, [2]int{rank, rank + len(names) - 1})
	return plan, system.IsTie(tie) && inTable
}

// Draw gives two entries a match, and more a round robin.
func (PlayOff) Draw(d *system.Drawer) error {
	s, err := d.Source()
	if err != nil {
		return err
	}
	// Only the table must be finished: another tie may be being played off.
	if err := system.Unfinished(d.Event.MatchesOf(s.Stage)); err != nil {
		return err
	}
	d.Stage.Mixed = d.Plan.Has(Mixed)
	group := d.Plan.Text(Group)
	at := slices.IndexFunc(s.Tables, func(t standings.Table) bool { return strings.EqualFold(t.Group, group) })
	switch {
	case at < 0 && group == "":
		return fault.New("draw.play_off_which_group")
	case at < 0:
		return fault.New("draw.no_such_group", "group", group)
	}
	table := s.Tables[at]
	tied, err := tiedEntries(d, table.Rows)
	if err != nil {
		return err
	}
	for _, m := range d.Event.Matches {
		if m.IsOpen() && slices.ContainsFunc(m.Sides[:], func(id event.EntryID) bool { return slices.Contains(tied, id) }) {
			return system.Unfinished(d.Event.MatchesOf(m.Stage))
		}
	}
	calendar, games := system.CalendarOf(d.Plan), d.Plan.Count(system.Games)
	if len(tied) == 2 {
		calendar = system.Calendar{Cycles: cmp.Or(games, calendar.Cycles, 2)}
	} else if games > 0 {
		return fault.New("draw.play_off_games", "count", len(tied))
	}
	return d.AllPlayAll(system.List{Name: table.Group, Entries: d.Numbered(tied)}, calendar, 0)
}

// tiedEntries returns the entries in the places that the plan names.
func tiedEntries(d *system.Drawer, rows []standings.Row) ([]event.EntryID, error) {
	first, last := d.Plan.Places(Places)[0], d.Plan.Places(Places)[1]
	switch {
	case first == 0:
		return nil, fault.New("draw.play_off_which_places")
	case max(first, last) > len(rows) || last != 0 && last < first:
		return nil, fault.New("draw.play_off_no_places", "count", len(rows))
	}
	level := rows[first-1]
	var ids []event.EntryID
	for _, row := range rows {
		// An entry that shares one of the places is in, wherever it is printed.
		named := last > first && row.Rank >= level.Rank && row.Rank <= rows[last-1].Rank
		switch onPoints := row.SortKey == level.SortKey && row.Group == level.Group; {
		case named && !onPoints:
			return nil, fault.New("draw.play_off_not_level", "name", d.Event.Entry(level.Entry).Name, "points", level.SortKey,
				"other", d.Event.Entry(row.Entry).Name, "others", row.SortKey)
		case named || onPoints && last <= first:
			ids = append(ids, row.Entry)
		}
	}
	if len(ids) < 2 {
		return nil, fault.New("draw.play_off_alone", "name", d.Event.Entry(level.Entry).Name, "points", level.Points)
	}
	return ids, nil
}
