package standings

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/rules/rulebook"
)

// A leaver is an entry with what it made of its matches.
type leaver struct {
	entry             event.EntryID
	policy            rulebook.Unfinished
	scheduled, played int
	gaveUp            bool // in any match
	withdrew          bool // it said so, or has forfeited everything since its last game
}

// Struck returns the entries of a stage whose results do not count.
func Struck(e *event.Event, book *rulebook.Rulebook, stage int) (ids []event.EntryID) {
	for _, group := range e.Groups(stage) {
		_, struck := strike(group, book.Unfinished)
		for _, l := range struck {
			ids = append(ids, l.entry)
		}
	}
	return ids
}

// strike takes from a group the entries whose results do not count. A ranker
// then leaves their matches off the others' cards.
func strike(group event.Group, policy rulebook.Unfinished) (staying event.Group, struck []leaver) {
	if policy != rulebook.StrikeOut && policy != rulebook.UnderHalf {
		return group, nil
	}
	leavers := make(map[event.EntryID]*leaver, len(group.Entries))
	for _, id := range group.Entries {
		leavers[id] = &leaver{entry: id, policy: policy}
	}
	declared := map[event.EntryID]bool{}
	for _, m := range slices.SortedStableFunc(slices.Values(group.Matches), func(a, b event.Match) int { return cmp.Compare(a.Round, b.Round) }) {
		for side, id := range m.Sides {
			if l := leavers[id]; l != nil && !m.IsBye() {
				lost := m.Result.Outcomes[side] == event.Loss
				declared[id] = declared[id] || lost && m.Result.Kind == event.Withdrawal
				l.count(m.Result.Kind, lost)
				l.withdrew = l.withdrew || declared[id]
			}
		}
	}
	staying = group
	staying.Entries = nil
	for _, id := range group.Entries {
		if l := leavers[id]; l.isStruck() {
			struck = append(struck, *l)
		} else {
			staying.Entries = append(staying.Entries, id)
		}
	}
	return staying, struck
}

func (l *leaver) count(kind event.Kind, lost bool) {
	unplayed := kind == event.Forfeit || kind == event.Withdrawal
	l.scheduled++
	if kind >= event.Played && !unplayed {
		l.played++
	}
	l.gaveUp = l.gaveUp || lost && (unplayed || kind == event.Retired)
	l.withdrew = lost && unplayed
}

func (l *leaver) isStruck() bool {
	if l.policy == rulebook.UnderHalf {
		return l.withdrew && 2*l.played < l.scheduled
	}
	return l.gaveUp
}

func (l *leaver) note(e *event.Event) phrase.Phrase {
	name := e.Entry(l.entry).Name
	if l.policy == rulebook.UnderHalf {
		return phrase.New("standings.struck_under_half", "name", name, "played", l.played, "scheduled", l.scheduled)
	}
	return phrase.New("standings.struck_out", "name", name)
}
