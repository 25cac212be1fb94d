package outlook

import "slices"

// A condition holds if any of its clauses does.
type condition []clause

// A clause holds if each of some games has one of some endings, and a proviso is met.
type clause struct {
	games []allowance
	proviso
}

type allowance struct {
	game    int
	endings uint16
}

// The most that is looked for.
const (
	maxCubes  = 30
	maxSpoken = 5000 // nodes
)

// condition returns short clauses, the shortest first, under each of which one
// of the given fates comes about. It reports whether there is no other way to them.
func (d *diagram) condition(fates fate) (c condition, complete bool) {
	if len(d.nodes) > maxSpoken {
		return nil, false
	}
	complete = true
	var provisos []proviso
	for _, n := range d.nodes {
		if n.leaf == nil {
			continue
		}
		complete = complete && n.leaf.provisos != nil
		for _, p := range n.leaf.provisos[fates] {
			if !slices.ContainsFunc(provisos, func(old proviso) bool { return old.key == p.key }) {
				provisos = append(provisos, p)
			}
		}
	}
	slices.SortStableFunc(provisos, func(a, b proviso) int { return len(a.demands) - len(b.demands) })
	for _, p := range provisos {
		has := func(l *leaf, key string) bool {
			return slices.ContainsFunc(l.provisos[fates], func(own proviso) bool { return own.key == key })
		}
		cubes := d.cover(func(l *leaf) bool { return has(l, p.key) }, func(l *leaf) bool { return has(l, p.key) || has(l, "") })
		for _, endings := range cubes {
			c = append(c, d.clause(endings, p))
		}
		if len(c) > maxCubes {
			complete = false
			break
		}
	}
	slices.SortStableFunc(c, func(a, b clause) int { return a.length() - b.length() })
	return c, complete
}

func (d *diagram) clause(c cube, p proviso) clause {
	var games []allowance
	for level, endings := range c {
		if endings != d.any() {
			games = append(games, allowance{d.order[level], endings})
		}
	}
	return clause{games, p}
}

// length is how much there is to read.
func (c clause) length() int { return 1 + len(c.games) + len(c.demands) }

func (c condition) length() (length int) {
	for _, clause := range c {
		length += clause.length()
	}
	return length
}
