// Package scheveningen is the system in which each of one team meets each of the other.
package scheveningen

import (
	"cmp"
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system"
)

// Name is the system's.
const Name event.System = "scheveningen"

// Scheveningen is played between the members of two clubs.
type Scheveningen struct{ system.Table }

// Declare implements [system.System].
func (Scheveningen) Declare() system.Declaration {
	return system.Declaration{
		Name:    Name,
		Traits:  event.Traits{TwoTeams: true, Keeps: []string{"team1", "team2"}},
		Options: []system.Option{system.Advance, system.Best, system.Cycles, system.InOrder},
	}
}

// Rank adds the score between the teams.
func (Scheveningen) Rank(o *system.Outcome, book *rulebook.Rulebook, _ int) error {
	o.AddContest(book)
	return nil
}

// Draw lets each member of one team meet each of the other. The colours
// lie as on a chessboard whose ranks are one team and whose files the other, so
// they are balanced for every player and for the teams.
func (Scheveningen) Draw(d *system.Drawer) error {
	teams, err := drawTeams(d)
	if err != nil {
		return err
	}
	d.Lists, d.Stage.Teams = teams[:], [2]string{teams[0].Name, teams[1].Name}
	boards, cycles := max(len(teams[0].Entries), len(teams[1].Entries)), cmp.Or(d.Plan.Count(system.Cycles), 1)
	if err := d.CheckSize(min(cycles, system.MaxMatches)*boards, boards); err != nil {
		return err
	}
	seat := func(team, number int) event.EntryID {
		if number < len(teams[team].Entries) {
			return teams[team].Entries[number]
		}
		return event.Nobody
	}
	for round := range cycles * boards {
		for first := range boards {
			second := (first + round) % boards
			home, away := seat(0, first), seat(1, second)
			if away != event.Nobody && (home == event.Nobody || (first+second+round/boards)%2 == 1) {
				home, away = away, home
			}
			d.Add(round+1, "", home, away)
		}
	}
	return nil
}

// drawTeams returns the field's two clubs, the one that begins at home first.
func drawTeams(d *system.Drawer) (teams [2]system.List, err error) {
	ids, err := d.Listed()
	if err != nil {
		return teams, err
	}
	clubs := system.ByAffiliation(d.Event, ids)
	if unattached := clubs[""]; len(unattached) > 0 {
		entry := d.Event.Entry(unattached[0])
		return teams, fault.New("draw.no_team", "name", entry.Name).At(entry.Place)
	}
	if len(clubs) != 2 {
		return teams, fault.New("draw.two_teams", "teams", slices.Sorted(maps.Keys(clubs)))
	}
	captains := []event.EntryID{ids[0], ids[slices.IndexFunc(ids, func(id event.EntryID) bool {
		return d.Event.Entry(id).Affiliation() != d.Event.Entry(ids[0]).Affiliation()
	})]}
	for i, captain := range d.Numbered(captains) {
		name := d.Event.Entry(captain).Affiliation()
		teams[i] = system.List{Name: name, Entries: d.Numbered(clubs[name])}
	}
	return teams, nil
}
