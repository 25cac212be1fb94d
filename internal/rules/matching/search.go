package matching

// search pairs two more vertices, or reports that no matching has more pairs.
func (s *solver) search() bool {
	for v := range s.open.all {
		for s.top[v].ring != nil && s.top[v].dual == 0 {
			s.dissolve(s.top[v])
		}
		s.top[v].label, s.nearest[v].slack, s.scanned[v] = unreached, never, false
	}
	s.queue = s.queue[:0]
	for _, v := range s.free {
		s.mark(s.top[v], outer, edge{Unpaired, v}, v)
	}
	for {
		// Newest first: the way to another root is found without scanning every root.
		for len(s.queue) > 0 {
			v := s.queue[len(s.queue)-1]
			s.queue = s.queue[:len(s.queue)-1]
			if s.scan(v) {
				return true
			}
		}
		if s.requeueStale() {
			continue
		}
		v, step := s.nextStep()
		if step == never {
			return false
		}
		s.moveDuals(step)
		if s.top[v].label == inner {
			s.expand(s.top[v])
		} else if s.follow(s.nearest[v].outer, v) {
			return true
		}
	}
}

// scan follows the tight edges of an outer vertex and notes the nearest of the
// others. It reports whether the matching grew.
func (s *solver) scan(v int) bool {
	s.nearest[v].slack, s.scanned[v] = never, true
	for w := range s.rows[v].and(s.open, 0) {
		// An inner vertex that is in no blossom can only turn outer, and one that is
		// outer but not yet scanned will see this edge from its own end.
		far := s.top[w]
		if far == s.top[v] || far.label == inner && far.ring == nil || far.label == outer && !s.scanned[w] {
			continue
		}
		switch slack := s.slack(v, w); {
		case slack == 0 && far.label != inner:
			if s.follow(v, w) {
				return true
			}
		case far.label == outer:
			if slack < s.nearest[v].slack {
				s.nearest[v] = nearest{slack, w}
			}
		case slack < s.nearest[w].slack:
			s.nearest[w] = nearest{slack, v}
		}
	}
	return false
}

// follow takes a tight edge from an outer vertex v to one that is not inner, and
// reports whether the matching grew.
func (s *solver) follow(v, w int) bool {
	near, far := s.top[v], s.top[w]
	switch {
	case far.label == unreached:
		behind := s.mate[far.base]
		s.mark(far, inner, edge{v, w}, near.root)
		s.mark(s.top[behind], outer, edge{far.base, behind}, near.root)
		// In a dense graph, a look at the other roots usually ends the search.
		v, w = behind, s.tightTo(behind, s.free)
		if w == Unpaired {
			return false
		}
	case far.root == near.root:
		s.shrink(v, w)
		return false
	}
	s.augment(v, w)
	s.augment(w, v)
	return true
}

// requeueStale has those outer vertices scanned again whose nearest edge now
// lies within a blossom.
func (s *solver) requeueStale() bool {
	for v := range s.open.all {
		if near := s.nearest[v]; s.top[v].label == outer && near.slack != never && s.top[near.outer] == s.top[v] {
			s.queue = append(s.queue, v)
		}
	}
	return len(s.queue) > 0
}

// nextStep returns how far the duals can move, and the vertex that stops them:
// its nearest edge becomes tight, or the dual of its inner blossom runs out.
func (s *solver) nextStep() (stop int, step int64) {
	step = never
	for v := range s.open.all {
		room := s.nearest[v].slack
		switch b := s.top[v]; {
		case b.label == inner && b.ring == nil:
			continue
		case b.label == inner:
			room = b.dual
		case b.label == outer && room != never:
			room /= 2 // both ends move
		}
		if room < step {
			stop, step = v, room
		}
	}
	return stop, step
}

func (s *solver) moveDuals(step int64) {
	if step == 0 {
		return
	}
	for v := range s.open.all {
		b := s.top[v]
		move := step * int64(b.label)
		s.dual[v] += move
		if b.base == v && b.ring != nil {
			b.dual += move
		}
		if s.nearest[v].slack != never {
			s.nearest[v].slack -= step + move
		}
	}
}
