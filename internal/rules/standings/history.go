package standings

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A history follows the engine as it orders, so that the reasons given are the
// ones that it acted on. A nil history records nothing.
type history struct {
	explain bool
	ties    []Tie
	at      int        // the tie being settled
	mini    *MiniTable // of the direct encounter being tried
	allMet  bool
}

// reasons is what a table says of one player's place.
type reasons struct {
	decidedBy   rulebook.Criterion
	awaits      rulebook.Name
	places      map[string]int // by the code of a meeting
	playingOff  bool
	beforeSplit event.Points
}

// open begins a tie on points.
func (h *history) open(r *Ranker, t tie) {
	if h == nil || !h.explain {
		return
	}
	h.at = len(h.ties)
	h.ties = append(h.ties, Tie{Entries: ids(t), Says: r.sayTie(t)})
}

// reopen goes back to the tie that a play-off is about.
func (h *history) reopen(t tie) {
	h.at = slices.IndexFunc(h.ties, func(old Tie) bool { return slices.Contains(old.Entries, t[0].ID) })
}

// encounter keeps direct encounter's figures before they are turned into places.
func (h *history) encounter(r *Ranker, t tie, c *rulebook.Criterion, allMet bool) {
	if h != nil && h.explain {
		h.mini, h.allMet = r.encounterTable(t, c, allMet), allMet
	}
}

// try records a criterion as though it separated nobody.
func (h *history) try(r *Ranker, t tie, c *rulebook.Criterion, v verdict) {
	if h == nil || v == passedOver {
		return
	}
	if c.Name == rulebook.RoundedOff && !slices.ContainsFunc(t, func(p *player) bool { return p.reasons.beforeSplit != 0 }) {
		return // before the split there is no rounding to tell of
	}
	for _, p := range t {
		if v == missing && p.reasons.awaits == "" {
			p.reasons.awaits = c.Name
		}
	}
	if h.explain && (v != missing || c.Name != rulebook.Lots || t[0].reasons.awaits == rulebook.Lots) {
		h.ties[h.at].Steps = append(h.ties[h.at].Steps, r.step(t, c, v, h))
	}
}

// separated completes the last step, after which t has its new ranks.
func (h *history) separated(r *Ranker, t tie, c *rulebook.Criterion) {
	if h == nil {
		return
	}
	for _, p := range t {
		p.reasons.decidedBy = *c
		p.reasons.decidedBy.Code = cmp.Or(c.Code, string(c.Name))
		if c.Is(rulebook.Meeting) {
			if p.reasons.places == nil {
				p.reasons.places = map[string]int{}
			}
			p.reasons.places[c.Code] = max(p.reasons.places[c.Code], 1) + p.rank - t[0].rank
		}
	}
	if !h.explain {
		return
	}
	steps := h.ties[h.at].Steps
	step := &steps[len(steps)-1]
	step.Entries, step.Verdict = ids(t), sayOrder(t)
	byRank := func(a, b event.EntryID) int { return cmp.Compare(r.player(a).rank, r.player(b).rank) }
	slices.SortStableFunc(step.Workings, func(a, b Working) int { return byRank(a.Entry, b.Entry) })
	if step.MiniTable != nil {
		slices.SortStableFunc(step.MiniTable.Rows, func(a, b MiniRow) int { return byRank(a.Entry, b.Entry) })
	}
}

// sayOrder words a ranked tie: "Anan, then Boon and Chai, still level".
func sayOrder(t tie) phrase.Phrase {
	var order phrase.Then
	for start, end := 0, 0; start < len(t); start = end {
		for end < len(t) && t[end].rank == t[start].rank {
			end++
		}
		if level := names(t[start:end]); len(level) > 1 {
			order = append(order, phrase.New("explain.still_level", "names", level))
		} else {
			order = append(order, phrase.New("explain.alone", "names", level))
		}
	}
	return phrase.New("explain.order", "order", order)
}
