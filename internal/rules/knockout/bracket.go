package knockout

import (
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// A Bracket is a knockout stage with all its matches, whether the sheet has
// them yet or not.
type Bracket struct {
	Main        Tree
	Third       *Fixture // nil unless third place is played for
	Consolation Tree     // nil unless there is one

	event *event.Event
	stage int
	rows  []event.Match
}

// A Tree lists fixtures round by round, each round from top to bottom.
type Tree [][]*Fixture

// Final returns the tree's last fixture.
func (t Tree) Final() *Fixture { return t[len(t)-1][0] }

// A Fixture is a match of a bracket.
type Fixture struct {
	ID    string
	Round int
	Sides [2]Side      // as far as the results tell
	Row   *event.Match // nil if the sheet does not have it

	due [2]Side // whom the earlier results send; the row may say otherwise
}

// Fixtures returns all fixtures round by round, so each after those that feed it.
func (b *Bracket) Fixtures() []*Fixture {
	all := slices.Concat(b.Consolation...)
	if b.Third != nil {
		all = append(all, b.Third)
	}
	all = slices.Insert(append(all, b.Main.Final()), 0, slices.Concat(b.Main[:len(b.Main)-1]...)...)
	slices.SortStableFunc(all, func(a, b *Fixture) int { return a.Round - b.Round })
	return all
}

// IsBye reports whether f has fewer than two sides, and so is not played.
func (f *Fixture) IsBye() bool { return slices.Contains(f.Sides[:], Side{}) }

// isReady reports whether both sides are known.
func (f *Fixture) isReady() bool {
	return f.Sides[event.Home].Entry != event.Nobody && f.Sides[event.Away].Entry != event.Nobody
}

func (f *Fixture) isPlayed() bool { return f.isReady() && f.Row != nil && f.Row.Result.IsFinal() }

// Winner returns who goes on from f. If both sides lose, nobody does.
func (f *Fixture) Winner() Side {
	winner, _ := f.outcome()
	return winner
}

// loser returns who may play on after losing f, which one who has withdrawn may not.
func (f *Fixture) loser() Side {
	_, loser := f.outcome()
	return loser
}

func (f *Fixture) outcome() (winner, loser Side) {
	switch {
	case f.Sides[event.Home] == Side{}:
		return f.Sides[event.Away], Side{}
	case f.IsBye():
		return f.Sides[event.Home], Side{}
	case f.isPlayed():
		result := &f.Row.Result
		switch side, won := result.Winner(); {
		case won && result.Kind == event.Withdrawal:
			return f.Sides[side], Side{}
		case won:
			return f.Sides[side], f.Sides[side.Other()]
		case result.Outcomes[event.Home] == event.Loss:
			return Side{}, Side{}
		}
	}
	return Side{Feed: event.Feed{Kind: event.WinnerOf, Match: f.ID}}, Side{Feed: event.Feed{Kind: event.LoserOf, Match: f.ID}}
}

func (f *Fixture) isDecided() bool { return f.IsBye() || f.Winner().Feed == event.Feed{} }

// A builder makes fixtures, each after those that feed it.
type builder struct {
	rows     map[string]*event.Match // those not yet taken, by the id of their position
	fixtures map[string]*Fixture     // by the id by which feeds know them
}

// tree builds a bracket on the sides that are due on its lines.
func (b builder) tree(lines []Side, round int, consolation bool) Tree {
	var tree Tree
	for ; len(lines) > 1; round++ {
		fixtures, winners := make([]*Fixture, len(lines)/2), make([]Side, len(lines)/2)
		for i := range fixtures {
			fixtures[i] = b.fixture(position{consolation, len(fixtures), i}.id(), round, [2]Side(lines[2*i:]))
			winners[i] = fixtures[i].Winner()
		}
		tree, lines = append(tree, fixtures), winners
	}
	return tree
}

func (b builder) fixture(id string, round int, due [2]Side) *Fixture {
	f := &Fixture{ID: id, Round: round, Sides: due, Row: b.rows[id], due: due}
	if f.Row != nil {
		delete(b.rows, id)
		if f.Row.ID != "" {
			f.ID = f.Row.ID
		}
		for i, side := range SidesOf(f.Row) {
			f.Sides[i] = b.resolve(side)
		}
	}
	b.fixtures[strings.ToUpper(f.ID)] = f
	return f
}

// resolve replaces the winner or loser of a match by whoever that is by now.
func (b builder) resolve(side Side) Side {
	switch from := b.fixtures[strings.ToUpper(side.Feed.Match)]; {
	case from == nil:
		return side
	case side.Feed.Kind == event.LoserOf:
		return from.loser()
	default:
		return from.Winner()
	}
}

// SidesOf returns the sides of a match: each its entry or, until that is known, its feed.
func SidesOf(m *event.Match) (sides [2]Side) {
	for i, id := range m.Sides {
		if sides[i].Entry = id; id == event.Nobody {
			sides[i].Feed = m.Feeds[i]
		}
	}
	return sides
}

// losersLines puts the losers of a round on the lines of a bracket of their
// own, in order and with the byes spread.
func losersLines(round []*Fixture) []Side {
	var losers []Side
	for _, f := range round {
		if !f.IsBye() {
			losers = append(losers, f.loser())
		}
	}
	if len(losers) < 2 {
		return nil
	}
	return spread(losers, Size(len(losers)))
}

func spread(sides []Side, size int) []Side {
	if len(sides) == size || size == 2 {
		return append(slices.Clone(sides), make([]Side, size-len(sides))...)
	}
	half := len(sides) / 2
	return append(spread(sides[:half], size/2), spread(sides[half:], size/2)...)
}
