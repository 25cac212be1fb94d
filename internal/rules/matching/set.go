package matching

import "math/bits"

// A set of vertices has a bit for each.
type set []uint64

func fullSet(n int) set {
	s := make(set, (n+63)/64)
	for v := range n {
		s.add(v)
	}
	return s
}

func (s set) has(v int) bool { return s[v>>6]>>(v&63)&1 != 0 }
func (s set) add(v int)      { s[v>>6] |= 1 << (v & 63) }
func (s set) remove(v int)   { s[v>>6] &^= 1 << (v & 63) }

// all yields the members in rising order.
func (s set) all(yield func(int) bool) { s.and(s, 0)(yield) }

// and yields those members, from the given one up, that t has too.
func (s set) and(t set, from int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		mask := ^uint64(0) << (from & 63)
		for i := from >> 6; i < len(s); i++ {
			for word := s[i] & t[i] & mask; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(word)) {
					return
				}
			}
			mask = ^uint64(0)
		}
	}
}
