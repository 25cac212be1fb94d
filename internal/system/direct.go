package system

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

// Direct lets the strongest so many skip a stage, and enter the next one.
var Direct = Option{Name: "direct", Kind: Count, Rare: true}

// directTier is that of a direct entry without a seed. A qualifier's tier is its place,
// from 0, and the seeds' tiers are lower still.
const directTier, topSeedTier = -1, -64

// IsDirect reports whether an entrant has skipped the stage before.
func IsDirect(entrant knockout.Entrant) bool { return entrant.Tier <= directTier }

// directEntrants returns those who have skipped the stage before, the strongest first.
func (d *Drawer) directEntrants() []knockout.Entrant {
	ids := d.Event.DirectEntries(d.Event.TableBefore(d.Number))
	seed := func(entrant knockout.Entrant) int { return cmp.Or(d.Event.Entry(entrant.Entry).Seed, Unseeded) }
	field, clubs := make([]knockout.Entrant, len(ids)), drawClubs(d.Event)
	for i, id := range ids {
		field[i] = knockout.Entrant{Side: knockout.Side{Entry: id}, Tier: directTier, Club: clubs[id]}
	}
	slices.SortStableFunc(field, func(a, b knockout.Entrant) int { return cmp.Compare(seed(a), seed(b)) })
	for i := range field {
		if seed(field[i]) != Unseeded {
			field[i].Tier = topSeedTier + knockout.SeedTier(i+1)
		}
	}
	return field
}

// WithoutDirect takes from a field those whom the plan lets skip the stage: the seeds, then the
// highest ratings, then the first of the list. Only one who has not played yet can skip a later stage.
func (d *Drawer) WithoutDirect(field []knockout.Entrant) ([]knockout.Entrant, error) {
	count := d.Plan.Count(Direct)
	if count == 0 {
		return field, nil
	}
	candidates := slices.DeleteFunc(slices.Clone(field), func(entrant knockout.Entrant) bool { return d.Number > 1 && !IsDirect(entrant) })
	switch {
	case count > len(field)-2:
		return nil, fault.New("draw.too_many_direct", "direct", count, "entries", len(field))
	case count > len(candidates):
		return nil, fault.New("draw.direct_have_played", "direct", count, "most", len(candidates))
	}
	slices.SortStableFunc(candidates, func(a, b knockout.Entrant) int {
		one, other := d.Event.Entry(a.Entry), d.Event.Entry(b.Entry)
		return cmp.Or(cmp.Compare(cmp.Or(one.Seed, Unseeded), cmp.Or(other.Seed, Unseeded)), other.Rating-one.Rating)
	})
	for _, entrant := range candidates[:count] {
		d.Stage.Direct = append(d.Stage.Direct, entrant.Entry)
	}
	field = slices.DeleteFunc(slices.Clone(field), func(entrant knockout.Entrant) bool { return slices.Contains(d.Stage.Direct, entrant.Entry) })
	for i := range field {
		if d.Number == 1 && field[i].Tier != Unseeded { // the best seed who is left heads this stage
			field[i].Tier = knockout.SeedTier(i + 1)
		}
	}
	return field, nil
}
