// Package link turns the ids of a bracket's matches, or the order of a sheet that
// has none, into nodes and edges. That happens once, when a file or a journal of
// version 1 is read. No other code takes an id apart.
package link

import (
	"cmp"
	"math/bits"
	"slices"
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
		rows[i].Node = parseIn(rows[i].ID, e.Stages[stage-1])
	}
	placeLoose(e, stage, rows)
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
	node := parse(id, event.MainDraw)
	return node != nil && node.Part != event.ThirdPlace
}

// Opens reports whether an id is that of a match in a bracket's opening part, such as "W-QF1" or "1V2".
func Opens(id string, opening event.Part) bool {
	node := parse(id, opening)
	return node != nil && node.Part == opening && node.Name != knockout.PageSemi
}

// parseIn is like parse. Unless a stage has a consolation, "C-" is the mark of its lower bracket.
func parseIn(id string, stage event.Stage) *event.Node {
	opening := knockout.OpeningOf(stage)
	prefix, rest, _ := strings.Cut(strings.ToUpper(id), "-")
	if stage.Consolation || opening != event.MainDraw || !strings.HasPrefix(prefix, "C") {
		return parse(id, opening)
	}
	lower, _ := strconv.Atoi(cmp.Or(prefix[1:], "1"))
	node := parse(rest, opening)
	if node == nil || node.Part == event.Consolation || lower < 1 || lower >= knockout.MaxBrackets {
		return nil
	}
	node = knockout.InLower(node, lower)
	if !strings.EqualFold(node.Name, id) {
		return nil
	}
	return node
}

// parse is the inverse of [knockout.NodeAt], in a bracket that opens with the given part. It
// gives nil for any other id. What an id does not tell of its node, the layout adds.
func parse(id string, opening event.Part) *event.Node {
	id = strings.ToUpper(id)
	rest, isFirstLeg := strings.CutSuffix(id, knockout.FirstLegSuffix)
	prefix, position, _ := strings.Cut(rest, "-")
	number, _ := strconv.Atoi(strings.TrimLeft(prefix, "LP"))
	kind, index := event.Node{Width: 1}, 0
	switch {
	case id == knockout.FirstFinal:
		kind.Part, kind.Round = event.GrandFinal, 1
	case id == knockout.SecondFinal:
		kind.Part, kind.Round = event.GrandFinal, 2
	case id == knockout.OneVersusTwo:
		kind.Part, kind.Width = event.Page, 2
	case id == knockout.ThreeVsFour:
		kind.Part, kind.Width, index = event.Page, 2, 1
	case id == knockout.PageSemi:
		kind.Part = event.Page
	case id == "3RD":
		kind.Part = event.ThirdPlace
	case opening == event.Qualifying:
		kind, index = parseQualifying(rest)
	case prefix == "C":
		kind, index = parsePosition(event.Consolation, position)
	case prefix == "W":
		kind, index = parsePosition(event.Winners, position)
	case number > 0 && prefix[0] == 'P':
		kind, index = parsePosition(event.Placement, position)
		kind.Place = number
	case number > 0 && prefix[0] == 'L':
		index, _ = strconv.Atoi(position)
		index--
		kind.Part, kind.Round = event.Losers, number
	default:
		kind, index = parsePosition(event.MainDraw, rest)
	}
	if isFirstLeg {
		kind.Leg = 1
	}
	node := knockout.NodeAt(kind, index)
	if index < 0 || node.Name != id || !slices.Contains(parts[opening], node.Part) {
		return nil
	}
	return node
}

// parts lists those of each kind of bracket. A file of another kind may use their ids in its own way.
var parts = map[event.Part][]event.Part{
	event.MainDraw:   {event.MainDraw, event.ThirdPlace, event.Consolation, event.Placement},
	event.Winners:    {event.Winners, event.Losers, event.GrandFinal},
	event.Qualifying: {event.Qualifying},
	event.Page:       {event.Page, event.MainDraw},
}

// parseQualifying reads "QR1-3" and "Q2". The width is the least that has room for the match.
func parseQualifying(id string) (kind event.Node, index int) {
	kind.Part = event.Qualifying
	number := strings.TrimPrefix(id, "Q")
	if round, rest, isEarly := strings.Cut(strings.TrimPrefix(id, "QR"), "-"); isEarly {
		kind.Round, _ = strconv.Atoi(round)
		number = rest
	}
	count, err := strconv.ParseUint(number, 10, 16)
	if err != nil {
		return kind, -1
	}
	kind.Width = knockout.Size(2*int(count)) / 2
	return kind, int(count) - 1
}

// parsePosition reads a place in a tree, such as "QF3". The index is -1 if there is no such place.
func parsePosition(part event.Part, position string) (kind event.Node, index int) {
	round := strings.TrimRight(position, "0123456789")
	number, _ := strconv.Atoi(position[len(round):])
	lines, _ := strconv.Atoi(strings.Trim(round, "R-"))
	width := cmp.Or(map[string]int{"F": 1, "SF": 2, "QF": 4}[round], lines/2)
	index = max(number-1, 0)
	if index >= width || bits.OnesCount(uint(width)) != 1 {
		index = -1
	}
	return event.Node{Part: part, Width: width}, index
}
