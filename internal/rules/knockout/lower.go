package knockout

import (
	"slices"
	"strconv"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/phrase"
)

// A stage may have several brackets: an upper one for the best of each group, and lower ones for
// the next places. Nobody moves between them, and each has a winner.

// MaxBrackets bounds those of one stage.
const MaxBrackets = 16

// lowerBrackets grows each from its first round. They have the shape of the upper one, but for the
// single one of a stage that does not count its brackets: that is a plain consolation.
func (l *layout) lowerBrackets() {
	if l.options.Brackets == 0 {
		l.options.DownTo = 0
	}
	for l.bracket = 2; l.widthOf(event.MainDraw) > 0; l.bracket++ {
		tree := l.grow(l.drawnRound(event.MainDraw), 1)
		if tree == nil {
			return
		}
		l.branches = append(l.branches, Branch{BracketName(l.bracket), tree})
		l.playOut(tree)
	}
}

// InLower returns a node of an upper bracket as one of the nth lower one.
func InLower(node *event.Node, lower int) *event.Node {
	moved := *node
	moved.Bracket = lower + 1
	moved.Name = lowerPrefix(lower) + node.Name
	return &moved
}

// lowerPrefix gives "C-" for the first lower bracket, as for a consolation, then "C2-" and so on.
func lowerPrefix(lower int) string {
	switch lower {
	case 0:
		return ""
	case 1:
		return "C-"
	}
	return "C" + strconv.Itoa(lower) + "-"
}

// BracketName names one of a stage's several brackets, from 1.
func BracketName(bracket int) phrase.Phrase {
	if bracket == 1 {
		return phrase.New("knockout.upper")
	}
	return phrase.New("knockout.lower", "number", bracket-1)
}

// inBracket says in which bracket something is, if the stage has several.
func inBracket(bracket int, what phrase.Phrase) phrase.Phrase {
	if bracket == 0 {
		return what
	}
	return phrase.New("knockout.in_bracket", "bracket", BracketName(bracket), "what", what)
}

// Title names the main tree, unless it is the only one that has a winner.
func (b *Bracket) Title() phrase.Phrase {
	switch node := b.Main.Final().Node; {
	case node.Bracket > 0:
		return BracketName(node.Bracket)
	case node.Part == event.Qualifying:
		return phrase.New("knockout.qualifying")
	}
	return phrase.Phrase{}
}

// Champion returns who has won the event, if anybody has.
func (b *Bracket) Champion() event.EntryID {
	if b.IsQualifying() {
		return event.Nobody
	}
	return b.Main.Final().Winner().Entry
}

// ThirdOf returns the match for third place that goes with a final, or nil.
func (b *Bracket) ThirdOf(final *Fixture) *Fixture {
	for _, branch := range b.Branches {
		if f := branch.Final(); f.Node.Part == event.ThirdPlace && f.Node.Bracket == final.Node.Bracket {
			return f
		}
	}
	return nil
}

// Lower returns the main trees of the lower brackets, in order.
func (b *Bracket) Lower() []Branch {
	return slices.DeleteFunc(slices.Clone(b.Branches), func(branch Branch) bool { return !branch.Final().IsLowerFinal() })
}

// IsLowerFinal reports whether f makes the winner of a lower bracket.
func (f *Fixture) IsLowerFinal() bool {
	return f.Node.Lower() > 0 && f.Node.Part == event.MainDraw && f.Node.Width == 1
}
