package knockout

import (
	"math/bits"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
)

// qualifying is a knockout that stops at the round with a match for each qualifier.
func (l *layout) qualifying(round []*Fixture) {
	qualifiers := l.options.Qualifiers
	if bits.OnesCount(uint(qualifiers)) != 1 || len(round) < qualifiers {
		l.faults.Add(round[0].Row.Place, "knockout.not_qualifying", "count", qualifiers, "matches", len(round))
		return
	}
	for {
		playFor(round, 1, 2*len(round))
		l.main = append(l.main, round)
		if len(round) == qualifiers {
			return
		}
		next := event.Node{Part: event.Qualifying}
		if len(round) > 2*qualifiers {
			next.Round = len(l.main) + 1
		}
		round = l.fedRound(next, edgesFrom(round, event.WinnerOf))
	}
}

// IsQualifying reports whether the bracket ends before a final, so that it has no champion.
func (b *Bracket) IsQualifying() bool { return b.Main.Final().Node.Part == event.Qualifying }

// Qualified returns those who have come through a qualifying draw so far, from the top.
func (b *Bracket) Qualified() (ids []event.EntryID) {
	for _, f := range b.Main[len(b.Main)-1] {
		if id := f.Winner().Entry; id != event.Nobody && b.IsQualifying() {
			ids = append(ids, id)
		}
	}
	return ids
}

// A Standing is a list of places from which a later stage can be drawn.
type Standing struct {
	Name     string // of the match that decides it, in a qualifying draw
	Places   []Placing
	Finished bool
}

// Standings returns a bracket's places as one list. A qualifying draw has a list for each
// qualifier: the winner, and then the loser who moves up if the winner withdraws.
// Until its last match is decided, a list has all who began in that section.
func (b *Bracket) Standings() []Standing {
	if !b.IsQualifying() {
		return []Standing{{Places: b.Places(), Finished: b.IsFinished()}}
	}
	last := b.Main[len(b.Main)-1]
	standings := make([]Standing, len(last))
	for i, f := range last {
		s := &standings[i]
		s.Name = f.Node.Name
		s.Finished = f.isDecided() && !slices.ContainsFunc(f.Sides[:], func(side Side) bool { return side.Feed != event.Feed{} && side.Entry == event.Nobody })
		winner, loser := f.outcome()
		sides := []Side{winner, loser}
		if !s.Finished {
			sides = b.beganIn(i, len(last))
		}
		for _, side := range sides {
			if side.Entry != event.Nobody {
				s.Places = append(s.Places, Placing{Entry: side.Entry, Rank: len(s.Places) + 1})
			}
		}
	}
	return standings
}

// beganIn returns the first-round sides of the nth of so many sections.
func (b *Bracket) beganIn(section, sections int) (sides []Side) {
	width := len(b.Main[0]) / sections
	for _, f := range b.Main[0][section*width:][:width] {
		sides = append(sides, f.Sides[:]...)
	}
	return sides
}
