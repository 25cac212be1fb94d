// Package link turns the ids of a bracket's matches, or the order of a sheet that
// has none, into nodes and edges. That happens once, when a file or a journal of
// version 1 is read. No other code takes an id apart.
package link

import (
	"math/bits"
	"strconv"
	"strings"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/rules/knockout"
)

// Stage gives a node to each match of a stage. A match that fits nowhere gets
// none, and [knockout.Read] reports it.
func Stage(e *event.Event, stage int) {
	rows := e.MatchesOf(stage)
	for i := range rows {
		rows[i].Node = parse(rows[i].ID)
	}
	placeLoose(rows)
	knockout.Connect(e, stage, rows)
	for i := range e.Matches {
		if m := &e.Matches[i]; m.Stage == stage {
			m.Node = withPlaces(rows[0].Node, m.Feeds)
			rows = rows[1:]
		}
	}
}

// withPlaces gives a first-round node the places in tables that its row names.
func withPlaces(node *event.Node, feeds [2]event.Feed) *event.Node {
	for side, feed := range feeds {
		if node != nil && !node.IsFed() && feed.Place > 0 {
			node.From[side] = feed
		}
	}
	return node
}

// IsPosition reports whether an id names a place in a tree of rounds, such as "QF1".
func IsPosition(id string) bool {
	node := parse(id)
	return node != nil && node.Part != event.ThirdPlace
}

// parse is the inverse of [knockout.NodeName]. It gives nil for any other id.
func parse(id string) *event.Node {
	id = strings.ToUpper(id)
	rest, inConsolation := strings.CutPrefix(id, "C-")
	round := strings.TrimRight(rest, "0123456789")
	number, _ := strconv.Atoi(rest[len(round):])
	part, width, index := event.MainDraw, 1, max(number-1, 0)
	if inConsolation {
		part = event.Consolation
	}
	switch round {
	case "F":
	case "3RD":
		part = event.ThirdPlace
	case "SF":
		width = 2
	case "QF":
		width = 4
	default:
		lines, _ := strconv.Atoi(strings.Trim(round, "R-"))
		width = lines / 2
	}
	if index >= width || bits.OnesCount(uint(width)) != 1 || knockout.NodeName(part, width, index) != id {
		return nil
	}
	return knockout.NewNode(part, width, index)
}
