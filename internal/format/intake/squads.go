package intake

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/format/sheet"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// maxSquad bounds the players of one team.
const maxSquad = 500

// players returns those whom a cell names for a team, and adds the new ones to its squad.
func (r *roll) players(id event.EntryID, cell string, place fault.Place) (ids []event.PersonID) {
	if id == event.Nobody || event.IsBlank(cell) || event.IsNobody(cell) || event.IsToBeAnnounced(cell) {
		return nil
	}
	name, contacts := r.cutFromName(cell, place)
	people := event.SplitName(name, r.tightPairs)
	if len(people) == 1 && r.tightPairs {
		people = event.SplitName(strings.Join(joinedPair(name), " / "), true)
	}
	if len(people) == 1 && strings.Count(name, " / ") > 1 {
		r.faults.Add(place, "teams.sheet.too_many_players", "text", excerpt(name))
	}
	giveContacts(people, contacts)
	team := r.event.Entry(id)
	for _, p := range people {
		r.identifyIn(team, &p)
		if team.SquadIndex(p.ID) < 0 && r.hasRoom(team, p, place) {
			team.Squad = append(team.Squad, event.Member{Person: p})
		}
		ids = append(ids, p.ID)
	}
	return ids
}

// identifyIn fills in the id of a team's player. A namesake in another team is somebody else.
func (p *people) identifyIn(team *event.Entry, person *event.Person) {
	known := event.Person{Name: person.Key() + "\n" + entryKey(team.People)}
	p.identify(&known)
	person.ID = known.ID
}

// hasRoom reports whether a player is within the limits of a squad.
func (r *report) hasRoom(team *event.Entry, p event.Person, place fault.Place) bool {
	switch {
	case utf8.RuneCountInString(p.Tagged()) > maxName:
		r.faults.Add(place, "intake.long_name", "text", excerpt(p.Tagged()), "most", maxName)
	case len(team.Squad) == maxSquad:
		r.faults.Add(place, "teams.sheet.squad_too_large", "team", excerpt(team.Name), "most", maxSquad)
	default:
		return true
	}
	return false
}

// orderSquads puts the players that a sheet names in the order of the rubbers that they usually play.
func orderSquads(e *event.Event) {
	sums, counts := map[event.PersonID]int{}, map[event.PersonID]int{}
	for i := range e.Matches {
		for at, rubber := range e.Matches[i].Rubbers {
			for _, id := range slices.Concat(rubber.Players[:]...) {
				sums[id] += at
				counts[id]++
			}
		}
	}
	for _, team := range e.Entries {
		slices.SortStableFunc(team.Squad, func(a, b event.Member) int { return sums[a.ID]*counts[b.ID] - sums[b.ID]*counts[a.ID] })
	}
}

// findSquads settles the columns of an entries file for teams, and reports whether its rows are players.
func (h header) findSquads() bool {
	hasPlayers := h.has(sheet.Name) || h.has(sheet.GivenName) || h.has(sheet.Surname)
	if !hasPlayers || !h.has(sheet.Team) {
		return false
	}
	for i := range h.columns {
		if !h.chosen[i] && isOneOf(h.Cell(i), "reserve substitute สำรอง ตัวสำรอง запасной ersatz") {
			h.columns[i] = sheet.Reserve
		}
	}
	return true
}

// gatherSquads makes an entrant of each team, with its rows for a squad. A row without
// a name speaks of the team itself, and an empty team is that of the row above.
func gatherSquads(rows []entrant, r *report) []entrant {
	if !slices.ContainsFunc(rows, func(e entrant) bool { return e.team != "" }) {
		return rows
	}
	for i := 1; i < len(rows); i++ {
		rows[i].team = cmp.Or(rows[i].team, rows[i-1].team)
	}
	var teams []entrant
	for _, squad := range groupBy(rows, func(e *entrant) string { return strings.ToLower(e.event + "\n" + teamKey(e.team)) }) {
		team := entrant{place: squad[0].place, event: squad[0].event, name: squad[0].team}
		if team.name == "" {
			r.faults.Add(team.place, "teams.sheet.no_team")
			continue
		}
		team.name, team.contacts = r.cutFromName(team.name, team.place)
		team.entry.Name = team.name
		for _, row := range squad {
			team.join(row, r)
		}
		slices.SortStableFunc(team.entry.Squad, func(a, b event.Member) int { return reserveLast(a) - reserveLast(b) })
		team.entry.Rating = cmp.Or(team.entry.Rating, meanRating(team.entry.Squad))
		teams = append(teams, team)
	}
	return teams
}

