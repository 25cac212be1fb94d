package knockout

import (
	"cmp"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// A Bracket is a knockout stage with all its matches, whether the sheet has
// them yet or not.
type Bracket struct {
	Rounds [][]*Fixture // of all parts, in the order of play

	// The same fixtures as trees, for drawing. A tie of two legs stands there once, as its second leg.
	Main     Tree     // up to the match that makes the champion
	Branches []Branch // for those who lose, or never enter the main tree

	event *event.Event
	stage int
	rows  []event.Match
}

// A Tree lists fixtures round by round, each round from top to bottom. A round has half
// the fixtures of the one before or, where a newcomer meets each winner, as many.
type Tree [][]*Fixture

// A Branch is a tree beside the main one.
type Branch struct {
	Title phrase.Phrase
	Tree
}

// Halves reports whether each round has only the winners of the one before.
func (t Tree) Halves() bool { return len(t[0]) == len(t[len(t)-1])<<(len(t)-1) }

// Forks reports whether the winners of a round meet each other in the next.
func (t Tree) Forks(round int) bool { return round+1 < len(t) && len(t[round+1]) < len(t[round]) }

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
	b.Rounds, b.Main, b.Branches = l.rounds(), l.main, l.branches
	return b, nil
}

// Tree returns the first branch that is of a part, or nil.
func (b *Bracket) Tree(part event.Part) Tree {
	for _, branch := range b.Branches {
		if branch.Final().Node.Part == part {
			return branch.Tree
		}
	}
	return nil
}

// Trees returns the main tree under a title, and then each branch but the match
// for third place, which is drawn beside the final.
func (b *Bracket) Trees() []Branch {
	trees := append([]Branch{{b.Title(), b.Main}}, b.Branches...)
	return slices.DeleteFunc(trees, func(tree Branch) bool { return tree.Final().Node.Part == event.ThirdPlace })
}

// Third returns the match for third place, or nil.
func (b *Bracket) Third() *Fixture { return b.ThirdOf(b.Main.Final()) }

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
		if f.due[event.Home] == f.due[event.Away] { // rows that disagree have sent one entry along both edges
			f.due[event.Away] = Side{}
		}
		if f.Row == nil || f.refilled {
			f.Sides = f.due
		}
		byName[f.Node.Name] = f
		byID[strings.ToUpper(f.ID)] = f
	}
	b.settleSecondFinal()
	b.dropEmptyRounds()
}

// settleSecondFinal takes it away once the first final has decided, unless it was played all the same.
func (b *Bracket) settleSecondFinal() {
	second := b.Main.Final()
	if second.Node.Name != SecondFinal {
		return
	}
	first := b.Main[len(b.Main)-2][0]
	unbeaten := first.due[event.Home]
	if !slices.Contains(first.Sides[:], unbeaten) { // it was kept as played
		unbeaten = first.Sides[event.Home]
	}
	winner, loser := first.outcome()
	switch {
	case !first.isDecided() || winner != unbeaten && loser != Side{}:
	case second.isPlayed():
		second.due = [2]Side{}
	default:
		b.Main = b.Main[:len(b.Main)-1]
		b.Rounds = b.Rounds[:len(b.Rounds)-1]
	}
}

// dropEmptyRounds leaves out of the drawing the rounds of losers that begin a branch with nothing but byes.
func (b *Bracket) dropEmptyRounds() {
	isPlayable := func(f *Fixture) bool { return !f.IsBye() }
	for i := range b.Branches {
		tree := &b.Branches[i].Tree
		part := tree.Final().Node.Part
		isSmallThird := part == event.ThirdPlace && tree.Final().Node.Bracket > 0 // one bracket of several may have only three
		for (part == event.Placement || part == event.Losers || isSmallThird) && len(*tree) > 0 && !slices.ContainsFunc((*tree)[0], isPlayable) {
			*tree = (*tree)[1:]
		}
	}
	b.Branches = slices.DeleteFunc(b.Branches, func(branch Branch) bool { return len(branch.Tree) == 0 })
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
