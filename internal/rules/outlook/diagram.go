package outlook

import (
	"slices"

	"github.com/drawhall/drawhall/badminton"
	"github.com/drawhall/drawhall/internal/lot"
)

// A fate is what becomes of an entry that plays for a place. A value may hold several.
type fate uint8

const (
	within fate = 1 << iota
	tied        // in an open tie across the line
	outside
)

func fateOf(best, worst, top int) fate {
	switch {
	case worst <= top:
		return within
	case best <= top:
		return tied
	}
	return outside
}

// A diagram holds an entry's fate under every combination of endings, as a
// decision diagram: a node asks for the ending of the game at its level, equal
// nodes are one, and a game that makes no difference is not asked about.
type diagram struct {
	order    []int // the game at each level
	branches int
	nodes    []node // a node comes after those below it
	known    map[node]int32
	root     int32
}

// maxEndings is what a tie on six boards has, and more than any match in sets.
const maxEndings = max(13, badminton.MaxGames+1)

type node struct {
	level int32
	next  [maxEndings]int32
	leaf  *leaf // below the last level
}

// maxNodes keeps a diagram within some 15 MB.
const maxNodes = 100_000

func (d *diagram) add(n node) int32 {
	id, known := d.known[n]
	if !known {
		id, d.nodes = int32(len(d.nodes)), append(d.nodes, n)
		d.known[n] = id
	}
	return id
}

// An enumeration fills a diagram.
type enumeration struct {
	*trial
	diagram
	top    int
	plain  [outside + 1]int32 // the leaves in which tallies do not matter
	leaves map[string]int32   // the others, by their regions and by their cases
}

// enumerate returns the diagram of the games in order, or nil if that takes too much.
func (t *trial) enumerate(order []int, top int) *diagram {
	e := &enumeration{trial: t, top: top, leaves: map[string]int32{}}
	e.diagram = diagram{order: order, branches: len(t.endings), known: map[node]int32{}}
	if !t.spend(1) || e.estimate() > float64(t.left) || t.stopped {
		return nil
	}
	for _, f := range [...]fate{within, tied, outside} {
		e.plain[f] = e.add(node{level: int32(len(order)), leaf: plainLeaf(f)})
	}
	e.root = e.walk(0)
	if t.stopped || len(e.nodes) > maxNodes {
		return nil
	}
	e.compact()
	return &e.diagram
}

// compact drops the levels that no node asks about.
func (d *diagram) compact() {
	levels := make([]int32, len(d.order)+1)
	for i := range d.nodes {
		levels[d.nodes[i].level] = 1
	}
	var asked []int
	for level, game := range d.order {
		used := levels[level] == 1
		levels[level] = int32(len(asked))
		if used {
			asked = append(asked, game)
		}
	}
	levels[len(d.order)], d.order, d.known = int32(len(asked)), asked, nil
	for i := range d.nodes {
		d.nodes[i].level = levels[d.nodes[i].level]
	}
}

// next returns the first level from the given one whose game bears on the fate,
// or else the fate, if the points have decided it.
func (e *enumeration) next(level int) (int, fate) {
	if best, worst := e.sharpen(e.order[level:]); fateOf(best, worst, e.top) != tied {
		return level, fateOf(best, worst, e.top)
	}
	for level < len(e.order) && !e.bears(e.order[level]) {
		level++
	}
	return level, 0
}

func (e *enumeration) walk(level int) int32 {
	if len(e.nodes) > maxNodes || !e.spend(1+len(e.rows)/32) {
		return 0
	}
	level, decided := e.next(level)
	switch {
	case decided != 0:
		return e.plain[decided]
	case level == len(e.order):
		return e.leaf()
	}
	n, alike := node{level: int32(level)}, true
	for ending := range e.branches {
		e.pick(e.order[level], int8(ending))
		n.next[ending] = e.walk(level + 1)
		alike = alike && n.next[ending] == n.next[0]
	}
	e.pick(e.order[level], unpicked)
	if alike {
		return n.next[0]
	}
	return e.add(n)
}

// estimate returns about how many nodes a walk visits, from a few random paths
// (Knuth, 1975), so that a hopeless one is not begun.
func (e *enumeration) estimate() (nodes float64) {
	const paths = 200
	var random lot.Stream
	for path := 0; path < paths && e.spend(len(e.order)/16); path++ {
		level, decided := e.next(0)
		for width := 1.0; decided == 0 && level < len(e.order) && nodes < float64(e.left); level, decided = e.next(level + 1) {
			width *= float64(e.branches)
			nodes += width / paths
			e.pick(e.order[level], int8(random.Draw(e.branches)))
		}
		for _, game := range e.order {
			e.pick(game, unpicked)
		}
	}
	return nodes
}

// counts goes through the combinations of so many games, the diagram's among
// them. It returns nil if they are more than a program that reads JSON can count.
func (d *diagram) counts(games int) *Counts {
	powers := []int64{1}
	for range games {
		powers = append(powers, powers[len(powers)-1]*int64(d.branches))
		if powers[len(powers)-1] > 1<<53 {
			return nil
		}
	}
	counts := make([][within + tied + outside + 1]int64, len(d.nodes)) // by the fates of the leaf
	for id := range d.nodes {
		n := &d.nodes[id]
		if n.leaf != nil {
			counts[id][n.leaf.fates] = 1
			continue
		}
		for _, next := range n.next[:d.branches] {
			for fates, count := range counts[next] {
				counts[id][fates] += count * powers[d.nodes[next].level-n.level-1]
			}
		}
	}
	root, skipped := counts[d.root], powers[int(d.nodes[d.root].level)+games-len(d.order)]
	c := &Counts{Yes: root[within] * skipped, Tied: root[tied] * skipped, No: root[outside] * skipped}
	c.Margins = powers[games] - c.All()
	return c
}

// fates returns all that can come about.
func (d *diagram) fates() (fates fate) {
	reached := make([]bool, len(d.nodes))
	reached[d.root] = true
	for id, n := range slices.Backward(d.nodes) {
		switch {
		case !reached[id]:
		case n.leaf != nil:
			fates |= n.leaf.fates
		default:
			for _, next := range n.next[:d.branches] {
				reached[next] = true
			}
		}
	}
	return fates
}
