package tournament

import (
	"maps"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
	"github.com/drawhall/drawhall/internal/phrase"
)

// SetLineUp names a team's players for a tie. One that names nobody takes the line-up back.
// Until the other team's is in, or the tie is over, it is sealed: the rubbers do not have it,
// so no page or file can show it by accident.
type SetLineUp struct {
	Event  EventID
	Match  int
	Team   event.EntryID
	LineUp event.LineUp
}

func (c SetLineUp) decide(d *decision) error {
	return d.within(c.Event, func(e *Event) error {
		m := e.Match(c.Match)
		if m == nil || len(m.Rubbers) == 0 {
			return fault.Conflict.New("conflict.no_such_match")
		}
		side := event.Side(slices.Index(m.Sides[:], c.Team))
		switch {
		case slices.Contains(m.Sides[:], event.Nobody):
			return fault.New("tournament.sides_unknown")
		case side < 0:
			return fault.Conflict.New("conflict.sides", "match", e.label(m.Sides, ""))
		case m.Extra == event.Annulled:
			return fault.New("extra.is_annulled")
		}
		if namesAnybody(c.LineUp) {
			for _, f := range fault.Of(e.Rules.Book.Tie.CheckLineUp(e.Entry(c.Team), side, c.LineUp)) {
				f.Place.Line = int(c.Team)
				d.faults = append(d.faults, f)
			}
		}
		d.setLineUp(e.ID, m.Number, side, c.LineUp)
		return nil
	})
}

func namesAnybody(lineUp event.LineUp) bool {
	return slices.ContainsFunc(lineUp, func(players []event.PersonID) bool { return len(players) > 0 })
}

func (d *decision) setLineUp(id EventID, number int, side event.Side, lineUp event.LineUp) {
	e := d.Event(id)
	m := e.Match(number)
	if !namesAnybody(lineUp) {
		lineUp = nil
	}
	if !sameLineUp(lineUp, e.GivenLineUp(m, side)) {
		d.emit(lineUpSet{Event: id, Match: number, Sides: m.Sides, Team: m.Sides[side], LineUp: lineUp})
	}
}

func sameLineUp(a, b event.LineUp) bool { return slices.EqualFunc(a, b, slices.Equal) }

// A sealedLineUp waits for the other team's.
type sealedLineUp struct {
	sides  [2]event.EntryID
	rubber int // the number of the first, which tells whether the tie still has the same ones
	side   event.Side
	lineUp event.LineUp
}

// GivenLineUp returns a side's line-up, or nil. It may still be sealed, and is for the desk's staff alone.
func (e *Event) GivenLineUp(tie *event.Match, side event.Side) event.LineUp {
	sealed, ok := e.sealed[tie.Number]
	if ok && sealed.side == side && sealed.sides == tie.Sides && len(tie.Rubbers) > 0 && sealed.rubber == tie.Rubbers[0].Number {
		return sealed.lineUp
	}
	if lineUp := tie.LineUp(side); namesAnybody(lineUp) {
		return lineUp
	}
	return nil
}

func (e *Event) givenLineUps(tie *event.Match) [2]event.LineUp {
	return [2]event.LineUp{e.GivenLineUp(tie, event.Home), e.GivenLineUp(tie, event.Away)}
}

// putLineUps writes the line-ups into the rubbers, or seals one that is alone.
func (e *Event) putLineUps(tie *event.Match, lineUps [2]event.LineUp) {
	e.unseal(tie.Number)
	isOpen := tie.Result.IsFinal() || lineUps[event.Home] != nil && lineUps[event.Away] != nil
	tie.Rubbers = slices.Clone(tie.Rubbers)
	for side, lineUp := range lineUps {
		for i := range tie.Rubbers {
			tie.Rubbers[i].Players[side] = nil
			if isOpen && lineUp != nil {
				tie.Rubbers[i].Players[side] = append([]event.PersonID(nil), lineUp[i]...)
			}
		}
		if !isOpen && lineUp != nil {
			sealed := map[int]sealedLineUp{tie.Number: {tie.Sides, tie.Rubbers[0].Number, event.Side(side), lineUp}}
			maps.Copy(sealed, e.sealed)
			e.sealed = sealed
		}
	}
}

func (e *Event) unseal(number int) {
	if _, ok := e.sealed[number]; ok {
		e.sealed = maps.Clone(e.sealed)
		delete(e.sealed, number)
	}
}

// canField reports whether a line-up has only players of a team, and at most two for a rubber.
func (e *Event) canField(team event.EntryID, lineUp event.LineUp) bool {
	isStranger := func(id event.PersonID) bool { return team == event.Nobody || e.Entry(team).SquadIndex(id) < 0 }
	return !slices.ContainsFunc(lineUp, func(players []event.PersonID) bool {
		return len(players) > 2 || slices.ContainsFunc(players, isStranger)
	})
}

type lineUpSet struct {
	Event  EventID          `json:"event"`
	Match  int              `json:"match"`
	Sides  [2]event.EntryID `json:"sides"`
	Team   event.EntryID    `json:"team"`
	LineUp event.LineUp     `json:"line_up,omitzero"` // none if it is taken back
}

func (f lineUpSet) apply(t *fold) error {
	return t.edit(f.Event, func(e *Event) error {
		m, side := e.Match(f.Match), slices.Index(f.Sides[:], f.Team)
		if m == nil || m.Sides != f.Sides || side < 0 || f.Team == event.Nobody || !e.canField(f.Team, f.LineUp) {
			return errStray
		}
		if f.LineUp != nil && (len(f.LineUp) != len(m.Rubbers) || !namesAnybody(f.LineUp)) {
			return errStray
		}
		lineUps := e.givenLineUps(m)
		lineUps[side] = f.LineUp
		e.putLineUps(m, lineUps)
		return nil
	})
}

// describe names no player, since the line-up may be sealed.
func (f lineUpSet) describe(t *Tournament) phrase.Phrase {
	return t.about(f.Event, func(e *Event) phrase.Phrase {
		team, match := e.Entry(f.Team).Name, e.label(f.Sides, "")
		if f.LineUp == nil {
			return phrase.New("tie.history.line_up_cleared", "team", team, "match", match)
		}
		return phrase.New("tie.history.line_up", "team", team, "match", match)
	})
}
