package knockout

import (
	"cmp"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// Advance returns the stage's matches as the results so far leave them: first
// the old rows, with the sides filled in that have become known, then the new
// matches whose two sides are known. With ahead, all later matches follow too,
// with feeds for their sides.
func (b *Bracket) Advance(ahead bool) []event.Match {
	matches := make([]event.Match, len(b.rows))
	for _, f := range b.Fixtures() {
		switch {
		case f.Row == nil:
			if f.isReady() || ahead && !f.IsBye() {
				matches = append(matches, f.write(event.Match{Stage: b.stage}))
			}
		case !f.isVoid():
			matches[f.rowIndex] = f.write(*f.Row)
		}
	}
	return slices.DeleteFunc(matches, func(m event.Match) bool { return m.Node == nil })
}

// Refill returns all of a knockout's matches, with the sides of those not yet
// played taken afresh from their edges. Unlike [Bracket.Advance], it follows a
// correction. A match keeps all else that its row had.
func Refill(e *event.Event, stage int) ([]event.Match, error) {
	b, err := build(e, stage)
	if err != nil {
		return nil, err
	}
	for _, f := range b.Fixtures() {
		f.refilled = f.Row != nil && f.Node.IsFed() && !f.Row.Result.IsFinal()
	}
	b.walk()
	return b.Advance(true), nil
}

// isVoid reports whether the fixture's row has come to nothing.
func (f *Fixture) isVoid() bool { return f.Sides == [2]Side{} || f.refilled && f.IsBye() }

func (f *Fixture) write(m event.Match) event.Match {
	m.ID, m.Node = f.ID, f.Node
	m.Round = cmp.Or(m.Round, f.Round)
	if f.refilled || SidesOf(&m) != f.Sides {
		seat(&m, f.Sides)
	}
	return m
}

// seat writes the sides of a match. Whoever has a bye is at home.
func seat(m *event.Match, sides [2]Side) {
	if sides[event.Home] == (Side{}) {
		sides = [2]Side{sides[event.Away]}
	}
	for i, side := range sides {
		m.Sides[i], m.Feeds[i] = side.Entry, side.Feed
	}
}

// Ahead returns e with every match that its knockouts still have to play.
func Ahead(e *event.Event) (*event.Event, error) {
	for i, stage := range e.Stages {
		if !stage.Traits().Bracket {
			continue
		}
		b, err := Read(e, i+1)
		if err != nil {
			return nil, err
		}
		e = e.WithStage(i+1, stage, b.Advance(true))
	}
	return e, nil
}

// IsFinished reports whether nothing is left to play.
func (b *Bracket) IsFinished() bool {
	return !slices.ContainsFunc(b.Fixtures(), func(f *Fixture) bool { return !f.isDecided() })
}

// Level asks for the decider of each match or tie that has ended level, and reports a leg's needless one.
func (b *Bracket) Level() (faults fault.List) {
	for _, f := range b.Fixtures() {
		switch {
		case !f.isPlayed():
		case f.Node.Leg > 0:
			leg := *f.Row
			leg.ID, leg.Node = f.ID, f.Node
			faults.Take(leg.Place, checkLeg(&leg, f.Tie()))
		case !f.isDecided():
			faults.Add(f.Row.Place, "knockout.level", "match", f.ID,
				"home", b.event.Entry(f.Sides[event.Home].Entry).Name, "away", b.event.Entry(f.Sides[event.Away].Entry).Name)
		}
	}
	return faults
}

// Disagreements reports each row that has an entry whom the earlier results do
// not send there, as happens when one of them is corrected. The row stands.
func (b *Bracket) Disagreements() (faults fault.List) {
	for _, f := range b.Fixtures() {
		var due []string
		for _, side := range f.due {
			if side.Entry != event.Nobody && !slices.Contains(f.Sides[:], side) {
				due = append(due, b.event.Entry(side.Entry).Name)
			}
		}
		for _, side := range f.Sides {
			if side.Entry != event.Nobody && !slices.Contains(f.due[:], side) {
				faults.Add(f.Row.Place, "knockout.disagrees", "match", f.ID, "round", Title(f.Node), "name", b.event.Entry(side.Entry).Name, "due", due)
			}
		}
	}
	return faults
}

// Misplaced returns the played matches that [Bracket.Disagreements] reports, by their
// numbers, with the entries that are due there.
func (b *Bracket) Misplaced() map[int][2]event.EntryID {
	misplaced := map[int][2]event.EntryID{}
	for _, f := range b.Fixtures() {
		areDue := slices.Contains(f.due[:], f.Sides[event.Home]) && slices.Contains(f.due[:], f.Sides[event.Away])
		if f.isPlayed() && !areDue {
			misplaced[f.Row.Number] = [2]event.EntryID{f.due[event.Home].Entry, f.due[event.Away].Entry}
		}
	}
	return misplaced
}

// CanKeep reports whether a stage's misplaced matches can stay as they were played. Where losers
// play on, that may leave one entry in two places at once, and so to meet itself.
func CanKeep(e *event.Event, stage int) bool {
	b, err := Read(e, stage)
	if err != nil || b.isPlain() {
		return true
	}
	last := map[Side]*Fixture{}
	for _, f := range b.Fixtures() {
		if part := f.Node.Part; part == event.ThirdPlace || part == event.Consolation || f.Node.Leg == 2 {
			continue // these lead nowhere else, or only repeat their first leg
		}
		for _, side := range f.Sides {
			before := last[side]
			if side.Entry == event.Nobody {
				continue
			}
			if before != nil && (!before.isDecided() || slices.Contains(f.due[:], side) && !f.follows(before)) {
				return false
			}
			last[side] = f
		}
	}
	return true
}

// isPlain reports whether each entry has one match a round, until it loses.
func (b *Bracket) isPlain() bool {
	return !slices.ContainsFunc(b.Fixtures(), func(f *Fixture) bool {
		return f.Node.Leg > 0 || !slices.Contains([]event.Part{event.MainDraw, event.ThirdPlace, event.Consolation}, f.Node.Part)
	})
}

// follows reports whether an edge of f leads to an earlier fixture, or to the tie that it opens.
func (f *Fixture) follows(earlier *Fixture) bool {
	return slices.ContainsFunc(f.Node.From[:], func(edge event.Feed) bool {
		return edge.Match == earlier.Node.Name || edge.Match+FirstLegSuffix == earlier.Node.Name
	})
}