func reserveLast(m event.Member) int {
	if m.Reserve {
		return 1
	}
	return 0
}

// join adds a row to its team.
func (team *entrant) join(row *entrant, r *report) {
	entry, from := &team.entry, &row.entry
	entry.Seed, entry.Line, entry.Group = cmp.Or(entry.Seed, from.Seed), cmp.Or(entry.Line, from.Line), cmp.Or(entry.Group, from.Group)
	entry.Club, entry.Federation = cmp.Or(entry.Club, from.Club), cmp.Or(entry.Federation, from.Federation)
	if row.name == "" {
		entry.Number, entry.Rating, entry.Category = from.Number, from.Rating, from.Category
		team.person = row.person
		return
	}
	p, named := row.person, event.SplitName(row.name, false)[0]
	p.Name, p.Tag = named.Name, cmp.Or(named.Tag, p.Tag)
	p.Phone = joinContacts(append(row.contacts, p.Phone)...)
	switch {
	case len(event.SplitName(row.name, false)) > 1 || row.partner != "":
		r.faults.Add(row.place, "teams.sheet.one_a_row")
	case !r.hasRoom(entry, p, row.place):
	case slices.ContainsFunc(entry.Squad, func(m event.Member) bool { return m.Key() == p.Key() }):
		r.faults.Add(row.place, "teams.sheet.player_twice", "name", p.Tagged(), "team", entry.Name)
	default:
		entry.Squad = append(entry.Squad, event.Member{Person: p, Number: from.Number, Rating: from.Rating, Federation: from.Federation, Reserve: row.isReserve})
	}
}

// meanRating is that of a squad's rated players, without its reserves.
func meanRating(squad []event.Member) int {
	sum, rated := 0, 0
	for _, m := range squad {
		if m.Rating > 0 && !m.Reserve {
			sum, rated = sum+m.Rating, rated+1
		}
	}
	return (sum + rated/2) / max(rated, 1)
}

// identifySquads gives an id to each player who has none.
func identifySquads(events []*event.Event) {
	var last event.PersonID
	var nameless []*event.Member
	for _, e := range events {
		for _, team := range e.Entries {
			for _, p := range team.People {
				last = max(last, p.ID)
			}
			for i := range team.Squad {
				last = max(last, team.Squad[i].ID)
				if team.Squad[i].ID == 0 {
					nameless = append(nameless, &team.Squad[i])
				}
			}
		}
	}
	for i, m := range nameless {
		m.ID = last + event.PersonID(i+1)
	}
}

// describeSquad gives a team its listed squad. Players whom only the sheet names follow it.
func describeSquad(team *event.Entry, listed []event.Member) (warnings fault.List) {
	if len(listed) == 0 {
		return nil
	}
	others := team.Squad
	team.Squad = slices.Clone(listed)
	for i := range team.Squad {
		team.Squad[i].ID = 0
	}
	for _, played := range others {
		at := slices.IndexFunc(team.Squad, func(m event.Member) bool { return m.ID == 0 && m.Key() == played.Key() })
		if at < 0 && played.Tag == "" {
			at = slices.IndexFunc(team.Squad, func(m event.Member) bool { return m.ID == 0 && m.NameKey() == played.NameKey() })
		}
		if at >= 0 {
			team.Squad[at].ID = played.ID
			continue
		}
		warnings.Add(team.Place, "teams.sheet.not_in_squad", "name", played.Tagged(), "team", team.Name)
		played.Reserve = true
		team.Squad = append(team.Squad, played)
	}
	return warnings
}

// CheckLineUps returns a warning for each line-up on a sheet that its format does not allow.
// The squads' order counts only if they were listed.
func CheckLineUps(e *event.Event, format rulebook.TieFormat, areListed bool) (warnings fault.List) {
	if !format.NamesPlayers() {
		return nil
	}
	if !areListed {
		format.Order = rulebook.FreeOrder
	}
	for i := range e.Matches {
		tie := &e.Matches[i]
		for side, id := range tie.Sides {
			if id == event.Nobody || len(tie.Rubbers) == 0 {
				continue
			}
			for _, f := range fault.Of(format.CheckLineUp(e.Entry(id), event.Side(side), tie.LineUp(event.Side(side)))) {
				warnings = append(warnings, f.At(cmp.Or(tie.Rubbers[max(format.Index(f.Place.Field), 0)].Place, tie.Place)))
			}
		}
	}
	return warnings
}
