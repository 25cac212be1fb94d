package stages

import (
	"cmp"
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// scheveningen lets each member of one team meet each of the other. The colours
// lie as on a chessboard whose ranks are one team and whose files the other, so
// they are balanced for every player and for the teams.
func (d *drawer) scheveningen() error {
	d.Stage.System = event.Scheveningen
	teams, err := d.teams()
	if err != nil {
		return err
	}
	d.Lists, d.Stage.Teams = teams[:], [2]string{teams[0].Name, teams[1].Name}
	boards, cycles := max(len(teams[0].Entries), len(teams[1].Entries)), cmp.Or(d.Plan.Cycles, 1)
	if err := d.room(min(cycles, mostMatches)*boards, boards); err != nil {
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
			d.add(round+1, "", home, away)
		}
	}
	return nil
}

// teams returns the field's two clubs, the one that begins at home first.
func (d *drawer) teams() (teams [2]List, err error) {
	ids := d.listed()
	clubs := byAffiliation(d.event, ids)
	if unattached := clubs[""]; len(unattached) > 0 {
		entry := d.event.Entry(unattached[0])
		return teams, fault.New("draw.no_team", "name", entry.Name).At(entry.Place)
	}
	if len(clubs) != 2 {
		return teams, fault.New("draw.two_teams", "teams", slices.Sorted(maps.Keys(clubs)))
	}
	captains := []event.EntryID{ids[0], ids[slices.IndexFunc(ids, func(id event.EntryID) bool {
		return d.event.Entry(id).Affiliation() != d.event.Entry(ids[0]).Affiliation()
	})]}
	for i, captain := range d.numbered(captains) {
		name := d.event.Entry(captain).Affiliation()
		teams[i] = List{name, d.numbered(clubs[name])}
	}
	return teams, nil
}
