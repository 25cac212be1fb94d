package tournament

import (
	"cmp"
	"reflect"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/stages"
)

// Notation returns how the result of a match is written, and in which format it is played.
func (e *Event) Notation(m *event.Match) sport.Notation {
	return e.Rules.Book.Notation.For(e.Event, m)
}

// Label names a match by its sides.
func (e *Event) Label(m *event.Match) phrase.Phrase {
	if m.Parent != 0 {
		return e.rubberLabel(m.Sides, m.Name)
	}
	return e.label(m.Sides, m.ID)
}

func (e *Event) label(sides [2]event.EntryID, id string) phrase.Phrase {
	names := e.sideNames(sides)
	return phrase.New("tournament.match", "id", id, "home", names[event.Home], "away", names[event.Away])
}

func (e *Event) sideNames(sides [2]event.EntryID) [2]string {
	names := [2]string{"?", "?"}
	for side, entry := range sides {
		if entry != event.Nobody {
			names[side] = e.Entry(entry).Name
		}
	}
	return names
}

// Tell words a result between two sides.
func (e *Event) Tell(sides [2]event.EntryID, result event.Result) phrase.Phrase {
	return e.Rules.Book.Notation.Describe(result, e.sideNames(sides))
}

// setMatches makes the given matches those of a stage, and records only what
// differs. One that has no number yet gets the next.
func (d *decision) setMatches(id EventID, stage int, matches []event.Match) {
	e, fact := d.Event(id), matchesSet{Event: id}
	kept, next := map[int]bool{}, len(e.revisions)+1
	matches = slices.Clone(matches)
	for i := range matches {
		if matches[i].Number == 0 {
			matches[i].Number, next = next, next+1
		}
	}
	added := next - 1 - len(e.revisions)
	for _, m := range matches {
		next = e.giveRubbers(&m, next)
		kept[m.Number], m.Place = true, fault.Place{Line: m.Number}
		old := e.Match(m.Number)
		switch {
		case old == nil || !sameButForRound(*old, m):
			fact.Matches = append(fact.Matches, m)
		case old.Round != m.Round:
			fact.Moved = append(fact.Moved, roundMove{m.Number, m.Round})
		}
		if old != nil && replaces(old.Sides, m.Sides) {
			fact.Replaced = append(fact.Replaced, m.Number)
		}
	}
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == stage && !kept[m.Number] {
			fact.Removed = append(fact.Removed, m.Number)
		}
	}
	if (len(e.Matches)+added)*max(len(rubbersOf(&e.Rules)), 1) > MaxMatches {
		d.faults.Add(fault.Place{}, "draw.too_many_matches", "most", MaxMatches)
	}
	if len(fact.Matches)+len(fact.Removed)+len(fact.Moved) > 0 {
		d.emit(fact)
	}
}

func sameButForRound(a, b event.Match) bool {
	a.Round = b.Round
	return reflect.DeepEqual(a, b)
}

// advance does what follows from the results by itself: winners move on in a
// knockout, a match gets its next game, and whoever has withdrawn loses.
func (d *decision) advance(id EventID) error {
	for settled := -1; settled != len(d.Facts) && len(d.faults) == 0; {
		settled = len(d.Facts)
		d.settleSecondLegs(id)
		last := len(d.Event(id).Stages)
		for stage := 1; stage <= last; stage++ {
			e := d.Event(id)
			if stage < last && !e.Stages[stage-1].Traits().Bracket { // an earlier bracket still follows a correction
				continue
			}
			matches, err := stages.Follow(e.Event, &e.Rules.Book, stage)
			if err != nil {
				return err
			}
			if matches != nil {
				d.setMatches(id, stage, matches)
			}
		}
		d.concede(id)
		d.supplyRubbers(id)
	}
	return nil
}

// concede ends the open matches of entries that have withdrawn.
func (d *decision) concede(id EventID) {
	e := d.Event(id)
	matches := e.AllMatches()
	for i := range matches {
		m := &matches[i]
		if !m.IsOpen() || slices.Contains(m.Sides[:], event.Nobody) {
			continue
		}
		text := map[[2]bool]string{{true, false}: "withdrew:home", {false, true}: "withdrew:away", {true, true}: "withdrew:both"}[[2]bool{
			e.Entry(m.Sides[event.Home]).Withdrawn, e.Entry(m.Sides[event.Away]).Withdrawn,
		}]
		if text != "" {
			result, err := e.Notation(m).Read(text, false)
			d.faults.Take(m.Place, err)
			d.setResult(id, m.Number, result)
		}
	}
}

// matchesSet adds, replaces and removes matches by their numbers.
type matchesSet struct {
	Event   EventID       `json:"event"`
	Matches []event.Match `json:"matches,omitzero"`
	Removed []int         `json:"removed,omitzero"`

	// Replaced lists the matches in which a side gives way, which moves their slots'
	// revisions too. Version 1 did not list them, and its revisions stay as it gave them.
	Replaced []int `json:"replaced,omitzero"`

	// Moved lists the matches that only get another round. Their revisions stay, so
	// a result that is being typed for one is still taken.
	Moved []roundMove `json:"moved,omitzero"`
}

type roundMove struct {
	Match int `json:"match"`
	Round int `json:"round"`
}

func (f matchesSet) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		if len(f.Removed) > 0 { // each result of a knockout comes by here
			isRemoved := func(m event.Match) bool { return slices.Contains(f.Removed, m.Number) }
			e.Matches, e.Extras = slices.DeleteFunc(e.Matches, isRemoved), slices.DeleteFunc(e.Extras, isRemoved)
		}
		for _, m := range f.Matches {
			m.Place = fault.Place{Line: m.Number}
			m.Notes, _ = splitNotes(m.Notes)
			list := &e.Matches
			if m.Extra != "" {
				list = &e.Extras
			}
			switch old := e.Match(m.Number); {
			case !e.fits(&m), old != nil && old.Extra != m.Extra:
				return errStray
			case old != nil:
				if replaces(old.Sides, m.Sides) {
					e.revisions[m.Number-1].Replaced = t.Version
					e.unseal(m.Number)
				}
				if slices.Contains(f.Replaced, m.Number) {
					e.revisions[m.Number-1].Slot = t.Version
				}
				m.Node = cmp.Or(m.Node, old.Node) // version 1 stored none
				*old, e.revisions[m.Number-1].Result = m, t.Version
			case m.Number == len(e.revisions)+1 && len(*list) < MaxMatches:
				*list, e.revisions = append(*list, m), append(e.revisions, Revision{Result: t.Version, Slot: t.Version})
			case m.Number >= 1 && m.Number <= len(e.revisions) && len(*list) < MaxMatches: // an undo brings it back
				at, _ := indexIn(*list, m.Number)
				*list = slices.Insert(*list, at, m)
				e.revisions[m.Number-1].Result, e.revisions[m.Number-1].Slot = t.Version, t.Version
			default:
				return errStray
			}
		}
		if !e.noteRubbers(f.Matches, t.Version) {
			return errStray
		}
		for _, move := range f.Moved {
			m := e.Match(move.Match)
			if m == nil || !inRange(maxRounds, move.Round) {
				return errStray
			}
			m.Round = move.Round
		}
		e.linkVersion1(f.Matches)
		return nil
	})
}

func (matchesSet) describe(*Tournament) phrase.Phrase { return phrase.Phrase{} }
