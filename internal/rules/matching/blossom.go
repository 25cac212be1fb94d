package matching

import "slices"

// A blossom is a vertex, or an odd ring of blossoms in which all but the first
// are paired with a neighbour. The search treats it as one vertex.
type blossom struct {
	parent      *blossom
	ring        []*blossom
	links       []edge // links[i] leads from ring[i] to the next; those of odd i are matched
	base        int    // the one vertex that is not paired within it
	first, last int    // the ends of its chain of vertices
	dual        int64

	// Its place in a tree, while it is outermost.
	label label
	via   edge // from its parent in the tree
	root  int
	stamp int
}

type edge struct{ from, to int }

func (e edge) reversed() edge { return edge{e.to, e.from} }

// A label tells the depth of a blossom in a tree, and which way its dual moves.
type label int

const (
	inner     label = -1 // odd
	unreached label = 0
	outer     label = 1 // even, like a root
)

func (s *solver) appendVertices(list []int, b *blossom) []int {
	for v := b.first; v != b.last; v = s.next[v] {
		list = append(list, v)
	}
	return append(list, b.last)
}

func (s *solver) makeOutermost(b *blossom) {
	b.parent, s.top[b.last] = nil, b
	for v := b.first; v != b.last; v = s.next[v] {
		s.top[v] = b
	}
}

func (s *solver) mark(b *blossom, l label, via edge, root int) {
	b.label, b.via, b.root = l, via, root
	if l == outer {
		s.queue = s.appendVertices(s.queue, b)
	}
}

// above returns the parent of b in its tree, or nil.
func (s *solver) above(b *blossom) *blossom {
	if b.via.from == Unpaired {
		return nil
	}
	return s.top[b.via.from]
}

// shrink makes a blossom of the ring that an edge closes within one tree.
func (s *solver) shrink(v, w int) {
	s.stamp++
	for b := s.top[v]; b != nil; b = s.above(b) {
		b.stamp = s.stamp
	}
	fork := s.top[w]
	for fork.stamp != s.stamp {
		fork = s.above(fork)
	}
	made := &blossom{base: fork.base, first: fork.first, last: fork.last, label: outer, via: fork.via, root: fork.root}
	for b := s.top[v]; b != fork; b = s.above(b) {
		made.ring, made.links = append(made.ring, b), append(made.links, b.via)
	}
	made.ring = append(made.ring, fork)
	slices.Reverse(made.ring)
	slices.Reverse(made.links)
	made.links = append(made.links, edge{v, w})
	for b := s.top[w]; b != fork; b = s.above(b) {
		made.ring, made.links = append(made.ring, b), append(made.links, b.via.reversed())
	}
	for _, b := range made.ring {
		b.parent = made
		if b != fork {
			s.next[made.last], made.last = b.first, b.last
		}
		if b.label == inner {
			s.queue = s.appendVertices(s.queue, b)
		}
	}
	s.makeOutermost(made)
}

func (s *solver) dissolve(b *blossom) {
	for _, part := range b.ring {
		s.makeOutermost(part)
		part.label = unreached
	}
}

// partWith returns the place in b's ring of the blossom that holds v.
func (s *solver) partWith(b *blossom, v int) int {
	part := &s.alone[v]
	for part.parent != b {
		part = part.parent
	}
	return slices.Index(b.ring, part)
}

// expand dissolves an inner blossom. The tree keeps that way round the ring,
// from where it enters to the base, which has an even length.
func (s *solver) expand(b *blossom) {
	i, via := s.partWith(b, b.via.to), b.via
	s.dissolve(b)
	for i != 0 {
		s.mark(b.ring[i], inner, via, b.root)
		if i%2 == 0 {
			s.mark(b.ring[i-1], outer, b.links[i-1].reversed(), b.root)
			i, via = i-2, b.links[i-2].reversed()
		} else {
			s.mark(b.ring[i+1], outer, b.links[i], b.root)
			i, via = (i+2)%len(b.ring), b.links[i+1]
		}
	}
	s.mark(b.ring[0], inner, via, b.root)
}

// augment gives the outer vertex v a new mate, and flips the path up to its root.
func (s *solver) augment(v, mate int) {
	for {
		b := s.top[v]
		s.rebase(b, v)
		s.mate[v] = mate
		b = s.above(b)
		if b == nil {
			return
		}
		v, mate = b.via.from, b.via.to
		s.rebase(b, mate)
		s.mate[mate] = v
	}
}

// rebase pairs the vertices of b anew, so that v is the one left over.
func (s *solver) rebase(b *blossom, v int) {
	if b.base == v {
		return
	}
	i := s.partWith(b, v)
	s.rebase(b.ring[i], v)
	from, to := 0, i
	if i%2 == 1 {
		from, to = i+1, len(b.ring)
	}
	for j := from; j < to; j += 2 {
		link := b.links[j]
		s.rebase(b.ring[j], link.from)
		s.rebase(b.ring[(j+1)%len(b.ring)], link.to)
		s.mate[link.from], s.mate[link.to] = link.to, link.from
	}
	b.ring, b.links = slices.Concat(b.ring[i:], b.ring[:i]), slices.Concat(b.links[i:], b.links[:i])
	b.base = v
}
