package knockout

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/drawhall/drawhall/internal/event"
	"github.com/drawhall/drawhall/internal/fault"
)

// NewNode returns a node with no edges yet. Its index is from 0 at the top of its round.
func NewNode(part event.Part, width, index int) *event.Node {
	return &event.Node{Name: NodeName(part, width, index), Part: part, Width: width}
}

// Connect gives their edges to the rows of a stage, whose nodes have none yet.
// What is wrong with the bracket is left for [Read] to report.
func Connect(e *event.Event, stage int, rows []event.Match) {
	for _, f := range slices.Concat(layOut(e, stage, rows).rounds...) {
		if f.Row != nil {
			f.Row.Node = f.Node
		}
	}
}

// A layout is the whole graph that grows from a stage's first round. Rows cannot
// hold all of it: a later match may not be written yet, and a later bye never is.
type layout struct {
	rounds [][]*Fixture
	faults fault.List

	event *event.Event
	rows  []event.Match
	rowAt map[string]int     // by the name of a node
	width map[event.Part]int // of the part's first round among the rows
}

// layOut is all that knows the shape of a bracket.
func layOut(e *event.Event, stage int, rows []event.Match) *layout {
	l := &layout{event: e, rows: rows, rowAt: make(map[string]int, len(rows)), width: map[event.Part]int{}}
	if len(rows) == 0 {
		l.faults.Add(fault.Place{}, "knockout.no_matches")
		return l
	}
	l.fileRows()
	if !l.canHalve() {
		return l
	}
	main := l.grow(l.drawnRound(event.MainDraw))
	if main == nil {
		return l
	}
	options, last := e.Stages[stage-1], len(main)-1

	var consolation, third Tree
	switch {
	case options.Consolation:
		consolation = l.grow(l.fedRound(event.Consolation, main[0], losersLines(main[0])))
	case l.width[event.Consolation] > 0:
		consolation = l.grow(l.drawnRound(event.Consolation))
	}
	if last > 0 && (options.ThirdPlace || l.width[event.ThirdPlace] > 0) {
		semiFinals := main[last-1]
		third = Tree{l.fedRound(event.ThirdPlace, semiFinals, edgesFrom(semiFinals, event.LoserOf))}
	}

	l.rounds = slices.Concat(main[:last], consolation, third, main[last:])
	slices.SortStableFunc(l.rounds, func(a, b []*Fixture) int { return a[0].Round - b[0].Round })
	l.reportStrays()
	return l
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
		l.width[row.Node.Part] = max(l.width[row.Node.Part], row.Node.Width)
	}
}

// canHalve reports whether there is a first round, and it halves down to a final.
func (l *layout) canHalve() bool {
	var width int
	at := slices.IndexFunc(l.rows, func(m event.Match) bool { return m.Node != nil && bits.OnesCount(uint(m.Node.Width)) != 1 })
	switch {
	case at >= 0:
		width = l.rows[at].Node.Width
	case l.width[event.MainDraw] > 0:
		return true
	}
	l.faults.Add(l.rows[max(at, 0)].Place, "knockout.not_a_bracket", "count", width, "needed", Size(2*width)/2)
	return false
}

// drawnRound returns the first round of a part from its rows, or nil if one is missing.
func (l *layout) drawnRound(part event.Part) (round []*Fixture) {
	seen := map[event.EntryID]bool{}
	for i := range l.width[part] {
		f := l.fixture(NewNode(part, l.width[part], i))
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
	return round
}

// fedRound returns a round that follows another, with a fixture for each two edges.
func (l *layout) fedRound(part event.Part, after []*Fixture, edges []event.Feed) []*Fixture {
	round := make([]*Fixture, len(edges)/2)
	for i := range round {
		node := NewNode(part, len(round), i)
		node.From = [2]event.Feed(edges[2*i:])
		round[i] = l.fixture(node)
		round[i].Round = after[0].Round + 1
	}
	return round
}

// grow lets the winners of a round play on, up to a final.
func (l *layout) grow(round []*Fixture) (tree Tree) {
	for len(round) > 0 {
		tree = append(tree, round)
		round = l.fedRound(round[0].Node.Part, round, edgesFrom(round, event.WinnerOf))
	}
	return tree
}

// fixture takes the node's row, if it has one.
func (l *layout) fixture(node *event.Node) *Fixture {
	f := &Fixture{ID: node.Name, Node: node}
	if at, found := l.rowAt[node.Name]; found {
		f.Row, f.rowIndex = &l.rows[at], at
		f.ID = cmp.Or(f.Row.ID, node.Name)
		delete(l.rowAt, node.Name)
	}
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
		edges[i] = event.Feed{Kind: kind, Match: f.Node.Name}
	}
	return edges
}

// losersLines puts the losers of a first round on the lines of a bracket of
// their own, in order and with the byes spread.
func losersLines(round []*Fixture) []event.Feed {
	played := slices.DeleteFunc(slices.Clone(round), func(f *Fixture) bool {
		sides := SidesOf(f.Row)
		return slices.Contains(sides[:], Side{})
	})
	if len(played) < 2 {
		return nil
	}
	return spread(edgesFrom(played, event.LoserOf), Size(len(played)))
}

func spread(edges []event.Feed, size int) []event.Feed {
	if len(edges) == size || size == 2 {
		return append(slices.Clone(edges), make([]event.Feed, size-len(edges))...)
	}
	half := len(edges) / 2
	return append(spread(edges[:half], size/2), spread(edges[half:], size/2)...)
}
