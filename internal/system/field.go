package system

import (
	"cmp"
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

// Unseeded is the tier of all entries without a seed.
const Unseeded = math.MaxInt

// entrants returns the field of a first stage: the seeds in order, then the
// others as given.
func entrants(e *event.Event) ([]knockout.Entrant, error) {
	if err := CheckEntries(e); err != nil {
		return nil, err
	}
	entries := slices.DeleteFunc(slices.Clone(e.Entries), func(entry event.Entry) bool { return entry.Withdrawn })
	slices.SortStableFunc(entries, func(a, b event.Entry) int {
		return cmp.Compare(cmp.Or(a.Seed, Unseeded), cmp.Or(b.Seed, Unseeded))
	})
	field, clubs := make([]knockout.Entrant, len(entries)), drawClubs(e)
	for i, entry := range entries {
		field[i] = knockout.Entrant{Side: knockout.Side{Entry: entry.ID}, Tier: Unseeded, Club: clubs[entry.ID]}
		if entry.Seed != 0 {
			field[i].Tier = knockout.SeedTier(i + 1)
		}
	}
	return field, nil
}

// drawClubs returns the club from which a draw keeps each entry apart. A pair from
// two counts for the one with more entries, whose members it is likelier to meet.
func drawClubs(e *event.Event) map[event.EntryID]string {
	sizes := map[string]int{}
	for _, entry := range e.Entries {
		for _, club := range entry.Affiliations() {
			if !entry.Withdrawn {
				sizes[club]++
			}
		}
	}
	clubs := make(map[event.EntryID]string, len(e.Entries))
	for _, entry := range e.Entries {
		clubs[entry.ID] = slices.MaxFunc(entry.Affiliations(), func(a, b string) int {
			return cmp.Or(cmp.Compare(sizes[a], sizes[b]), cmp.Compare(b, a))
		})
	}
	return clubs
}

// CheckEntries refuses a seed or a person that two entries have.
func CheckEntries(e *event.Event) error {
	var faults fault.List
	seeds, people := map[int]string{}, map[event.PersonID]string{}
	for _, entry := range e.Entries {
		if entry.Withdrawn {
			continue
		}
		if other, ok := seeds[entry.Seed]; ok && entry.Seed != 0 {
			faults.Add(entry.Place, "draw.seed_twice", "seed", entry.Seed, "name", entry.Name, "other", other)
		}
		seeds[entry.Seed] = entry.Name
		for _, person := range entry.People {
			if other, ok := people[person.ID]; ok && person.ID != 0 {
				faults.Add(entry.Place, "draw.person_twice", "person", person.Name, "name", entry.Name, "other", other)
			}
			people[person.ID] = entry.Name
		}
	}
	return faults.Err()
}

// Field returns who plays in the new stage, the strongest first: the event's entries
// or, after another stage, those who go on from its final table.
func (d *Drawer) Field() ([]knockout.Entrant, error) {
	field, _, err := d.Qualify(Qualifying{})
	return field, err
}

// Listed returns the field in the order given: that of the entries or, after
// another stage, of its table.
func (d *Drawer) Listed() ([]event.EntryID, error) {
	field, err := d.Field()
	ids := make([]event.EntryID, len(field))
	for i, entrant := range field {
		ids[i] = entrant.Entry
	}
	if d.Number == 1 {
		slices.Sort(ids)
	}
	return ids, err
}

// Numbered puts entries in the order of their start numbers: by lot, unless the plan says otherwise.
func (d *Drawer) Numbered(ids []event.EntryID) []event.EntryID {
	if !d.Plan.Has(InOrder) {
		lot.Shuffle(d.Urn, ids)
	}
	return ids
}

// ByAffiliation sorts entries into their clubs or federations.
func ByAffiliation(e *event.Event, ids []event.EntryID) map[string][]event.EntryID {
	clubs := map[string][]event.EntryID{}
	for _, id := range ids {
		club := e.Entry(id).Affiliation()
		clubs[club] = append(clubs[club], id)
	}
	return clubs
}

// SharedClub returns the club or federation of both sides of a match, if they have the same.
func SharedClub(e *event.Event, m *event.Match) string {
	if lacksSide(*m) {
		return ""
	}
	away := e.Entry(m.Sides[event.Away]).Affiliations()
	for _, club := range e.Entry(m.Sides[event.Home]).Affiliations() {
		if slices.Contains(away, club) {
			return club
		}
	}
	return ""
}
