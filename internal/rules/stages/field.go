package stages

import (
	"cmp"
	"math"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

// unseeded is the tier of all entries without a seed.
const unseeded = math.MaxInt

// entrants returns the field of a first stage: the seeds in order, then the
// others as given.
func entrants(e *event.Event) ([]knockout.Entrant, error) {
	if err := checkEntries(e); err != nil {
		return nil, err
	}
	entries := slices.DeleteFunc(slices.Clone(e.Entries), func(entry event.Entry) bool { return entry.Withdrawn })
	slices.SortStableFunc(entries, func(a, b event.Entry) int {
		return cmp.Compare(cmp.Or(a.Seed, unseeded), cmp.Or(b.Seed, unseeded))
	})
	field := make([]knockout.Entrant, len(entries))
	for i, entry := range entries {
		field[i] = knockout.Entrant{Side: knockout.Side{Entry: entry.ID}, Tier: unseeded, Club: entry.Affiliation()}
		if entry.Seed != 0 {
			field[i].Tier = knockout.SeedTier(i + 1)
		}
	}
	return field, nil
}

func checkEntries(e *event.Event) error {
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

// listed returns the field in the order given: that of the entries or, after
// another stage, of its table.
func (d *drawer) listed() []event.EntryID {
	ids := entriesOf(d.field)
	if d.Number == 1 {
		slices.Sort(ids)
	}
	return ids
}

// numbered puts entries in the order of their start numbers.
func (d *drawer) numbered(ids []event.EntryID) []event.EntryID {
	if !d.Plan.InOrder {
		lot.Shuffle(d.urn, ids)
	}
	return ids
}

func entriesOf(field []knockout.Entrant) []event.EntryID {
	ids := make([]event.EntryID, len(field))
	for i, entrant := range field {
		ids[i] = entrant.Entry
	}
	return ids
}
