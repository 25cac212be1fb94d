package tournament

import (
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/pairing"
	"github.com/drawhall/drawhall/internal/rules/swiss"
)

// Unseated returns who could still be given a place in the last round of a Swiss:
// late entries, and those who were to sit it out.
func (e *Event) Unseated() []event.EntryID {
	stage := len(e.Stages)
	seated := map[event.EntryID]bool{}
	for _, board := range swiss.Published(e.Event, stage, e.LastPaired()) {
		seated[board[event.Home]], seated[board[event.Away]] = true, true
	}
	field := slices.Clone(pairing.Field(e.Event, stage))
	return slices.DeleteFunc(field, func(id event.EntryID) bool { return seated[id] || e.Entry(id).Withdrawn })
}

// seat gives a place in the last round to either of two entries that has none. It
// reports whether that has made them opponents.
func (d *decision) seat(id EventID, two [2]event.EntryID) (meet bool) {
	e := d.Event(id)
	stage, round := len(e.Stages), e.LastPaired()
	late := slices.DeleteFunc(e.Unseated(), func(entry event.EntryID) bool { return !slices.Contains(two[:], entry) })
	if len(late) == 0 {
		return false
	}
	matches := slices.DeleteFunc(e.MatchesOf(stage), func(m event.Match) bool {
		return m.Round == round && slices.Contains(late, m.Sides[event.Home]) // its absence
	})
	if len(late) == 2 {
		matches = append(matches, event.Match{Stage: stage, Round: round, Sides: two})
	} else {
		matches = pairing.Seat(matches, stage, round, late[0])
	}
	d.setMatches(id, stage, matches)
	for _, entry := range late {
		d.setAbsence(id, event.Absence{Entry: entry, Stage: stage, Round: round})
	}
	d.emit(roundChanged{Event: id, Round: round, Exchange: two, Seated: late})
	return slices.ContainsFunc(matches, func(m event.Match) bool {
		return m.Round == round && slices.Contains(m.Sides[:], two[0]) && slices.Contains(m.Sides[:], two[1])
	})
}
