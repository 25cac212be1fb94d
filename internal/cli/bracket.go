package cli

import (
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
	f.tree(page, f.say("drawn.bracket"), b.Main)
	if b.Third != nil {
		f.tree(page, f.say("drawn.third_place"), knockout.Tree{{b.Third}})
	}
	if b.Consolation != nil {
		f.tree(page, f.say("drawn.consolation"), b.Consolation)
	}
}

// tree draws a bracket from left to right. A match's winner stands midway
// between its sides with the result beneath, or else its id does.
func (f fixtures) tree(page *terminal.Page, title string, tree knockout.Tree) {
	rows := make([]string, 4*len(tree[0])-1)
	column := make([]string, len(rows))
	for i, fixture := range tree[0] {
		column[4*i], column[4*i+2] = f.seeded(fixture.Sides[event.Home]), f.seeded(fixture.Sides[event.Away])
	}
	for at, round := range tree {
		reach := 1 << at // from a winner's row to its sides'
		join(rows, column, reach)
		clear(column)
		for i, fixture := range round {
			row, winner := 4*reach*i+2*reach-1, fixture.Winner()
			column[row] = "─ " + f.side(winner)
			if winner.Feed.Match == fixture.ID {
				column[row] = "─ " + fixture.ID
			}
			if fixture.Row != nil && !fixture.IsBye() {
				column[row+1] = "  " + f.notation.Write(fixture.Row.Result)
			}
		}
	}
	page.Heading(title)
	for i, row := range rows {
		page.Line(terminal.Plain, strings.TrimRight("  "+row+column[i], " "))
	}
}

// join adds a column of sides to the rows, and the lines that lead each two of
// them to their match.
func join(rows, column []string, reach int) {
	widths := make([]int, len(column))
	for i, text := range column {
		widths[i] = terminal.Width(terminal.Clean(text))
	}
	width := slices.Max(widths) + 1
	for i, text := range column {
		fill, edge := " ", " "
		switch offset := (i+1)%(4*reach) - 2*reach; {
		case offset == -reach:
			fill, edge = "─", "┐"
		case offset == reach:
			fill, edge = "─", "┘"
		case offset == 0:
			edge = "├"
		case -reach < offset && offset < reach:
			edge = "│"
		}
		rows[i] += text + " " + strings.Repeat(fill, width-widths[i]) + edge
	}
}
