package knockout

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// Connect gives their edges to the rows of a stage, whose nodes have none yet.
// What is wrong with the bracket is left for [Read] to report.
func Connect(e *event.Event, stage int, rows []event.Match) {
	for _, f := range slices.Concat(layOut(e, stage, rows).rounds()...) {
		if f.Row != nil {
			f.Row.Node = f.Node
		}
	}
}

// A layout is the whole graph that grows from a stage's first round. Rows cannot
// hold all of it: a later match may not be written yet, and a later bye never is.
type layout struct {
	main     Tree
	branches []Branch
	faults   fault.List

	event    *event.Event
	options  event.Stage // as stated, and as the rows show
	rows     []event.Match
	rowAt    map[string]int      // by the name of a node
	fixtures map[string]*Fixture // likewise
	width    map[partOf]int      // of the part's first round among the rows
	bracket  int                 // that is being laid out, if the stage has several
}

// A partOf is a part of the upper bracket or of a lower one.
type partOf struct {
	event.Part
	lower int
}

func (l *layout) widthOf(part event.Part) int { return l.width[partOf{part, max(l.bracket-1, 0)}] }

// OpeningOf returns the part that a stage's first round is in.
func OpeningOf(stage event.Stage) event.Part {
	if stage.Qualifiers > 0 {
		return event.Qualifying
	}
	return cmp.Or(stage.Traits().Opening, event.MainDraw)
}

// OpeningRound completes the description of a first round, whose part and width are given.
func OpeningRound(stage event.Stage, round event.Node) event.Node {
	if round.Part == event.Qualifying && round.Width > stage.Qualifiers {
		round.Round = 1
	}
	return FirstLeg(stage, round)
}

// layOut grows the graph, in the shape that goes with the stage's first round.
func layOut(e *event.Event, stage int, rows []event.Match) *layout {
	l := &layout{
		event: e, options: e.Stages[stage-1], rows: rows, width: map[partOf]int{},
		rowAt: make(map[string]int, len(rows)), fixtures: make(map[string]*Fixture, len(rows)),
	}
	if len(rows) == 0 {
		l.faults.Add(fault.Place{}, "knockout.no_matches")
		return l
	}
	l.fileRows()
	opening := OpeningOf(l.options)
	if !l.canHalve(opening) {
		return l
	}
	if first := l.drawnRound(opening); first != nil {
		shapes[opening](l, first)
		l.reportStrays()
	}
	return l
}

// rounds returns those of all trees in the order of play. Of the last matches
// that are played side by side, the one for the highest place comes last.
func (l *layout) rounds() [][]*Fixture {
	trees := []Tree{l.main}
	for _, branch := range l.branches {
		trees = append(trees, branch.Tree)
	}
	var rounds [][]*Fixture
	for _, round := range slices.Concat(trees...) {
		if round[0].FirstLeg != nil {
			rounds = append(rounds, firstLegsOf(round))
		}
		rounds = append(rounds, round)
	}
	order := func(f *Fixture) []int {
		if f.Node.Width > 1 {
			return []int{f.Round}
		}
		return []int{f.Round, -f.Node.Bracket, -f.best}
	}
	slices.SortStableFunc(rounds, func(a, b []*Fixture) int { return slices.Compare(order(a[0]), order(b[0])) })
	return rounds
}

func (l *layout) fileRows() {
	for i := range l.rows {
		row := &l.rows[i]
		if row.Node == nil {
			continue
		}
		if other, taken := l.rowAt[row.Node.Name]; taken {
			l.faults.Add(row.Place, "knockout.place_taken", "match", row.Node.Name, "line", l.rows[other].Place.Line)
		}
		l.rowAt[row.Node.Name] = i
		part := partOf{row.Node.Part, row.Node.Lower()}
		l.width[part] = max(l.width[part], row.Node.Width)
		if part.lower > 0 {
			l.bracket = 1
		}
		l.options.DownTo = max(l.options.DownTo, row.Node.Place)
		if row.Node.Leg > 0 {
			l.options.Legs = 2
		}
	}
}

// canHalve reports whether there is a first round, and it halves down to a final.
func (l *layout) canHalve(opening event.Part) bool {
	var width int
	at := slices.IndexFunc(l.rows, func(m event.Match) bool { return m.Node != nil && bits.OnesCount(uint(m.Node.Width)) != 1 })
	switch {
	case at >= 0:
		width = l.rows[at].Node.Width
	case l.widthOf(opening) > 0:
		return true
	}
	l.faults.Add(l.rows[max(at, 0)].Place, "knockout.not_a_bracket", "count", width, "needed", Size(2*width)/2)
	return false
}

