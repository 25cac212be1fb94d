package tournament

import (
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// MaxSquad bounds the players of a team.
const MaxSquad = 200

// SetSquad replaces a team's players. They keep the order given, with the reserves last.
// One who has an id is that person, and takes the name, tag and sex given. The others are
// recognised as in [Enter]. A fault's line is the player's position from 1.
type SetSquad struct {
	Event EventID
	Entry event.EntryID
	Squad []event.Member
}

func (c SetSquad) decide(d *decision) error {
	return d.withEntry(c.Event, c.Entry, func(e *Event, team event.Entry) error {
		if !e.IsOfTeams() {
			return fault.New("tie.not_teams")
		}
		squad := slices.Clone(c.Squad)
		for i, member := range squad {
			if member.ID != 0 {
				squad[i].Person = d.renameMember(i+1, member.Person)
			}
		}
		record := recordOf(&team)
		people := d.register(peopleOf(squad))
		record.Squad = d.admitSquad(people, 0, d.partNamesakes(people, e.ID, team.ID, squad))
		d.setEntry(e.ID, 0, record, squadChanged)
		return nil
	})
}

// renameMember is a [ChangePerson] that leaves all but the name, the tag and the sex.
func (d *decision) renameMember(row int, given event.Person) event.Person {
	old := d.Person(given.ID)
	if old == nil {
		d.faults.Take(fault.Place{Line: row, Field: "name"}, ErrNoSuchPerson)
		return given
	}
	p := *old
	p.Name, p.Tag, p.Sex = given.Name, given.Tag, given.Sex
	private, known := d.Private, len(d.faults)
	d.faults.Take(fault.Place{}, ChangePerson{p}.decide(d))
	d.Private = private
	for i := known; i < len(d.faults); i++ {
		d.faults[i].Place.Line = row
	}
	return p
}

func peopleOf(squad []event.Member) (people []event.Person) {
	for _, member := range squad {
		people = append(people, member.Person)
	}
	return people
}

// partNamesakes gives a tag to each player whose name another team of the event has already. As
// in a file, that is somebody else. The team is [event.Nobody] if it is new.
func (d *decision) partNamesakes(people register, id EventID, team event.EntryID, squad []event.Member) []event.Member {
	e := d.Event(id)
	squad = slices.Clone(squad)
	for i := range squad {
		p := &squad[i].Person
		known, _ := people.find(*p)
		playsFor := func(entry event.Entry) bool { return !entry.Removed && entry.SquadIndex(known) >= 0 }
		if p.Tag != "" || known == 0 || !slices.ContainsFunc(e.Entries, playsFor) || team != event.Nobody && playsFor(*e.Entry(team)) {
			continue
		}
		for number := 2; known != 0 && (team == event.Nobody || !playsFor(*e.Entry(team))); number++ {
			p.Tag = strconv.Itoa(number)
			known, _ = people.find(*p)
		}
	}
	return squad
}

// admitSquad places its faults on the team's row in a list or, with 0, on each player's own.
func (d *decision) admitSquad(people register, teamRow int, squad []event.Member) []memberRecord {
	if len(squad) > MaxSquad {
		d.faults.Add(fault.Place{Line: teamRow}, "tie.squad_too_large", "most", MaxSquad)
		return nil
	}
	var players, reserves []memberRecord
	seen := map[event.PersonID]bool{}
	for i, given := range squad {
		row := teamRow
		if row == 0 {
			row = i + 1
		}
		at := func(name string) fault.Place { return fault.Place{Line: row, Field: name} }
		record := memberRecord{
			Person: d.admit(people, row, given.Person), Number: d.number(at("number"), given.Number, maxNumber),
			Rating: d.number(at("rating"), given.Rating, maxRating), Federation: d.label(at("federation"), given.Federation),
			Reserve: given.Reserve,
		}
		if record.Person != 0 && seen[record.Person] {
			d.faults.Add(at("name"), "tie.in_squad_twice", "name", given.Name)
		}
		seen[record.Person] = true
		if record.Reserve {
			reserves = append(reserves, record)
		} else {
			players = append(players, record)
		}
	}
	return append(players, reserves...)
}

// checkLeavers refuses a squad that lacks somebody who is in a line-up.
func (d *decision) checkLeavers(e *Event, record entryRecord) {
	if !e.HasEntry(record.ID) {
		return
	}
	for _, member := range e.Entry(record.ID).Squad {
		if slices.ContainsFunc(record.Squad, func(stays memberRecord) bool { return stays.Person == member.ID }) {
			continue
		}
		for _, m := range e.AllMatches() {
			side := slices.Index(m.Sides[:], record.ID)
			if side >= 0 && slices.Contains(slices.Concat(e.GivenLineUp(&m, event.Side(side))...), member.ID) {
				d.faults.Add(fault.Place{}, "tie.in_line_up", "name", member.Tagged(), "match", e.Label(&m))
				break
			}
		}
	}
}

// A memberRecord is a player of a squad as the journal has it.
type memberRecord struct {
	Person     event.PersonID `json:"person"`
	Number     int            `json:"number,omitzero"`
	Rating     int            `json:"rating,omitzero"`
	Federation string         `json:"federation,omitzero"`
	Reserve    bool           `json:"reserve,omitzero"`
}

func recordsOf(squad []event.Member) (records []memberRecord) {
	for _, m := range squad {
		records = append(records, memberRecord{m.ID, m.Number, m.Rating, m.Federation, m.Reserve})
	}
	return records
}

// squadOf returns the players as they are now.
func (f *fold) squadOf(records []memberRecord) (squad []event.Member) {
	for _, r := range records {
		squad = append(squad, event.Member{Person: *f.Person(r.Person), Number: r.Number, Rating: r.Rating, Federation: r.Federation, Reserve: r.Reserve})
	}
	return squad
}

func (f *fold) validSquad(records []memberRecord) bool {
	return len(records) <= MaxSquad && !slices.ContainsFunc(records, func(r memberRecord) bool {
		return f.Person(r.Person) == nil || !inRange(maxRating, r.Rating) || !inRange(maxNumber, r.Number)
	})
}
