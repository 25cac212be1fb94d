package live

import (
	"container/list"
	"net/netip"
)

// seats shares the streams of the public fairly among its addresses. One address
// may be a whole hall, so it may have most of them, but never all. When none is
// left, an address with few takes one from the address with most.
type seats map[netip.Prefix]*list.List // of *stream, the oldest first

// origin counts an IPv6 network as one address, since one computer may have all of it.
func origin(from netip.Addr) netip.Prefix {
	prefix, _ := from.Prefix(min(from.BitLen(), 64)) // zero for an address that is unknown
	return prefix
}

// maxOfOne is how many of so many streams one address may have.
func maxOfOne(limit int) int { return limit - limit/10 }

func (all seats) count(from netip.Prefix) int {
	if own := all[from]; own != nil {
		return own.Len()
	}
	return 0
}

func (all seats) add(s *stream) {
	if all[s.from] == nil {
		all[s.from] = list.New()
	}
	s.seat = all[s.from].PushBack(s)
}

func (all seats) remove(s *stream) {
	if s.seat == nil {
		return
	}
	own := all[s.from]
	own.Remove(s.seat)
	s.seat = nil
	if own.Len() == 0 {
		delete(all, s.from)
	}
}

// makeRoom ends a stream of the address with most, if that still leaves it as many
// as the newcomer's. It ends the newest, since a hall's screens came before its crowd.
func (all seats) makeRoom(newcomer netip.Prefix) bool {
	var largest *list.List
	for _, own := range all {
		if largest == nil || own.Len() > largest.Len() {
			largest = own
		}
	}
	if largest == nil || largest.Len() < all.count(newcomer)+2 {
		return false
	}
	newest := largest.Back().Value.(*stream)
	all.remove(newest)
	newest.end()
	return true
}