// drawnRound returns the first round of a part from its rows, or nil if one is missing.
func (l *layout) drawnRound(part event.Part) (round []*Fixture) {
	seen := map[event.EntryID]bool{}
	for i := range l.widthOf(part) {
		f := l.fixture(NodeAt(OpeningRound(l.options, event.Node{Part: part, Width: l.widthOf(part), Bracket: l.bracket}), i))
		if f.Row == nil {
			l.faults.Add(fault.Place{}, "knockout.missing", "match", f.ID)
			return nil
		}
		for _, id := range f.Row.Sides {
			if seen[id] {
				l.faults.Add(f.Row.Place, "knockout.twice", "name", l.event.Entry(id).Name)
			}
			seen[id] = id != event.Nobody
		}
		round = append(round, f)
	}
	number := max(round[len(round)-1].Row.Round, 1)
	for _, f := range round {
		f.Round = number
	}
	return l.withSecondLegs(round)
}

// fedRound returns a round of the given kind, with a fixture for each two edges.
func (l *layout) fedRound(kind event.Node, edges []event.Feed) []*Fixture {
	number := 0
	for _, edge := range edges {
		if from := l.fixtures[edge.Match]; from != nil {
			number = max(number, from.Round+1)
		}
	}
	round := make([]*Fixture, len(edges)/2)
	kind.Width, kind.Bracket = len(round), l.bracket
	kind = FirstLeg(l.options, kind)
	for i := range round {
		node := NodeAt(kind, i)
		node.From = [2]event.Feed(edges[2*i:])
		if node.Leg == 1 { // the upper line is at home in the second
			slices.Reverse(node.From[:])
		}
		round[i] = l.fixture(node)
		round[i].Round = number
	}
	return l.withSecondLegs(round)
}

// withSecondLegs returns the second legs of a round of first legs, and any other round as it is.
func (l *layout) withSecondLegs(round []*Fixture) []*Fixture {
	for i, first := range round {
		if first.Node.Leg != 1 {
			break
		}
		kind := *first.Node
		kind.Leg = 2
		kind.From = [2]event.Feed{{Kind: event.AwayIn, Match: kind.Name}, {Kind: event.HomeIn, Match: kind.Name}}
		second := l.fixture(NodeAt(kind, i))
		second.Round = first.Round + 1
		second.FirstLeg = first
		second.awayGoals = l.options.AwayGoals
		round[i] = second
	}
	return round
}

// grow lets the winners of a round play on, up to a final for a place.
func (l *layout) grow(round []*Fixture, place int) (tree Tree) {
	for len(round) > 0 {
		playFor(round, place, place+2*len(round)-1)
		tree = append(tree, round)
		kind := event.Node{Part: round[0].Node.Part, Place: round[0].Node.Place}
		round = l.fedRound(kind, edgesFrom(round, event.WinnerOf))
	}
	return tree
}

// playFor says which places a round is played for.
func playFor(round []*Fixture, best, worst int) {
	for _, f := range round {
		f.best, f.worst = best, worst
	}
}

// fixture takes the node's row, if it has one.
func (l *layout) fixture(node *event.Node) *Fixture {
	f := &Fixture{ID: node.Name, Node: node}
	if at, found := l.rowAt[node.Name]; found {
		f.Row, f.rowIndex = &l.rows[at], at
		f.ID = cmp.Or(f.Row.ID, node.Name)
		delete(l.rowAt, node.Name)
	}
	l.fixtures[node.Name] = f
	return f
}

// reportStrays reports the rows that no fixture has taken, unless another fault explains them.
func (l *layout) reportStrays() {
	isSound := len(l.faults) == 0
	for i := range l.rows {
		row := &l.rows[i]
		isStray := row.Node == nil
		if !isStray && isSound {
			_, isStray = l.rowAt[row.Node.Name]
		}
		if isStray {
			l.faults.Add(row.Place, "knockout.no_place")
		}
	}
}

func edgesFrom(round []*Fixture, kind event.FeedKind) []event.Feed {
	edges := make([]event.Feed, len(round))
	for i, f := range round {
		edges[i] = f.edge(kind)
	}
	return edges
}
