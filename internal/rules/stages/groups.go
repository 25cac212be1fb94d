package stages

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/lot"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

func (d *drawer) groups() error {
	d.Stage.System = event.RoundRobin
	count, entries := d.Plan.Groups, len(d.field)
	if count == 0 && d.Plan.GroupSize > 0 {
		count = (entries-1)/d.Plan.GroupSize + 1
	}
	switch {
	case count == 0:
		return fault.New("draw.how_many_groups")
	case count > entries/2:
		return fault.New("draw.too_many_groups", "groups", count, "entries", entries, "most", entries/2)
	}
	if seeds := slices.IndexFunc(d.field, func(e knockout.Entrant) bool { return e.Tier == unseeded }); seeds >= 0 {
		lot.Shuffle(d.urn, d.field[seeds:])
	}

	groups := deal(d.field, count, d.urn)
	if top := d.field[0]; top.Tier == unseeded {
		slices.SortStableFunc(groups, func(a, b []event.EntryID) int { return len(b) - len(a) })
	}
	for i, group := range groups {
		if err := d.allPlayAll(List{groupName(i), group}, 0); err != nil {
			return err
		}
	}
	return nil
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
