package knockout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
)

// A Bracket is a knockout stage with all its matches, whether the sheet has
// them yet or not.
type Bracket struct {
	Rounds [][]*Fixture // of all parts, in the order of play

	// The same fixtures by part, for drawing.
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

// Read returns the bracket of a stage, as far as its results go.
func Read(e *event.Event, stage int) (*Bracket, error) {
	b, err := build(e, stage)
	if err != nil {
		return nil, err
	}
	b.walk()
	return b, nil
}

// build returns a bracket whose fixtures have no sides yet.
func build(e *event.Event, stage int) (*Bracket, error) {
	b := &Bracket{event: e, stage: stage, rows: e.MatchesOf(stage)}
	l := layOut(e, stage, b.rows)
	if len(l.faults) > 0 {
		return nil, l.faults
	}
	b.Rounds = l.rounds
	b.Main = b.tree(event.MainDraw)
	b.Consolation = b.tree(event.Consolation)
	if third := b.tree(event.ThirdPlace); third != nil {
		b.Third = third.Final()
	}
	return b, nil
}

func (b *Bracket) tree(part event.Part) (tree Tree) {
	for _, round := range b.Rounds {
		if round[0].Node.Part == part {
			tree = append(tree, round)
		}
	}
	return tree
}

// Fixtures returns all fixtures round by round, so each after those that feed it.
func (b *Bracket) Fixtures() []*Fixture { return slices.Concat(b.Rounds...) }

// walk sends the results along the edges. It knows nothing of the bracket's shape.
// A row that names its sides stands, unless it is refilled.
func (b *Bracket) walk() {
	byName := make(map[string]*Fixture, len(b.rows)) // as edges know them
	byID := make(map[string]*Fixture, len(b.rows))   // as the feeds of rows do
	for _, f := range b.Fixtures() {
		if f.Row != nil && !f.refilled {
			f.Sides = resolve(SidesOf(f.Row), byID)
			f.Node.From = cmp.Or(f.Row.Node.From, f.Node.From)
		}
		f.due = f.Sides
		if f.Node.IsFed() {
			f.due = resolve([2]Side{{Feed: f.Node.From[0]}, {Feed: f.Node.From[1]}}, byName)
		}
		if f.Row == nil || f.refilled {
			f.Sides = f.due
		}
		byName[f.Node.Name] = f
		byID[strings.ToUpper(f.ID)] = f
	}
}

// resolve replaces the winner or loser of an earlier match by whoever that is by now.
func resolve(sides [2]Side, earlier map[string]*Fixture) [2]Side {
	for i, side := range sides {
		if from := earlier[strings.ToUpper(side.Feed.Match)]; from != nil {
			sides[i] = from.sends(side.Feed.Kind)
		}
	}
	return sides
}
