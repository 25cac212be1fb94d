package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout"
	"github.com/drawhall/drawhall/internal/sport"
	"github.com/drawhall/drawhall/internal/terminal"
)

// fixtures writes an event's matches for people.
type fixtures struct {
	*app
	event    *event.Event
	notation sport.Notation
}

// list writes matches under their groups, with each round named once.
func (f fixtures) list(page *terminal.Page, matches []event.Match) {
	for len(matches) > 0 {
		group := matches[0].Group
		grid := terminal.Grid{Indent: 2, Columns: make([]terminal.Column, 4)}
		for round := -1; len(matches) > 0 && matches[0].Group == group; matches = matches[1:] {
			m, label := &matches[0], matches[0].ID
			if label == "" && m.Round != round {
				label, round = f.say("drawn.round", "round", m.Round), m.Round
			}
			if sides := knockout.SidesOf(m); m.IsBye() {
				grid.Add(label, f.side(sides[event.Home]), "", "("+f.say("drawn.free")+")")
			} else {
				grid.Add(label, f.side(sides[event.Home]), f.say("drawn.versus"), f.side(sides[event.Away]))
			}
		}
		title := f.say("drawn.to_play")
		if group != "" {
			title = f.groupTitle(group) + ": " + strings.ToLower(title)
		}
		page.Heading(title)
		page.Grid(grid)
	}
}

func (f fixtures) side(side knockout.Side) string {
	switch {
	case side.Entry != event.Nobody:
		return f.event.Entry(side.Entry).Name
	case side.Feed == event.Feed{}:
		return "(" + f.say("drawn.bye") + ")"
	}
	return f.lang.Word(knockout.Awaited(side.Feed))
}

// seeded adds an entry's seed to its name.
func (f fixtures) seeded(side knockout.Side) string {
	if side.Entry == event.Nobody || f.event.Entry(side.Entry).Seed == 0 {
		return f.side(side)
	}
	return fmt.Sprintf("%s [%d]", f.side(side), f.event.Entry(side.Entry).Seed)
}

func (f fixtures) bracket(page *terminal.Page, b *knockout.Bracket) {
	f.tree(page, cmp.Or(f.lang.Word(b.Title()), f.say("drawn.bracket")), b.Main)
	for _, branch := range b.Branches {
		f.tree(page, f.lang.Word(branch.Title), branch.Tree)
	}
}

// A fork is where a match stands on the page: the rows of its sides, with its winner's midway between them.
type fork struct {
	*knockout.Fixture
	rows     [2]int
	newcomer [2]bool // the side comes from outside the tree
}

func (k fork) middle() int { return (k.rows[0] + k.rows[1]) / 2 }

// forks places a tree's matches round by round, and counts the rows. Each side that enters the tree takes the next but one.
func forks(tree knockout.Tree) (rounds [][]fork, height int) {
	rounds = make([][]fork, len(tree))
	var place func(round, index int) int
	place = func(round, index int) int {
		k := fork{Fixture: tree[round][index]}
		halves := round > 0 && tree.Forks(round-1)
		for side, edge := range k.Node.From {
			switch {
			case halves:
				k.rows[side] = place(round-1, 2*index+side)
			case round > 0 && edge == event.Feed{Kind: event.WinnerOf, Match: tree[round-1][index].Node.Name}:
				k.rows[side] = place(round-1, index)
			default:
				k.rows[side], k.newcomer[side] = height, true
				height += 2
			}
		}
		rounds[round] = append(rounds[round], k)
		return k.middle()
	}
	for index := range tree[len(tree)-1] { // a qualifying draw has several last matches
		place(len(tree)-1, index)
	}
	return rounds, height - 1
}

// tree draws a bracket from left to right. A match's winner stands midway
// between its sides with the result beneath, or else its id does.
func (f fixtures) tree(page *terminal.Page, title string, tree knockout.Tree) {
	rounds, height := forks(tree)
	rows, column := make([]string, height), make([]string, height)
	for at, round := range rounds {
		for _, k := range round {
			for side, row := range k.rows {
				switch {
				case at == 0:
					column[row] = f.seeded(k.Sides[side])
				case k.newcomer[side]:
					column[row] = "  " + f.seeded(k.Arrival(event.Side(side)))
				}
			}
		}
		join(rows, column, round)
		clear(column)
		for _, k := range round {
			winner := k.Winner()
			column[k.middle()] = "─ " + f.side(winner)
			if winner.Feed.Match == k.ID {
				column[k.middle()] = "─ " + k.ID
			}
			column[k.middle()+1] = "  " + f.result(k.Fixture)
		}
	}
	page.Heading(title)
	for i, row := range rows {
		page.Line(terminal.Plain, strings.TrimRight("  "+row+column[i], " "))
	}
}

// result gives that of a match or, of a tie, both legs and their aggregate.
func (f fixtures) result(fixture *knockout.Fixture) string {
	tie := fixture.Tie()
	switch {
	case tie != nil && tie.Legs[0].IsFinal() && tie.Legs[1].IsFinal():
		legs := f.notation.Write(tie.Legs[0]) + ", " + f.notation.Write(tie.Legs[1])
		if aggregate := tie.Describe(f.notation.Traits().Goals); !aggregate.IsZero() {
			return legs + "; " + f.lang.Word(aggregate)
		}
		return legs
	case tie != nil:
		return f.notation.Write(tie.Legs[0])
	case fixture.IsOptional():
		return f.say("knockout.only_if_needed")
	case fixture.Row != nil && !fixture.IsBye():
		return f.notation.Write(fixture.Row.Result)
	}
	return ""
}

// join adds a column of sides to the rows, and the lines that lead each two of
// them to their match.
func join(rows, column []string, round []fork) {
	widths := make([]int, len(column))
	for i, text := range column {
		widths[i] = terminal.Width(terminal.Clean(text))
	}
	edges := slices.Repeat([]string{" "}, len(column))
	for _, k := range round {
		for row := k.rows[0]; row < k.rows[1]; row++ {
			edges[row] = "│"
		}
		edges[k.rows[0]], edges[k.middle()], edges[k.rows[1]] = "┐", "├", "┘"
	}
	width := slices.Max(widths) + 1
	for i, text := range column {
		fill := " "
		if edges[i] == "┐" || edges[i] == "┘" {
			fill = "─"
		}
		rows[i] += text + " " + strings.Repeat(fill, width-widths[i]) + edges[i]
	}
}
