package roundrobin

import (
	"cmp"
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
	"github.com/drawhall/drawhall/internal/system"
)

// The options of groups, of which a plan needs one.
var (
	GroupCount = system.Option{Name: "groups", Kind: system.Count, Excludes: []string{"group-size"}}
	GroupSize  = system.Option{Name: "group-size", Kind: system.Count, Rare: true} // the largest
)

// Groups deals the field into several round robins.
type Groups struct{ system.Table }

// Declare implements [system.System].
func (Groups) Declare() system.Declaration {
	through := system.Through
	through.Rare = false // nearly all groups lead to another stage
	return system.Declaration{
		Name:      GroupsName,
		VariantOf: Name,
		Traits:    event.Traits{AllPlayAll: true},
		Options: []system.Option{
			system.Advance, system.Best, GroupCount, system.Cycles, through, GroupSize, system.Variant, system.NoExchange,
			system.ThroughBest, system.Promoted, system.Relegated, system.Direct, system.ByLot,
		},
	}
}

// Check implements [system.System].
func (Groups) Check(plan system.Plan) error {
	if !plan.Has(GroupCount) && !plan.Has(GroupSize) {
		return fault.New("draw.how_many_groups")
	}
	return nil
}

// Suggest takes groups of four or, in a later stage, two groups.
func (g Groups) Suggest(entries int, book *rulebook.Rulebook, later bool) system.Options {
	options := g.Table.Suggest(entries, book, later)
	count := (entries + 3) / 4
	if later {
		count = min(count, 2)
	}
	options[GroupCount.Name] = count
	if book.Lines.Advance == 0 {
		options[system.Through.Name] = system.UsualAdvance
	}
	return options
}

// Draw implements [system.System].
func (Groups) Draw(d *system.Drawer) error {
	field, err := d.Field()
	if err != nil {
		return err
	}
	field, err = d.WithoutDirect(field)
	if err != nil {
		return err
	}
	count, entries := d.Plan.Count(GroupCount), len(field)
	if count == 0 {
		count = (entries-1)/d.Plan.Count(GroupSize) + 1
	}
	if count > entries/2 && count != len(GroupsAmong(d.Given)) { // of given groups, the one that is too small is named
		return fault.New("draw.too_many_groups", "groups", count, "entries", entries, "most", entries/2)
	}
	if seeds := slices.IndexFunc(field, func(e knockout.Entrant) bool { return e.Tier == system.Unseeded }); seeds >= 0 {
		lot.Shuffle(d.Urn, field[seeds:])
	}
	bowl, err := bowlOf(d, field, count)
	if err != nil {
		return err
	}
	var groups [][]event.EntryID
	if len(bowl.Drawn) > 0 {
		groups = fillUp(d, bowl, field)
	} else {
		groups = deal(field, count, d.Urn)
	}
	if len(bowl.Drawn) == 0 && field[0].Tier == system.Unseeded {
		slices.SortStableFunc(groups, func(a, b []event.EntryID) int { return len(b) - len(a) })
	}
	for i, group := range groups {
		if len(group) < 2 {
			return fault.New("bowl.group_too_small", "group", bowl.Groups[i], "count", len(group))
		}
		if err := d.AllPlayAll(system.List{Name: bowl.Groups[i], Entries: group}, system.CalendarOf(d.Plan), 0); err != nil {
			return err
		}
	}
	return nil
}

// Clashes reports the clubmates who share a group.
func (Groups) Clashes(d *system.Draw, e *event.Event) (faults fault.List) {
	for _, list := range d.Lists {
		clubs := system.ByAffiliation(e, list.Entries)
		for _, club := range slices.Sorted(maps.Keys(clubs)) {
			if club != "" && len(clubs[club]) > 1 {
				faults.Add(fault.Place{}, "draw.clubmates_in_group", "club", club, "group", list.Name, "names", e.Names(clubs[club]))
			}
		}
	}
	return faults
}

// groupName gives A to Z, then AA, AB and so on.
func groupName(i int) string {
	letter := string(rune('A' + i%26))
	if i < 26 {
		return letter
	}
	return groupName(i/26-1) + letter
}

// deal puts a field into groups, the first entrant into the first and so on for
// the first of each.
//
// The field is cut into pots with one entrant for each group, and each club
// into batches of the same size. An entrant is then an edge between a pot and a
// batch, and its group a colour that neither end may have twice. By Kőnig's
// theorem such a colouring always exists. So sizes, seeds and clubmates are all
// spread as evenly as can be, and never at each other's cost.
func deal(field []knockout.Entrant, groups int, urn *lot.Urn) [][]event.EntryID {
	hands := make([]hand, len(field))
	var pot set
	batches := map[string]set{}
	for i, entrant := range field {
		if i%groups == 0 {
			pot = set{}
		}
		family := cmp.Or(entrant.Group, entrant.Club)
		if batch := batches[family]; family == "" || batch == nil || len(batch) == groups {
			batches[family] = set{}
		}
		hands[i].sets = [2]set{pot, batches[family]}
		hands[i].place(groups, urn)
	}

	dealt := make([][]event.EntryID, groups)
	order := make([]int, groups)
	for i, h := range hands {
		if i < groups {
			order[h.group] = i
		}
		dealt[order[h.group]] = append(dealt[order[h.group]], field[i].Entry)
	}
	return dealt
}

// A set is a pot or a batch: it has at most one member in each group.
type set map[int]*hand

// A hand is an entrant that is being dealt.
type hand struct {
	sets  [2]set // its pot and its batch
	group int
}

// place gives h a group that its pot lacks, by lot. If a clubmate is there, it
// and all whom it displaces in turn move between that group and one that the
// club lacks.
func (h *hand) place(groups int, urn *lot.Urn) {
	wanted := h.sets[0].vacancy(groups, urn)
	spare := h.sets[1].vacancy(groups, urn)
	var chain []*hand
	for next, end := h.sets[1][wanted], 0; next != nil; end = 1 - end {
		chain = append(chain, next)
		next = next.sets[end][wanted+spare-next.group]
	}
	for _, moved := range chain {
		delete(moved.sets[0], moved.group)
		delete(moved.sets[1], moved.group)
	}
	for _, moved := range chain {
		moved.join(wanted + spare - moved.group)
	}
	h.join(wanted)
}

func (h *hand) join(group int) { h.group, h.sets[0][group], h.sets[1][group] = group, h, h }

// vacancy draws one of the groups in which s has no member.
func (s set) vacancy(groups int, urn *lot.Urn) int {
	for {
		if group := urn.Draw(groups); s[group] == nil {
			return group
		}
	}
}
