package organiser

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/desk"
	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/intake"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/tournament"
	"github.com/drawhall/drawhall/internal/web/site"
	"github.com/drawhall/drawhall/internal/web/ui"
)

func (s *pages) squad(req *site.Request) error {
	team, err := chosenEntry(req)
	if err != nil {
		return err
	}
	return req.Show(squadPage(req, team))
}

// A squadRow is a player as the form has them. A pasted one has no row yet.
type squadRow struct {
	event.Member
	row, position int
}

func (s *pages) setSquad(req *site.Request) error {
	team, err := chosenEntry(req)
	if err != nil {
		return err
	}
	f := req.Form
	if now := squadState(team); f.Text("seen") != now {
		f.Values.Set("seen", now) // so that saving again goes through
		return req.Refuse(fault.Conflict.New("squad.changed_since"), s.squad)
	}
	rows := append(keptPlayers(f, team), pastedPlayers(f, req.Event)...)
	command := tournament.SetSquad{Event: req.Event.ID, Entry: team.ID}
	for _, r := range rows {
		command.Squad = append(command.Squad, r.Member)
	}
	if _, err := s.Do(req, command); err != nil {
		return req.Refuse(site.MoveFaults(err, func(p fault.Place) fault.Place { return squadPlace(rows, p) }), s.squad)
	}
	return req.Done(entryPath(req, team.ID, "squad"), phrase.New("organise.saved"))
}

// squadState tells whether somebody else has changed a squad since its form was shown.
func squadState(team *event.Entry) string {
	var state strings.Builder
	for _, member := range team.Squad {
		fmt.Fprintf(&state, "%d/%d/%t,", member.ID, member.Rating, member.Reserve)
	}
	return state.String()
}

// squadPlace moves a fault of [tournament.SetSquad] to the field that it is about.
func squadPlace(rows []squadRow, p fault.Place) fault.Place {
	switch {
	case p.Line == 0 || p.Line > len(rows) || strings.Contains(p.Field, "."):
		return p
	case rows[p.Line-1].row == 0:
		return fault.Place{Field: "list"}
	}
	return fault.Place{Field: ui.Row(p.Field, rows[p.Line-1].row)}
}

// keptPlayers reads the rows, in their new order.
func keptPlayers(f *ui.Form, team *event.Entry) (rows []squadRow) {
	for row := 1; f.Values.Has(ui.Row("person", row)); row++ {
		if f.Checked(ui.Row("remove", row)) {
			continue
		}
		r := squadRow{row: row, position: cmp.Or(f.Int(ui.Row("position", row)), row)}
		id := event.PersonID(f.Int(ui.Row("person", row)))
		if at := team.SquadIndex(id); at >= 0 {
			r.Member = team.Squad[at]
		}
		r.ID, r.Sex = id, f.Text(ui.Row("sex", row))
		r.Name, r.Tag, _ = strings.Cut(f.Text(ui.Row("name", row)), " #")
		r.Rating, r.Reserve = f.Int(ui.Row("rating", row)), f.Checked(ui.Row("reserve", row))
		rows = append(rows, r)
	}
	// Whoever was moved to a position gets it from the one who had it.
	slices.SortStableFunc(rows, func(a, b squadRow) int { return cmp.Or(a.position-b.position, b.row-a.row) })
	return rows
}

// pastedPlayers reads the list as one of entries, and notes its faults in the form.
func pastedPlayers(f *ui.Form, e *tournament.Event) (rows []squadRow) {
	if f.Text("list") == "" {
		return nil
	}
	found := desk.FindEntries(e, "", []byte(f.Values.Get("list")), intake.Options{})
	for _, problem := range found.Faults {
		f.Faults = append(f.Faults, problem.At(fault.Place{Field: "list"}))
	}
	for _, part := range found.Events {
		for _, entry := range part.Entries {
			members := entry.Squad // if the list names the team too
			for i := 0; i < len(entry.People) && len(entry.Squad) == 0; i++ {
				members = append(members, event.Member{Person: entry.People[i], Rating: entry.Rating, Federation: entry.Federation})
			}
			for _, member := range members {
				member.ID = 0
				rows = append(rows, squadRow{Member: member})
			}
		}
	}
	return rows
}

// nextWithoutSquad returns another team that has no players yet, or nil.
func nextWithoutSquad(e *tournament.Event, team event.EntryID) *event.Entry {
	for i := range e.Entries {
		if other := &e.Entries[i]; other.ID != team && !other.Withdrawn && len(other.Squad) == 0 {
			return other
		}
	}
	return nil
}
