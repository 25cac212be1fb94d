package matching

// A nest is a blossom with a positive dual.
type nest struct {
	parent *nest
	depth  int64
	duals  int64 // its own and those of the nests around it
}

// outside is where the outermost nests lie.
var outside nest

// nests has the innermost nest of each vertex, or is nil if there is no nest.
type nests []*nest

func nestsOf(s *solver) nests {
	var found nests
	var visit func(b *blossom, around *nest)
	visit = func(b *blossom, around *nest) {
		if b.dual > 0 {
			around = &nest{around, around.depth + 1, around.duals + b.dual}
		}
		for _, part := range b.ring {
			visit(part, around)
		}
		if b.ring == nil && around != &outside {
			if found == nil {
				found = make(nests, len(s.top))
				for v := range found {
					found[v] = &outside
				}
			}
			found[b.base] = around
		}
	}
	for v := range s.open.all {
		if s.top[v].base == v {
			visit(s.top[v], &outside)
		}
	}
	return found
}

// around returns the innermost nest that holds both vertices.
func (n nests) around(a, b int) *nest {
	if n == nil {
		return &outside
	}
	x, y := n[a], n[b]
	for x != y {
		if x.depth < y.depth {
			x, y = y, x
		}
		x = x.parent
	}
	return x
}

// borders counts the nests that hold just one of two vertices.
func (n nests) borders(a, b int) int64 {
	if n == nil || n[a] == n[b] {
		return 0
	}
	return n[a].depth + n[b].depth - 2*n.around(a, b).depth
}
